#include "core/model/on_demand.h"

#include "core/model/text.h"
#include <span>

namespace headroom {
namespace {

/// Applies to a name that has `text` in it, once its spaces and punctuation are gone. The first that fits decides.
struct MultipleRule {
    std::string_view text;
    double multiple = 1;
};

/// The operations whose multiple is not that of their whole category.
constexpr auto kOperationMultiples = std::to_array<MultipleRule>({
    {"aifunctionevaluation", 3},
    {"gen2", 1.2},
    {"highscaledataflow", 1.2},
    {"dataflowrefresh", 3},
    {"airflow", 1.5},
    {"dataworkflow", 1.5},
    {"dbtjob", 1.3},
    {"warehousequery", 1.3},
    {"sqlendpoint", 1.3},
    {"staticstorage", 1},
    {"ontologyai", 1},
    {"operationsagent", 1},
    {"investigationagent", 1},
});

constexpr auto kCategoryMultiples = std::to_array<MultipleRule>({
    {"spark", 1},
    {"aidatatransform", 1},
    {"copilot", 1},
    {"dataagent", 1},
    {"datafactory", 1},
    {"datascience", 1},
    {"mirroring", 1},
    {"onelake", 1},
    {"warehouse", 1.3},
    {"eventhouse", 1.36},
    {"vnet", 1.5},
    {"applicationdevelopment", 2},
    {"cosmos", 2},
    {"sqldatabase", 2},
    {"fabriciq", 3},
    {"powerbi", 3},
    {"semanticmodel", 3},
    {"realtimeintelligence", 3},
});

struct WorkloadOffer {
    WorkloadCode workload;
    OnDemandOffer offer;
};

constexpr auto kWorkloadOffers = std::to_array<WorkloadOffer>({
    {"SparkCore", {"Spark", 1}},
    {"DI", {"Data Factory", 1}},
    {"Dataflows", {"Data Factory", 1.2}},
    {"CDSA", {"Data Factory", 3}}, // As Dataflow Gen1. Its other part, the VNet gateway, costs less.
    {"lake", {"OneLake", 1}},
    {"AI", {"Copilot", 1}},
    {"ML", {"Data Science", 1}},
    {"DMS", {"Data Warehouse", 1.3}},
    {"Kusto", {"Real-Time Intelligence - Eventhouse", 1.36}},
    {"SQLDb", {"SQL Database", 2}},
    {"GraphQL", {"Application Development", 2}},
    {"FuncSet", {"Application Development", 2}},
    {"AS", {"Power BI Semantic Models", 3}},
    {"RsRdlEngine", {"Power BI Core Services", 3}},
    {"ScreenshotEngine", {"Power BI Core Services", 3}},
    {"ES", {"Real-Time Intelligence", 3}},
    {"Reflex", {"Real-Time Intelligence", 3}},
    {"AD", {"Real-Time Intelligence", 3}},
    {"GeoIntel", {"Real-Time Intelligence", 3}},
    {"OneRiver", {"Real-Time Intelligence", 3}},
    {"Graph", {"Fabric IQ", 3}},
});

double multipleBy(std::span<const MultipleRule> rules, std::string_view name) {
    std::string key = asciiLowered(name);
    std::erase_if(key, [](char c) { return isSpace(c) || c == '-' || c == '_'; });
    const auto rule = std::ranges::find_if(rules, [&](const MultipleRule& each) { return key.contains(each.text); });
    return rule != rules.end() ? rule->multiple : kUnknown;
}

} // namespace

double onDemandMultipleOf(std::string_view category, std::string_view operation) {
    return knownOr(multipleBy(kOperationMultiples, operation), multipleBy(kCategoryMultiples, category));
}

std::optional<OnDemandOffer> onDemandOfferFor(WorkloadCode workload) {
    const auto* const found = std::ranges::find(kWorkloadOffers, workload, &WorkloadOffer::workload);
    return found != kWorkloadOffers.end() ? std::optional(found->offer) : std::nullopt;
}

} // namespace headroom
