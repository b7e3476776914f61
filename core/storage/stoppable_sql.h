#pragma once

#include "core/storage/store.h"

namespace headroom {

/// While it lives, a request to stop makes the store's running statement fail. Make it after a Snapshot, so that it
/// cannot interrupt the snapshot's end.
class StoppableSql {
public:
    StoppableSql(Store& store, std::stop_token stop);
    ~StoppableSql();
    StoppableSql(const StoppableSql&) = delete;
    StoppableSql& operator=(const StoppableSql&) = delete;

private:
    Store& store_;
    std::stop_token stop_;
};

} // namespace headroom
