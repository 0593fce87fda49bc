/* Facilities: SEIZE, RELEASE, PREEMPT, RETURN, FUNAVAIL and FAVAIL. */
#ifndef GP_ENTITIES_FACILITY_H
#define GP_ENTITIES_FACILITY_H

#include "core/window.h"
#include "entities/flow.h"

typedef struct {
    GpXact *xact;
    bool had_preempted;
    bool may_continue; /* while the facility is unavailable */
} GpInterrupt;

typedef struct {
    GpEntity entity;
    GpXact *owner;
    int64_t entries;
    double busy_time, busy_since; /* the present owner's time is not yet in the total */
    GpChain delay;
    bool is_unavailable;
    bool is_preempted; /* its owner came through PREEMPT */
    GpChain pending;
    GP_ARRAY(GpInterrupt) interrupts; /* the most recent last */
    int64_t continuing_order;         /* waiters up to this order may own it while unavailable */
} GpFacility;

/* What becomes of those that lose a facility. */
typedef struct {
    enum { GP_WAIT, GP_CONTINUE, GP_REMOVE } mode;
    int destination;              /* or 0 */
    const GpParameter *remaining; /* or NULL */
} GpFate;

GP_INLINE void gp_facility_changed(GpSim *sim, GpFacility *facility)
{
    gp_ask_rescan(sim);
    gp_changed(sim, &facility->entity, GP_WATCHES_FACILITIES);
}

GP_INLINE void gp_take_facility(GpFacility *facility, GpXact *x)
{
    facility->owner = x;
    facility->entries++;
    x->facilities_owned++;
}

/* Stops the run if `x` owns the facility, or has been preempted from it. */
void gp_check_no_claim(GpSim *sim, const GpXact *x, const GpFacility *facility);

/* Under the rescan a freed facility or storage wakes only its first waiter, who wakes the next
 * when it has had its turn. */
GP_INLINE void gp_offer(GpSim *sim, GpEntity *entity, GpXact *waiter)
{
    waiter->flags |= GP_IS_OFFERED;
    waiter->holder = entity;
    gp_ready_in_place(sim, waiter);
}

void gp_pass_offer_on(GpSim *sim, GpXact *x);

GP_INLINE void gp_answer_offer(GpSim *sim, GpXact *x, const GpFacility *facility)
{
    if (!gp_has(sim, GP_RESCANS))
        return;
    if (GP_UNLIKELY(x->holder != facility) && x->flags & GP_IS_OFFERED)
        gp_pass_offer_on(sim, x);
    x->flags &= (uint8_t)~GP_IS_OFFERED;
}

GP_ACTION bool gp_seize(GpSim *sim, GpXact *x, int block, GpFacility *facility)
{
    gp_answer_offer(sim, x, facility);
    if (GP_UNLIKELY(facility->owner == x || gp_is_preempted(sim, x)))
        gp_check_no_claim(sim, x, facility);
    if (facility->owner || (gp_has(sim, GP_USES_REMOVAL) && facility->is_unavailable)) {
        gp_delay(sim, x, block, &facility->entity, &facility->delay, 0);
        return false;
    }
    gp_enter_block(sim, x, block);
    facility->busy_since = sim->now;
    gp_take_facility(facility, x);
    gp_facility_changed(sim, facility);
    return true;
}

GP_INLINE void gp_vacate(GpSim *sim, GpFacility *facility)
{
    facility->busy_time += sim->now - facility->busy_since;
    facility->owner = NULL;
}

/* RELEASE by someone other than the owner, or with preemption in play. */
void gp_release_in_full(GpSim *sim, GpXact *x, GpFacility *facility);

GP_ACTION void gp_release(GpSim *sim, GpXact *x, GpFacility *facility)
{
    if (GP_UNLIKELY(facility->owner != x) ||
        (gp_has(sim, GP_USES_REMOVAL) &&
         (facility->interrupts.count || facility->pending.head || facility->is_unavailable))) {
        gp_release_in_full(sim, x, facility);
        return;
    }
    x->facilities_owned--;
    GpXact *waiter = facility->delay.head ? gp_chain_pop(&facility->delay) : NULL;
    bool hands_over = waiter && !gp_has(sim, GP_RESCANS);
    if (gp_has(sim, GP_USES_REMOVAL))
        facility->is_preempted = hands_over && waiter->demand;
    if (hands_over) {
        gp_take_facility(facility, waiter);
        gp_admit(sim, waiter);
    } else {
        gp_vacate(sim, facility);
        if (waiter)
            gp_offer(sim, &facility->entity, waiter);
    }
    gp_facility_changed(sim, facility);
}

bool gp_preempt(GpSim *sim, GpXact *x, int block, GpFacility *facility, bool by_priority,
                GpFate victim);
void gp_funavail(GpSim *sim, GpFacility *facility, GpFate owner, GpFate interrupted,
                 GpFate waiting);
void gp_favail(GpSim *sim, GpFacility *facility);

/* For whatever reads the positions of waiters: see gp_orders_chains. */
void gp_number_waiters(GpSim *sim);

/* Some facility that `x` owns or has been preempted from, or NULL. */
const GpFacility *gp_facility_claimed_by(const GpSim *sim, const GpXact *x);

GP_INLINE double gp_busy_time(GpSim *sim, const GpFacility *facility)
{
    return facility->busy_time +
           (facility->owner ? gp_absolute_clock(sim) - facility->busy_since : 0) -
           gp_unseen(sim, &facility->entity).area;
}

#endif
