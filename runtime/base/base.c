#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "language/vocabulary.h"

enum { SMALL_BLOCK = 1024 };

_Thread_local struct GpSim *gp_busy_sim;
void (*gp_explain_exhaustion)(struct GpSim *sim);

/* The first thread to come here speaks, and the others wait for the end. */
void gp_out_of_memory(void)
{
    struct GpSim *sim = gp_busy_sim;
    gp_busy_sim = NULL;
    flockfile(stderr);
    fflush(stdout);
    fprintf(stderr, "%s: error: out of memory\n", gp_program_name());
    fflush(stderr);
    if (sim && gp_explain_exhaustion)
        gp_explain_exhaustion(sim);
    fflush(stderr);
    _Exit(GP_EXIT_ENVIRONMENT);
}

/* calloc passes by the C library's quickest store of small blocks. */
void *gp_allocate(size_t size)
{
    if (size <= SMALL_BLOCK)
        return memset(gp_reallocate(NULL, size), 0, size);
    void *memory = calloc(1, size);
    if (!memory)
        gp_out_of_memory();
    return memory;
}

void *gp_allocate_lines(size_t size)
{
    void *memory = gp_aligned_memory(GP_CACHE_LINE, gp_whole_lines(size));
    if (!memory)
        gp_out_of_memory();
    return memset(memory, 0, size);
}

GpSlab gp_new_slab(size_t size)
{
    if (size < GP_HUGE_PAGE / 2)
        return (GpSlab){gp_allocate_lines(size), size};
    GpSlab slab = {gp_map_pages(GP_HUGE_PAGE), GP_HUGE_PAGE};
    if (!slab.memory)
        gp_out_of_memory();
    return slab;
}

void gp_free_slab(GpSlab slab)
{
    if (slab.size == GP_HUGE_PAGE)
        gp_unmap_pages(slab.memory, slab.size);
    else
        gp_free_aligned(slab.memory);
}

/* If it were inlined, gp_allocate would be compiled into calloc again. */
__attribute__((noinline)) void *gp_reallocate(void *memory, size_t size)
{
    size += !size;
    void *moved = memory ? realloc(memory, size) : malloc(size);
    if (!moved)
        gp_out_of_memory();
    return moved;
}

void *gp_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = *capacity ? 2 * *capacity : 4;
    return gp_reallocate(items, *capacity * item_size);
}
