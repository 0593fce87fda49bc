/* Hands out the batches of one task, takes in their logs, and knows when the task is done.
 * The caller sees that only one thread at a time is in here. */
#ifndef GP_EXPERIMENT_SCHEDULE_H
#define GP_EXPERIMENT_SCHEDULE_H

#include "base/map.h"
#include "experiment/batch.h"
#include "experiment/plan.h"

typedef struct {
    GpPlan *plan;
    GpTask task;
    struct GpLane *lanes; /* one for each point, or for each order of a round */
    size_t lane_count;
    GpMap lane_places;      /* by the number of the point */
    GP_ARRAY(int32_t) open; /* the lanes with replications to hand out */
    size_t turn;            /* of those */
    size_t unsettled;       /* lanes */
    GpCritical critical;
    int signal;       /* that has cut a batch short, or 0 */
    int64_t unhanded; /* replications */
    int64_t hands;    /* about how many threads share them */

    /* Of a round. */
    int64_t most_entries, overruns;
    size_t lean_first,
        lean_end; /* the orders that overran without piling up transactions lie here */
} GpSchedule;

/* Some replications of a point. Its number names the files that they write. */
typedef struct {
    GpPoint *point;
    int32_t number;
    int64_t first, end;
} GpOrder;

typedef GP_ARRAY(GpOrder) GpOrders;

/* Passes over the replications that the study already has. */
void gp_begin_schedule(GpSchedule *schedule, GpPlan *plan, GpTask task);

/* The same for a round of a search. A replication that passes `most_entries` is left unfinished. */
void gp_begin_round(GpSchedule *schedule, GpPlan *plan, const GpOrders *orders,
                    int64_t most_entries);

/* Its task is GP_TASK_NONE if all have been handed out. */
GpBatch gp_next_batch(GpSchedule *schedule);

void gp_hand_in(GpSchedule *schedule, const GpBatch *batch, const char *log, size_t size);
bool gp_schedule_is_over(const GpSchedule *schedule);

/* Counts of replications. With a precision, the total is an estimate. */
void gp_schedule_progress(const GpSchedule *schedule, double *done, double *total);

/* Leaves the study with what the task has found. */
void gp_end_schedule(GpSchedule *schedule);

#endif
