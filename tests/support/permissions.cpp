#include "tests/support/permissions.h"

#include <QDir>

#ifdef Q_OS_WIN
#include <windows.h>

#include <aclapi.h>
#endif

namespace headroom::test {

#ifdef Q_OS_WIN
// Qt asks a part of Windows for this that Wine only pretends to have.
bool isOpenToOthers(const QString& path) {
    ACL* access = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    GetNamedSecurityInfoW(QDir::toNativeSeparators(path).toStdWString().c_str(), SE_FILE_OBJECT,
                          DACL_SECURITY_INFORMATION, nullptr, nullptr, &access, nullptr, &descriptor);
    bool isOpen = access == nullptr;
    void* entry = nullptr;
    for (DWORD place = 0; !isOpen && GetAce(access, place, &entry); ++place) {
        auto& rule = *static_cast<ACCESS_ALLOWED_ACE*>(entry);
        const bool letsRead = rule.Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (rule.Mask & FILE_READ_DATA) != 0;
        for (const WELL_KNOWN_SID_TYPE group : {WinWorldSid, WinBuiltinUsersSid, WinAuthenticatedUserSid})
            isOpen = isOpen || (letsRead && IsWellKnownSid(&rule.SidStart, group));
    }
    LocalFree(descriptor);
    return isOpen;
}
#else
bool isOpenToOthers(const QString& path) {
    return QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther);
}
#endif

} // namespace headroom::test
