#include "core/results/health_results.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/consumer_titles.h"

namespace headroom {
namespace {

using Situation = Health::Situation;

/// The gravest line that is over 100%, or else the highest.
std::size_t lineToQuote(const Window& window) {
    for (const std::size_t line : {kBackgroundRejectionLine, kInteractiveRejectionLine}) {
        if (window.linePct[line] > 100 + kPercentRounding)
            return line;
    }
    return highestLineOf(window);
}

/// An alert's figures are those of its own timepoint, however late it is read.
enum class Moment : std::uint8_t { Now, OfAlert };

QString factsText(const Health& health, Moment moment) {
    const bool isNow = moment == Moment::Now;
    const Window& window = health.row->window;
    QStringList sentences;
    if (const std::size_t line = lineToQuote(window); isKnown(window.linePct[line]))
        sentences << (isNow ? Text::tr("%1 is at %2.") : Text::tr("%1 was at %2."))
                         .arg(lineName(line), format::percent(window.linePct[line]));
    if (const std::optional<TopConsumer>& top = health.topConsumer)
        sentences << (isNow ? Text::tr("Top consumer now: %1, %2 of the load.")
                            : Text::tr("Top consumer: %1, %2 of the load."))
                         .arg(fullConsumerTitle(top->consumer), format::percent(top->sharePct));
    if (window.source == Source::MetricsApp)
        sentences << Text::tr("The Metrics app runs about 15 minutes behind.");
    return sentences.join(' ');
}

QString titleOf(const AlertEvent& event) {
    switch (event.kind) {
    case AlertEvent::Kind::CloseToThrottling: return Text::tr("Close to throttling");
    case AlertEvent::Kind::ThrottlingEnded: return Text::tr("Throttling has ended");
    case AlertEvent::Kind::NoNewData: return Text::tr("No new data");
    case AlertEvent::Kind::NewStage: break;
    }
    return stageName(event.health.row->stage);
}

} // namespace

QString healthText(const Health& health) {
    switch (health.situation) {
    case Situation::Current:
    case Situation::ToldOverloaded: break;
    case Situation::Paused: return Text::tr("Paused.");
    case Situation::MaybePaused:
        return Text::tr("The last timepoint may be a pause or a very large job. Newer data will tell.");
    case Situation::Idle:
        return Text::tr("Idle for %1, or its data has stopped coming.").arg(format::duration(health.age));
    case Situation::IdleSinceResume: return Text::tr("Idle since it was resumed.");
    case Situation::Deleted: return Text::tr("Deleted.");
    case Situation::NoWindows: return Text::tr("No timepoints are stored.");
    case Situation::InTheFuture:
        return Text::tr("The latest timepoint lies in the future. Check the UTC offset of the import.");
    case Situation::Stale:
        return Text::tr("The data is stale: the last timepoint ended %1 ago.").arg(format::duration(health.age));
    }
    const Stage stage = health.row->stage;
    return QStringList{stageName(stage) + '.', stageEffectNow(stage), factsText(health, Moment::Now)}
        .join(' ')
        .trimmed();
}

QString statusCode(Health::Level level) {
    switch (level) {
    case Health::Level::Fine: return "OK";
    case Health::Level::Warning: return "WARNING";
    case Health::Level::Throttling: return "CRITICAL";
    case Health::Level::Unknown: break;
    }
    return "UNKNOWN";
}

Table healthRecord(const Capacity& capacity, const Health& health) {
    using Entry = const Health&;
    TableBuilder builder(std::vector{health});
    builder.column({.key = "status"}, [](Entry r) { return statusCode(r.level); });
    builder.column({.key = "capacity"}, [name = capacity.name](Entry) { return name; });
    builder.column({.key = "message"}, healthText);
    builder.column({.key = "stage"}, [](Entry r) { return r.row ? textOrNothing(stageCode(r.row->stage)) : Value(); });
    builder.column({.key = "stale"}, [](Entry r) { return r.isStale(); });
    return builder.build();
}

std::vector<Alert> alertsOf(std::span<const AlertEvent> events, const Capacity& capacity) {
    std::vector<Alert> alerts;
    for (const AlertEvent& event : events) {
        const Health& health = event.health;
        const bool begins =
            event.kind == AlertEvent::Kind::NewStage || event.kind == AlertEvent::Kind::CloseToThrottling;
        alerts.push_back({.capacityId = capacity.id,
                          .capacity = capacity.name,
                          .at = event.at,
                          .level = health.level,
                          .title = titleOf(event),
                          .facts = health.row ? factsText(health, Moment::OfAlert) : healthText(health),
                          .effect = begins ? stageEffectNow(health.row->stage) : QString()});
    }
    return alerts;
}

Table alertTable(std::vector<Alert> alerts) {
    using Entry = const Alert&;
    TableBuilder builder(std::move(alerts));
    builder.column({.title = Text::tr("Time"), .kind = TableColumn::Kind::Time}, [](Entry r) { return Instant(r.at); });
    builder.column({.title = Text::tr("Capacity")}, [](Entry r) { return r.capacity; });
    builder.column({.title = Text::tr("Alert")}, [](Entry r) { return r.title; });
    builder.column({.title = Text::tr("Detail")}, [](Entry r) { return r.facts; });
    return builder.build();
}

} // namespace headroom
