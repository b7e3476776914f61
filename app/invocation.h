#pragma once

#include "app/printing.h"
#include "core/billing/accounts.h"
#include "core/history/history.h"
#include "core/import/import_result.h"
#include "core/planning/sizing.h"

#include <QCommandLineParser>

namespace headroom {

enum class Exit : std::uint8_t { Done = 0, Failed = 1, WrongUsage = 2, RowsRejected = 3 };

class UsageError : public Error {
public:
    using Error::Error;
};

/// Several capacities in one state of the store.
struct Tenant {
    Store& store;
    std::vector<Capacity> capacities;
    HistorySource historyOf;
};

/// How a time without an offset is read.
enum class TimesAre : std::uint8_t { Utc, InZone };

/// One run of a subcommand: its options as typed values. A wrong one throws UsageError.
class Invocation {
public:
    /// Which capacities a command spans without --capacity. Simulations count as recorded where there is nothing else.
    enum class Spanning : std::uint8_t { All, Recorded };

    Invocation(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, TimesAre timesAre);

    /// Those after the subcommand's name.
    QStringList arguments() const { return parser_.positionalArguments().mid(1); }
    /// False for an option that this command does not take.
    bool has(const QString& option) const { return options_.contains(option) && parser_.isSet(option); }
    QString text(const QString& option) const { return parser_.value(option); }
    QStringList texts(const QString& option) const { return parser_.values(option); }
    QString required(const QString& option) const;
    /// The place of the option's value in `choices`.
    qsizetype choice(const QString& option, const QStringList& choices) const;
    /// `advice` is a sentence that says what the option takes.
    [[noreturn]] void reject(const QString& option, const QString& advice) const;
    Instant time(const QString& option) const;
    /// From 0 to `most`; nothing if the option is not given.
    std::optional<double> number(const QString& option, double most) const;

    QString storePath() const;
    /// Shows progress if the store has to be upgraded first.
    Store openStore(Store::IfMissing ifMissing = Store::IfMissing::Create) const;
    TableFormat format() const;
    double spikeLimitPct() const;
    SpikePolicy spikePolicy() const;
    QTimeZone zone() const;
    SizingTerms sizingTerms() const;
    /// In capacity units, from --sku.
    double sizeCu() const;
    /// The windows that start from --from on and before --to; an end that is not given is that of `span`.
    TimeRange range(TimeRange span) const;
    /// The one that --capacity names, or the only one.
    Capacity capacity(Store& store) const;
    /// Reads the chosen capacity's history and range from one state of the store, which `fileToWrite` must not be.
    void withHistory(const std::function<void(const History&, TimeRange)>& read, const QString& fileToWrite = {}) const;
    /// The same for the capacity that --capacity names, or else for several.
    void withCapacities(Spanning spanning, const std::function<void(const Tenant&)>& read,
                        const QString& fileToWrite = {}) const;
    /// The one at the time of --incident.
    Incident incident(const History& history) const;

    /// The accounts of a store that is being read, in the zone of --zone where the command has that.
    Accounts accountsOf(const Tenant& tenant) const;
    Accounts accountsAround(const History& history) const;

    /// Prints its messages and counts, and gives the exit code that goes with them.
    Exit printImport(const ImportResult& result) const;

private:
    void withStore(const QString& fileToWrite, const std::function<void(Store&)>& read) const;

    const QCommandLineParser& parser_;
    TimesAre timesAre_;
    QStringList options_;
};

} // namespace headroom
