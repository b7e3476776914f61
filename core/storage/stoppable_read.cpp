#include "core/storage/stoppable_read.h"

#include "core/storage/database.h"

#include <QScopeGuard>

namespace headroom {
namespace {

/// Of SQLite's virtual machine: about a millisecond of work.
constexpr int kInstructionsBetweenChecks = 10'000;

int isStopRequested(void* token) {
    return static_cast<const std::stop_token*>(token)->stop_requested() ? 1 : 0;
}

} // namespace

void readStoppably(Store& store, std::stop_token stop, const std::function<void()>& read) {
    const Snapshot snapshot(store);
    sqlite3* const connection = store.database().connection().getHandle();
    // Unlike sqlite3_interrupt, a handler also stops statements that begin after the request. It goes before the
    // snapshot does, whose end must not be interrupted.
    sqlite3_progress_handler(connection, kInstructionsBetweenChecks, isStopRequested, &stop);
    const auto removeHandler = qScopeGuard([=] { sqlite3_progress_handler(connection, 0, nullptr, nullptr); });
    try {
        read();
    } catch (const SQLite::Exception&) {
        throwIfStopped(stop);
        throw;
    }
}

} // namespace headroom
