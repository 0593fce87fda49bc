/* The candidates of a search: a grid, less what its linear rules exclude. They are never listed. */
#ifndef GP_SEARCH_SPACE_H
#define GP_SEARCH_SPACE_H

#include "base/base.h"

/* An axis has at least two steps, and a place has 63 bits. */
enum { GP_MOST_AXES = 63 };

/* A step on each axis. */
typedef struct {
    int64_t at[GP_MOST_AXES];
} GpSpot;

/* Its steps go up by value, unless they are scenarios, which have no order. */
typedef struct {
    int64_t count, stride;
    bool is_ordered;
    int64_t *positions; /* of each step among the sweep's values; NULL if that is the step itself */
} GpAxis;

/* What an axis adds to a rule's sum. On an ordered axis it never turns back. */
typedef struct {
    double slope;
    double *table;      /* for each step, in place of the slope; or NULL */
    double least, most; /* in the table of an axis that has no order */
} GpTerm;

typedef struct {
    GpTerm terms[GP_MOST_AXES];
    double least, most; /* for the sum */
    bool is_strict;     /* it may not equal them */
    double size;        /* of the constants that went into them, which bears on their rounding */
} GpRule;

typedef struct {
    GpAxis axes[GP_MOST_AXES];
    int axis_count;
    GP_ARRAY(GpRule) rules;
} GpSpace;

void gp_free_space(GpSpace *space);

/* In the sweeps' grid. */
int64_t gp_place_at(const GpSpace *space, const GpSpot *spot);

/* Returns whether it wants more. */
typedef bool GpSpotListener(void *data, const GpSpot *spot);

/* Tells the listener of every candidate. False if the rules leave too many dead ends for that. */
bool gp_walk_space(const GpSpace *space, GpSpotListener *listener, void *data);

/* Evenly from 0 up to but not `count`. */
int64_t gp_draw_below(uint64_t *chance, int64_t count);

/* Each of these three moves a candidate to another, or leaves it where it is.
 *
 * The first goes as near as it can to that share of the way along every axis. */
void gp_go_along(const GpSpace *space, uint64_t *chance, double share, GpSpot *spot);

/* Repeated, this meets all candidates about equally often. */
void gp_wander(const GpSpace *space, uint64_t *chance, GpSpot *spot);

/* Changes a few axes, each by at most gp_reach_on; others give way where a rule needs it. */
void gp_step_aside(const GpSpace *space, uint64_t *chance, double reach, GpSpot *spot);

/* The steps that a share of the axis comes to. Two always are in reach, so that one dear unit can
 * be traded for two cheap ones. Near the foot of a long axis a few steps make a great difference,
 * so the share is then of less than the whole. */
int64_t gp_reach_on(const GpAxis *axis, int64_t step, double reach);

#endif
