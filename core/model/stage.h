#pragma once

#include "core/model/state.h"
#include "core/model/window.h"

namespace headroom {

/// From mildest to worst.
enum class Stage : std::int32_t {
    Unknown,
    None,
    OverageProtection,
    PaidOverage,
    SurgeProtection,
    InteractiveDelay,
    InteractiveRejection,
    BackgroundRejection,
};
inline constexpr std::size_t kStageCount = 8;

constexpr bool isThrottled(Stage stage) {
    return stage >= Stage::SurgeProtection;
}

/// The stage that each threshold line brings when it passes 100%.
inline constexpr std::array<Stage, kLineCount> kStageOfLine{Stage::InteractiveDelay, Stage::InteractiveRejection,
                                                            Stage::BackgroundRejection};

/// What a window that looks like a pause's bill turns out to be.
enum class Spike : std::uint8_t {
    /// It is load, like any other window.
    None,
    Pause,
    /// The data cannot tell a pause from a very large job.
    Suspected,
};

/// A window with what is derived from its surroundings.
struct SeriesRow {
    Window window;
    Stage stage = Stage::Unknown;
    Spike spike = Spike::None;

    /// Suspected ones included.
    bool isPauseSpike() const { return spike != Spike::None; }
    /// What paid overage billed. Where the source does not say, it is the debt that the window left.
    double billedCuMs() const;
};

enum class OveragePayment : std::uint8_t {
    None,
    Billed,
    /// The source has no billed column, but the debt was cleared as only paid overage clears it.
    Inferred,
};

/// All that the windows themselves say about a stage. These bytes are stored.
struct StageSigns {
    /// `Unknown` where there are no lines to tell.
    Stage ofLines = Stage::Unknown;
    OveragePayment payment = OveragePayment::None;
    bool inDebt = false;
    /// Without lines: the usage alone has run up more debt than the 10-minute line allows.
    bool overByUsage = false;

    bool operator==(const StageSigns&) const = default;
};

StageSigns stageSignsOf(const Window& window);
Stage stageOf(const StageSigns& signs, const Condition& condition);
inline Stage stageOf(const Window& window, const Condition& condition) {
    return stageOf(stageSignsOf(window), condition);
}
/// What a State event says on its own.
inline Stage stageOf(const Condition& condition) {
    return stageOf(StageSigns(), condition);
}

/// The name that scripts see, such as "interactive_delay". Empty for an unknown stage.
QString stageCode(Stage stage);
QString stageName(Stage stage);
/// What stands in place of a spike's stage.
QString spikeName(Spike spike);
/// "Interactive delay % (10 min)".
QString lineName(std::size_t line);
/// What users meet, as a sentence.
QString stageEffect(Stage stage);
/// The same while it lasts.
QString stageEffectNow(Stage stage);

} // namespace headroom
