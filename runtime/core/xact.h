/* Transactions, and the pool that they come from. */
#ifndef GP_CORE_XACT_H
#define GP_CORE_XACT_H

#include "base/records.h"
#include "core/model.h"

typedef enum {
    GP_FREE,
    GP_MOVING,
    GP_FUTURE,    /* on the future events chain; `key` is its time */
    GP_CURRENT,   /* on the current events chain */
    GP_DEFERRED,  /* on it too, but behind the scan: see scheduler.c */
    GP_DELAYED,   /* `holder` is a delay or pending chain */
    GP_RETRYING,  /* `holder` is a cohort: see retry.c */
    GP_LINKED,    /* `holder` is a user chain */
    GP_MEETING,   /* `holder` is its set's meeting in ASSEMBLE, GATHER or MATCH */
    GP_SUSPENDED, /* preempted, and on no chain but interrupt chains */
} GpPlace;

enum {
    GP_WAS_REFUSED = 1 << 0, /* the delay indicator */
    GP_IS_TRACED = 1 << 1,
    GP_IS_HELD = 1 << 2,    /* its GENERATE schedules no successor until it gets out */
    GP_LEADS = 1 << 3,      /* woken on behalf of the cohort in `holder` */
    GP_IS_OFFERED = 1 << 4, /* woken to try the facility or storage in `holder` */
    GP_EXECUTES = 1 << 5,
};

enum { GP_INLINE_STAYS = 2, GP_FURTHER_STAYS = -1, GP_COUNTS_UNITS = 1 << 30 };

typedef struct {
    int64_t number;
    GpValue value;
} GpSpareParameter;

typedef struct {
    int32_t queue;
    int32_t units; /* that have yet to leave */
    double since;
} GpStay;

/* What few transactions need. */
typedef struct {
    /* A hash table of `count` places, of which the unused have the number 0 and no value. */
    struct {
        GpSpareParameter *items;
        size_t count, used;
    } parameters;
    GP_ARRAY(GpStay) stays;
    GP_ARRAY(struct GpGroup *) groups;
    int32_t preemptions;
    bool resumes_delay; /* once free of preemptions it waits out `remaining` */
    double remaining;
    int32_t executor, executed;
} GpExtras;

/* What moving from chain to chain writes fills the first cache line. */
struct GpXact {
    double key; /* with `order`, its position on whichever chain it is on */
    int64_t order;
    int32_t next_block, block;
    uint8_t place, flags;
    uint8_t queued_units[GP_INLINE_STAYS]; /* with GP_COUNTS_UNITS */
    /* The serial number of a queue that it is in, or 0. A stay is of one unit, unless
     * GP_COUNTS_UNITS is added. */
    int32_t queue;
    GpXact *next, *previous;
    void *holder;
    int32_t facilities_owned;
    int32_t demand; /* on a storage's delay chain, the units; on a facility's, 0 for SEIZE */

    double queued_at;
    int64_t number;
    double mark;
    GpExtras *extras;
    GpValue parameters[];
};

/* What a model's traits may rule out. With GP_NEEDS_ANNEX it lies just before the transaction, and
 * each field is used only with its own trait. */
typedef struct {
    int64_t assembly;
    double queued_at; /* and `queue`, of a second stay */
    int32_t queue;
    int32_t priority;
} GpAnnex;

GP_INLINE GpAnnex *gp_annex(const GpXact *x)
{
    return (GpAnnex *)(uintptr_t)x - 1;
}

typedef struct {
    GpSlab slab;
    size_t count, stride;
} GpXactSlab;

typedef struct {
    GpXact *free;
    GP_ARRAY(GpXactSlab) slabs;
    size_t size, annex; /* in bytes: of a transaction with its annex, and of that alone */
    int64_t capacity;
    GpRecords extras;
} GpPool;

/* Visits every live transaction, in no useful order. */
typedef struct {
    size_t slab, index;
} GpPoolCursor;

GpXact *gp_pool_next(const GpPool *pool, GpPoolCursor *cursor);

#define GP_EACH_XACT(x, sim)                                          \
    for (GpPoolCursor x##_cursor = {0}; x##_cursor.slab != SIZE_MAX;) \
        for (GpXact * x; (x = gp_pool_next(&(sim)->pool, &x##_cursor));)

/* Adds free transactions, or stops the run at the limit. */
GP_COLD GpXact *gp_pool_extend(GpSim *sim);
void gp_pool_clear(GpPool *pool);

GpExtras *gp_extras(GpSim *sim, GpXact *x);
void gp_drop_extras(GpPool *pool, GpXact *x);

/* NULL if there is no such transaction. */
GpXact *gp_find_xact(GpSim *sim, int64_t number);

#endif
