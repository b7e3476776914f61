#include "app/subcommand.h"
#include "core/model/text.h"
#include "core/results/consumer_titles.h"
#include "core/results/search_results.h"
#include "core/results/story_results.h"
#include "core/settings/settings.h"

namespace headroom {
namespace {

Exit runSearch(const Invocation& call) {
    call.withCapacities(Invocation::Spanning::All, [&](const Tenant& tenant) {
        const SearchRequest request{
            .text = call.arguments().join(' '), .capacities = tenant.capacities, .historyOf = tenant.historyOf};
        printTable(searchTable(search(tenant.store, request)), call.format());
    });
    return Exit::Done;
}

/// The hits of the one item that has a name or id: one for each capacity that it has run on.
std::vector<SearchHit> hitsOfItem(const Tenant& tenant, const QString& nameOrId, const QString& workspace) {
    std::vector<SearchHit> hits =
        search(tenant.store, {.text = nameOrId, .capacities = tenant.capacities, .historyOf = tenant.historyOf});
    std::erase_if(hits, [&](const SearchHit& hit) {
        return hit.what != SearchHit::What::Item || hit.fit != SearchFit::Whole ||
               (!workspace.isEmpty() && !isNamed(hit.consumer.itsWorkspace(), workspace));
    });
    // An item that has the name now goes before one that once had it.
    const auto hasName = [&](const SearchHit& hit) { return isNamed(hit.consumer, nameOrId); };
    if (const auto first = std::ranges::find_if(hits, hasName); first != hits.end()) {
        const Consumer named = first->consumer;
        std::erase_if(hits, [&](const SearchHit& hit) { return hit.consumer != named && !hasName(hit); });
    }
    if (hits.empty())
        throw Error(Text::tr(R"(The store has no item "%1". "headroom search" finds one by a part of its name.)")
                        .arg(nameOrId));
    if (std::ranges::all_of(hits, [&](const SearchHit& hit) { return hit.consumer == hits.front().consumer; }))
        return hits;
    QStringList choices;
    for (const SearchHit& hit : hits)
        choices << Text::tr("%1 on %2, id %3")
                       .arg(changeTargetTitle(hit.consumer), hit.capacity.name, qstr(hit.consumer.id));
    throw UsageError(
        Text::tr("Several items have this name. Give its id, --workspace or --capacity: %1.").arg(choices.join("; ")));
}

Exit runItem(const Invocation& call) {
    const TimeRange asked = call.range(kPlausibleTime);
    const QTimeZone zone = call.zone();
    call.withCapacities(Invocation::Spanning::All, [&](const Tenant& tenant) {
        const std::vector<SearchHit> hits = hitsOfItem(tenant, call.arguments().front(), call.text("workspace"));
        std::vector<const History*> histories;
        histories.reserve(hits.size());
        for (const SearchHit& hit : hits)
            histories.push_back(&tenant.historyOf(hit.capacity));
        // The capacity with the latest data comes last, and so names the item.
        std::ranges::stable_sort(histories, {},
                                 [](const History* history) { return history->capacity().extent().end; });
        const Story story = storyOf(histories, hits.front().consumer, asked, zone);
        if (call.format() == TableFormat::Json) {
            printResult(storyJson(story));
            return;
        }
        const Prices prices = listPricesOf(histories.back()->capacity(), settings::prices());
        Conclusion conclusion = storyConclusion(story, prices);
        conclusion.headline = Text::tr("%1: %2").arg(changeTargetTitle(story.subject), conclusion.headline);
        printConclusion(conclusion, call.format());
        printTable(dayTable(story, prices), call.format());
    });
    return Exit::Done;
}

} // namespace

Subcommand searchCommand() {
    return {"search",
            "TEXT...",
            Text::tr("Find items, workspaces, users, capacities and notes, the best match first."),
            {anyCapacityOption()},
            runSearch};
}

Subcommand itemCommand() {
    const QList<QCommandLineOption> own{
        anyCapacityOption(),
        {"workspace", Text::tr("Its workspace, where several items have the name."), "NAME|ID"},
        zoneOption()};
    return {"item", "NAME|ID", Text::tr("Give an item's runs and cost by day, and any lasting change."),
            own + rangeOptions(), runItem};
}

} // namespace headroom
