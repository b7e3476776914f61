; Installs Headroom for the current user, without admin rights. package.cmake passes the definitions.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
AllowSkipFiles off
SetCompressor /SOLID lzma
SetCompressorDictSize 32 ; The two programs are nearly the same, and both have to fit.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define WINDOW "$INSTDIR\headroom-window.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Headroom.HandOver"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Headroom"
!define PROMPT_LINK "$SMPROGRAMS\Headroom command prompt.lnk"

Name "Headroom"
Caption "Headroom ${VERSION} Setup"
BrandingText "Headroom ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Headroom"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Headroom"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Headroom Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Headroom authors. GNU GPL, version 3 or later"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${NSISDIR}/Contrib/Graphics/Wizard/nsis3-metro.bmp"

!define MUI_PAGE_HEADER_TEXT "A dashboard for Microsoft Fabric capacity admins"
!define MUI_PAGE_HEADER_SUBTEXT "Free software under the GNU GPL. It is not a Microsoft product."
!define MUI_DIRECTORYPAGE_TEXT_TOP "Headroom is installed for you alone, and needs no admin rights.$\n$\nAn earlier \
    version is replaced. Your history and settings are kept."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Headroom is installed"
!define MUI_FINISHPAGE_TEXT "Find it in the Start menu. For the command line, open $\"Headroom command prompt$\" there."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Headroom"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your history and settings stay in $LOCALAPPDATA\Headroom."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Headroom is running. Close it, then choose Retry." \
            /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Abort "Headroom is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro RequireClosed
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\headroom.exe"
!macroend

Section
    !insertmacro RequireClosed
    ; An earlier version may have files that this one lacks.
    ${If} ${FileExists} "$INSTDIR\uninstall-headroom.exe"
        ExecWait '"$INSTDIR\uninstall-headroom.exe" /S /KEEPLINKS _?=$INSTDIR' $0
        ${If} $0 != 0
            SetErrorLevel 2
            Abort "The earlier version could not be removed."
        ${EndIf}
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${STAGED}/*"
    WriteUninstaller "$INSTDIR\uninstall-headroom.exe"

    SetOutPath "$PROFILE" ; Where the shortcuts start.
    CreateShortcut "$SMPROGRAMS\Headroom.lnk" "${WINDOW}"
    CreateShortcut "${PROMPT_LINK}" "$SYSDIR\cmd.exe" '/k set "PATH=$INSTDIR;%PATH%" && headroom --help'

    WriteRegStr HKCU "${CLASSES}\.headroom" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Headroom hand-over"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Headroom"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW},0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Headroom authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-headroom.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall-headroom.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RequireClosed
    !include "${REMOVALS}"
    ; An upgrade keeps the shortcuts, so that they stay pinned.
    ClearErrors
    ${GetOptions} "$CMDLINE" "/KEEPLINKS" $0
    ${IfNot} ${Errors}
        Return
    ${EndIf}
    Delete "$INSTDIR\uninstall-headroom.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Headroom.lnk"
    Delete "${PROMPT_LINK}"
    DeleteRegKey HKCU "${CLASSES}\.headroom"
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${RefreshShellIcons}
SectionEnd
