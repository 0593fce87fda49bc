#include "writers/html/axis.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FLATTENING = 30, /* times the median, for the greatest value */
    OUTLYING = 20,   /* times the size of the next value */
    STRETCHING = 2,  /* times the size of the stable values, up to which an unstable one is shown */
};

GpAxis gp_axis(const char *label)
{
    return (GpAxis){.label = label, .low = INFINITY, .high = -INFINITY};
}

void gp_cover(GpAxis *axis, double value)
{
    if (isfinite(value)) {
        axis->low = fmin(axis->low, value);
        axis->high = fmax(axis->high, value);
    }
}

int gp_by_value(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Returns the size of the least outlier, or infinity. */
static double adapt(GpAxis *axis, const GpExtent *extents, size_t count)
{
    double *sizes = gp_allocate((count + 1) * sizeof *sizes);
    size_t known = 0;
    bool are_positive = true;
    for (const GpExtent *it = extents; it < extents + count; it++) {
        are_positive &= !(it->value < 1e-300 || it->value > 1e300);
        if (isfinite(it->value) && !it->is_unstable)
            sizes[known++] = fabs(it->value);
    }
    qsort(sizes, known, sizeof *sizes, gp_by_value);
    axis->is_logarithmic =
        known && are_positive && sizes[known - 1] / FLATTENING > sizes[(known - 1) / 2];
    double limit = INFINITY;
    for (size_t i = known - known / 3; i < known && isinf(limit) && !axis->is_logarithmic; i++)
        if (sizes[i - 1] > 0 && sizes[i] / OUTLYING > sizes[i - 1])
            limit = sizes[i];
    free(sizes);
    return limit;
}

static void cover_extent(GpAxis *axis, const GpExtent *extent)
{
    gp_cover(axis, extent->value);
    gp_cover(axis, extent->high);
    if (!axis->is_logarithmic || extent->low > extent->value / 10)
        gp_cover(axis, extent->low);
}

/* An interval may reach a little past what no value does, as a wait's does below 0 and a share's
 * above 1. The axis does not follow it there. */
static void keep_to_bounds(GpAxis *axis, GpAxis values)
{
    double slack = (axis->high - axis->low) / 4;
    double top = values.high <= 1 ? 1 : 100;
    if (values.low >= 0 && axis->low < 0 && -axis->low < slack)
        axis->low = 0;
    if (values.high <= top && axis->high > top && axis->high - top < slack)
        axis->high = top;
}

void gp_fit_axis(GpAxis *axis, const GpExtent *extents, size_t count, bool may_adapt)
{
    GpAxis values = *axis;
    double limit = may_adapt ? adapt(axis, extents, count) : INFINITY;
    for (size_t i = 0; i < count; i++)
        if (!extents[i].is_unstable && fabs(extents[i].value) < limit)
            cover_extent(axis, &extents[i]);
    double size = fmax(fabs(axis->low), fabs(axis->high));
    double reach = size > 0 ? STRETCHING * size : INFINITY;
    for (size_t i = 0; i < count; i++)
        if (extents[i].is_unstable && fabs(extents[i].value) <= reach)
            cover_extent(axis, &extents[i]);
    for (size_t i = 0; i < count; i++)
        if (!gp_is_off_scale(axis, extents[i].value))
            gp_cover(&values, extents[i].value);
    keep_to_bounds(axis, values);
}

/* Halves first, as the distance between two doubles may be too great for one. */
static double half_span(const GpAxis *axis)
{
    return axis->high / 2 - axis->low / 2;
}

void gp_pad_axis(GpAxis *axis)
{
    double margin = half_span(axis) / 12;
    gp_cover(axis, axis->low - margin);
    gp_cover(axis, axis->high + margin);
    axis->is_tight = true;
}

bool gp_is_off_scale(const GpAxis *axis, double value)
{
    return value < axis->low || value > axis->high;
}

double gp_share_of_axis(const GpAxis *axis, double value)
{
    double share = axis->is_logarithmic
                       ? (log(value) - log(axis->low)) / (log(axis->high) - log(axis->low))
                       : (value / 2 - axis->low / 2) / half_span(axis);
    return fmin(fmax(share, 0), 1);
}

/* The least of 1, 2 or 5 times a power of ten that is not below it. */
static double round_up(double number)
{
    double power = pow(10, floor(log10(number)));
    double ratio = number / power - 1e-9;
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

void gp_choose_ticks(GpAxis *axis, int most)
{
    if (axis->is_logarithmic) {
        axis->low = pow(10, floor(log10(axis->low)));
        axis->high = pow(10, fmin(ceil(log10(axis->high)), DBL_MAX_10_EXP));
        axis->step = ceil((log10(axis->high) - log10(axis->low)) / (most + 1));
        return;
    }
    if (!(axis->low <= axis->high))
        axis->low = axis->high = 0;
    double size = fmax(fabs(axis->low), fabs(axis->high));
    if (half_span(axis) <= fmax(1e-12 * size, 1e-300)) {
        double margin = size > 1e-290 ? size / 10 : 1;
        axis->low -= size > 0 ? margin : 0;
        axis->high += margin;
    }
    double rough = half_span(axis) / most * 2;
    double units = axis->unit > 0 ? rough / axis->unit : INFINITY;
    axis->step = isfinite(units) ? axis->unit * round_up(fmax(units, 1)) : round_up(rough);
    if (axis->is_whole && axis->step < 1)
        axis->step = 1;
    if (!axis->is_tight && size < 1e307) {
        axis->low = fmin(floor(axis->low / axis->step + 1e-9) * axis->step, axis->low);
        axis->high = fmax(ceil(axis->high / axis->step - 1e-9) * axis->step, axis->high);
    }
}

double gp_tick(const GpAxis *axis, int index)
{
    if (axis->is_logarithmic) {
        double power = round(log10(axis->low)) + index * axis->step;
        return power <= round(log10(axis->high)) ? pow(10, power) : NAN;
    }
    /* Round numbers are preferred, where the units fall on them. */
    double offset = axis->unit > 0 ? remainder(axis->low, axis->unit) : 0;
    double origin = fabs(offset) > 1e-6 * axis->unit ? axis->low : 0;
    double value = origin + (ceil((axis->low - origin) / axis->step - 1e-9) + index) * axis->step;
    return isfinite(value) && value - 1e-9 * axis->step <= axis->high ? value + 0.0 : NAN;
}

const char *gp_tick_text(GpDigits *digits, const GpAxis *axis, double value)
{
    double size = fmax(fabs(axis->low), fabs(axis->high));
    int power = (int)floor(log10(axis->step) + 1e-9);
    if (axis->unit == 0 && !axis->is_logarithmic && size < 1e8 && power >= -6)
        return gp_fixed_digits(digits, value, power < 0 ? -power : 0);
    int precision =
        axis->is_logarithmic ? 6 : (int)floor(log10(size)) - power + (axis->unit > 0 ? 5 : 1);
    snprintf(digits->text, sizeof digits->text, "%.*g", precision, value);
    return digits->text;
}
