#include "core/storage/share_claim.h"

#include "core/model/error.h"

#include <QDir>
#include <QRegularExpression>
#include <QUuid>

namespace headroom {
namespace {

constexpr QLatin1StringView kClaimMark("-open-on-");

/// The computer that a claim's file names. Empty for any other file.
QString claimantOf(const QString& fileName, const QFileInfo& store) {
    static const QRegularExpression kRest(R"(\A(.+)-[0-9a-f]{32}\.lock\z)");
    const QString start = store.fileName() + kClaimMark;
    if (!fileName.startsWith(start, Qt::CaseInsensitive))
        return {};
    return kRest.match(fileName.sliced(start.size())).captured(1);
}

} // namespace

ShareClaim::ShareClaim(const QString& storePath, const QString& computer)
    : lock_(storePath + kClaimMark + computer + '-' + QUuid::createUuid().toString(QUuid::Id128) + ".lock") {
    // Its own comes first, so that of two computers which start together, at least one sees the other.
    if (!lock_.tryLock(0))
        throw Error(Text::tr("It is on a network share, in a folder where you cannot write. Work on a copy."));
    requireNoneElsewhere(storePath, computer);
}

void ShareClaim::requireNoneElsewhere(const QString& storePath, const QString& computer) {
    const QFileInfo store(storePath);
    for (const QFileInfo& file : store.dir().entryInfoList({"*.lock"}, QDir::Files | QDir::Hidden)) {
        const QString claimant = claimantOf(file.fileName(), store);
        if (claimant.isEmpty())
            continue;
        const bool wasAbandoned =
            QLockFile(file.filePath()).removeStaleLockFile() || !QFileInfo::exists(file.filePath());
        if (claimant != computer && !wasAbandoned)
            throw Error(
                Text::tr("It is on a network share, and the computer %1 has it open. Two computers at once would "
                         "damage it, so close it there first. If Headroom is not running there, delete %2.")
                    .arg(claimant, QDir::toNativeSeparators(file.filePath())));
    }
}

} // namespace headroom
