#include "os/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/posix/flavour.h"
#include "os/threads.h"

extern char **environ; // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

static const double longest_wait = 2, poll_interval = 0.005;

/* The browser outlives the run. So it keeps no pipe of ours open, and Ctrl-C does not reach it. */
static bool start(pid_t *child, char *const *words)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    int error = posix_spawnp(child, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return !error;
}

/* An opener that fails does so at once. One that succeeds may last as long as the browser. */
bool gp_show_in_browser(const char *path)
{
    pid_t child = 0;
    if (!start(&child, (char *[]){(char *)gp_opener, (char *)path, NULL}))
        return false;
    int status = 0;
    for (double end = gp_seconds() + longest_wait; gp_seconds() < end; gp_pause(poll_interval))
        if (waitpid(child, &status, WNOHANG) != 0)
            break;
    return status == 0;
}
