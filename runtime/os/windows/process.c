#include "os/process.h"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "os/windows/system.h"

/* This one needs windows.h before it. */
#include <psapi.h>

enum { MOST_OPEN_FILES = 2048 };

const char gp_program_suffix[] = ".exe";

/* Or the C library would take the star of a metric such as P*1 for a pattern of files. */
int _dowildcard = 0;

/* This draws the manifest out of the runtime's archive into every executable. */
extern const char gp_manifest[];
__attribute__((used)) static const char *const manifest = gp_manifest;

static UINT former_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(former_page);
}

static bool ends_in_quote(const char *word)
{
    return *word && word[strlen(word) - 1] == '\'';
}

/* Returns the last word of a quotation that the first one opens, or -1. */
static int end_of_quotation(char **words)
{
    for (int last = 0; words[0][0] == '\'' && words[last]; last++)
        if (ends_in_quote(words[last] + (last == 0)))
            return last;
    return -1;
}

static char *unquoted(char **words, int last)
{
    size_t size = 0;
    for (int i = 0; i <= last; i++)
        size += strlen(words[i]) + 1;
    char *text = malloc(size);
    if (!text)
        abort();
    char *end = text;
    for (int i = 0; i <= last; i++)
        end += sprintf(end, "%s%s", i ? " " : "", words[i] + (i == 0));
    end[-1] = '\0';
    return text;
}

/* PowerShell needs single quotes around a $, and cmd.exe passes them on. This way the commands that
 * gpssc prints can be pasted into either. */
static int take_single_quotes(int count, char **words)
{
    int kept = count > 0;
    for (int next = kept; next < count; next++) {
        int last = end_of_quotation(words + next);
        words[kept++] = last < 0 ? words[next] : unquoted(words + next, last);
        next += last < 0 ? 0 : last;
    }
    words[kept] = NULL;
    return kept;
}

/* Neither shell takes a program in single quotes. */
const char *gp_command_for(const char *path)
{
    static char quoted[GP_MAX_PATH];
    snprintf(quoted, sizeof quoted, "\"%s\"", path);
    return strpbrk(path, " &()'^;,=$") ? quoted : path;
}

int gp_adapt_process(int count, char **words)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    /* Left as it is, the console would get a byte at a time, and so halves of letters. */
    gp_gather_output(false);
    former_page = GetConsoleOutputCP();
    if (former_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    return take_single_quotes(count, words);
}

bool gp_find_own_path(char path[static GP_MAX_PATH])
{
    char started[GP_MAX_PATH];
    DWORD size = sizeof started;
    return QueryFullProcessImageNameA(GetCurrentProcess(), 0, started, &size) &&
           gp_resolve_path(started, path);
}

/* The size of the stack is given to the linker. An empty drive must not bring up a dialogue. */
void gp_prepare_system(void)
{
    _setmaxstdio(MOST_OPEN_FILES);
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
}

int gp_process_number(void)
{
    return (int)GetCurrentProcessId();
}

size_t gp_stack_size(void)
{
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    return high - low;
}

double gp_peak_memory(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return (double)counters.PeakWorkingSetSize;
}

void *gp_aligned_memory(size_t alignment, size_t size)
{
    return _aligned_malloc(size, alignment);
}

void gp_free_aligned(void *memory)
{
    _aligned_free(memory);
}

/* Huge pages take a privilege that only an administrator can grant. */
void *gp_map_pages(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void gp_unmap_pages(void *memory, size_t size)
{
    (void)size;
    VirtualFree(memory, 0, MEM_RELEASE);
}

/* The C library's isatty holds for NUL too. */
bool gp_is_terminal(FILE *file)
{
    DWORD mode = 0;
    return GetConsoleMode(gp_handle_of(file), &mode);
}

int gp_terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(gp_handle_of(stderr), &screen))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

/* The C library has no buffer for a device, and cannot gather by lines. */
void gp_gather_output(bool is_on)
{
    static char buffer[BUFSIZ * 8];
    if (_isatty(_fileno(stdout)))
        setvbuf(stdout, is_on ? buffer : NULL, is_on ? _IOFBF : _IONBF, sizeof buffer);
}

void gp_discard_output(void)
{
    if (!freopen("NUL", "wb", stdout))
        abort();
}

void gp_divert_errors(FILE *file)
{
    static int former;
    fflush(stderr);
    if (file)
        former = _dup(_fileno(stderr));
    _dup2(file ? _fileno(file) : former, _fileno(stderr));
    if (!file)
        _close(former);
}
