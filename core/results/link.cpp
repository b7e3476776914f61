#include "core/results/link.h"

namespace headroom {

std::optional<Link> linkTo(const std::optional<Consumer>& consumer, const QString& capacityId) {
    constexpr std::array kWithPage{Dimension::Item, Dimension::Workspace, Dimension::User};
    if (!consumer || !std::ranges::contains(kWithPage, consumer->by))
        return std::nullopt;
    if (consumer->name.empty() && consumer->id.empty())
        return std::nullopt;
    return Link{.to = Link::To::Consumer, .capacityId = capacityId, .consumer = *consumer};
}

Link linkTo(TimeRange time, const QString& capacityId) {
    const Timepoints margin = std::max<Timepoints>(1h, time.length() / 4);
    return {.to = Link::To::Time,
            .capacityId = capacityId,
            .range = {time.start - margin, time.last() + margin},
            .focus = time.start};
}

} // namespace headroom
