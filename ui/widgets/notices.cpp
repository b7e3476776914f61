#include "ui/widgets/notices.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QTimer>

namespace headroom {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostCards = 3;

std::chrono::milliseconds timeToRead(const QString& text) {
    constexpr auto kPerCharacter = 50ms;
    return 3s + text.size() * kPerCharacter;
}

} // namespace

Notices::Notices(QWidget* parent) : QWidget(parent), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(6);
    hide();
}

void Notices::floatOver(QWidget& parent) {
    setParent(&parent);
    parent.installEventFilter(this);
}

void Notices::announce(const QString& text, std::function<void()> details, bool isBadNews, const QString& button) {
    add({.text = text,
         .weight = isBadNews ? Notice::Weight::Problem : Notice::Weight::Passing,
         .stays = isBadNews,
         .action = std::move(details),
         .button = button});
}

const Notices::Card* Notices::cardReplacedBy(const Notice& notice) const {
    const auto yields = [&](const Card& card) { return card.notice.weight <= notice.weight; };
    const auto sameTopic = std::ranges::find_if(
        cards_, [&](const Card& card) { return card.notice.topic == notice.topic && yields(card); });
    if (sameTopic != cards_.end())
        return &*sameTopic;
    if (cards_.size() < kMostCards)
        return nullptr;
    const Card& lightest = *std::ranges::min_element(cards_, {}, [](const Card& card) { return card.notice.weight; });
    return yields(lightest) ? &lightest : nullptr;
}

void Notices::dismiss(const QString& topic) {
    const auto card = std::ranges::find(cards_, topic, [](const Card& each) { return each.notice.topic; });
    if (card != cards_.end())
        removeCard(card->widget);
}

void Notices::add(const Notice& notice) {
    if (const Card* replaced = cardReplacedBy(notice))
        removeCard(replaced->widget);
    QWidget* card = makeCard(notice);
    cards_.push_back({.notice = notice, .widget = card});
    column_->addWidget(card);
    card->show();
    place();
}

void Notices::clear() {
    while (!cards_.empty())
        removeCard(cards_.back().widget);
}

QWidget* Notices::makeCard(const Notice& notice) {
    QFrame* card = roleFrame(notice.weight == Notice::Weight::Passing ? "notice" : "badNotice");
    QLabel* text = plainLabel(notice.text, "", true);
    text->setObjectName("notice");
    auto* row = new QHBoxLayout(card);
    row->setContentsMargins(14, 6, 6, 6);
    row->addWidget(text, 1);
    if (notice.action) {
        QPushButton* button = roleButton(notice.button, "link");
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, card, action = notice.action] {
            removeCard(card);
            action();
        });
    }
    QToolButton* close = iconButton("close", tr("Dismiss"));
    row->addWidget(close);
    connect(close, &QToolButton::clicked, this, [this, card] { removeCard(card); });
    if (!notice.stays) {
        auto* timer = new QTimer(card);
        timer->start(timeToRead(notice.text));
        connect(timer, &QTimer::timeout, this, [this, card] {
            if (!card->underMouse())
                removeCard(card);
        });
    }
    return card;
}

void Notices::removeCard(QWidget* widget) {
    std::erase_if(cards_, [widget](const Card& card) { return card.widget == widget; });
    column_->removeWidget(widget);
    widget->hide();
    widget->deleteLater();
    place();
}

void Notices::place() {
    constexpr int kWidest = 640;
    constexpr int kMargin = 18;
    setVisible(!cards_.empty());
    const QRect room = parentWidget()->rect().adjusted(kMargin, kMargin, -kMargin, -kMargin);
    const int width = std::min(kWidest, room.width());
    const int height = column_->heightForWidth(width);
    setGeometry(room.right() - width, room.bottom() - height, width, height);
    raise();
}

bool Notices::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

} // namespace headroom
