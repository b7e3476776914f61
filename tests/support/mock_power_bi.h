#pragma once

#include "tests/support/app_model.h"
#include "tests/support/mock_azure_cli.h"

#include <deque>
#include <map>
#include <memory>

namespace headroom::test {

class LoopbackServer;

/// A server on the loopback address that speaks Power BI's REST protocol, and has the Metrics app installed. While it
/// lives, this process and those that it starts use it, with its token and a stand-in for the Azure CLI.
class MockPowerBi {
public:
    enum class Fault : std::uint8_t {
        None,
        /// Half of the rows, and an error at one of the three levels of a 200.
        ErrorInReply,
        ErrorInResult,
        ErrorInTable,
        /// As many rows as the limit allows, and no error.
        SilentCut,
        Empty,
        Drop,
        Throttle,
        NoDataLocation,
        BadCredentials,
        NoBuildPermission,
        SettingOff,
        NotAuthorized,
        ExpireToken,
        Redirect,
    };

    struct Workspace {
        QString id;
        QString name;
        QString model = "Fabric Capacity Metrics";
        QString created = "2026-01-01T00:00:00Z";
        bool isDenied = false;
    };

    static constexpr const char* kWorkspaceId = "bbbbbbbb-0000-4000-8000-00000000000b";

    struct State {
        AppModelData model{};
        /// Only the model in the workspace `kWorkspaceId` answers queries.
        std::vector<Workspace> workspaces{{.id = kWorkspaceId, .name = "Microsoft Fabric Capacity Metrics 1/5/2026"}};
        QString offsetText = "5.5";
        QByteArray token = "secret-token";
        /// A longer result is cut short, as is one that passes the limit on values or bytes.
        qsizetype mostRows = 100'000;
        /// Tables, and columns as Table[Column].
        QStringList renamed{};
        /// By table, what its next queries for rows meet.
        std::map<QString, std::deque<Fault>> faults{};
        /// By table, what all its later ones meet.
        std::map<QString, Fault> lastingFaults{};
        QStringList queries{};
        std::deque<Instant> queriesOfLastMinute{};
        int requests = 0;
        int redirected = 0;
    };

    /// With one capacity, which has the three hours up to 12 minutes ago.
    MockPowerBi();
    ~MockPowerBi();
    MockPowerBi(const MockPowerBi&) = delete;
    MockPowerBi& operator=(const MockPowerBi&) = delete;

    ModelCapacity& capacity() { return state.model.capacities.front(); }
    /// The queries for a table's rows, in the order that they came.
    QStringList queriesOf(const QString& table) const;
    /// From now on the token comes from the Azure CLI, which has one only after `az login`.
    void useAzureCli(bool isSignedIn) const;
    /// A line for each time that it was run.
    QString azureCliLog() const { return azureCli_.log(); }

    /// Touch it only while no request is under way.
    State state;

private:
    MockAzureCli azureCli_;
    std::unique_ptr<LoopbackServer> server_;
};

} // namespace headroom::test
