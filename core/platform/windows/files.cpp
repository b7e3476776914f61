#include "core/platform/files.h"

#include <QDir>
#include <QScopeGuard>

#include <array>

#include <windows.h>

#include <sddl.h>

namespace headroom {
namespace {

std::wstring nativePathOf(const QString& path) {
    return QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath()).toStdWString();
}

/// Such as S-1-5-21-…; empty if Windows does not say.
QString securityIdOfUser() {
    alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    DWORD bytes = 0;
    if (!GetTokenInformation(GetCurrentProcessToken(), TokenUser, user.data(), user.size(), &bytes))
        return {};
    wchar_t* text = nullptr;
    if (!ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &text))
        return {};
    const auto release = qScopeGuard([text] { LocalFree(text); });
    return QString::fromWCharArray(text);
}

} // namespace

void makePrivate(const QString& path) {
    // Full access for the user, the system and administrators, as in the user's own profile. Nothing is inherited.
    const QString rules = QString("D:P(A;OICI;FA;;;%1)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)").arg(securityIdOfUser());
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.toStdWString().c_str(), SDDL_REVISION_1,
                                                              &descriptor, nullptr))
        return;
    const auto release = qScopeGuard([descriptor] { LocalFree(descriptor); });
    // This fails on a disk that keeps no permissions, such as most memory sticks.
    SetFileSecurityW(nativePathOf(path).c_str(), DACL_SECURITY_INFORMATION, descriptor);
}

bool isWritable(const QString& path) {
    // Qt looks at the read-only attribute, but not at permissions or a read-only share.
    if (!QFileInfo(path).isWritable())
        return false;
    const HANDLE file =
        CreateFileW(nativePathOf(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, 0, nullptr);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
        return true;
    }
    // Other failures pass, as when a backup program holds the file.
    const DWORD failure = GetLastError();
    return failure != ERROR_ACCESS_DENIED && failure != ERROR_WRITE_PROTECT && failure != ERROR_NETWORK_ACCESS_DENIED;
}

QString comparablePath(const QString& path) {
    return QDir::cleanPath(path).toCaseFolded();
}

bool isOnNetworkShare(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (absolute.startsWith("//"))
        return true;
    const QString rootOfDrive = absolute.section('/', 0, 0) + '/';
    return GetDriveTypeW(nativePathOf(rootOfDrive).c_str()) == DRIVE_REMOTE;
}

} // namespace headroom
