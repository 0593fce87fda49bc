/* The range of an axis, and its ticks. */
#ifndef GP_WRITERS_HTML_AXIS_H
#define GP_WRITERS_HTML_AXIS_H

#include "base/base.h"
#include "results/digits.h"

typedef struct {
    const char *label;
    double low, high; /* the data's range; gp_choose_ticks widens it to round numbers */
    bool is_whole;    /* no tick falls between whole numbers */
    bool is_tight;    /* the range is not widened */
    double unit;      /* if it is not 0, each tick lies a whole number of these from `low` */
    bool is_logarithmic;
    double step; /* between ticks; on a logarithmic axis, in powers of ten */
} GpAxis;

/* An axis with no range yet. Values that are not finite leave it alone. */
GpAxis gp_axis(const char *label);
void gp_cover(GpAxis *axis, double value);

/* A value with what is drawn around it, such as a mean with its interval. */
typedef struct {
    double value, low, high;
    bool is_unstable;
} GpExtent;

/* Covers them all, but for the unstable ones that would flatten the others. With `may_adapt`, the
 * stable ones do not flatten each other either: the axis becomes logarithmic, or where it cannot,
 * it leaves out a few that lie far beyond the rest. */
void gp_fit_axis(GpAxis *axis, const GpExtent *extents, size_t count, bool may_adapt);

/* Leaves room for a mark at either end of a tight axis. */
void gp_pad_axis(GpAxis *axis);

bool gp_is_off_scale(const GpAxis *axis, double value);

/* From 0 at the low end to 1 at the high, where a value off the scale stays. */
double gp_share_of_axis(const GpAxis *axis, double value);

void gp_choose_ticks(GpAxis *axis, int most);

/* NaN past the last. */
double gp_tick(const GpAxis *axis, int index);
const char *gp_tick_text(GpDigits *digits, const GpAxis *axis, double value);

/* For qsort: orders doubles, or structures that begin with one. */
int gp_by_value(const void *left, const void *right);

#endif
