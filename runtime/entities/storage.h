/* Storages: STORAGE, BSTORAGE, ENTER, LEAVE, SUNAVAIL and SAVAIL. */
#ifndef GP_ENTITIES_STORAGE_H
#define GP_ENTITIES_STORAGE_H

#include "entities/facility.h"
#include "entities/gauge.h"

typedef struct {
    GpEntity entity;
    GpGauge gauge;
    int64_t capacity, least;
    int64_t floor; /* a LEAVE that goes below it has more to do; too high a one only costs time */
    GpChain delay;
    bool is_unavailable;
    bool varies;     /* a BSTORAGE may change the capacity */
    int64_t surplus; /* units of the capacity that are to be withdrawn as they come free */
    /* The sum of each change of capacity times the time for which it was not yet in force, since
     * the statistics began and since the window opened. */
    double lag, window_lag;
} GpStorage;

void gp_define_storage(GpSim *sim, GpStorage *storage, double capacity);

/* From now on, and not for the time that has passed. Units in use stay until they are freed. */
void gp_change_capacity(GpSim *sim, GpStorage *storage, double capacity);
void gp_set_storage_available(GpSim *sim, GpStorage *storage, bool is_available);

/* First fit, with skip: hands units to the waiters, or under the rescan offers them. */
void gp_serve_waiters(GpSim *sim, GpStorage *storage);

GP_COLD void gp_pass_floor(GpSim *sim, GpStorage *storage);
GP_COLD _Noreturn void gp_reject_demand(GpSim *sim, const GpStorage *storage, double units);
GP_COLD _Noreturn void gp_reject_return(GpSim *sim, const GpStorage *storage, double units);

GP_INLINE int64_t gp_room(const GpStorage *storage)
{
    return storage->capacity - storage->gauge.content;
}

/* Over the time that the present reader sees. */
GP_INLINE double gp_mean_capacity(GpSim *sim, const GpStorage *storage)
{
    double lag = gp_sees_window(sim) ? storage->window_lag : storage->lag;
    double span = lag != 0 ? gp_seen_span(sim, &storage->entity) : 0;
    return (double)storage->capacity - (span > 0 ? lag / span : 0);
}

/* For a window, or with the statistics. */
GP_INLINE void gp_restart_storage(GpStorage *storage)
{
    storage->least = storage->gauge.content;
    storage->floor = INT64_MAX;
    storage->window_lag = 0;
}

GP_INLINE void gp_storage_changed(GpSim *sim, GpStorage *storage)
{
    gp_ask_rescan(sim);
    gp_changed(sim, &storage->entity, GP_WATCHES_STORAGES);
}

GP_ACTION bool gp_enter(GpSim *sim, GpXact *x, int block, GpStorage *storage, double units)
{
    int64_t demand = gp_whole(sim, units);
    bool was_offered = gp_has(sim, GP_RESCANS) && x->flags & GP_IS_OFFERED;
    bool fits = demand >= 0 && demand <= gp_room(storage) && !storage->is_unavailable;
    if (fits) {
        gp_enter_block(sim, x, block);
        gp_gauge_add(sim, &storage->gauge, demand);
        gp_storage_changed(sim, storage);
    }
    if (was_offered && x->holder == storage && gp_room(storage) <= 0)
        x->flags &= (uint8_t)~GP_IS_OFFERED;
    else if (was_offered)
        gp_pass_offer_on(sim, x);
    if (!fits) {
        if (GP_UNLIKELY(demand < 0 || demand > storage->capacity) &&
            (demand < 0 || demand > INT32_MAX || !storage->varies))
            gp_reject_demand(sim, storage, units);
        gp_delay(sim, x, block, &storage->entity, &storage->delay, (int32_t)demand);
    }
    return fits;
}

/* Needs a waiter that fits, and is off the delay chain. */
GP_INLINE void gp_serve(GpSim *sim, GpStorage *storage, GpXact *waiter)
{
    if (gp_has(sim, GP_RESCANS)) {
        gp_offer(sim, &storage->entity, waiter);
    } else {
        gp_gauge_add(sim, &storage->gauge, waiter->demand);
        gp_admit(sim, waiter);
    }
}

GP_ACTION void gp_leave(GpSim *sim, GpStorage *storage, double units)
{
    int64_t freed = gp_whole(sim, units);
    if (GP_UNLIKELY(freed < 0 || freed > storage->gauge.content))
        gp_reject_return(sim, storage, units);
    gp_gauge_change(sim, &storage->gauge, -freed);
    if (GP_UNLIKELY(storage->gauge.content < storage->floor))
        gp_pass_floor(sim, storage);
    if (storage->delay.head) {
        if (GP_LIKELY(storage->delay.head->demand == gp_room(storage) && !storage->is_unavailable))
            gp_serve(sim, storage, gp_chain_pop(&storage->delay));
        else
            gp_serve_waiters(sim, storage);
    }
    gp_storage_changed(sim, storage);
}

#endif
