/* Queues: QUEUE, DEPART and QTABLE. A queue only gathers statistics. */
#ifndef GP_ENTITIES_QUEUE_H
#define GP_ENTITIES_QUEUE_H

#include "entities/gauge.h"
#include "entities/table.h"

typedef struct GpQueue {
    GpEntity entity;
    GpGauge gauge;
    int64_t zero_entries;
    /* Its serial, or with a sample GP_NO_STAY. That sends each DEPART to gp_end_other_stay, so that
     * the other queues need no test for a sample. A stay of 0 need only be in `zero_entries`. */
    int32_t plain_serial;
    GpSample *sample; /* or NULL */
    GP_ARRAY(GpTable *) tables;
} GpQueue;

enum { GP_NO_STAY = INT32_MIN }; /* no transaction's slot holds this */

/* Makes the table a QTABLE of the queue, or of none. */
void gp_feed_table(GpTable *table, GpQueue *queue);

/* For a stay that is not new, or does not fit inline. */
void gp_note_further_stay(GpSim *sim, GpXact *x, GpStay stay);

/* Needs a queue that the transaction is not in. */
void gp_add_further_stay(GpSim *sim, GpXact *x, GpStay stay);

/* When a stay that is sampled, not inline or not of one unit began; negative if there is none.
 * Several units may leave one by one, and the stay lasts until all have. */
double gp_end_other_stay(const GpSim *sim, GpXact *x, const GpQueue *queue, int64_t leaving);

/* How many stays a transaction holds inline. The second slot is in the annex. The last is
 * GP_FURTHER_STAYS while the extras hold any stay, so that QUEUE need not look there. */
GP_INLINE int gp_stay_slots(const GpSim *sim)
{
    return gp_has(sim, GP_NESTS_QUEUES) ? GP_INLINE_STAYS : 1;
}

GP_INLINE int32_t *gp_slot_queue(GpXact *x, int slot)
{
    return slot ? &gp_annex(x)->queue : &x->queue;
}

GP_INLINE int32_t gp_second_queue(const GpSim *sim, const GpXact *x)
{
    return gp_has(sim, GP_NESTS_QUEUES) ? gp_annex(x)->queue : 0;
}

/* Its queue is 0 if the slot holds none. */
GpStay gp_stay_in_slot(const GpSim *sim, const GpXact *x, int slot);
bool gp_is_in_queue(const GpSim *sim, const GpXact *x, const GpQueue *queue);

GP_INLINE void gp_begin_stay(GpXact *x, int slot, GpStay stay)
{
    *gp_slot_queue(x, slot) = stay.queue;
    *(slot ? &gp_annex(x)->queued_at : &x->queued_at) = stay.since;
    if (stay.units != 1) {
        *gp_slot_queue(x, slot) |= GP_COUNTS_UNITS;
        x->queued_units[slot] = (uint8_t)stay.units;
    }
}

GP_COLD _Noreturn void gp_reject_units(GpSim *sim, const GpQueue *queue, double units);

GP_ACTION void gp_queue(GpSim *sim, GpXact *x, GpQueue *queue, double units)
{
    if (GP_UNLIKELY(!(units >= 0 && units <= INT32_MAX)))
        gp_reject_units(sim, queue, units);
    gp_gauge_add(sim, &queue->gauge, (int64_t)units);
    GpStay stay = {queue->entity.serial, (int32_t)units, sim->now};
    bool fits = stay.units <= UINT8_MAX;
    int32_t second = gp_second_queue(sim, x);
    if (fits && (GP_LIKELY(!(x->queue | second)) ||
                 (!x->queue && second > 0 && (second & ~GP_COUNTS_UNITS) != stay.queue)))
        gp_begin_stay(x, 0, stay);
    else if (gp_has(sim, GP_NESTS_QUEUES) &&
             GP_LIKELY(fits && !second && (x->queue & ~GP_COUNTS_UNITS) != stay.queue))
        gp_begin_stay(x, 1, stay);
    else
        gp_note_further_stay(sim, x, stay);
    gp_changed(sim, &queue->entity, GP_WATCHES_QUEUES);
}

void gp_record_stay(GpSim *sim, const GpQueue *queue, double stay, double units);

/* One that is not in the queue lowers its content, and its stay is not counted. */
GP_ACTION void gp_depart(GpSim *sim, GpXact *x, GpQueue *queue, double units)
{
    int64_t leaving = gp_whole(sim, units);
    if (GP_UNLIKELY(leaving < 0 || leaving > queue->gauge.content))
        gp_reject_units(sim, queue, units);
    gp_gauge_change(sim, &queue->gauge, -leaving);
    int32_t serial = queue->plain_serial;
    double since;
    if (GP_LIKELY(leaving && x->queue == serial)) {
        x->queue = 0;
        since = x->queued_at;
    } else if (gp_has(sim, GP_NESTS_QUEUES) && GP_LIKELY(leaving && gp_annex(x)->queue == serial)) {
        gp_annex(x)->queue = 0;
        since = gp_annex(x)->queued_at;
    } else {
        since = gp_end_other_stay(sim, x, queue, leaving);
    }
    queue->zero_entries += leaving * (since >= sim->now);
    if (gp_has(sim, GP_USES_QTABLES) && queue->tables.count && since >= 0 && leaving)
        gp_record_stay(sim, queue, sim->now - since, (double)leaving);
    gp_changed(sim, &queue->entity, GP_WATCHES_QUEUES);
}

#endif
