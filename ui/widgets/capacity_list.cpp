#include "ui/widgets/capacity_list.h"

#include "core/model/format.h"
#include "core/output/table_writer.h"
#include "core/results/outage_results.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace headroom {
namespace {

constexpr int kIdRole = Qt::UserRole;
constexpr int kDetailRole = Qt::UserRole + 1;
constexpr int kUrgencyRole = Qt::UserRole + 2;
constexpr int kOverviewRow = 0;
constexpr int kCapacityRowHeight = 46;
constexpr int kHeadingRowHeight = 28;

/// Each has its own shape as well as its colour.
void paintUrgency(QPainter& painter, QPointF centre, CapacityState::Urgency urgency, const Colors& colors) {
    using enum CapacityState::Urgency;
    painter.save();
    painter.translate(centre);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    if (urgency >= MayBeThrottled) {
        painter.setBrush(colors.danger);
        painter.drawPolygon(QPolygonF{{0, -5}, {5, 4}, {-5, 4}});
    } else if (urgency == Warning) {
        painter.setBrush(colors.stage(Stage::InteractiveDelay));
        painter.drawPolygon(QPolygonF{{0, -5}, {5, 0}, {0, 5}, {-5, 0}});
    } else if (urgency == AtRest) {
        painter.fillRect(QRectF(-4, -1, 8, 2), colors.muted);
    } else {
        painter.setPen(urgency == Fine ? QPen(Qt::NoPen) : QPen(colors.muted));
        painter.setBrush(urgency == Fine ? QBrush(colors.stage(Stage::None)) : QBrush());
        painter.drawEllipse(QPointF(), 3.5, 3.5);
    }
    painter.restore();
}

class CapacityDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        return {100, index.data(kIdRole).isValid() ? kCapacityRowHeight : kHeadingRowHeight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colors& colors = themeColors();
        const auto write = [&](const QFont& font, const QColor& ink, int role, int top, int indent = 0) {
            const QRect line(option.rect.left() + 15 + indent, option.rect.top() + top,
                             option.rect.width() - 26 - indent, 18);
            painter->setFont(font);
            painter->setPen(ink);
            painter->drawText(line, Qt::AlignVCenter,
                              QFontMetrics(font).elidedText(index.data(role).toString(), Qt::ElideRight, line.width()));
        };
        if (!index.data(kIdRole).isValid()) {
            write(uiFont(11, QFont::DemiBold), colors.muted, Qt::DisplayRole, 8);
            return;
        }
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
            const bool keyboard = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(keyboard ? QPen(colors.accent) : QPen(Qt::NoPen));
            painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? mixed(colors.surface, colors.accent, 0.14)
                                                                            : colors.window);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(6.5, 1.5, -6.5, -1.5), 7, 7);
        }
        write(uiFont(13, QFont::Medium), colors.text, Qt::DisplayRole, 5);
        const QVariant known = index.data(kUrgencyRole);
        const auto urgency = static_cast<CapacityState::Urgency>(known.toInt());
        const bool isThrottled = urgency >= CapacityState::Urgency::MayBeThrottled;
        write(uiFont(11), isThrottled ? colors.danger : colors.muted, kDetailRole, 22, known.isValid() ? 14 : 0);
        if (known.isValid())
            paintUrgency(*painter, option.rect.topLeft() + QPoint(20, 31), urgency, colors);
    }
};

QString storedTimeText(const Capacity& capacity) {
    if (!capacity.span.empty())
        return Text::tr("%1 · %2").arg(capacity.sku, format::duration(capacity.span.length()));
    if (!capacity.totalsSpan.empty())
        return Text::tr("Daily totals · %1").arg(format::duration(capacity.totalsSpan.length()));
    return Text::tr("No timepoints yet");
}

} // namespace

CapacityList::CapacityList(Session& session, QWidget* parent) : QListWidget(parent), session_(session) {
    setProperty("role", "sidebar");
    setAccessibleName(tr("Capacities"));
    setItemDelegate(new CapacityDelegate(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    setMinimumWidth(130);
    connect(&session, &Session::storeChanged, this, &CapacityList::rebuild);
    connect(&session.states(), &CapacityStates::changed, this, &CapacityList::showStates);
    connect(&session.view(), &ViewState::changed, this, &CapacityList::followView);
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item == nullptr)
            return;
        const QString id = item->data(kIdRole).toString();
        if (id.isEmpty())
            session_.showAllCapacities();
        else
            session_.showCapacity(id);
    });
}

void CapacityList::rebuild() {
    const QSignalBlocker quiet(this);
    const int scrolled = verticalScrollBar()->value();
    clear();
    auto* all = new QListWidgetItem(tr("All capacities"), this);
    all->setData(kIdRole, QString(""));
    std::optional<bool> headingIsSimulated;
    for (const Capacity& capacity : session_.capacities()) {
        if (headingIsSimulated != capacity.simulated) {
            auto* heading = new QListWidgetItem(capacity.simulated ? tr("SIMULATED") : tr("CAPACITIES"), this);
            heading->setFlags(Qt::NoItemFlags);
            headingIsSimulated = capacity.simulated;
        }
        auto* item = new QListWidgetItem(printable(capacity.name), this);
        item->setData(kIdRole, capacity.id);
        item->setToolTip(plainToolTip(capacity.name + '\n' + storedTimeText(capacity) + '\n' + capacity.id));
    }
    showStates();
    followView();
    verticalScrollBar()->setValue(scrolled);
}

void CapacityList::showStates() {
    const std::vector<Capacity>& capacities = session_.capacities();
    auto capacity = capacities.begin();
    // A simulation is no news beside recorded capacities.
    const std::vector<Capacity> leading = recordedOrAll(capacities);
    const auto throttled = std::ranges::count_if(leading, [this](const Capacity& each) {
        const CapacityState* state = session_.states().of(each.id);
        return state != nullptr && state->urgency == CapacityState::Urgency::Throttled;
    });
    for (int row = kOverviewRow + 1; row < count(); ++row) {
        if (!item(row)->data(kIdRole).isValid())
            continue;
        if (const CapacityState* state = session_.states().of(capacity->id)) {
            item(row)->setData(kUrgencyRole, static_cast<int>(state->urgency));
            const QString name = stateName(*state, *capacity);
            item(row)->setData(kDetailRole,
                               capacity->sku.isEmpty() ? name : tr("%1 · %2").arg(name, printable(capacity->sku)));
        }
        ++capacity;
    }
    const QString stored = tr("%1 stored").arg(capacities.size());
    item(kOverviewRow)
        ->setData(kDetailRole, throttled > 0 ? tr("%1 of %2 throttled").arg(throttled).arg(leading.size()) : stored);
    item(kOverviewRow)
        ->setData(kUrgencyRole,
                  throttled > 0 ? QVariant(static_cast<int>(CapacityState::Urgency::Throttled)) : QVariant());
}

void CapacityList::followView() {
    const auto& capacity = session_.view().capacity();
    const QSignalBlocker quiet(this);
    for (int row = 0; row < count(); ++row) {
        const bool isShown = capacity ? item(row)->data(kIdRole) == capacity->id : row == kOverviewRow;
        if (isShown && row != currentRow())
            setCurrentRow(row);
    }
}

} // namespace headroom
