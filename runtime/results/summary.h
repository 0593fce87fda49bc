/* From the values of an experiment to its conclusions. */
#ifndef GP_RESULTS_SUMMARY_H
#define GP_RESULTS_SUMMARY_H

#include "results/periods.h"

/* Orders the series, finds their intervals, and adds the result's warnings and error. */
void gp_summarise(GpResult *result);

/* The first two of those alone. */
void gp_find_intervals(GpStudy *study);

/* Whether a queue that rose this much, on average over `count` runs, grows without end. */
bool gp_is_growth(double rise, int64_t count);
const char *gp_describe_growth(GpTexts *texts, const char *queue, double rate);

/* For a series of GP_SERIES_RISE. NaN unless its queue grows. */
double gp_growth_rate(const GpPoint *point, const GpSeries *rise);

typedef struct {
    const char *flag, *meaning;
} GpDoubtInfo;

extern const GpDoubtInfo gp_doubts[GP_DOUBT_COUNT];

GP_INLINE bool gp_grows(const GpPoint *point)
{
    return point->grows;
}

/* "A=1, B=2", or nothing without a sweep. */
const char *gp_describe_point(GpTexts *texts, const GpStudy *study, size_t point);

/* All that is amiss with a metric's row, as words with blanks between them. */
typedef struct {
    char text[sizeof "growing unsteady imprecise failed partial uneven unvaried"];
} GpFlags;

GpFlags gp_flags_of(const GpStudy *study, const GpPoint *point, const GpSeries *series);

extern const char gp_no_steady_state[];

/* The options that run one point alone, and one of its replications. */
const char *gp_point_options(GpTexts *texts, const GpStudy *study, size_t point);
const char *gp_replay_options(GpTexts *texts, const GpStudy *study, size_t point,
                              int64_t replication);

#endif
