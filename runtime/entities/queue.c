#include "entities/queue.h"

#include <inttypes.h>

void gp_feed_table(GpTable *table, GpQueue *queue)
{
    GpQueue *former = table->queue;
    for (size_t i = 0; former && i < former->tables.count; i++)
        if (former->tables.items[i] == table)
            former->tables.items[i] = former->tables.items[--former->tables.count];
    table->queue = queue;
    if (queue)
        GP_PUSH(queue->tables, table);
}

void gp_record_stay(GpSim *sim, const GpQueue *queue, double stay, double units)
{
    for (size_t i = 0; i < queue->tables.count; i++)
        gp_record(sim, queue->tables.items[i], stay, units);
}

static GpStay *find_stay(const GpXact *x, int32_t queue)
{
    for (size_t i = x->extras ? x->extras->stays.count : 0; i-- > 0;)
        if (x->extras->stays.items[i].queue == queue)
            return &x->extras->stays.items[i];
    return NULL;
}

GpStay gp_stay_in_slot(const GpSim *sim, const GpXact *x, int slot)
{
    int32_t queue = slot ? gp_second_queue(sim, x) : x->queue;
    if (queue <= 0)
        return (GpStay){0};
    return (GpStay){queue & ~GP_COUNTS_UNITS, queue & GP_COUNTS_UNITS ? x->queued_units[slot] : 1,
                    slot ? gp_annex(x)->queued_at : x->queued_at};
}

bool gp_is_in_queue(const GpSim *sim, const GpXact *x, const GpQueue *queue)
{
    int32_t serial = queue->entity.serial;
    return gp_stay_in_slot(sim, x, 0).queue == serial ||
           gp_stay_in_slot(sim, x, 1).queue == serial || find_stay(x, serial);
}

void gp_add_further_stay(GpSim *sim, GpXact *x, GpStay stay)
{
    GpExtras *extras = gp_extras(sim, x);
    int last = gp_stay_slots(sim) - 1;
    if (*gp_slot_queue(x, last) > 0)
        GP_PUSH(extras->stays, gp_stay_in_slot(sim, x, last));
    *gp_slot_queue(x, last) = GP_FURTHER_STAYS;
    GP_PUSH(extras->stays, stay);
}

/* A second stay in one queue takes over the units of the first. */
void gp_note_further_stay(GpSim *sim, GpXact *x, GpStay stay)
{
    GpStay *earlier = find_stay(x, stay.queue);
    int64_t units = stay.units + (earlier ? (int64_t)earlier->units : 0);
    int freed = -1;
    for (int i = 0; i < gp_stay_slots(sim); i++) {
        if (gp_stay_in_slot(sim, x, i).queue == stay.queue) {
            units += gp_stay_in_slot(sim, x, i).units;
            *gp_slot_queue(x, freed = i) = 0;
        }
    }
    stay.units = units < INT32_MAX ? (int32_t)units : INT32_MAX;
    if (earlier)
        *earlier = stay;
    else if (freed >= 0 && units <= UINT8_MAX)
        gp_begin_stay(x, freed, stay);
    else
        gp_add_further_stay(sim, x, stay);
}

static double end_further_stay(const GpSim *sim, GpXact *x, int32_t queue, int64_t leaving)
{
    for (int i = 0; i < gp_stay_slots(sim); i++) {
        if (gp_stay_in_slot(sim, x, i).queue != queue)
            continue;
        GpStay held = gp_stay_in_slot(sim, x, i);
        *gp_slot_queue(x, i) = 0;
        if (held.units > leaving)
            gp_begin_stay(x, i, (GpStay){queue, (int32_t)(held.units - leaving), held.since});
        return held.since;
    }
    GpStay *stay = find_stay(x, queue);
    if (!stay)
        return -1;
    double since = stay->since;
    if (stay->units <= leaving)
        *stay = x->extras->stays.items[--x->extras->stays.count];
    else
        stay->units -= (int32_t)leaving;
    if (!x->extras->stays.count)
        *gp_slot_queue(x, gp_stay_slots(sim) - 1) = 0;
    return since;
}

double gp_end_other_stay(const GpSim *sim, GpXact *x, const GpQueue *queue, int64_t leaving)
{
    double since = x->queued_at;
    if (GP_LIKELY(leaving && x->queue == queue->entity.serial))
        x->queue = 0;
    else
        since = end_further_stay(sim, x, queue->entity.serial, leaving);
    if (queue->sample && since >= 0 && leaving)
        gp_add_stay_to_sample(sim, queue->sample, sim->now - since, leaving);
    return since;
}

void gp_reject_units(GpSim *sim, const GpQueue *queue, double units)
{
    if (units < 0 || units > INT32_MAX)
        gp_stop(sim, "%.15g units cannot join or leave a queue", units);
    gp_stop(sim, "the transaction takes %.15g from %s, which holds %" PRId64, units,
            gp_describe(sim, &queue->entity).text, queue->gauge.content);
}
