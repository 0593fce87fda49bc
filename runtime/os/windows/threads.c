#include "os/threads.h"

#include <float.h>
#include <math.h>
#include <process.h>
#include <stdlib.h>

#include "os/process.h"
#include "os/windows/system.h"

typedef struct {
    SRWLOCK mutex;
    CONDITION_VARIABLE waking;
} Lock;

typedef struct {
    void *(*work)(void *data);
    void *data;
} Task;

_Static_assert(sizeof(Lock) <= sizeof(GpLock), "a lock needs more room");

/* A new thread's x87 unit rounds to fewer bits than the main thread's, and pow would show it. */
static unsigned __stdcall begin(void *given)
{
    Task task = *(Task *)given;
    free(given);
    _fpreset();
    task.work(task.data);
    return 0;
}

bool gp_start_thread(GpThread *thread, void *(*work)(void *data), void *data)
{
    Task *task = malloc(sizeof *task);
    if (!task)
        return false;
    *task = (Task){work, data};
    *thread =
        _beginthreadex(NULL, GP_STACK_SIZE, begin, task, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!*thread)
        free(task);
    return *thread;
}

void gp_join_thread(GpThread thread)
{
    WaitForSingleObject((HANDLE)thread, INFINITE);
    CloseHandle((HANDLE)thread);
}

/* A mask covers one group of 64 processors, and is empty for a process that spans several. */
int64_t gp_count_cores(void)
{
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own ? __builtin_popcountll(own) : (int64_t)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static Lock *own(GpLock *lock)
{
    return (Lock *)lock;
}

void gp_init_lock(GpLock *lock)
{
    *own(lock) = (Lock){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
}

/* Such a lock holds nothing of the system's. */
void gp_destroy_lock(GpLock *lock)
{
    (void)lock;
}

void gp_lock(GpLock *lock)
{
    AcquireSRWLockExclusive(&own(lock)->mutex);
}

void gp_unlock(GpLock *lock)
{
    ReleaseSRWLockExclusive(&own(lock)->mutex);
}

static DWORD milliseconds(double seconds)
{
    return (DWORD)ceil(1000 * fmax(seconds, 0));
}

void gp_wait_for_waking(GpLock *lock, double seconds)
{
    SleepConditionVariableSRW(&own(lock)->waking, &own(lock)->mutex, milliseconds(seconds), 0);
}

void gp_wake_waiter(GpLock *lock)
{
    WakeConditionVariable(&own(lock)->waking);
}

void gp_pause(double seconds)
{
    Sleep(milliseconds(seconds));
}

double gp_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
