#include "core/storage/stoppable_sql.h"

#include "core/storage/database.h"

namespace headroom {
namespace {

/// Of SQLite's virtual machine: about a millisecond of work.
constexpr int kInstructionsBetweenChecks = 10'000;

int isStopRequested(void* token) {
    return static_cast<const std::stop_token*>(token)->stop_requested() ? 1 : 0;
}

} // namespace

// Unlike sqlite3_interrupt, the handler also stops statements that begin after the request.
StoppableSql::StoppableSql(Store& store, std::stop_token stop) : store_(store), stop_(std::move(stop)) {
    sqlite3_progress_handler(store_.database().connection().getHandle(), kInstructionsBetweenChecks, isStopRequested,
                             &stop_);
}

StoppableSql::~StoppableSql() {
    sqlite3_progress_handler(store_.database().connection().getHandle(), 0, nullptr, nullptr);
}

} // namespace headroom
