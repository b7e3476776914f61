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

/// A window with what is derived from its surroundings.
struct SeriesRow {
    Window window;
    Stage stage = Stage::Unknown;
    bool pauseSpike = false;
};

Stage stageOf(const Window& window, const Condition& condition);

/// Whether State events other than surge protection can change this window's stage.
bool stageNeedsStates(const Window& window);

/// The name that scripts see, such as "interactive_delay". Empty for an unknown stage.
QString stageCode(Stage stage);
QString stageName(Stage stage);
/// "10-minute line".
QString lineName(std::size_t line);
/// What users meet, as a sentence.
QString stageEffect(Stage stage);

} // namespace headroom
