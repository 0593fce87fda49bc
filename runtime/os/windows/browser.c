#include "os/browser.h"

#include "os/windows/system.h"

/* This one needs windows.h before it. */
#include <shellapi.h>

typedef BOOL WINAPI Execute(SHELLEXECUTEINFOW *request);

/* To link the shell's library would slow the start of every run. */
bool gp_show_in_browser(const char *path)
{
    HMODULE shell = LoadLibraryExW(L"shell32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    void (*found)(void) = shell ? (void (*)(void))GetProcAddress(shell, "ShellExecuteExW") : NULL;
    GpWidePath wide;
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                 .lpFile = gp_widen_path(path, &wide),
                                 .nShow = SW_SHOWNORMAL};
    return found && ((Execute *)found)(&request);
}
