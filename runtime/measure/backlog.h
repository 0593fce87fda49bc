/* Finds a backlog that grows throughout a run, whether or not a QUEUE block counts it. No gauge
 * follows it, so the transactions are counted at a few times that lie ever farther apart. */
#ifndef GP_MEASURE_BACKLOG_H
#define GP_MEASURE_BACKLOG_H

#include "measure/growth.h"

typedef struct {
    double time;
    double alive, waiting;
} GpHeadcount;

/* All zeros has counted nothing. */
typedef struct {
    GpHeadcount earlier, latest;
} GpBacklog;

/* As the clock is about to move to `time`. Returns when the next count is due. */
double gp_count_backlog(GpBacklog *backlog, const GpSim *sim, double time);

void gp_find_backlog(const GpBacklog *backlog, const GpSim *sim, GpGrowthListener *listener,
                     void *data);

#endif
