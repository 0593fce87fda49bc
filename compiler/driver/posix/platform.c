/* platform.h for Linux. */
#include "driver/platform.h"

#include <elf.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/failure.h"

const Platform platform = {
    .editing_library = "-ledit",
    .help = "CC names the C compiler (default: cc). The cache is $XDG_CACHE_HOME/gpssc.",
    .unstartable_hint = "XDG_CACHE_HOME must allow executables",
    .starts_removed_files = true};

/* The XDG specification has a relative path ignored. */
char *platform_cache_folder(void)
{
    const char *folder = g_getenv("XDG_CACHE_HOME");
    if (folder && g_path_is_absolute(folder))
        return g_build_filename(folder, "gpssc", NULL);
    return g_build_filename(g_get_home_dir(), ".cache", "gpssc", NULL);
}

bool platform_is_executable(const char *bytes, size_t size)
{
    return size >= SELFMAG && memcmp(bytes, ELFMAG, SELFMAG) == 0;
}

void platform_touch(FILE *file)
{
    futimens(fileno(file), NULL);
}

GMappedFile *platform_map(FILE *file, GError **error)
{
    return g_mapped_file_new_from_fd(fileno(file), FALSE, error);
}

void platform_become(FILE *executable, char **words)
{
    fexecve(fileno(executable), words, environ);
}

static const int stop_signals[] = {SIGHUP, SIGINT, SIGTERM};
static volatile sig_atomic_t deferred_signal, child;

static void defer(int number)
{
    deferred_signal = number;
    if (child)
        kill(-child, number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void replace_handlers(void (*from)(int), void (*to)(int))
{
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler == from)
            signal(stop_signals[i], to);
    }
}

void platform_defer_signals(void)
{
    replace_handlers(SIG_DFL, defer);
}

void platform_obey_signals(void)
{
    replace_handlers(defer, SIG_DFL);
    if (deferred_signal)
        raise(deferred_signal);
}

/* A compiler has children of its own, which a signal must reach too.
 * GLib's own redirection of the output would close standard error. */
static void prepare_child(void *unused G_GNUC_UNUSED)
{
    setpgid(0, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool platform_run(const char *role, char **words)
{
    g_autoptr(GError) error = NULL;
    GPid pid = 0;
    if (g_spawn_async(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                      prepare_child, NULL, &pid, &error)) {
        child = pid;
        if (deferred_signal)
            defer(deferred_signal);
        int status = 0;
        waitpid(pid, &status, 0);
        child = 0;
        g_spawn_check_wait_status(status, &error);
    }
    if (error && !deferred_signal)
        complain("%s '%s' failed: %s", role, words[0], error->message);
    return !error && !deferred_signal;
}
