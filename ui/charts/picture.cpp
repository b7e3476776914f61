#include "ui/charts/picture.h"

#include "core/history/range_summary.h"
#include "core/model/format.h"
#include "core/output/table_writer.h"
#include "core/results/consumer_titles.h"
#include "core/results/note_results.h"
#include "core/results/story_results.h"
#include "core/results/summary_results.h"
#include "ui/charts/analysis_figures.h"
#include "ui/charts/bill_figures.h"
#include "ui/charts/comparing_figures.h"
#include "ui/charts/figure_plot.h"
#include "ui/charts/growth_figure.h"
#include "ui/charts/heat_map.h"
#include "ui/charts/plan_figures.h"
#include "ui/charts/size_chart.h"
#include "ui/charts/story_figure.h"
#include "ui/charts/timeline_figure.h"
#include "ui/charts/totals_figure.h"
#include "ui/theme/copyable_text.h"
#include "ui/theme/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace headroom {
namespace {

constexpr int kDotsPerInch = 96;
constexpr double kPointsPerPixel = 72.0 / kDotsPerInch;

/// A large picture is a magnified one of the usual size, and only a very small one is shrunk.
double scaleOf(QSize pixels) {
    constexpr QSizeF kUsualLayout(1280, 720);
    constexpr QSizeF kSmallestLayout(640, 400);
    const auto scaleToFit = [&](QSizeF layout) {
        return std::min(pixels.width() / layout.width(), pixels.height() / layout.height());
    };
    if (scaleToFit(kUsualLayout) >= 1)
        return scaleToFit(kUsualLayout);
    return std::min(1.0, scaleToFit(kSmallestLayout));
}

/// Names come from files, and may hold anything.
Figure withPrintableText(Figure figure) {
    const auto clean = [](QString& text) { text = printable(text); };
    for (Pane& pane : figure.panes) {
        clean(pane.title);
        clean(pane.emptyNote);
        for (Series& series : pane.series) {
            clean(series.name);
            clean(series.tag);
        }
    }
    for (Marker& marker : figure.markers)
        clean(marker.label);
    std::ranges::for_each(figure.ribbonNames, clean);
    return figure;
}

/// Mends what Qt's SVG writer leaves.
QByteArray finishedSvg(const QByteArray& written) {
    // It passes on characters that XML does not allow, whoever drew them.
    QStringList lines = QString::fromUtf8(written).split('\n');
    std::ranges::transform(lines, lines.begin(), printable);
    // It names only the first choice of font, which a viewer may not have.
    const QString family = "font-family=\"" + uiFont(1).family() + '"';
    return lines.join('\n').replace(family, R"(font-family="Inter, 'Segoe UI', Arial, sans-serif")").toUtf8();
}

void paintPicture(const Picture& picture, QPaintDevice& device, QSize pixels) {
    constexpr int kTitleTop = 12;
    constexpr int kSubtitleTop = 34;
    constexpr int kCaptionLineHeight = 26;
    constexpr int kBodyTop = kSubtitleTop + kCaptionLineHeight;
    constexpr int kBelowBody = 10;
    Surface surface(device, scaleOf(pixels));
    QPainter& painter = surface.painter();
    const QSize size = logicalSizeOf(pixels);
    painter.fillRect(QRect(QPoint(), size + QSize(1, 1)), picture.colors.surface);
    const auto write = [&](int top, const QFont& font, const QColor& ink, const QString& text) {
        const QRect line(FigurePlot::kSideMargin, top, size.width() - FigurePlot::kSideMargin - 12, kCaptionLineHeight);
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(line, Qt::AlignVCenter,
                         QFontMetrics(font).elidedText(printable(text), Qt::ElideMiddle, line.width()));
    };
    write(kTitleTop, uiFont(18, QFont::DemiBold), picture.colors.text, picture.title);
    write(kSubtitleTop, uiFont(12), picture.colors.muted, picture.subtitle);
    painter.setFont(uiFont(11));
    const QRect room(FigurePlot::kSideMargin, 0, size.width() - 2 * FigurePlot::kSideMargin, size.height() - 8);
    const int flags = Qt::AlignBottom | Qt::TextWordWrap;
    const int noteHeight =
        picture.note.isEmpty() ? 0 : painter.boundingRect(room, flags, printable(picture.note)).height() + 4;
    painter.drawText(room, flags, printable(picture.note));
    picture.paint(surface, QRect(0, kBodyTop, size.width(), size.height() - kBodyTop - kBelowBody - noteHeight));
}

/// `make` builds a Figure. With `showsFocus`, the chosen consumer is drawn over its first pane.
template <class Make>
ChartSource figureChart(const QString& key, const QString& name, bool showsFocus, const Make& make) {
    const auto makePicture = [=](const History& history, const ChartRequest& request, const std::stop_token& stop) {
        const Look& look = request.look;
        const int width = dataWidthIn(request.width);
        Figure figure = make(history, request.range, look, width);
        if (showsFocus && look.focus)
            figure.panes.front().series.push_back(
                consumerSeries(history, request.range, *look.focus, look, width, stop));
        return figurePicture(name, history, std::move(figure));
    };
    return {.key = key, .name = name, .make = makePicture};
}

ChartSource timelineChart(const QString& key, const QString& name, const std::vector<TimelinePane>& panes) {
    return figureChart(key, name, panes.front() == TimelinePane::Utilization,
                       [=](const History& history, TimeRange range, const Look& look, int width) {
                           return timelineFigure(makeFrame(history, range, width), look, panes);
                       });
}

ChartSource loadChart(Dimension by) {
    return figureChart(loadChartKey(by), loadChartTitle(by), true,
                       [by](const History& history, TimeRange range, Look look, int width) {
                           look.stackedBy = by;
                           return loadFigure(history, range, look, width);
                       });
}

Picture comparisonPicture(const History& history, const ChartRequest& request, const std::stop_token&) {
    SideBySide compared = SideBySide::of(history, request.range, request.look, dataWidthIn(request.width));
    Picture picture = figurePicture(Text::tr("Comparison"), history, std::move(compared.figure));
    picture.note = comparisonConclusion(compared.sides, request.look.zone).fullText() + ' ' + picture.note;
    return picture;
}

Picture storyPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const Story story = storyInView(history, request.range, request.look, stop);
    Picture picture = figurePicture(changeTargetTitle(story.subject), history,
                                    storyFigure(history, story, request.range, request.look));
    picture.note = storyConclusion(story, request.prices).headline + ' ' + picture.note;
    return picture;
}

Picture heatMapPicture(const History& history, const ChartRequest& request, const std::stop_token&) {
    const TimeRange range = request.range;
    const Look& look = request.look;
    Picture picture = captionedPicture(Text::tr("Heat map"), history, range, look);
    picture.note = (Text::tr("A dot marks throttling.") + ' ' + picture.note).trimmed();
    picture.paint = [map = HeatMap{look, hourCells(history, range, look.zone)}](Surface& surface, const QRect& rect) {
        map.paint(surface.painter(), rect);
    };
    return picture;
}

} // namespace

Surface::Surface(QPaintDevice& device, double scale) : painter_(std::make_unique<QCPPainter>(&device)) {
    if (!painter_->isActive())
        throw Error(Text::tr("The picture could not be drawn. Try a smaller size."));
    painter_->setMode(QCPPainter::pmNoCaching);
    painter_->setMode(QCPPainter::pmVectorized, painter_->paintEngine()->type() != QPaintEngine::Raster);
    painter_->scale(scale, scale);
}

Surface::~Surface() = default;

QPainter& Surface::painter() {
    return *painter_;
}

void Surface::draw(const Figure& figure, const QRect& rect) {
    FigurePlot plot(false, nullptr);
    plot.setFigure(withPrintableText(figure));
    plot.arrange(rect.size());
    painter_->save();
    painter_->translate(rect.topLeft());
    plot.toPainter(painter_.get(), rect.width(), rect.height());
    painter_->restore();
}

Picture Picture::titled(const QString& own) const {
    Picture picture = *this;
    if (!own.trimmed().isEmpty()) {
        picture.title = own;
        picture.subtitle = title + QStringLiteral("  ·  ") + subtitle;
    }
    return picture;
}

Picture captionedPicture(const QString& chartName, const History& history, TimeRange range, const Look& look) {
    const Capacity& capacity = history.capacity();
    const TimeRange recorded = range.within(capacity.span);
    QStringList skus;
    if (const auto first = history.windows().firstIn(recorded))
        skus << capacity.skuAt(first->baseCu);
    for (const Resize& resize : history.lifecycle().resizes) {
        if (recorded.contains(resize.at) && !skus.contains(capacity.skuAt(resize.toCu)))
            skus << capacity.skuAt(resize.toCu);
    }
    QStringList facts{format::range(range, look.zone), QString::fromUtf8(look.zone.id()), skus.join(", "),
                      capacity.simulated ? Text::tr("Simulated data") : QString()};
    facts.removeAll(QString());
    QStringList notes;
    if (const auto spikes = std::ssize(history.spikesIn(range)); spikes > 0 && history.policy().hide)
        notes << format::counted(spikes, Text::tr("%1 pause spike is hidden."),
                                 Text::tr("%1 pause spikes are hidden."));
    if (history.lifecycle().isDerivedIn(range))
        notes << derivedNote();
    if (history.aggregate(range).peaksOnly > 0)
        notes << Text::tr("Part of this data holds only the peak of every 6 minutes.");
    return {.title = Text::tr("%1 – %2").arg(capacity.name, chartName),
            .subtitle = facts.join(QStringLiteral("  ·  ")),
            .note = notes.join(' '),
            .colors = look.colors};
}

Picture figurePicture(const QString& chartName, const History& history, Figure figure) {
    Picture picture = captionedPicture(chartName, history, figure.range, figure.look);
    picture.note = (picture.note + ' ' + notesFootnote(figure.notes, figure.look.zone)).trimmed();
    picture.paint = [figure = std::move(figure)](Surface& surface, const QRect& rect) { surface.draw(figure, rect); };
    return picture;
}

int dataWidthIn(int pictureWidth) {
    return pictureWidth - 2 * FigurePlot::kSideMargin;
}

QString loadChartKey(Dimension by) {
    return QStringList{"workloads", "workspaces", "items", "operations", "users"}.at(std::to_underlying(by));
}

std::vector<ChartSource> allCharts() {
    return {
        timelineChart("all", Text::tr("Utilization, throttling and overage"),
                      {kTimelinePanes.begin(), kTimelinePanes.end()}),
        timelineChart("utilization", Text::tr("Utilization"), {TimelinePane::Utilization}),
        timelineChart("throttling", Text::tr("Throttling"), {TimelinePane::Throttling}),
        timelineChart("overage", Text::tr("Overage"), {TimelinePane::Overage}),
        loadChart(Dimension::Workload),
        loadChart(Dimension::Workspace),
        loadChart(Dimension::Item),
        loadChart(Dimension::Operation),
        loadChart(Dimension::User),
        figureChart(kTotalsChartKey, Text::tr("Daily totals"), false, totalsFigure),
        {.key = "heatmap", .name = Text::tr("Heat map"), .make = heatMapPicture},
        figureChart("weeks", Text::tr("Week on week"), false, weekOverlayFigure),
        figureChart("floor", Text::tr("Background floor"), false, floorFigure),
        {.key = "sizes", .name = Text::tr("Cost against throttling"), .make = sizePicture},
        {.key = "replay", .name = Text::tr("Replay on another SKU"), .make = replayPicture},
        {.key = "recovery", .name = Text::tr("Recovery, or the room left"), .make = recoveryPicture},
        {.key = "plan", .name = Text::tr("Replay of a plan"), .make = planPicture},
        {.key = "forecast", .name = Text::tr("Forecast"), .make = growthPicture},
        {.key = kBillChartKey, .name = Text::tr("The bill by month"), .make = billPicture},
        {.key = kLimitsChartKey, .name = Text::tr("Overage and on-demand limits"), .make = limitsPicture},
        {.key = "move", .name = Text::tr("After a merge or move"), .make = movePicture, .needsWindow = true},
        {.key = "change", .name = Text::tr("The past, changed"), .make = changePicture, .needsWindow = true},
        {.key = "compare", .name = Text::tr("Comparison"), .make = comparisonPicture, .needsWindow = true},
        {.key = "story", .name = Text::tr("This item, workspace or user"), .make = storyPicture, .needsWindow = true}};
}

std::optional<ImageFormat> imageFormatOf(const QString& path) {
    const qsizetype index = QStringList{"png", "svg", "pdf"}.indexOf(QFileInfo(path).suffix().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<ImageFormat>(index));
}

QSize logicalSizeOf(QSize pixels) {
    return pixels / scaleOf(pixels);
}

QImage renderImage(const Picture& picture, QSize pixels) {
    // With an alpha channel Qt smooths text in grey, not for the subpixels of this screen.
    QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(picture.colors.surface);
    paintPicture(picture, image, pixels);
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

QByteArray pngOf(const QImage& image) {
    QBuffer file;
    if (!image.save(&file, "PNG"))
        throw Error(Text::tr("The picture could not be encoded. Try a smaller size."));
    return file.data();
}

QByteArray renderFile(const Picture& picture, QSize pixels, ImageFormat format) {
    if (format == ImageFormat::Png)
        return pngOf(renderImage(picture, pixels));
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (format == ImageFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setResolution(kDotsPerInch);
        svg.setSize(pixels);
        svg.setViewBox(QRect(QPoint(), pixels));
        // Qt 6.4 writes these two as they are.
        svg.setTitle(printable(picture.title).toHtmlEscaped());
        svg.setDescription(printable(picture.subtitle).toHtmlEscaped());
        paintPicture(picture, svg, pixels);
    } else {
        QPdfWriter pdf(&file);
        pdf.setResolution(kDotsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(pixels) * kPointsPerPixel, QPageSize::Point, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(printable(picture.title));
        pdf.setCreator("Headroom");
        const CopyableText copyable;
        paintPicture(picture, pdf, pixels);
    }
    return format == ImageFormat::Svg ? finishedSvg(file.data()) : withCopyableSpaces(file.data());
}

} // namespace headroom
