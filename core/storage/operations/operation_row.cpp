#include "core/storage/operations/operation_row.h"

#include "core/model/text.h"
#include "core/model/tolerance.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace headroom {

bool OperationRow::isAnonymous() const {
    return !hasEventId && !isRealOperationId(operationId);
}

bool OperationRow::isCopyOf(const OperationRow& other) const {
    const auto exactFields = [](const OperationRow& row) {
        return std::tie(row.source, row.smoothing, row.hasEventId, row.digest, row.costCuMs, row.item, row.user,
                        row.operation, row.kind, row.status, row.startedAt, row.operationId, row.activation,
                        row.onDemandCategory);
    };
    return exactFields(*this) == exactFields(other) && isSameFigure(durationMs, other.durationMs) &&
           isSameFigure(delayMs, other.delayMs) && isSameFigure(baseCu, other.baseCu);
}

std::chrono::sys_seconds OperationRow::secondBegun() const {
    return std::chrono::floor<std::chrono::seconds>(startedAt.value_or(smoothing.start));
}

bool meansInProgress(std::string_view status) {
    return containsIgnoringCase(status, "progress") || containsIgnoringCase(status, "running");
}

std::int64_t digestOf(std::string_view text) {
    thread_local QCryptographicHash hash(QCryptographicHash::Md5);
    hash.reset();
    hash.addData(QByteArrayView(text));
    return qFromLittleEndian<qint64>(hash.resultView().data());
}

} // namespace headroom
