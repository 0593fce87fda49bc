#include "statistics/interval.h"

#include <math.h>

#include "statistics/quantiles.h"

enum { LEAST_DECIMALS = 3, MOST_DECIMALS = 12 };

static const double upper_probability = 0.975;
static const double least_critical_value = 1.95996; /* the normal distribution's, rounded down */

/* Values that agree to this share differ only by rounding. */
static const double rounding = 1e-12;

static void count_distinct(GpTally *tally, double value)
{
    if (tally->distinct_count > GP_ENOUGH_DIFFERING)
        return;
    int at = 0;
    while (at < tally->distinct_count &&
           fabs(value - tally->distinct[at].value) > rounding * fabs(value))
        at++;
    tally->distinct_count += at == tally->distinct_count;
    if (at < GP_ENOUGH_DIFFERING && tally->distinct[at].count++ == 0)
        tally->distinct[at].value = value;
}

/* Welford's update, carried on to the third moment. */
void gp_tally(GpTally *tally, double value)
{
    if (isnan(value))
        return;
    double count = (double)++tally->count;
    double offset = value - tally->mean;
    double step = offset / count;
    tally->cubes += step * (offset * step * (count - 1) * (count - 2) - 3 * tally->squares);
    tally->mean += step;
    tally->squares += offset * (value - tally->mean);
    tally->has_positive |= value > 0;
    tally->has_negative |= value < 0;
    count_distinct(tally, value);
}

static double deviation_of(const GpTally *tally)
{
    return tally->count > 1 ? sqrt(tally->squares / (double)(tally->count - 1)) : NAN;
}

double gp_skewness(const GpTally *tally)
{
    return sqrt((double)tally->count) * tally->cubes / (tally->squares * sqrt(tally->squares));
}

static bool has_few_differing(const GpTally *tally)
{
    if (tally->distinct_count > GP_ENOUGH_DIFFERING)
        return false;
    int64_t commonest = 0;
    for (int at = 0; at < tally->distinct_count; at++)
        if (tally->distinct[at].count > commonest)
            commonest = tally->distinct[at].count;
    int64_t differing = tally->count - commonest;
    return differing < GP_ENOUGH_DIFFERING && differing < commonest;
}

/* Cochran's rule asks for a count of some tens times the squared skewness, from which we first take
 * what chance gives a normal sample. A small sample seldom holds the long tail that would show its
 * skewness; but if all values have one sign, a wide spread beside the mean betrays the tail. */
static bool is_too_skewed(const GpTally *tally)
{
    double count = (double)tally->count;
    double skewness = gp_skewness(tally);
    double excess = fmax(0, fabs(skewness) - 1.25 * sqrt(6 / count));
    double spread = deviation_of(tally) / tally->mean;
    bool leans_outward =
        tally->has_positive != tally->has_negative && skewness * copysign(1, tally->mean) > 0.4;
    return count < 50 * excess * excess || (leans_outward && count < 25 * spread * spread);
}

GpDoubt gp_doubt(const GpTally *tally)
{
    return tally->count < 2             ? GP_DOUBT_NONE
           : tally->distinct_count == 1 ? GP_DOUBT_UNVARIED
           : has_few_differing(tally)   ? GP_DOUBT_RARE
           : is_too_skewed(tally)       ? GP_DOUBT_SKEWED
                                        : GP_DOUBT_NONE;
}

GpInterval gp_interval(const GpTally *tally, GpCritical *critical)
{
    int64_t count = tally->count;
    if (count < 2)
        return (GpInterval){count, count ? tally->mean : NAN, NAN, NAN, GP_DOUBT_NONE};
    if (critical->count != count)
        *critical =
            (GpCritical){count, gp_student_quantile(upper_probability, (double)(count - 1))};
    double deviation = deviation_of(tally);
    return (GpInterval){count, tally->mean, deviation,
                        critical->value * deviation / sqrt((double)count), gp_doubt(tally)};
}

double gp_count_needed(const GpTally *tally, double precision)
{
    double root = least_critical_value * deviation_of(tally) / (precision * tally->mean);
    return tally->count > 1 && tally->squares == 0 ? 0 : root * root;
}

bool gp_is_precise(const GpTally *tally, double precision, GpCritical *critical)
{
    return gp_count_needed(tally, precision) <= (double)tally->count && !gp_doubt(tally) &&
           gp_interval(tally, critical).half_width <= precision * fabs(tally->mean);
}

bool gp_includes_zero(GpInterval interval)
{
    return fabs(interval.mean) <= interval.half_width;
}

int gp_decimals_for(GpInterval interval)
{
    bool is_more_than_rounding = interval.half_width > 1e-12 * fabs(interval.mean);
    double least = is_more_than_rounding ? interval.half_width : fabs(interval.mean);
    double needed = least > 0 ? 1 - floor(log10(least)) : 0;
    return (int)fmin(fmax(needed, LEAST_DECIMALS), MOST_DECIMALS);
}
