#pragma once

#include "core/results/replay_results.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/figure.h"
#include "ui/charts/plan_figures.h"
#include "ui/state/view_state.h"
#include "ui/widgets/advice.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// A sentence with what to know about it, over a table and the charts of one or two played ranges.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    /// All that it shows, as plain data that any thread can build.
    struct Contents {
        Conclusion conclusion;
        std::optional<Figure> figure{};
        Table table{};

        static Contents of(const Conclusion& conclusion, const Comparison& compared, const Look& look,
                           const Prices& prices);
    };

    /// Its gestures change `view`.
    ComparisonView(ViewState& view, const QString& name);

    ChartView& chart() const { return *chart_; }
    /// Without a figure, only the words are shown.
    void setContents(Contents contents);
    /// Says what is wrong, and greys out what was shown.
    void showFault(const QString& fault);
    /// Says that what is shown is being worked out again, if that takes more than a moment.
    void expectNews() { words_->expectNews(); }

private:
    Advice* words_;
    TableView* table_;
    ChartView* chart_;
};

} // namespace headroom
