#include "core/storage/operations/sameness.h"

#include "core/model/text.h"
#include "core/model/tolerance.h"

#include <QHash>

namespace headroom {
namespace {

std::size_t hashOf(const SharedFields& fields) {
    return qHashMulti(0, fields.startedAt.time_since_epoch().count(), fields.user, fields.operation,
                      QByteArrayView(fields.lowerOperationId), QByteArrayView(fields.item));
}

/// Compares what SharedFields and the cost leave.
bool agreeInDetails(const OperationRow& a, const OperationRow& b, const OperationNames& names) {
    const auto agree = [](std::string_view x, std::string_view y) {
        return x.empty() || y.empty() || equalsIgnoringCase(x, y);
    };
    const ItemNames itemA = names.item(a.item);
    const ItemNames itemB = names.item(b.item);
    return a.smoothing == b.smoothing && a.kind == b.kind &&
           agree(names.text(NameKind::Code, a.status), names.text(NameKind::Code, b.status)) &&
           agree(names.text(NameKind::User, a.user), names.text(NameKind::User, b.user)) &&
           agree(itemA.itemId, itemB.itemId) && agree(itemA.workspaceId, itemB.workspaceId) &&
           agree(itemA.itemKind, itemB.itemKind) && !kSpellingTolerance.isExceeded(a.durationMs, b.durationMs) &&
           !kSpellingTolerance.isExceeded(a.delayMs, b.delayMs);
}

} // namespace

SharedFields SharedFields::of(const OperationRow& row, const OperationNames& names) {
    const ItemNames item = names.item(row.item);
    return {.startedAt = std::chrono::floor<std::chrono::seconds>(row.startedAt.value_or(Instant())),
            .user = row.source == Source::MetricsApp && row.isAnonymous() ? row.user : kNoName,
            .operation = row.operation,
            .lowerOperationId = asciiLowered(row.operationId),
            .workspace = item.workspace,
            .item = item.item};
}

void MatchPool::add(OperationRow* row) {
    rows_.emplace(std::pair(hashOf(SharedFields::of(*row, names_)), row->costCuMs), row);
}

MatchPool::Rows::const_iterator MatchPool::placeOfMatch(const OperationRow& other) const {
    if (rows_.empty())
        return rows_.end();
    const SharedFields fields = SharedFields::of(other, names_);
    const std::size_t hash = hashOf(fields);
    const double marginCuMs = kSpellingTolerance.around(other.costCuMs);
    const std::pair last(hash, other.costCuMs + marginCuMs);
    for (auto place = rows_.lower_bound({hash, other.costCuMs - marginCuMs});
         place != rows_.end() && place->first <= last; ++place) {
        const OperationRow& row = *place->second;
        if (agreeInDetails(row, other, names_) && SharedFields::of(row, names_) == fields)
            return place;
    }
    return rows_.end();
}

OperationRow* MatchPool::find(const OperationRow& other) const {
    const auto place = placeOfMatch(other);
    return place == rows_.end() ? nullptr : place->second;
}

OperationRow* MatchPool::take(const OperationRow& other) {
    const auto place = placeOfMatch(other);
    return place == rows_.end() ? nullptr : rows_.extract(place).mapped();
}

} // namespace headroom
