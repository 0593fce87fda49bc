#include "run/invariants.h"

#include <stdio.h>
#include <stdlib.h>

#include "entities/all.h"

typedef struct {
    const GpSim *sim;
    int64_t unchained[GP_SUSPENDED + 1]; /* by place: the transactions, less those met on chains */
    int64_t unowned;                     /* facilities that they claim, less those with owners */
    const char *broken;
} Audit;

static void require(Audit *audit, bool holds, const char *invariant)
{
    if (!holds && !audit->broken)
        audit->broken = invariant;
}

static void audit_chain(Audit *audit, const GpChain *chain, GpPlace place, const void *holder,
                        bool is_ordered)
{
    int64_t count = 0;
    const GpXact *last = NULL;
    is_ordered &= place == GP_LINKED || chain->index || gp_orders_chains(audit->sim);
    for (const GpXact *x = chain->head; x && count <= chain->count; last = x, x = x->next) {
        count++;
        require(audit, x->place == place && (!holder || x->holder == holder),
                "a transaction knows which chain it is on");
        require(audit, !last || x->previous == last, "a chain's links agree both ways");
        require(audit, !last || !is_ordered || gp_precedes(last, x), "a chain is in order");
    }
    require(audit, count == chain->count, "a chain's count is its length");
    require(audit, !last || last == chain->tail, "a chain ends at its tail");
    audit->unchained[place] -= count;
}

/* Cohorts and meetings are reached through their first members. */
static void audit_xact(Audit *audit, const GpXact *x)
{
    const GpSim *sim = audit->sim;
    audit->unchained[x->place]++;
    audit->unowned += x->facilities_owned;
    require(audit, (x->place == GP_MOVING) == (x == sim->paused),
            "only the paused transaction is on its way");
    require(audit, x->place != GP_FUTURE || x->key >= sim->now, "no event lies in the past");
    if (x->place == GP_RETRYING || x->place == GP_MEETING) {
        const GpChain *chain = x->place == GP_RETRYING ? &((GpCohort *)x->holder)->members
                                                       : &((GpMeeting *)x->holder)->members;
        if (chain->head == x)
            audit_chain(audit, chain, x->place, x->holder, x->place == GP_RETRYING);
    }
    require(audit, !(x->flags & GP_LEADS) || ((GpCohort *)x->holder)->leader == x,
            "a cohort knows its leader");
}

static void audit_entity(Audit *audit, const GpEntity *entity)
{
    if (entity->class == GP_FACILITY) {
        const GpFacility *facility = (const GpFacility *)entity;
        audit_chain(audit, &facility->delay, GP_DELAYED, &facility->delay, true);
        audit_chain(audit, &facility->pending, GP_DELAYED, &facility->pending, true);
        audit->unowned -= facility->owner != NULL;
    } else if (entity->class == GP_STORAGE) {
        const GpStorage *storage = (const GpStorage *)entity;
        audit_chain(audit, &storage->delay, GP_DELAYED, &storage->delay, true);
    } else if (entity->class == GP_USER_CHAIN) {
        const GpUserChain *chain = (const GpUserChain *)entity;
        audit_chain(audit, &chain->members, GP_LINKED, chain, chain->sorted_by != GP_UNSORTED);
    }
}

const char *gp_broken_invariant(const GpSim *sim)
{
    Audit audit = {.sim = sim};
    GP_EACH_XACT (x, sim)
        audit_xact(&audit, x);
    audit_chain(&audit, &sim->current, GP_CURRENT, NULL, true);
    audit_chain(&audit, &sim->deferred, GP_DEFERRED, NULL, true);
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++)
        for (size_t i = 0; i < sim->registries[class].all.count; i++)
            audit_entity(&audit, sim->registries[class].all.items[i]);
    for (GpPlace place = GP_CURRENT; place < GP_SUSPENDED; place++)
        require(&audit, !audit.unchained[place], "every waiting transaction is on its chain");
    require(&audit,
            (int64_t)gp_events_count(&sim->future) ==
                audit.unchained[GP_FUTURE] + sim->stale_events + sim->alarm.planted,
            "every event is a scheduled transaction's, or is counted as stale");
    require(&audit, !audit.unowned, "transactions count the facilities that they own");
    return audit.broken;
}

void gp_check_invariants(const GpSim *sim, bool is_due)
{
    static _Thread_local int64_t calls;
    int64_t steps = sim->pool.capacity;
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++)
        steps += (int64_t)sim->registries[class].all.count;
    if (!is_due && ++calls < steps)
        return;
    calls = 0;
    const char *broken = gp_broken_invariant(sim);
    if (!broken)
        return;
    fprintf(stderr, "gpssc: internal error: at time %.17g it is not true that %s\n", sim->now,
            broken);
    abort();
}
