#include "core/xact.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/sim.h"

enum { FIRST_SLAB = 16 };

static GpXact *xact_at(const GpPool *pool, const GpXactSlab *slab, size_t index)
{
    return (GpXact *)(void *)(slab->slab.memory + index * slab->stride + pool->annex);
}

/* In a small slab each transaction, with any annex, starts a cache line. Large ones are packed. */
static GpXactSlab new_slab(const GpPool *pool)
{
    size_t count = pool->capacity ? (size_t)pool->capacity : FIRST_SLAB;
    size_t stride = gp_whole_lines(pool->size);
    GpSlab slab = gp_new_slab(count * stride);
    if (slab.size == GP_HUGE_PAGE)
        stride = pool->size;
    return (GpXactSlab){slab, slab.size / stride, stride};
}

GpXact *gp_pool_extend(GpSim *sim)
{
    GpPool *pool = &sim->pool;
    int64_t room = sim->options.max_xacts - pool->capacity;
    if (room <= 0)
        gp_fail(sim, GP_FAILED_FLOOD,
                "more than %" PRId64 " transactions are alive; --max-transactions raises the limit",
                sim->options.max_xacts);
    GpXactSlab slab = new_slab(pool);
    if ((int64_t)slab.count > room)
        slab.count = (size_t)room;
    GP_PUSH(pool->slabs, slab);
    pool->capacity += (int64_t)slab.count;
    for (size_t i = slab.count; i-- > 0;) {
        GpXact *x = xact_at(pool, &slab, i);
        x->next = pool->free;
        pool->free = x;
    }
    return pool->free;
}

GpXact *gp_pool_next(const GpPool *pool, GpPoolCursor *cursor)
{
    for (; cursor->slab < pool->slabs.count; cursor->slab++, cursor->index = 0) {
        const GpXactSlab *slab = &pool->slabs.items[cursor->slab];
        while (cursor->index < slab->count) {
            GpXact *x = xact_at(pool, slab, cursor->index++);
            if (x->place != GP_FREE)
                return x;
        }
    }
    cursor->slab = SIZE_MAX;
    return NULL;
}

void gp_pool_clear(GpPool *pool)
{
    for (size_t i = 0; i < pool->slabs.count; i++) {
        const GpXactSlab *slab = &pool->slabs.items[i];
        /* Most models have no extras, and their transactions need not be touched. */
        for (size_t at = 0; pool->extras.taken && at < slab->count; at++)
            gp_drop_extras(pool, xact_at(pool, slab, at));
        gp_free_slab(slab->slab);
    }
    free(pool->slabs.items);
    for (GpExtras *extras; (extras = gp_spare_record(&pool->extras));) {
        free(extras->stays.items);
        free(extras->groups.items);
    }
    gp_free_records(&pool->extras);
    *pool = (GpPool){.size = pool->size, .annex = pool->annex};
}

GpExtras *gp_extras(GpSim *sim, GpXact *x)
{
    if (!x->extras)
        x->extras = gp_take_record(&sim->pool.extras, sizeof *x->extras);
    return x->extras;
}

/* The room for stays and groups is kept for the next transaction. */
void gp_drop_extras(GpPool *pool, GpXact *x)
{
    _Static_assert(offsetof(GpExtras, parameters) == 0, "A dropped record loses its start.");
    GpExtras *extras = x->extras;
    if (!extras)
        return;
    free(extras->parameters.items);
    extras->stays.count = extras->groups.count = 0;
    *extras = (GpExtras){.stays = extras->stays, .groups = extras->groups};
    gp_drop_record(&pool->extras, extras);
    x->extras = NULL;
}

GpXact *gp_find_xact(GpSim *sim, int64_t number)
{
    if (gp_has(sim, GP_USES_LOOKUP))
        return gp_map_find(&sim->xacts_by_number, number);
    GP_EACH_XACT (x, sim)
        if (x->number == number)
            return x;
    return NULL;
}
