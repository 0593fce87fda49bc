/* platform.h for Windows. */
#include "driver/platform.h"

#include <io.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "base/farewell.h"
#include "driver/failure.h"
#include "language/vocabulary.h"
#include "os/files.h"
#include "os/signals.h"
#include "os/windows/system.h"

/* The runtime suits no other C compiler than the one that comes with it. */
const Platform platform = {
    .own_compiler = "cc/bin/gcc.exe",
    .help = "The cache is %LOCALAPPDATA%\\gpssc\\cache.",
    .unstartable_hint =
        "Smart App Control, AppLocker or a virus scanner may refuse a new, unsigned program"};

static _Atomic HANDLE job;
static atomic_bool is_interrupted;

char *platform_cache_folder(void)
{
    const char *folder = g_getenv("LOCALAPPDATA");
    return g_build_filename(folder ? folder : g_get_tmp_dir(), "gpssc", "cache", NULL);
}

/* No text has a NUL in it. */
bool platform_is_executable(const char *bytes, size_t size)
{
    return size >= sizeof(IMAGE_DOS_HEADER) && memcmp(bytes, "MZ", 2) == 0 &&
           memchr(bytes, '\0', sizeof(IMAGE_DOS_HEADER));
}

void platform_touch(FILE *file)
{
    HANDLE handle = ReOpenFile(gp_handle_of(file), FILE_WRITE_ATTRIBUTES,
                               FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0);
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    if (handle != INVALID_HANDLE_VALUE) {
        SetFileTime(handle, NULL, NULL, &now);
        CloseHandle(handle);
    }
}

GMappedFile *platform_map(FILE *file, GError **error)
{
    return g_mapped_file_new_from_fd(_fileno(file), FALSE, error);
}

/* A backslash stands for itself, unless a run of them ends at a double quote. */
static void append_word(GString *line, const char *word)
{
    g_string_append(line, line->len ? " \"" : "\"");
    for (size_t backslashes = 0;; word++) {
        size_t escapes = !*word ? backslashes : *word == '"' ? backslashes + 1 : 0;
        while (escapes-- > 0)
            g_string_append_c(line, '\\');
        if (!*word)
            break;
        g_string_append_c(line, *word);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    g_string_append_c(line, '"');
}

static HANDLE inheritable(HANDLE handle)
{
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

/* The child is put in a job, which ends it if gpssc is killed. */
static bool run_child(const char *program, char **words, HANDLE input, HANDLE output, DWORD limits,
                      DWORD *status)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (char **word = words; *word; word++)
        append_word(line, *word);
    g_autofree wchar_t *wide_line = g_utf8_to_utf16(line->str, -1, NULL, NULL, NULL);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(input),
                          .hStdOutput = inheritable(output),
                          .hStdError = inheritable(GetStdHandle(STD_ERROR_HANDLE))};
    PROCESS_INFORMATION child;
    GpWidePath path;
    if (!gp_succeeds(CreateProcessW(gp_widen_path(program, &path), wide_line, NULL, NULL, TRUE,
                                    CREATE_SUSPENDED, NULL, NULL, &start, &child)))
        return false;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules = {.BasicLimitInformation.LimitFlags =
                                                      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | limits};
    job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &rules, sizeof rules);
    AssignProcessToJobObject(job, child.hProcess);
    if (is_interrupted)
        TerminateProcess(child.hProcess, 1);
    ResumeThread(child.hThread);
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return true;
}

/* The child has the event too, and decides. If the window is closing, gpssc must not end first. */
static BOOL WINAPI leave_to_child(DWORD event)
{
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

/* A model that crashes says nothing, and neither does the shell. */
static void end_as_child(DWORD status, char **words)
{
    if ((status & ERROR_SEVERITY_ERROR) != ERROR_SEVERITY_ERROR || status == STATUS_CONTROL_C_EXIT)
        exit((int)status);
    complain("Windows has ended the model, with the code %#lx", status);
    if (g_strv_contains((const char *const *)words, "--ask"))
        gp_wait_for_enter();
    exit(GP_EXIT_ENVIRONMENT);
}

/* No process can become another here, so gpssc waits. A browser that the model starts is no part
 * of the job, and lives on. */
void platform_become(FILE *executable, char **words)
{
    char path[GP_MAX_PATH];
    DWORD status = 0;
    SetConsoleCtrlHandler(leave_to_child, TRUE);
    if (gp_path_of_handle(gp_handle_of(executable), path) &&
        run_child(path, words, GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                  JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK, &status))
        end_as_child(status, words);
    SetConsoleCtrlHandler(leave_to_child, FALSE);
}

static BOOL WINAPI end_child(DWORD event)
{
    is_interrupted = true;
    TerminateJobObject(job, 1);
    return leave_to_child(event);
}

void platform_defer_signals(void)
{
    SetConsoleCtrlHandler(end_child, TRUE);
}

void platform_obey_signals(void)
{
    SetConsoleCtrlHandler(end_child, FALSE);
    if (is_interrupted)
        exit(GP_EXIT_SIGNALLED + SIGINT);
}

bool platform_run(const char *role, char **words)
{
    /* Another toolchain's installer may have set these, and gcc would then take its files. */
    static const char *const foreign[] = {"GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH",
                                          "CPATH", "C_INCLUDE_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        g_unsetenv(foreign[i]);
    HANDLE nothing = gp_open_handle(L"NUL", GENERIC_READ, OPEN_EXISTING, 0);
    DWORD status = 0;
    bool has_run = run_child(words[0], words, nothing, GetStdHandle(STD_ERROR_HANDLE), 0, &status);
    CloseHandle(nothing);
    if (is_interrupted || status == STATUS_CONTROL_C_EXIT) {
        is_interrupted = true;
        return false;
    }
    if (!has_run)
        complain("%s '%s' failed: %s", role, words[0], gp_cause());
    else if (status)
        complain("%s '%s' failed with status %lu", role, words[0], status);
    return has_run && !status;
}
