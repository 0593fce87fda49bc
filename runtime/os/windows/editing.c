/* The console window has its own editing and history, but cannot complete a word. */
#include "os/editing.h"

#include <stdlib.h>
#include <wchar.h>

#include "os/windows/system.h"

enum { LONGEST_LINE = 8192, CTRL_Z = 0x1A };

char *gp_edit_line(const GpEditor *editor)
{
    wchar_t typed[LONGEST_LINE];
    DWORD count = 0;
    /* Ctrl-C ends the read with nothing in it. */
    while (!count) {
        fputs(editor->prompt, stdout);
        fflush(stdout);
        SetLastError(0);
        bool is_read = ReadConsoleW(gp_handle_of(stdin), typed, LONGEST_LINE - 1, &count, NULL);
        if ((!is_read || !count) && GetLastError() != ERROR_OPERATION_ABORTED)
            return NULL;
        if (!count)
            putchar('\n');
    }
    if (typed[0] == CTRL_Z)
        return NULL;
    typed[count] = L'\0';
    typed[wcscspn(typed, L"\r\n")] = L'\0';
    int size = WideCharToMultiByte(CP_UTF8, 0, typed, -1, NULL, 0, NULL, NULL);
    char *line = malloc((size_t)size);
    if (line)
        WideCharToMultiByte(CP_UTF8, 0, typed, -1, line, size, NULL, NULL);
    return line;
}
