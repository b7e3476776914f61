#pragma once

#include "ui/charts/figure.h"

#include <QPainter>

namespace headroom {

/// The heading above a pane: its title and unit on the left, its series on the right, wrapped where they do not fit.
class Legend {
public:
    struct Entry {
        QRectF box;
        /// Nothing for the title.
        const Series* series = nullptr;
    };

    /// `pane` must outlive the legend.
    Legend(const Pane& pane, double width, bool listsHidden);

    int height() const { return height_; }
    void paint(QPainter& painter, QPointF topLeft, const Colors& colors) const;
    /// `point` is relative to the top left.
    const Entry* entryAt(QPointF point) const;

private:
    const Pane* pane_;
    bool showsUnit_ = true;
    std::vector<Entry> entries_;
    int height_ = 0;
};

} // namespace headroom
