#include "tests/support/mock_power_bi.h"

#include "tests/support/dax_query.h"
#include "tests/support/loopback_server.h"

#include <QJsonDocument>

namespace headroom::test {

namespace {

using Fault = MockPowerBi::Fault;
using State = MockPowerBi::State;

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QByteArray refusalOf(const QString& code) {
    return compact({{"error", QJsonObject{{"code", code}}}});
}

QByteArray queryErrorOf(const QString& message) {
    const QJsonObject detail{{"code", "DetailsMessage"}, {"detail", QJsonObject{{"type", 1}, {"value", message}}}};
    const QJsonObject more{{"code", "DatasetExecuteQueriesError"}, {"details", QJsonArray{detail}}};
    return compact({{"error", QJsonObject{{"code", "DatasetExecuteQueriesError"}, {"pbi.error", more}}}});
}

QByteArray replyOf(const QJsonArray& rows, Fault level = Fault::None, const QString& error = {}) {
    const auto at = [&](Fault place, QJsonObject object) {
        if (level == place)
            object["error"] = QJsonObject{{"code", "QueryError"}, {"message", error}};
        return object;
    };
    const QJsonObject table = at(Fault::ErrorInTable, {{"rows", rows}});
    const QJsonObject result = at(Fault::ErrorInResult, {{"tables", QJsonArray{table}}});
    return compact(at(Fault::ErrorInReply, {{"results", QJsonArray{result}}}));
}

QJsonArray firstOf(QJsonArray rows, qsizetype count) {
    while (rows.size() > count)
        rows.removeLast();
    return rows;
}

QByteArray replyWithinLimits(const State& state, const QJsonArray& rows) {
    const qsizetype columns = std::max<qsizetype>(1, rows.at(0).toObject().size());
    const qsizetype most = std::min(state.mostRows, 1'000'000 / columns);
    if (rows.size() > most)
        return replyOf(firstOf(rows, most), Fault::ErrorInResult,
                       QString("More than %1 rows in a query result").arg(most));
    QByteArray reply = replyOf(rows);
    if (reply.size() > 15 << 20)
        return replyOf(firstOf(rows, rows.size() / 2), Fault::ErrorInResult,
                       "More than 15728640 bytes in a query result");
    return reply;
}

Fault nextFault(State& state, const QString& table) {
    std::deque<Fault>& faults = state.faults[table];
    if (faults.empty())
        return state.lastingFaults[table];
    const Fault fault = faults.front();
    faults.pop_front();
    return fault;
}

void answerWithRows(State& state, Fault fault, const QJsonArray& rows, httplib::Response& response) {
    switch (fault) {
    case Fault::None: return answer(response, 200, replyWithinLimits(state, rows));
    case Fault::ErrorInReply:
    case Fault::ErrorInResult:
    case Fault::ErrorInTable:
        return answer(response, 200,
                      replyOf(firstOf(rows, rows.size() / 2), fault, "A node of Finance failed for " + state.token));
    case Fault::SilentCut:
        return answer(response, 200,
                      R"({"results":[{"tables":[{"rows":[{})" + QByteArray(",{}").repeated(99'999) + "]}]}]}");
    case Fault::Empty: return answer(response, 200, replyOf({}));
    case Fault::Drop: return answerInPart(response, replyOf(rows));
    case Fault::Throttle: response.set_header("Retry-After", "0"); return answer(response, 429, {});
    case Fault::NoDataLocation: return answer(response, 400, queryErrorOf("Error obtaining data location"));
    case Fault::BadCredentials:
        return answer(response, 400,
                      queryErrorOf("The credentials provided for the CapacityMetricsCES source are invalid."));
    case Fault::NoBuildPermission: return answer(response, 404, refusalOf("PowerBIEntityNotFound"));
    case Fault::SettingOff: return answer(response, 403, refusalOf("FeatureNotAvailableError"));
    case Fault::NotAuthorized: return answer(response, 401, refusalOf("PowerBINotAuthorizedException"));
    case Fault::ExpireToken: state.token = "next-token"; return answer(response, 403, refusalOf("TokenExpired"));
    case Fault::Redirect: return response.set_redirect("/elsewhere", 307);
    }
}

/// Empty if the model has all that the query names.
QString unknownNameIn(const State& state, const DaxQuery& query) {
    if (state.renamed.contains(query.table()))
        return QString("Query (3, 1) Cannot find table '<oii>%1</oii>'.").arg(query.table());
    for (const QString& column : query.columns()) {
        if (state.renamed.contains(query.table() + '[' + column + ']'))
            return QString("Column '<oii>%1</oii>' in table '<oii>%2</oii>' cannot be found or may not be used in this "
                           "expression.")
                .arg(column, query.table());
    }
    return {};
}

bool passesRateLimit(State& state) {
    const Instant now = currentInstant();
    std::erase_if(state.queriesOfLastMinute, [&](Instant time) { return now - time >= 1min; });
    state.queriesOfLastMinute.push_back(now);
    return state.queriesOfLastMinute.size() > 120;
}

void executeQuery(State& state, const httplib::Request& request, httplib::Response& response) {
    const QString text =
        QJsonDocument::fromJson(QByteArray::fromStdString(request.body))["queries"][0]["query"].toString();
    const DaxQuery query(text);
    state.queries << text;
    if (passesRateLimit(state))
        return answer(response, 429, {});
    if (const QString error = unknownNameIn(state, query); !error.isEmpty())
        return answer(response, 400, queryErrorOf(error));
    const Fault fault = query.asksForBounds() ? Fault::None : nextFault(state, query.table());
    answerWithRows(state, fault, query.rowsFrom(state.model), response);
}

/// A workspace's model has its id, with a "d" first.
QString modelIdOf(const QString& workspaceId) {
    return 'd' + workspaceId.mid(1);
}

void list(const State& state, const QStringList& path, httplib::Response& response) {
    QJsonArray entries;
    const auto workspace = std::ranges::find(state.workspaces, path.value(1), &MockPowerBi::Workspace::id);
    if (path.size() == 1) {
        for (const MockPowerBi::Workspace& each : state.workspaces)
            entries << QJsonObject{{"id", each.id}, {"name", each.name}};
    } else if (workspace == state.workspaces.end() || workspace->isDenied) {
        return answer(response, 401, refusalOf("Unauthorized"));
    } else if (path.last() == "parameters") {
        entries << QJsonObject{{"name", "Timepoint"}, {"currentValue", "1"}}
                << QJsonObject{{"name", "UTC_offset"}, {"currentValue", state.offsetText}};
    } else {
        entries << QJsonObject{
            {"id", modelIdOf(workspace->id)}, {"name", workspace->model}, {"createdDate", workspace->created}};
    }
    answer(response, 200, compact({{"value", entries}}));
}

void serve(State& state, const httplib::Request& request, httplib::Response& response) {
    ++state.requests;
    const QStringList path = QString::fromStdString(request.matches[1]).split('/');
    if (request.get_header_value("Authorization") != "Bearer " + state.token.toStdString())
        return answer(response, 401, {});
    if (request.method == "GET" && path.first() == "groups")
        return list(state, path, response);
    if (path == QStringList{"datasets", modelIdOf(MockPowerBi::kWorkspaceId), "executeQueries"})
        return executeQuery(state, request, response);
    answer(response, 404, refusalOf("PowerBIEntityNotFound"));
}

} // namespace

MockPowerBi::MockPowerBi() : server_(std::make_unique<LoopbackServer>()) {
    const Timepoint end = timepointOf(currentInstant() - 12min);
    state.model.capacities.push_back({.span = {end - 3h, end}});

    const auto handler = [this](const httplib::Request& request, httplib::Response& response) {
        serve(state, request, response);
    };
    server_->http.Get("/v1.0/myorg/(.+)", handler);
    server_->http.Post("/v1.0/myorg/(.+)", handler);
    server_->http.Post("/elsewhere", [this](const httplib::Request&, httplib::Response&) { ++state.redirected; });
    // It stays set, so that nothing in a test can reach the real service.
    qputenv("HEADROOM_POWERBI_URL", "http://127.0.0.1:" + QByteArray::number(server_->start()));
    qputenv("HEADROOM_POWERBI_TOKEN", state.token);
}

MockPowerBi::~MockPowerBi() = default;

QStringList MockPowerBi::queriesOf(const QString& table) const {
    QStringList found;
    for (const QString& text : state.queries) {
        if (const DaxQuery query(text); query.table() == table && !query.asksForBounds())
            found << text;
    }
    return found;
}

void MockPowerBi::useAzureCli(bool isSignedIn) const {
    qunsetenv("HEADROOM_POWERBI_TOKEN");
    if (isSignedIn)
        azureCli_.signIn(state.token);
}

} // namespace headroom::test
