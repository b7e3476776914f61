#include "core/live/kusto_faults.h"

#include <QRegularExpression>

namespace headroom {

bool saysCapacityIsThrottled(const QString& error) {
    static const QRegularExpression kWords("capacity ?limit|capacity has exceeded|capacity is throttled",
                                           QRegularExpression::CaseInsensitiveOption);
    return kWords.match(error).hasMatch();
}

bool saysQueryIsTooLarge(const QString& error) {
    static const QRegularExpression kWords("80DA0003|too.?large|low.?memory|runaway|timed? ?out|"
                                           "exceeded (the )?(internal (data size|record count)|memory budget)",
                                           QRegularExpression::CaseInsensitiveOption);
    return !saysCapacityIsThrottled(error) && kWords.match(error).hasMatch();
}

} // namespace headroom
