#include "core/results/search_results.h"

#include "core/model/error.h"
#include "core/results/columns.h"
#include "core/results/consumer_titles.h"

namespace headroom {
namespace {

using Found = SearchHit::What;

QString foundCode(Found what) {
    return QStringList{"capacity", "item", "workspace", "user", "note"}.at(std::to_underlying(what));
}

QString foundName(const SearchHit& hit) {
    if (hit.what == Found::Capacity)
        return Text::tr("Capacity");
    return hit.what == Found::Note ? Text::tr("Note") : dimensionName(hit.consumer.by);
}

QString titleOfHit(const SearchHit& hit) {
    if (hit.what == Found::Capacity)
        return hit.capacity.name;
    return hit.what == Found::Note ? hit.note.text : consumerTitle(hit.consumer);
}

Value recordedNameOfHit(const SearchHit& hit) {
    return hit.what == Found::Capacity || hit.what == Found::Note ? titleOfHit(hit) : recordedNameOf(hit.consumer);
}

Value idOfHit(const SearchHit& hit) {
    if (hit.what == Found::Capacity)
        return hit.capacity.id;
    return hit.what == Found::Note ? QString::number(hit.note.id) : textValue(hit.consumer.id);
}

std::optional<Link> linkOfHit(const SearchHit& hit) {
    if (hit.what == Found::Capacity)
        return Link{.capacityId = hit.capacity.id};
    return hit.what == Found::Note ? linkTo(hit.note.range(), hit.capacity.id) : linkTo(hit.consumer, hit.capacity.id);
}

} // namespace

Table searchTable(std::vector<SearchHit> hits) {
    using Entry = const SearchHit&;
    TableBuilder builder(std::move(hits));
    builder.column({.title = Text::tr("Name"), .key = "name"}, titleOfHit, recordedNameOfHit);
    builder.linksTo(linkOfHit);
    builder.column({.title = Text::tr("What"), .key = "what"}, foundName, [](Entry r) { return foundCode(r.what); });
    builder.column(
        {.title = dimensionName(Dimension::Workspace), .key = "workspace"},
        [](Entry r) { return r.what == Found::Item ? workspaceValueOf(r.consumer) : QString(); },
        [](Entry r) { return textValue(r.consumer.workspace); });
    builder.column({.title = Text::tr("Capacity"), .key = "capacity"}, [](Entry r) { return r.capacity.name; });
    builder.column({.key = "id"}, idOfHit);
    Table table = builder.build();
    table.emptyNote = Text::tr("No item, workspace, user, capacity or note has that in its name.");
    table.forScripts.leadingKeys = {"what", "name", "id", "capacity"};
    return table;
}

} // namespace headroom
