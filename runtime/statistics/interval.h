/* A mean with its 95% confidence interval, by Student's t. */
#ifndef GP_STATISTICS_INTERVAL_H
#define GP_STATISTICS_INTERVAL_H

#include "base/base.h"

/* With fewer values than this apart from the commonest, a sample has hardly seen what varies. */
enum { GP_ENOUGH_DIFFERING = 10 };

/* All zeros is an empty tally. */
typedef struct {
    int64_t count;
    double mean, squares, cubes; /* of the differences from the mean */
    bool has_positive, has_negative;
    int distinct_count; /* one past the end of the array stands for any more */
    struct {
        double value;
        int64_t count;
    } distinct[GP_ENOUGH_DIFFERING];
} GpTally;

/* Why an interval may miss the true mean far more often than one time in twenty. */
typedef enum {
    GP_DOUBT_NONE,
    GP_DOUBT_UNVARIED, /* all values are the same */
    GP_DOUBT_RARE,     /* all but a few are */
    GP_DOUBT_SKEWED,   /* too strongly for so few values */
    GP_DOUBT_COUNT
} GpDoubt;

/* A figure is NaN where there are too few values for it. */
typedef struct {
    int64_t count;
    double mean, deviation, half_width;
    GpDoubt doubt;
} GpInterval;

/* The last critical value, which is slow to find. All zeros is none. */
typedef struct {
    int64_t count;
    double value;
} GpCritical;

/* Passes over a missing value. */
void gp_tally(GpTally *tally, double value);

double gp_skewness(const GpTally *tally);
GpDoubt gp_doubt(const GpTally *tally);
GpInterval gp_interval(const GpTally *tally, GpCritical *critical);

/* Whether the half-width is at most that fraction of the mean, and beyond doubt. */
bool gp_is_precise(const GpTally *tally, double precision, GpCritical *critical);

/* About how many values it will take until the half-width is. */
double gp_count_needed(const GpTally *tally, double precision);

bool gp_includes_zero(GpInterval interval);

/* Enough to show two digits of the half-width. */
int gp_decimals_for(GpInterval interval);

#endif
