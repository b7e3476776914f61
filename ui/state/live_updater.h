#pragma once

#include "core/import/import_result.h"
#include "core/live/folder_watch.h"
#include "core/live/live_sources.h"
#include "ui/state/session.h"
#include "ui/state/task_runner.h"

namespace headroom {

/// Keeps the open store current from its eventhouse and its watched folder. Without either it does nothing at all.
class LiveUpdater : public QObject {
    Q_OBJECT

public:
    explicit LiveUpdater(Session& session);

    const LiveSources& sources() const { return sources_; }
    /// Remembers them for this store.
    void setSources(const LiveSources& sources);
    /// With progress, and a way to cancel.
    void syncNow(bool again = false);
    void scanFolder();
    /// What is being followed, and how that last went.
    QString status() const;

signals:
    /// `asked` is false for the work of a timer, which tells only of problems, and each of those once.
    void newsCame(const headroom::ImportResult& result, bool asked);
    void statusChanged();

private:
    void start(LiveSources sources);
    void syncOnTimer();
    void sync(TaskRunner& runner, bool again);
    void noteSync(const ImportResult& result, bool asked);

    Session& session_;
    LiveSources sources_;
    QTimer syncTimer_;
    QTimer scanTimer_;
    /// Used by the chores' thread only.
    std::shared_ptr<FolderWatch> watch_;
    /// Each points to a token that its task holds, and so expires when that task has run or been dropped.
    std::weak_ptr<bool> syncing_;
    std::weak_ptr<bool> scanning_;
    std::optional<Instant> syncedAt_;
    bool syncFails_ = false;
    QString lastFailure_;
};

} // namespace headroom
