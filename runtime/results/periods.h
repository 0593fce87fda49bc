/* The periods of --every, over all the replications of a point. */
#ifndef GP_RESULTS_PERIODS_H
#define GP_RESULTS_PERIODS_H

#include "results/study.h"

/* For gp_summarise. Returns false if the replications began their periods at different times,
 * which are then counted from 0. */
bool gp_find_periods(const GpStudy *study, GpPoint *point);

/* NULL without --every. */
GP_INLINE const GpPeriod *gp_period_of(const GpPoint *point, const GpSeries *series)
{
    return series->period ? &point->periods.items[series->period - 1] : NULL;
}

#endif
