/* Every way of finding candidates is one descent: fix an axis, narrow the others to what the rules
 * still allow, and go back from a dead end. */
#include "search/space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "random/splitmix.h"

/* Dead ends: about a second's worth for a whole walk, and a few for one move among many. */
enum { WALK_PATIENCE = 10000000, MOVE_PATIENCE = 40 };

enum { MOST_PASSES = 16, LEAST_REACH = 2, LEAST_SPAN = 40, SPAN_PER_STEP = 4 };

/* Of the size of a sum's terms, so that 0.1+0.2 is 0.3. */
static const double rounding = 2e-15;

typedef struct {
    int64_t low, high;
} Span;

typedef struct {
    const GpSpace *space;
    const int *order;   /* of the axes; NULL takes the narrowest first */
    const GpSpot *wish; /* each axis is tried outwards from here */
    int64_t patience;
    GpSpotListener *listener;
    void *data;
} Descent;

void gp_free_space(GpSpace *space)
{
    for (int axis = 0; axis < space->axis_count; axis++) {
        free(space->axes[axis].positions);
        for (size_t i = 0; i < space->rules.count; i++)
            free(space->rules.items[i].terms[axis].table);
    }
    free(space->rules.items);
}

int64_t gp_place_at(const GpSpace *space, const GpSpot *spot)
{
    int64_t place = 0;
    for (int i = 0; i < space->axis_count; i++) {
        const GpAxis *axis = &space->axes[i];
        place += axis->stride * (axis->positions ? axis->positions[spot->at[i]] : spot->at[i]);
    }
    return place;
}

static double term_at(const GpTerm *term, int64_t step)
{
    return term->table ? term->table[step] : term->slope * (double)step;
}

static void bound_term(const GpAxis *axis, const GpTerm *term, Span span, double *least,
                       double *most)
{
    bool is_open = !axis->is_ordered && span.low < span.high;
    double first = is_open ? term->least : term_at(term, span.low);
    double last = is_open ? term->most : term_at(term, span.high);
    *least = first < last ? first : last;
    *most = first < last ? last : first;
}

/* The first step of the span at which the term, times `sign`, is past the level. */
static int64_t first_past(const GpTerm *term, double sign, double level, Span span)
{
    for (span.high++; span.low < span.high;) {
        int64_t middle = span.low + (span.high - span.low) / 2;
        if (sign * term_at(term, middle) > sign * level)
            span.high = middle;
        else
            span.low = middle + 1;
    }
    return span.low;
}

/* False if the rule cannot be met within the box. */
static bool narrow_by(const GpSpace *space, const GpRule *rule, Span *box, bool *has_narrowed)
{
    double leasts[GP_MOST_AXES];
    double mosts[GP_MOST_AXES];
    double room_above = rule->most;
    double room_below = -rule->least;
    double size = rule->size;
    bool is_fixed = true;
    for (int i = 0; i < space->axis_count; i++) {
        bound_term(&space->axes[i], &rule->terms[i], box[i], &leasts[i], &mosts[i]);
        room_above -= leasts[i];
        room_below += mosts[i];
        size += fabs(leasts[i]) + fabs(mosts[i]);
        is_fixed &= leasts[i] == mosts[i];
    }
    if (is_fixed && rule->is_strict)
        return room_above > rounding * size && room_below > rounding * size;
    room_above += rounding * size;
    room_below += rounding * size;
    if (room_above < 0 || room_below < 0)
        return false;
    for (int i = 0; i < space->axis_count; i++) {
        const GpTerm *term = &rule->terms[i];
        double width = mosts[i] - leasts[i];
        if (!space->axes[i].is_ordered || (width <= room_above && width <= room_below))
            continue;
        double top = leasts[i] + room_above;
        double bottom = mosts[i] - room_below;
        double sign = term_at(term, box[i].low) < mosts[i] ? 1 : -1;
        box[i] = (Span){first_past(term, sign, sign > 0 ? bottom : top, box[i]),
                        first_past(term, sign, sign > 0 ? top : bottom, box[i]) - 1};
        if (box[i].low > box[i].high)
            return false;
        *has_narrowed = true;
    }
    return true;
}

static bool narrow(const GpSpace *space, Span *box)
{
    bool has_narrowed = true;
    for (int pass = 0; has_narrowed && pass < MOST_PASSES; pass++) {
        has_narrowed = false;
        for (size_t i = 0; i < space->rules.count; i++)
            if (!narrow_by(space, &space->rules.items[i], box, &has_narrowed))
                return false;
    }
    return true;
}

/* -1 if all are fixed. */
static int next_axis(const Descent *descent, const Span *box)
{
    int best = -1;
    for (int i = 0; i < descent->space->axis_count; i++) {
        int axis = descent->order ? descent->order[i] : i;
        int64_t width = box[axis].high - box[axis].low;
        if (width && descent->order)
            return axis;
        if (width && (best < 0 || width < box[best].high - box[best].low))
            best = axis;
    }
    return best;
}

static int64_t clamp(int64_t step, Span span)
{
    return step < span.low ? span.low : step > span.high ? span.high : step;
}

/* The last pass of a narrowing may have left a rule unchecked. */
static bool arrive(Descent *descent, Span *box)
{
    GpSpot spot = {0};
    for (int i = 0; i < descent->space->axis_count; i++)
        spot.at[i] = box[i].low;
    return !narrow(descent->space, box) || descent->listener(descent->data, &spot);
}

/* Returns whether to go on. */
static bool descend(Descent *descent, Span *box)
{
    if (!narrow(descent->space, box))
        return --descent->patience > 0;
    int axis = next_axis(descent, box);
    if (axis < 0)
        return arrive(descent, box);
    int64_t wish = clamp(descent->wish->at[axis], box[axis]);
    for (int64_t below = wish, above = wish + 1;
         below >= box[axis].low || above <= box[axis].high;) {
        bool goes_down =
            above > box[axis].high || (below >= box[axis].low && wish - below <= above - wish);
        int64_t step = goes_down ? below-- : above++;
        Span inner[GP_MOST_AXES];
        memcpy(inner, box, (size_t)descent->space->axis_count * sizeof *box);
        inner[axis] = (Span){step, step};
        if (!descend(descent, inner))
            return false;
    }
    return true;
}

static void open_box(const GpSpace *space, Span *box)
{
    for (int i = 0; i < space->axis_count; i++)
        box[i] = (Span){0, space->axes[i].count - 1};
}

bool gp_walk_space(const GpSpace *space, GpSpotListener *listener, void *data)
{
    Descent descent = {space, NULL, &(GpSpot){{0}}, WALK_PATIENCE, listener, data};
    Span box[GP_MOST_AXES];
    open_box(space, box);
    descend(&descent, box);
    return descent.patience > 0;
}

int64_t gp_draw_below(uint64_t *chance, int64_t count)
{
    return (int64_t)(gp_splitmix(chance) % (uint64_t)count);
}

static void shuffle_axes(const GpSpace *space, uint64_t *chance, int *order)
{
    for (int i = 0; i < space->axis_count; i++) {
        int64_t other = gp_draw_below(chance, i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
}

static bool take_first(void *spot, const GpSpot *found)
{
    *(GpSpot *)spot = *found;
    return false;
}

/* The axes that come first in the order have their way. */
static void settle(const GpSpace *space, const int *order, const GpSpot *wish, Span *box,
                   GpSpot *spot)
{
    if (space->rules.count)
        descend(&(Descent){space, order, wish, MOVE_PATIENCE, take_first, spot}, box);
    else
        *spot = *wish;
}

static void settle_anywhere(const GpSpace *space, const int *order, const GpSpot *wish,
                            GpSpot *spot)
{
    Span box[GP_MOST_AXES];
    open_box(space, box);
    settle(space, order, wish, box, spot);
}

void gp_go_along(const GpSpace *space, uint64_t *chance, double share, GpSpot *spot)
{
    int order[GP_MOST_AXES];
    GpSpot wish = {0};
    shuffle_axes(space, chance, order);
    for (int i = 0; i < space->axis_count; i++)
        wish.at[i] = clamp((int64_t)(share * (double)space->axes[i].count),
                           (Span){0, space->axes[i].count - 1});
    settle_anywhere(space, order, &wish, spot);
}

/* Gibbs sampling. An axis cannot move alone under an equality, so each rule gets another to spare.
 */
void gp_wander(const GpSpace *space, uint64_t *chance, GpSpot *spot)
{
    for (int turn = 0; turn < space->axis_count; turn++) {
        int order[GP_MOST_AXES];
        Span box[GP_MOST_AXES];
        shuffle_axes(space, chance, order);
        open_box(space, box);
        int axis = space->rules.count ? order[0] : turn;
        for (size_t i = space->rules.count + 1; i < (size_t)space->axis_count; i++)
            if (order[i] != axis)
                box[order[i]] = (Span){spot->at[order[i]], spot->at[order[i]]};
        if (!narrow(space, box))
            continue;
        GpSpot wish = *spot;
        wish.at[axis] = box[axis].low + gp_draw_below(chance, box[axis].high - box[axis].low + 1);
        settle(space, order, &wish, box, spot);
    }
}

int64_t gp_reach_on(const GpAxis *axis, int64_t step, double reach)
{
    double span = fmin((double)axis->count, LEAST_SPAN + SPAN_PER_STEP * (double)step);
    return (int64_t)fmax(LEAST_REACH, reach * span);
}

static int64_t step_from(const GpAxis *axis, uint64_t *chance, double reach, int64_t step)
{
    if (!axis->is_ordered)
        return gp_draw_below(chance, axis->count);
    int64_t length = 1 + gp_draw_below(chance, gp_reach_on(axis, step, reach));
    if (gp_draw_below(chance, 2))
        length = 1 + gp_draw_below(chance, length);
    return clamp(gp_draw_below(chance, 2) ? step + length : step - length,
                 (Span){0, axis->count - 1});
}

void gp_step_aside(const GpSpace *space, uint64_t *chance, double reach, GpSpot *spot)
{
    int order[GP_MOST_AXES];
    GpSpot wish = *spot;
    shuffle_axes(space, chance, order);
    for (int i = 0; i < space->axis_count && (i == 0 || gp_draw_below(chance, 5) < 3); i++)
        wish.at[order[i]] = step_from(&space->axes[order[i]], chance, reach, spot->at[order[i]]);
    settle_anywhere(space, order, &wish, spot);
}
