/* Windows calls a handler on a thread of its own. Ctrl-Break counts as Ctrl-C, and the closing of
 * the window as SIGTERM. */
#include "os/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "os/threads.h"
#include "os/windows/system.h"

static atomic_int caught;
static _Atomic double caught_at;
static void (*_Atomic ctrl_c_handler)(int);

static bool is_key(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

/* Once its window is closed, the process lives only until this returns, and a few seconds at most.
 */
static BOOL WINAPI catch_event(DWORD event)
{
    if (!caught) {
        caught_at = gp_seconds();
        caught = is_key(event) ? SIGINT : SIGTERM;
    }
    if (!is_key(event))
        Sleep(INFINITE);
    if (gp_seconds() > caught_at + 1)
        TerminateProcess(GetCurrentProcess(), GP_EXIT_SIGNALLED + SIGINT);
    return TRUE;
}

void gp_catch_interruptions(void)
{
    SetConsoleCtrlHandler(catch_event, FALSE);
    SetConsoleCtrlHandler(catch_event, TRUE);
}

void gp_release_interruptions(void)
{
    if (!caught)
        SetConsoleCtrlHandler(catch_event, FALSE);
}

/* A shell sees Ctrl-C for itself here, so a status is enough. */
void gp_obey_interruption(void)
{
    if (caught)
        exit(GP_EXIT_SIGNALLED + caught);
}

int gp_interruption(void)
{
    return atomic_load_explicit(&caught, memory_order_relaxed);
}

static BOOL WINAPI pass_on(DWORD event)
{
    if (is_key(event))
        ctrl_c_handler(SIGINT);
    return is_key(event);
}

/* gp_edit_line sees Ctrl-C for itself. */
void gp_handle_ctrl_c(void (*handler)(int), bool ends_reading)
{
    (void)ends_reading;
    if (!atomic_exchange(&ctrl_c_handler, handler))
        SetConsoleCtrlHandler(pass_on, TRUE);
}
