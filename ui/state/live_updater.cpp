#include "ui/state/live_updater.h"

#include "core/live/sync.h"
#include "core/settings/settings.h"

#include <QDir>

namespace headroom {

LiveUpdater::LiveUpdater(Session& session) : session_(session) {
    connect(&syncTimer_, &QTimer::timeout, this, [this] { sync(session_.chores(), false); });
    connect(&scanTimer_, &QTimer::timeout, this, &LiveUpdater::scanFolder);
    connect(&session.chores(), &TaskRunner::failed, this, [this](const QString& message) {
        if (std::exchange(lastFailure_, message) != message)
            emit reported({{{session_.path(), FileResult::Outcome::Failed, message}}}, false);
    });
    connect(&session, &Session::opened, this, [this] {
        start(settings::liveSources(session_.path()));
        if (syncTimer_.isActive())
            sync(session_.chores(), false);
    });
}

void LiveUpdater::setSources(const LiveSources& sources) {
    settings::saveLiveSources(session_.path(), sources);
    start(sources);
}

void LiveUpdater::start(LiveSources sources) {
    session_.chores().cancel();
    sources_ = std::move(sources);
    syncing_ = scanning_ = {};
    syncedAt_.reset();
    syncFails_ = false;
    watch_ = sources_.folder.isEmpty() ? nullptr : std::make_shared<FolderWatch>(sources_.folder);
    sources_.connection&& sources_.syncEvery > 0min ? syncTimer_.start(sources_.syncEvery) : syncTimer_.stop();
    watch_ ? scanTimer_.start(3s) : scanTimer_.stop();
    scanFolder();
    emit statusChanged();
}

void LiveUpdater::scanFolder() {
    if (!watch_ || !scanning_.expired())
        return;
    const auto busy = std::make_shared<bool>();
    scanning_ = busy;
    session_.chores().start(session_.path(), {}, [this, busy, watch = watch_](const Task& task) {
        return [this, report = watch->importNews(task.store, currentInstant(), task.stop)] {
            if (report.has(FileResult::Outcome::Failed) || report.total().rejected > 0)
                emit reported(report, false);
        };
    });
}

void LiveUpdater::sync(TaskRunner& runner, bool again) {
    const bool asked = &runner == &session_.tasks();
    if (!sources_.connection || (!asked && !syncing_.expired()))
        return;
    const auto busy = std::make_shared<bool>();
    syncing_ = busy;
    runner.start(session_.path(), tr("Syncing"),
                 [this, busy, again, asked, connection = *sources_.connection](const Task& task) {
                     return [this, asked,
                             report = syncEventhouse(task.store, {connection, again, task.stop, task.progress})] {
                         noteSync(report, asked);
                     };
                 });
}

void LiveUpdater::noteSync(const ImportResult& report, bool asked) {
    const bool fails = report.has(FileResult::Outcome::Failed);
    if (asked || (fails && !syncFails_) || report.total().rejected > 0)
        emit reported(report, asked);
    if (report.has(FileResult::Outcome::Cancelled))
        return;
    syncFails_ = fails;
    syncedAt_ = currentInstant();
    emit statusChanged();
}

QString LiveUpdater::status() const {
    QStringList parts;
    if (sources_.connection && syncedAt_)
        parts << (syncFails_ ? tr("Sync failed at %1") : tr("Synced at %1"))
                     .arg(dateTimeOf(*syncedAt_, session_.view().look().zone).toString("HH:mm"));
    if (watch_)
        parts << tr("Watching %1").arg(QDir(sources_.folder).dirName().left(30));
    return parts.join(QStringLiteral("  ·  "));
}

} // namespace headroom
