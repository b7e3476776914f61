#include "core/import/on_demand_decoder.h"

namespace headroom {

OnDemandSnapshot decodeOnDemandSnapshot(const FieldReader& in) {
    const auto at = in.time(Field::EventTime);
    if (!at)
        in.rejectMissing({Field::EventTime});
    const double usedCuMs = in.amount(Field::OnDemandUsedCuMs);
    if (!isKnown(usedCuMs))
        in.rejectMissing({Field::OnDemandUsedCuMs});
    const double limitCuMs = in.number(Field::OnDemandLimitCuMs);
    return {.at = *at,
            .category = std::string(in.code(Field::BillingCategory)),
            .usedCuMs = usedCuMs,
            .limitCuMs = limitCuMs < 0 ? kUnknown : limitCuMs};
}

} // namespace headroom
