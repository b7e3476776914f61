#include "core/model/stage.h"

#include "core/model/error.h"

namespace headroom {
namespace {

struct StageWords {
    const char* code;
    const char* name;
    const char* effect;
};

constexpr std::array<StageWords, kStageCount> kStageWords{{
    {"", QT_TRANSLATE_NOOP("Text", "Stage unknown"),
     QT_TRANSLATE_NOOP("Text",
                       "The data has no throttling percentages or State events to tell whether users were throttled.")},
    {"none", QT_TRANSLATE_NOOP("Text", "Healthy"), QT_TRANSLATE_NOOP("Text", "Nothing was delayed or rejected.")},
    {"overage_protection", QT_TRANSLATE_NOOP("Text", "Overage protection"),
     QT_TRANSLATE_NOOP("Text", "There was carryforward, but users noticed nothing yet.")},
    {"paid_overage", QT_TRANSLATE_NOOP("Text", "Capacity overage (billed)"),
     QT_TRANSLATE_NOOP("Text", "Nothing was throttled: the excess was billed instead.")},
    {"surge_protection", QT_TRANSLATE_NOOP("Text", "Surge protection"),
     QT_TRANSLATE_NOOP("Text", "New background jobs were rejected, to keep reports working.")},
    {"interactive_delay", QT_TRANSLATE_NOOP("Text", "Interactive delay"),
     QT_TRANSLATE_NOOP("Text", "Each new report query waited 20 seconds.")},
    {"interactive_rejection", QT_TRANSLATE_NOOP("Text", "Interactive rejection"),
     QT_TRANSLATE_NOOP("Text", "New report queries were rejected.")},
    {"background_rejection", QT_TRANSLATE_NOOP("Text", "Background rejection"),
     QT_TRANSLATE_NOOP("Text", "Every new operation was rejected: reports, refreshes and jobs.")},
}};

const StageWords& wordsOf(Stage stage) {
    return kStageWords.at(static_cast<std::size_t>(stage));
}

Stage stageOfLines(const Window& window) {
    for (std::size_t line = kLineCount; line-- > 0;) {
        if (isOver100(window.linePct[line]))
            return kStageOfLine[line];
    }
    return Stage::None;
}

Stage stageOfState(Overload overload) {
    switch (overload) {
    case Overload::Unknown: return Stage::Unknown;
    case Overload::None:
    case Overload::SurgeOnly: return Stage::None;
    case Overload::Unspecified: // Overloaded for a reason that is new to us: at least the mildest throttling.
    case Overload::Delay: return Stage::InteractiveDelay;
    case Overload::InteractiveRejection: return Stage::InteractiveRejection;
    case Overload::AllRejected: return Stage::BackgroundRejection;
    }
    return Stage::Unknown;
}

/// The 10-minute line is the first to pass 100%, so longer lines alone cannot show that all is well.
bool linesTellStage(const Window& window) {
    return isKnown(window.linePct[kDelayLine]) || stageOfLines(window) != Stage::None;
}

} // namespace

double SeriesRow::billedCuMs() const {
    if (isKnown(window.billedCuMs))
        return window.billedCuMs;
    return stage == Stage::PaidOverage ? window.debtCuMs + window.addCuMs - knownOr(window.burndownCuMs, 0) : 0;
}

StageSigns stageSignsOf(const Window& window) {
    return {.ofLines = linesTellStage(window) ? stageOfLines(window) : Stage::Unknown,
            .payment = window.billedCuMs > 0 ? OveragePayment::Billed : OveragePayment::None,
            .inDebt = window.debtCuMs > 0 || window.addCuMs > 0};
}

Stage stageOf(const StageSigns& signs, const Condition& condition) {
    const Stage ofState = stageOfState(condition.overload);
    Stage stage = signs.ofLines == Stage::Unknown ? ofState : signs.ofLines;
    if (signs.overByUsage && stage == Stage::None)
        stage = Stage::Unknown; // An event was lost, or overage was paid for.
    if (isThrottled(stage) && signs.payment != OveragePayment::None && !isThrottled(ofState))
        stage = Stage::PaidOverage;
    if (condition.surgeProtection)
        return std::max(stage, Stage::SurgeProtection);
    if (stage == Stage::None && signs.inDebt)
        return Stage::OverageProtection;
    return stage;
}

QString lineName(std::size_t line) {
    const std::array names{Text::tr("Interactive delay % (10 min)"), Text::tr("Interactive rejection % (60 min)"),
                           Text::tr("Background rejection % (24 h)")};
    return names.at(line);
}

QString stageCode(Stage stage) {
    return QString::fromLatin1(wordsOf(stage).code);
}
QString stageName(Stage stage) {
    return Text::tr(wordsOf(stage).name);
}
QString spikeName(Spike spike) {
    return spike == Spike::Suspected ? Text::tr("Suspected pause spike") : Text::tr("Pause spike");
}

QString stageEffectNow(Stage stage) {
    switch (stage) {
    case Stage::None: return Text::tr("Nothing is delayed or rejected.");
    case Stage::OverageProtection: return Text::tr("There is carryforward, but users notice nothing yet.");
    case Stage::PaidOverage: return Text::tr("Nothing is throttled: the excess is billed instead.");
    case Stage::SurgeProtection: return Text::tr("New background jobs are rejected, to keep reports working.");
    case Stage::InteractiveDelay: return Text::tr("Each new report query waits 20 seconds.");
    case Stage::InteractiveRejection: return Text::tr("New report queries are rejected.");
    case Stage::BackgroundRejection: return Text::tr("Every new operation is rejected: reports, refreshes and jobs.");
    case Stage::Unknown: break;
    }
    return stageEffect(stage);
}

QString stageEffect(Stage stage) {
    return Text::tr(wordsOf(stage).effect);
}

} // namespace headroom
