#include "os/process.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/posix/flavour.h"

const char gp_program_suffix[] = "";

const char *gp_command_for(const char *path)
{
    (void)path;
    return NULL;
}

int gp_adapt_process(int count, char **words)
{
    (void)words;
    return count;
}

void gp_prepare_system(void)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < GP_STACK_SIZE) {
        stack.rlim_cur = stack.rlim_max < GP_STACK_SIZE ? stack.rlim_max : GP_STACK_SIZE;
        setrlimit(RLIMIT_STACK, &stack);
    }
    signal(SIGXFSZ, SIG_IGN);
}

int gp_process_number(void)
{
    return getpid();
}

size_t gp_stack_size(void)
{
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 ? stack.rlim_cur : SIZE_MAX;
}

void *gp_aligned_memory(size_t alignment, size_t size)
{
    return aligned_alloc(alignment, size);
}

void gp_free_aligned(void *memory)
{
    free(memory);
}

/* Twice the size holds an aligned part, and the rest is given back. */
void *gp_map_pages(size_t size)
{
    char *area = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED)
        return NULL;
    size_t before = -(uintptr_t)area % size;
    if (before)
        munmap(area, before);
    munmap(area + before + size, size - before);
    gp_prefer_huge_pages(area + before, size);
    return area + before;
}

void gp_unmap_pages(void *memory, size_t size)
{
    munmap(memory, size);
}

bool gp_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

int gp_terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

/* The C library gathers whole lines. */
void gp_gather_output(bool is_on)
{
    (void)is_on;
}

void gp_discard_output(void)
{
    if (!freopen("/dev/null", "w", stdout))
        abort();
}

void gp_divert_errors(FILE *file)
{
    static int former;
    fflush(stderr);
    if (file)
        former = dup(STDERR_FILENO);
    dup2(file ? fileno(file) : former, STDERR_FILENO);
    if (!file)
        close(former);
}
