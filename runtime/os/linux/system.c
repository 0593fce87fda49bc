/* What POSIX leaves out, as Linux has it. */
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/files.h"
#include "os/linux/cgroups.h"
#include "os/posix/flavour.h"
#include "os/process.h"
#include "os/threads.h"

enum { MOST_CORES = 1 << 16 };

const char gp_opener[] = "xdg-open";

/* The number in that word of a file, or 0. */
static double number_in(const char *folder, const char *name, int word)
{
    char path[PATH_MAX];
    bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX;
    FILE *file = fits ? fopen(path, "re") : NULL;
    char line[64] = "";
    if (!file)
        return 0;
    char *next = fgets(line, sizeof line, file) ? line : "";
    fclose(file);
    double number = strtod(next, &next);
    return word == 0 ? number : strtod(next, NULL);
}

/* Infinite if the group has none. Version 1 of cgroups keeps it in two files. */
static double quota_of(const char *folder)
{
    double quota = number_in(folder, "cpu.max", 0) / number_in(folder, "cpu.max", 1);
    if (!(quota > 0))
        quota =
            number_in(folder, "cpu.cfs_quota_us", 0) / number_in(folder, "cpu.cfs_period_us", 0);
    return quota > 0 ? quota : INFINITY;
}

/* Each line is NUMBER:CONTROLLERS:GROUP, and a group is also bound by all those above it. */
double gp_cgroup_quota(const char *memberships, const char *mount)
{
    double least = INFINITY;
    FILE *file = fopen(memberships, "re");
    for (char line[PATH_MAX]; file && fgets(line, sizeof line, file);) {
        char *group = line;
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (!group)
            continue;
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s%.*s/", mount, controllers, (int)strcspn(group, "\n"),
                 group);
        for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
            *slash = '\0';
            least = fmin(least, quota_of(folder));
        }
    }
    if (file)
        fclose(file);
    return least;
}

/* Slurm need not bind a job to the cores that it has granted. */
static double slurm_share(void)
{
    const char *share = getenv("SLURM_CPUS_PER_TASK");
    if (!share)
        share = getenv("SLURM_CPUS_ON_NODE");
    double count = share ? strtod(share, NULL) : 0;
    return count >= 1 ? count : INFINITY;
}

int64_t gp_count_cores(void)
{
    cpu_set_t mask[MOST_CORES / CPU_SETSIZE];
    int64_t cores = sched_getaffinity(0, sizeof mask, mask) == 0 ? CPU_COUNT_S(sizeof mask, mask)
                                                                 : sysconf(_SC_NPROCESSORS_ONLN);
    double quota = gp_cgroup_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return (int64_t)ceil(fmin((double)cores, fmin(quota, slurm_share())));
}

bool gp_find_own_path(char path[static GP_MAX_PATH])
{
    ssize_t length = readlink("/proc/self/exe", path, GP_MAX_PATH - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0;
}

double gp_peak_memory(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? 1024 * (double)usage.ru_maxrss : 0;
}

void gp_prefer_huge_pages(void *memory, size_t size)
{
    madvise(memory, size, MADV_HUGEPAGE);
}

void gp_begin_syncing(FILE *file)
{
    sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
}
