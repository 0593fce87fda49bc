; The installer for one user, and its uninstaller. windows.mk defines VERSION, OUTPUT, PATH_EDITOR,
; the TREE to install, its KILOBYTES, and REMOVALS, a file with a line to remove each part of it.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gpssc"
!define TYPE "Software\Classes\SystemFileAssociations\.gps"
!define START_MENU "$SMPROGRAMS\gpssc"

Name "gpssc ${VERSION}"
BrandingText " "
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\gpssc"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_TEXT "To run a model, right-click its .gps file and choose \
    $\"Run with gpssc$\". On Windows 11 that is under $\"Show more options$\".$\r$\n$\r$\n\
    The Start menu has the manual and the examples. In a new terminal, the command is gpssc."
!define MUI_FINISHPAGE_SHOWREADME "$INSTDIR\manual.html"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Open the manual"
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var Code

!macro Refuse TEXT
    MessageBox MB_ICONSTOP "${TEXT}" /SD IDOK
    Abort
!macroend

; Windows neither replaces nor deletes a program that is running.
!macro WaitUntilIdle FOLDER
    ${DoWhile} ${FileExists} "${FOLDER}\bin\gpssc.exe"
        ClearErrors
        FileOpen $0 "${FOLDER}\bin\gpssc.exe" a
        FileClose $0
        ${IfNotThen} ${Errors} ${|} ${Break} ${|}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "gpssc is running. Let its models finish, \
            close any editor that uses it, such as VS Code, and try again." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

; Leaves in $0 the status that path.c describes.
!macro EditPath ACTION FOLDER
    InitPluginsDir
    File "/oname=$PLUGINSDIR\path.exe" "${PATH_EDITOR}"
    StrCpy $0 2
    ExecWait '"$PLUGINSDIR\path.exe" ${ACTION} "${FOLDER}"' $0
!macroend

; An entry that the user had made before is not recorded, and so it stays.
!macro RestorePath
    ReadRegStr $1 HKCU "${ENTRY}" AddedToPath
    ${If} $1 != ""
        !insertmacro EditPath remove $1
        DeleteRegValue HKCU "${ENTRY}" AddedToPath
    ${EndIf}
!macroend

; Leaves the status in $0.
!macro RunCode COMMAND ARGUMENTS
    nsExec::Exec /TIMEOUT=60000 '"$SYSDIR\cmd.exe" /d /s /c ""${COMMAND}" ${ARGUMENTS}"'
    Pop $0
!macroend

Function CheckFolder
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ${AndIfNot} ${FileExists} "$INSTDIR\lib\gpssc\*.*"
        !insertmacro Refuse "Another program is installed in $INSTDIR. Choose another folder."
    ${EndIf}
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Refuse "You may not write in $INSTDIR. Choose a folder of your own."
    ${EndIf}
    Delete $0
FunctionEnd

; Only its own uninstaller knows the files of an earlier version. After _?= it runs in place, so
; that it can be waited for, and then it cannot delete itself.
Function RemoveEarlier
    Pop $1
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
    ${AndIf} ${FileExists} "$1\lib\gpssc\*.*"
        !insertmacro WaitUntilIdle $1
        DetailPrint "Removing the gpssc in $1"
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}
FunctionEnd

Section "gpssc, its C compiler, the manual and the examples"
    SectionIn RO
    Call CheckFolder
    !insertmacro WaitUntilIdle $INSTDIR
    ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
    Push $1
    Call RemoveEarlier
    Push $INSTDIR
    Call RemoveEarlier
    ; The earlier folder may have been deleted by hand.
    !insertmacro RestorePath

    ; The uninstaller comes first, to clear away even what is left half done.
    CreateDirectory "$INSTDIR\lib\gpssc"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${ENTRY}" DisplayName gpssc
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

    SetOutPath $INSTDIR
    File /r /x examples "${TREE}/*"
    ; An example that is there already is the user's.
    SetOutPath "$INSTDIR\examples"
    SetOverwrite off
    File "${TREE}/examples/*"
    SetOverwrite on

    SetOutPath $INSTDIR
    CreateDirectory "${START_MENU}"
    CreateShortcut "${START_MENU}\gpssc manual.lnk" "$INSTDIR\manual.html"
    CreateShortcut "${START_MENU}\gpssc examples.lnk" "$INSTDIR\examples"
SectionEnd

; A command under SystemFileAssociations joins those of whichever program owns the files.
Section '"Run with gpssc" in the menu of .gps files'
    WriteRegStr HKCU "${TYPE}\shell\gpssc" "" "Run with gpssc"
    WriteRegStr HKCU "${TYPE}\shell\gpssc\command" "" \
        '"$INSTDIR\bin\gpssc.exe" run --open --ask -- "%1"'
SectionEnd

Section "Add gpssc to PATH"
    !insertmacro EditPath add "$INSTDIR\bin"
    ${If} $0 == 0
        WriteRegStr HKCU "${ENTRY}" AddedToPath "$INSTDIR\bin"
    ${ElseIf} $0 != 1
        MessageBox MB_ICONEXCLAMATION "PATH is as it was, since $INSTDIR\bin could not be added. \
            PATH may be full, or the folder's name may have a semicolon." /SD IDOK
    ${EndIf}
SectionEnd

Section "The extension for VS Code" Extension
    DetailPrint "Installing the extension for VS Code"
    !insertmacro RunCode $Code '--install-extension "$INSTDIR\gpssc.vsix" --force'
    ${If} $0 == 0
        WriteRegStr HKCU "${ENTRY}" AddedToEditor $Code
    ${Else}
        MessageBox MB_ICONEXCLAMATION "VS Code did not take the extension. It may need an update. \
            Then choose $\"Install from VSIX$\" there, and open $INSTDIR\gpssc.vsix." /SD IDOK
    ${EndIf}
SectionEnd

Function .onInit
    StrCpy $Code "$LOCALAPPDATA\Programs\Microsoft VS Code\bin\code.cmd"
    ${IfNot} ${FileExists} $Code
        SearchPath $Code code.cmd
    ${EndIf}
    ${If} $Code == ""
        SectionSetFlags ${Extension} 0
        SectionSetText ${Extension} ""
    ${EndIf}
FunctionEnd

; An example that has been saved since is the user's work.
!macro RemoveExample NAME
    GetFileTimeLocal "${TREE}/examples/${NAME}" $0 $1
    GetFileTime "$INSTDIR\examples\${NAME}" $2 $3
    ${If} "$0 $1" == "$2 $3"
        Delete "$INSTDIR\examples\${NAME}"
    ${EndIf}
!macroend

Section Uninstall
    !insertmacro WaitUntilIdle $INSTDIR
    !insertmacro RestorePath
    ReadRegStr $Code HKCU "${ENTRY}" AddedToEditor
    ${If} $Code != ""
        !insertmacro RunCode $Code "--uninstall-extension gpssc.gpssc"
    ${EndIf}

    DeleteRegKey HKCU "${TYPE}\shell\gpssc"
    DeleteRegKey /ifempty HKCU "${TYPE}\shell"
    DeleteRegKey /ifempty HKCU "${TYPE}"
    Delete "${START_MENU}\gpssc manual.lnk"
    Delete "${START_MENU}\gpssc examples.lnk"
    RMDir "${START_MENU}"

    ; Files go one by one, and a folder only if that leaves it empty.
    SetOutPath $TEMP
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir /r "$LOCALAPPDATA\gpssc\cache"
    RMDir $INSTDIR
    RMDir "$LOCALAPPDATA\gpssc"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
