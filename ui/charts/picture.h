#pragma once

#include "core/history/history.h"
#include "core/planning/plan_choices.h"
#include "ui/charts/figure.h"

#include <QImage>

#include <functional>

class QCPPainter;

namespace headroom {

/// A painter on an image, SVG or PDF that can also draw figures. Use it on the GUI thread.
class Surface {
public:
    /// `scale` is the size of a logical pixel in the device's units.
    Surface(QPaintDevice& device, double scale);
    ~Surface();
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    QPainter& painter();
    void draw(const Figure& figure, const QRect& rect);

private:
    std::unique_ptr<QCPPainter> painter_;
};

/// A chart with all that it needs to stand alone in a ticket or slide.
struct Picture {
    QString title;
    QString subtitle;
    QString note;
    Colors colors;
    std::function<void(Surface&, const QRect&)> paint{};

    /// The usual title moves into the subtitle. An empty one changes nothing.
    Picture titled(const QString& own) const;
};

/// All that an exported chart may depend on, apart from its capacity.
struct ChartRequest {
    TimeRange range{};
    Look look{};
    /// The capacity's list prices, and those of capacities without their own.
    Prices prices{};
    Prices defaultPrices{};
    PlanChoices plan{};
    /// Of the picture, in logical pixels.
    int width = 0;
    /// Only the bill can be. Any capacity's history then leads to the others.
    bool ofAllCapacities = false;
};

/// A chart that can be exported. `make` reads the store on any thread.
struct ChartSource {
    /// As `chart --view` takes it.
    QString key;
    QString name;
    std::function<Picture(const History&, const ChartRequest&, const std::stop_token&)> make;
    /// What it shows can only be chosen there.
    bool needsWindow = false;
};

/// A picture with the capacity, range, zone and hidden spikes of a view written on it, and no body yet.
Picture captionedPicture(const QString& chartName, const History& history, TimeRange range, const Look& look);
/// The same around a figure.
Picture figurePicture(const QString& chartName, const History& history, Figure figure);
/// The width that a figure's time range gets in a picture.
int dataWidthIn(int pictureWidth);

inline constexpr const char* kTotalsChartKey = "days";
inline constexpr const char* kBillChartKey = "bill";
inline constexpr const char* kLimitsChartKey = "limits";

/// The key of the chart of load by a dimension.
QString loadChartKey(Dimension by);
/// All three timeline charts together, then each alone, then those of the other pages.
std::vector<ChartSource> allCharts();

enum class ImageFormat : std::uint8_t { Png, Svg, Pdf };
std::optional<ImageFormat> imageFormatOf(const QString& path);

inline constexpr QSize kSmallestPicture{480, 270};
inline constexpr QSize kLargestPicture{8000, 8000};

/// The size that a picture is laid out at. A large one is drawn sharper, not with tinier text.
QSize logicalSizeOf(QSize pixels);
QImage renderImage(const Picture& picture, QSize pixels);
QByteArray pngOf(const QImage& image);
/// A file's contents. It is made in memory, since Qt's SVG and PDF writers do not report failed writes.
QByteArray renderFile(const Picture& picture, QSize pixels, ImageFormat format);

} // namespace headroom
