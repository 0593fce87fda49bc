/* The event chains: who moves next. */
#ifndef GP_CORE_SCHEDULER_H
#define GP_CORE_SCHEDULER_H

#include "core/entry.h"
#include "core/retry.h"

/* Joins a chain that is ordered by priority, at the position that `order` gives among peers. */
GP_INLINE void gp_line_up(GpSim *sim, GpChain *chain, GpXact *x, int64_t order)
{
    x->key = gp_has(sim, GP_USES_PRIORITIES) ? -(double)gp_priority_of(sim, x) : 0;
    x->order = order;
    gp_chain_insert(chain, x);
}

/* Whether anyone may join the current chain or a delay chain but at its end. If not, those on it
 * have no `key` or `order` until gp_number_waiters. */
GP_INLINE bool gp_orders_chains(const GpSim *sim)
{
    return gp_has(sim, GP_USES_PRIORITIES | GP_RESCANS | GP_USES_REMOVAL | GP_WATCHES_ANY);
}

/* Behind all its peers. */
GP_INLINE void gp_line_up_last(GpSim *sim, GpChain *chain, GpXact *x)
{
    if (gp_has(sim, GP_USES_PRIORITIES) || GP_UNLIKELY(chain->index)) {
        gp_line_up(sim, chain, x, ++sim->stamp);
        return;
    }
    if (gp_orders_chains(sim)) {
        x->key = 0;
        x->order = ++sim->stamp;
    }
    gp_chain_append(chain, x);
}

/* Onto the current chain, behind its peers. */
GP_ACTION void gp_ready(GpSim *sim, GpXact *x)
{
    x->place = GP_CURRENT;
    gp_line_up_last(sim, &sim->current, x);
}

/* Ahead of its peers. */
void gp_ready_first(GpSim *sim, GpXact *x);

/* Under the rescan a blocked transaction keeps its place on the current chain. We take it off,
 * so that no scan walks past it, and its `order` brings it back to that place. */
GP_INLINE void gp_ready_in_place(GpSim *sim, GpXact *x)
{
    x->place = GP_CURRENT;
    gp_line_up(sim, &sim->current, x, x->order);
}

/* For a waiter whose condition may have changed. */
void gp_ready_again(GpSim *sim, GpXact *x);

/* Off the current or the future chain. */
void gp_unready(GpSim *sim, GpXact *x);
void gp_unschedule(GpSim *sim, GpXact *x);

GP_INLINE void gp_schedule(GpSim *sim, GpXact *x, double time)
{
    x->place = GP_FUTURE;
    x->key = time;
    x->order = ++sim->stamp;
    gp_events_push(&sim->future, time, x);
}

/* The status change flag: the next scan starts from the head. */
GP_INLINE void gp_ask_rescan(GpSim *sim)
{
    if (gp_has(sim, GP_RESCANS) && gp_has(sim, GP_WATCHES_ANY))
        sim->needs_rescan = true;
}

/* Puts what the scan has passed back on the current chain. */
void gp_rescan(GpSim *sim);

/* The head of the future chain, or NULL. */
GpXact *gp_first_scheduled(GpSim *sim);

/* The time of the next event; false if there is none. */
bool gp_next_event_time(GpSim *sim, double *time);

/* How much later than `time` an event may be, and still be simultaneous with it. */
double gp_tie_tolerance(const GpSim *sim, double time);

/* Has GpHost.alarm called once, before the clock moves to `time` or beyond, or to a time that is
 * simultaneous with it. It replaces any earlier alarm, and infinity sets none. Until then it costs
 * nothing, and the model cannot notice it. A checkpoint does not keep it. */
void gp_set_alarm(GpSim *sim, double time);

/* Calls the host if the alarm is due, as the clock is about to move to `time`. */
void gp_ring_alarm(GpSim *sim, double time);

/* Forgets every event but the alarm. */
void gp_clear_future(GpSim *sim);

/* Moves the clock to the next event, and everything due then onto the current chain. */
void gp_advance_clock(GpSim *sim);

GP_INLINE GpXact *gp_activate(GpSim *sim, GpXact *x)
{
    x->place = GP_MOVING;
    if (gp_has(sim, GP_RESCANS) && gp_has(sim, GP_WATCHES_ANY))
        sim->needs_rescan = false;
    return sim->active = x;
}

GP_INLINE GpXact *gp_take_current(GpSim *sim)
{
    GpXact *x = gp_activate(sim, gp_chain_pop(&sim->current));
    if (gp_has(sim, GP_WATCHES_ANY) && x->flags & GP_LEADS)
        gp_begin_retry(sim, x);
    return x;
}

/* An event outlives its transaction's removal, and is then passed over. */
GP_INLINE bool gp_is_live(const GpSim *sim, const GpEvent *event)
{
    return !gp_has(sim, GP_USES_REMOVAL) ||
           (event->xact->place == GP_FUTURE && event->xact->key == event->time);
}

/* Whether the mover, about to wait until `time`, would be the next to move. If so the clock is
 * moved, and it need not go through the event list. */
GP_INLINE bool gp_skips_ahead(GpSim *sim, GpXact *x, double time)
{
    if (!gp_is_clearly_before(&sim->future, gp_rank_of(time), sim->future.next->rank) ||
        sim->current.head || sim->fuel <= 0)
        return false;
    sim->fuel--;
    sim->now = time;
    if (gp_has(sim, GP_RESCANS)) {
        x->order = ++sim->stamp;
        gp_activate(sim, x);
    }
    return true;
}

/* The next transaction to move, or NULL if the run needs attention. */
GP_INLINE GpXact *gp_next(GpSim *sim)
{
    if (GP_UNLIKELY(--sim->fuel < 0))
        return NULL;
    if (!sim->current.head) {
        GpEvent event;
        if (GP_LIKELY(gp_events_pop_alone(&sim->future, &event))) {
            if (GP_LIKELY(gp_is_live(sim, &event))) {
                sim->now = event.time;
                if (gp_has(sim, GP_RESCANS))
                    event.xact->order = ++sim->stamp;
                return gp_activate(sim, event.xact);
            }
            sim->stale_events--;
        }
        gp_advance_clock(sim);
    }
    return gp_take_current(sim);
}

/* Whether a more urgent transaction takes over before `x` attempts block `next`. */
GP_INLINE bool gp_is_outranked(GpSim *sim, GpXact *x, int next)
{
    if (!gp_has(sim, GP_USES_PRIORITIES) || gp_has(sim, GP_RESCANS) || !sim->current.head ||
        gp_priority_of(sim, sim->current.head) <= gp_priority_of(sim, x))
        return false;
    x->next_block = next;
    gp_ready_first(sim, x);
    return true;
}

/* Whether `x` pauses before block `next`. Every loop of blocks asks, so none can hang the run. */
GP_INLINE bool gp_pauses(GpSim *sim, GpXact *x, int next)
{
    if (GP_LIKELY(--sim->fuel >= 0))
        return false;
    x->next_block = next;
    sim->paused = x;
    return true;
}

/* A waiter enters the block that refused it, while another transaction is moving. */
GP_INLINE void gp_admit(GpSim *sim, GpXact *x)
{
    gp_enter_block(sim, x, x->next_block++);
    gp_ready(sim, x);
}

GP_INLINE GpXact *gp_new_xact(GpSim *sim, int block, int32_t priority)
{
    GpXact *x = GP_LIKELY(sim->pool.free) ? sim->pool.free : gp_pool_extend(sim);
    sim->pool.free = x->next;
    x->number = ++sim->last_xact_number;
    gp_store_assembly(sim, x, x->number);
    x->next_block = block;
    x->block = 0;
    x->flags = 0;
    gp_store_priority(sim, x, priority);
    x->queue = 0;
    if (gp_has(sim, GP_NESTS_QUEUES))
        gp_annex(x)->queue = 0;
    for (int i = 0; i < gp_parameter_slots(sim); i++)
        x->parameters[i].tag = GP_UNSPECIFIED;
    if (gp_has(sim, GP_USES_LOOKUP))
        gp_map_put(&sim->xacts_by_number, x->number, x);
    return x;
}

/* Needs a transaction on no chain, with no facility and no extras. */
GP_INLINE void gp_free_xact(GpSim *sim, GpXact *x)
{
    gp_occupy(sim, x, x->block, -1);
    if (gp_has(sim, GP_WATCHES_BLOCKS))
        gp_observe_exit(sim, x->block);
    if (gp_has(sim, GP_USES_LOOKUP))
        gp_map_remove(&sim->xacts_by_number, x->number);
    x->place = GP_FREE;
    x->next = sim->pool.free;
    sim->pool.free = x;
}

#endif
