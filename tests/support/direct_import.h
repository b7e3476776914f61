#pragma once

#include "core/storage/event_writer.h"

namespace headroom::test {

/// Stores what `fill` gives a writer as one import, without the detour through a file.
inline WriteCounts importDirectly(Store& store, const std::function<void(EventWriter&)>& fill) {
    WriteGroup group(store);
    WriteGroup::Member member(group);
    EventWriter writer(member, "direct", {});
    fill(writer);
    const WriteCounts counts = writer.finish();
    member.keep();
    group.commit();
    return counts;
}

} // namespace headroom::test
