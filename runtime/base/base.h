/* Compiler hints, and memory that is there or ends the program. */
#ifndef GP_BASE_BASE_H
#define GP_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "language/traits.h"
#include "os/libc.h"
#include "os/process.h"
#include "os/program.h"

#define GP_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define GP_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define GP_INLINE static inline __attribute__((always_inline, unused))
#define GP_COLD __attribute__((cold, noinline))
#define GP_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Where the C library has another printf than C's, the build names C's. */
#ifndef GP_PRINTF_STYLE
#define GP_PRINTF_STYLE printf
#endif
#define GP_PRINTF(text, first) __attribute__((format(GP_PRINTF_STYLE, text, first)))

/* The larger parts of blocks. A big model keeps one specialised copy of each and calls it, which
 * compiles several times faster than a copy per block. */
#ifdef GP_SHARE_CODE
#define GP_ACTION static __attribute__((noinline, unused))
#else
#define GP_ACTION GP_INLINE
#endif

/* With any annex. Any address will do, even NULL. */
GP_INLINE void gp_prefetch_xact(const void *xact)
{
#ifdef GP_TRAITS
    bool has_annex = GP_NEEDS_ANNEX & (GP_TRAITS);
#else
    bool has_annex = true;
#endif
    if (has_annex)
        __builtin_prefetch((const void *)((uintptr_t)xact - 24), 1);
    __builtin_prefetch((const void *)((uintptr_t)xact + (has_annex ? 40 : 0)), 1);
    __builtin_prefetch((const void *)((uintptr_t)xact + 95), 1);
}

/* The simulation that this thread is running, or NULL; and what says how it has filled the memory.
 */
extern _Thread_local struct GpSim *gp_busy_sim;
extern void (*gp_explain_exhaustion)(struct GpSim *sim);

_Noreturn void gp_out_of_memory(void);
void *gp_allocate(size_t size) __attribute__((malloc, returns_nonnull)); /* zeroed */
void *gp_reallocate(void *memory, size_t size) __attribute__((returns_nonnull));

enum { GP_CACHE_LINE = 64, GP_HUGE_PAGE = 2 << 20 };

GP_INLINE size_t gp_whole_lines(size_t size)
{
    return (size + GP_CACHE_LINE - 1) / GP_CACHE_LINE * GP_CACHE_LINE;
}

/* Zeroed, and at the start of a cache line. Stores in a row to one line cost little more than one.
 * It is freed by gp_free_aligned. */
void *gp_allocate_lines(size_t size) __attribute__((malloc, returns_nonnull));

/* Zeroed memory for many records. One that would be large is a huge page, whatever was asked: what
 * is spread over many small pages would miss the TLB at every step. */
typedef struct {
    char *memory;
    size_t size;
} GpSlab;

GpSlab gp_new_slab(size_t size);
void gp_free_slab(GpSlab slab);

/* A growing array; all zeros is an empty one. */
#define GP_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define GP_PUSH(array, ...)                                                             \
    (GP_UNLIKELY((array).count == (array).capacity)                                     \
         ? (void)((array).items =                                                       \
                      gp_grow((array).items, &(array).capacity, sizeof *(array).items)) \
         : (void)0,                                                                     \
     (void)((array).items[(array).count++] = (__VA_ARGS__)))

void *gp_grow(void *items, size_t *capacity, size_t item_size) __attribute__((returns_nonnull));

#endif
