#include "results/periods.h"

#include <math.h>
#include <stdlib.h>

/* So that three periods of 0.1 end at 0.3. */
static double rounded(double time)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", time);
    return strtod(digits, NULL);
}

typedef struct {
    double least, most;
} Range;

/* Over the replications that finished. Both ends are `otherwise` if none did. */
static Range range_of(const GpPoint *point, const char *key, double otherwise)
{
    const GpSeries *series = gp_find_series(point, GP_SERIES_CLOCK, key, 0);
    Range range = {NAN, NAN};
    for (int64_t i = point->first; series && i < gp_point_end(point); i++) {
        double value = gp_series_value(point, series, i);
        range = (Range){fmin(range.least, value), fmax(range.most, value)};
    }
    return isnan(range.least) ? (Range){otherwise, otherwise} : range;
}

bool gp_find_periods(const GpStudy *study, GpPoint *point)
{
    Range origins = range_of(point, GP_CLOCK_ORIGIN, point->warmup);
    Range lengths = range_of(point, GP_CLOCK_LENGTH, study->every);
    double count = fmin(fmax(range_of(point, GP_CLOCK_PERIODS, 1).most, 1), GP_MAX_PERIODS);
    bool shares_origin = rounded(origins.least) == rounded(origins.most);
    double origin = shares_origin ? origins.least : 0;
    point->periods.count = 0;
    for (int64_t passed = 0; passed < (int64_t)count; passed++) {
        double end = fmin((double)(passed + 1) * study->every, lengths.most);
        GP_PUSH(point->periods, (GpPeriod){.from = rounded(origin + (double)passed * study->every),
                                           .to = rounded(origin + end),
                                           .is_uneven = lengths.least < end * (1 - 1e-9)});
    }
    gp_cut_periods(point, (int64_t)count);
    return shares_origin;
}
