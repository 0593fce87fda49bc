/* What POSIX leaves out, as macOS has it. */
#include <mach-o/dyld.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/files.h"
#include "os/posix/flavour.h"
#include "os/process.h"
#include "os/threads.h"

const char gp_opener[] = "open";

int64_t gp_count_cores(void)
{
    return sysconf(_SC_NPROCESSORS_ONLN);
}

bool gp_find_own_path(char path[static GP_MAX_PATH])
{
    char started[GP_MAX_PATH];
    uint32_t size = sizeof started;
    return _NSGetExecutablePath(started, &size) == 0 && gp_resolve_path(started, path);
}

double gp_peak_memory(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss : 0;
}

/* The system has no way to ask for either. */

void gp_prefer_huge_pages(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

void gp_begin_syncing(FILE *file)
{
    (void)file;
}
