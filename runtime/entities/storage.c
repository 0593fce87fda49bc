#include "entities/storage.h"

#include <inttypes.h>

void gp_serve_waiters(GpSim *sim, GpStorage *storage)
{
    if (storage->is_unavailable)
        return;
    for (GpXact *waiter;
         (waiter = gp_chain_first_fit(&storage->delay, gp_room(storage), gp_orders_chains(sim)));) {
        gp_chain_remove(&storage->delay, waiter);
        gp_serve(sim, storage, waiter);
        if (gp_has(sim, GP_RESCANS))
            break;
    }
}

static int64_t checked_capacity(GpSim *sim, const GpStorage *storage, double capacity, int least)
{
    if (!(capacity >= least && capacity <= INT32_MAX))
        gp_stop(sim, "the capacity of %s must lie between %d and %d, and %.15g does not",
                gp_describe(sim, &storage->entity).text, least, INT32_MAX, capacity);
    return (int64_t)capacity;
}

static void approach_capacity(const GpSim *sim, GpStorage *storage, int64_t wanted)
{
    int64_t capacity = wanted > storage->gauge.content ? wanted : storage->gauge.content;
    double change = (double)(capacity - storage->capacity);
    storage->lag += change * (sim->now - storage->entity.counted_from);
    if (sim->window)
        storage->window_lag += change * (sim->now - sim->window->from);
    storage->capacity = capacity;
    storage->surplus = capacity - wanted;
    storage->floor = storage->surplus ? INT64_MAX : storage->least;
}

void gp_pass_floor(GpSim *sim, GpStorage *storage)
{
    if (storage->gauge.content < storage->least)
        storage->least = storage->gauge.content;
    storage->floor = storage->least;
    if (storage->surplus)
        approach_capacity(sim, storage, storage->capacity - storage->surplus);
}

void gp_change_capacity(GpSim *sim, GpStorage *storage, double capacity)
{
    int64_t wanted = checked_capacity(sim, storage, capacity, 0);
    /* A storage is endless until it is first given a capacity, which then counts from the start. */
    if (!storage->varies && storage->capacity == INT32_MAX && !storage->gauge.entries)
        storage->capacity = wanted;
    storage->varies = true;
    approach_capacity(sim, storage, wanted);
    gp_serve_waiters(sim, storage);
    gp_storage_changed(sim, storage);
}

void gp_define_storage(GpSim *sim, GpStorage *storage, double capacity)
{
    if (storage->varies) {
        gp_change_capacity(sim, storage, capacity);
        return;
    }
    storage->capacity = checked_capacity(sim, storage, capacity, 1);
    gp_serve_waiters(sim, storage);
    gp_storage_changed(sim, storage);
}

void gp_set_storage_available(GpSim *sim, GpStorage *storage, bool is_available)
{
    if (storage->is_unavailable != is_available)
        return;
    storage->is_unavailable = !is_available;
    gp_serve_waiters(sim, storage);
    gp_storage_changed(sim, storage);
}

void gp_reject_demand(GpSim *sim, const GpStorage *storage, double units)
{
    gp_stop(sim, "the transaction asks for %.15g units of %s, whose capacity is %" PRId64, units,
            gp_describe(sim, &storage->entity).text, storage->capacity);
}

void gp_reject_return(GpSim *sim, const GpStorage *storage, double units)
{
    gp_stop(sim, "the transaction frees %.15g units of %s, which has %" PRId64 " in use", units,
            gp_describe(sim, &storage->entity).text, storage->gauge.content);
}
