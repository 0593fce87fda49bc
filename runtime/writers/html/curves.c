/* The charts of an experiment's means: over its periods, along a sweep, or by scenario. */
#include <math.h>
#include <stdlib.h>

#include "writers/html/study.h"

enum { MOST_PANELS = 6, MOST_DOTS = 40, MOST_ROWS = 40 };

/* Each chart of a metric is a panel. Its points share all swept values but those that run along
 * the x axis and that tell its curves apart. */
typedef struct {
    int64_t panel, curve;
    double x;
    size_t at;
} Member;

typedef struct {
    GpStudyPage *page;
    size_t along;  /* the sweep of the x axis; none with periods or only scenarios */
    size_t across; /* the one that tells curves apart; none if a single panel has all the curves */
    Member *members;
    size_t count;
    bool has_rows; /* no two points lie on one curve, as with scenarios alone */
} Plan;

static bool varies(const GpSweep *sweep)
{
    return gp_is_axis(sweep) && gp_count_values(sweep) > 1;
}

static int64_t offset_of(const GpStudy *study, size_t at, size_t sweep)
{
    if (sweep == GP_NO_SWEEP)
        return 0;
    return (int64_t)gp_position_at(study, study->points[at].place, sweep) *
           gp_stride_of(study, sweep);
}

static int by_curve(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    if (a->panel != b->panel)
        return a->panel < b->panel ? -1 : 1;
    if (a->curve != b->curve)
        return a->curve < b->curve ? -1 : 1;
    return a->x != b->x ? gp_by_value(&a->x, &b->x) : (a->at > b->at) - (a->at < b->at);
}

/* Returns how many curves there are. */
static size_t arrange(Plan *plan)
{
    const GpStudy *study = plan->page->study;
    for (size_t at = 0; at < plan->count; at++) {
        int64_t curve = study->points[at].place - offset_of(study, at, plan->along);
        plan->members[at] = (Member){
            plan->across == GP_NO_SWEEP ? 0 : curve - offset_of(study, at, plan->across), curve,
            plan->along == GP_NO_SWEEP ? 0 : gp_swept_value(study, at, plan->along), at};
    }
    qsort(plan->members, plan->count, sizeof(Member), by_curve);
    size_t curves = 1;
    for (size_t i = 1; i < plan->count; i++)
        curves += plan->members[i].curve != plan->members[i - 1].curve;
    return curves;
}

static Plan make_plan(GpStudyPage *page)
{
    const GpStudy *study = page->study;
    Plan plan = {page, GP_NO_SWEEP, GP_NO_SWEEP, gp_allocate(study->point_count * sizeof(Member)),
                 .count = study->point_count};
    const GpSweep *sweeps = study->sweeps.items;
    for (size_t i = study->sweeps.count; study->every == 0 && i-- > 0;)
        if (varies(&sweeps[i]) && sweeps[i].kind == GP_SWEEP_PLAIN)
            plan.along = i;
    size_t curves = arrange(&plan);
    if (curves == plan.count && study->every == 0) {
        plan.has_rows = true;
    } else if (curves > GP_COLOURS) {
        for (size_t i = study->sweeps.count; i-- > 0;)
            if (varies(&sweeps[i]) && i != plan.along)
                plan.across = i;
        arrange(&plan);
    }
    return plan;
}

/* The means of one panel, curve after curve. */
typedef struct {
    GpChart chart;
    const GpPageMetric *metric;
    GpNumbers xs;
    GP_ARRAY(GpExtent) extents;
    size_t starts[GP_COLOURS + 1];
} Panel;

static void add_member(Panel *panel, const Plan *plan, const Member *member)
{
    const GpPoint *point = &plan->page->study->points[member->at];
    bool is_unstable = plan->page->are_unstable[member->at];
    GpAxis *x = &panel->chart.x;
    for (int64_t i = plan->along == GP_NO_SWEEP; i <= (int64_t)point->periods.count; i++) {
        GpPeriod span = i ? point->periods.items[i - 1] : (GpPeriod){member->x, member->x, false};
        GP_PUSH(panel->xs, span.from / 2 + span.to / 2);
        GP_PUSH(panel->extents,
                gp_extent_of(panel->metric, gp_interval_at(point, panel->metric, i), is_unstable));
        gp_cover(x, span.from);
        gp_cover(x, span.to);
        x->is_whole &= span.from == floor(span.from);
    }
}

static bool is_drawn(const Panel *panel, size_t i)
{
    double value = panel->extents.items[i].value;
    return isfinite(value) && !gp_is_off_scale(&panel->chart.y, value);
}

/* Along the upper ends of the intervals, and back along the lower, wherever there are any. */
static void draw_band(Panel *panel, int curve)
{
    GpChart *chart = &panel->chart;
    gp_begin_line(chart, curve, GP_SHADE);
    for (size_t i = panel->starts[curve]; i < panel->starts[curve + 1]; i++) {
        size_t first = i;
        for (; i < panel->starts[curve + 1] && is_drawn(panel, i) &&
               isfinite(panel->extents.items[i].high);
             i++)
            gp_line_to(chart, panel->xs.items[i], panel->extents.items[i].high);
        for (size_t back = i; back-- > first;)
            gp_line_to(chart, panel->xs.items[back], panel->extents.items[back].low);
        gp_line_to(chart, NAN, NAN);
    }
    gp_end_line(chart);
}

static void draw_curve(Panel *panel, int curve, bool has_band, bool has_rings)
{
    GpDigits digits;
    GpChart *chart = &panel->chart;
    size_t first = panel->starts[curve];
    size_t end = panel->starts[curve + 1];
    gp_begin_line(chart, curve, GP_LINE);
    for (size_t i = first; i < end; i++)
        gp_line_to(chart, panel->xs.items[i],
                   is_drawn(panel, i) ? panel->extents.items[i].value : NAN);
    gp_end_line(chart);
    for (size_t i = first; i < end; i++) {
        GpExtent it = panel->extents.items[i];
        double x = panel->xs.items[i];
        bool is_on = is_drawn(panel, i);
        bool is_joined = is_on && ((i > first && is_drawn(panel, i - 1)) ||
                                   (i + 1 < end && is_drawn(panel, i + 1)));
        if (is_on && !(has_band && is_joined))
            gp_draw_whiskers(chart, curve, x, it.low, x, it.high);
        if (is_on && has_rings && it.is_unstable)
            gp_draw_point(chart, GP_RING, curve, x, it.value, NULL);
        if (!is_joined || end - first <= MOST_DOTS)
            gp_draw_point(chart, GP_DOT, curve, x, it.value,
                          gp_keep(&chart->texts, "%s%s", gp_readable(&digits, it.value),
                                  panel->metric->meaning.unit));
    }
}

/* Fits the axis of the means. Returns whether any that has no steady state is on the scale. */
static bool fit_means(GpChart *chart, GpAxis *axis, const GpPageMetric *metric,
                      const GpExtent *extents, size_t count, bool are_periods)
{
    gp_fit_chart(chart, axis, extents, count, metric->meaning.unit, !are_periods);
    bool has_rings = false;
    for (size_t i = 0; i < count && !are_periods; i++)
        has_rings |= extents[i].is_unstable && isfinite(extents[i].value) &&
                     !gp_is_off_scale(axis, extents[i].value);
    if (has_rings)
        gp_add_key(chart, GP_RING, GP_INK, "no steady state");
    return has_rings;
}

static void draw_panel(Panel *panel, bool are_periods)
{
    GpChart *chart = &panel->chart;
    size_t longest = 0;
    for (int curve = 0; curve < chart->curve_count; curve++)
        if (panel->starts[curve + 1] - panel->starts[curve] > longest)
            longest = panel->starts[curve + 1] - panel->starts[curve];
    bool has_band = are_periods || longest > MOST_DOTS;
    int colour = chart->curve_count > 1 ? GP_INK : 0;
    gp_add_key(chart, GP_LINE, colour, are_periods ? "mean in the period" : "mean");
    gp_add_key(chart, has_band ? GP_SHADE : GP_WHISKERS, colour, "95% confidence interval");
    bool has_rings = fit_means(chart, &chart->y, panel->metric, panel->extents.items,
                               panel->extents.count, are_periods);
    if (!are_periods)
        gp_pad_axis(&chart->x);
    gp_begin_chart(chart);
    for (int curve = 0; curve < chart->curve_count && has_band; curve++)
        draw_band(panel, curve);
    for (int curve = 0; curve < chart->curve_count; curve++)
        draw_curve(panel, curve, has_band, has_rings);
    gp_end_chart(chart);
}

/* From one member on, for as long as the panel has colours. Returns the first that is left. */
static size_t put_panel(const Plan *plan, const GpPageMetric *metric, size_t first)
{
    const GpStudy *study = plan->page->study;
    bool are_periods = plan->along == GP_NO_SWEEP;
    Panel panel = {{.out = plan->page->out,
                    .x = gp_axis(are_periods ? "Time" : study->sweeps.items[plan->along].name),
                    .y = gp_axis(metric->meaning.axis)},
                   .metric = metric};
    GpChart *chart = &panel.chart;
    chart->x.is_whole = chart->x.is_tight = true;
    chart->x.unit = study->every;
    size_t next = first;
    for (; next < plan->count && plan->members[next].panel == plan->members[first].panel; next++) {
        const Member *it = &plan->members[next];
        if (next == first || it->curve != it[-1].curve) {
            if (chart->curve_count == GP_COLOURS)
                break;
            const char *name =
                plan->across == GP_NO_SWEEP
                    ? gp_place_without(&chart->texts, study, it->at, plan->along, GP_NO_SWEEP)
                    : gp_coordinate(&chart->texts, study, it->at, plan->across);
            if (*name)
                gp_add_key(chart, GP_DOT, chart->curve_count, name);
            chart->curve_count++;
        }
        add_member(&panel, plan, it);
        panel.starts[chart->curve_count] = panel.xs.count;
    }
    const char *shared = plan->across == GP_NO_SWEEP
                             ? ""
                             : gp_place_without(&chart->texts, study, plan->members[first].at,
                                                plan->along, plan->across);
    const char *words =
        are_periods ? gp_keep(&chart->texts, "in periods of %.15g", study->every) : "";
    gp_entitle(chart, metric,
               *shared ? gp_keep(&chart->texts, "%s%sat %s", words, *words ? ", " : "", shared)
                       : words);
    draw_panel(&panel, are_periods);
    free(panel.xs.items);
    free(panel.extents.items);
    return next;
}

/* A row for each point. Returns the first that is left. */
static size_t put_rows(const Plan *plan, const GpPageMetric *metric, size_t first)
{
    const GpStudy *study = plan->page->study;
    const char *places[MOST_ROWS];
    const char *notes[MOST_ROWS];
    GpExtent extents[MOST_ROWS];
    GpChart chart = {
        .out = plan->page->out, .x = gp_axis(metric->meaning.axis), .rows = places, .notes = notes};
    size_t at = first;
    for (; at < plan->count && chart.row_count < MOST_ROWS; at++, chart.row_count++) {
        GpDigits digits;
        GpInterval it = gp_interval_at(&study->points[at], metric, 0);
        extents[at - first] = gp_extent_of(metric, it, plan->page->are_unstable[at]);
        places[at - first] = gp_place_of(&chart.texts, study, at);
        notes[at - first] = gp_keep(&chart.texts, "%s",
                                    gp_amount(&digits, &metric->meaning, it.mean, it.half_width));
    }
    gp_entitle(&chart, metric, "");
    gp_add_key(&chart, GP_DOT, 0, "mean");
    gp_add_key(&chart, GP_WHISKERS, 0, "95% confidence interval");
    fit_means(&chart, &chart.x, metric, extents, at - first, false);
    gp_begin_chart(&chart);
    for (int row = 0; row < chart.row_count; row++) {
        GpExtent it = extents[row];
        bool is_on = !gp_is_off_scale(&chart.x, it.value);
        if (is_on)
            gp_draw_whiskers(&chart, 0, it.low, row, it.high, row);
        if (is_on && it.is_unstable)
            gp_draw_point(&chart, GP_RING, 0, it.value, row, NULL);
        gp_draw_point(&chart, GP_DOT, 0, it.value, row, NULL);
    }
    gp_end_chart(&chart);
    return at;
}

void gp_put_curves(GpStudyPage *page)
{
    if (page->study->point_count < 2 && page->study->every == 0)
        return;
    Plan plan = make_plan(page);
    size_t next = 0;
    fputs("<section><h2>Charts</h2>\n<div class=figures>\n", page->out);
    for (size_t i = 0; i < page->drawn_count; i++) {
        next = 0;
        for (int panel = 0; panel < MOST_PANELS && next < plan.count; panel++)
            next = (plan.has_rows ? put_rows : put_panel)(&plan, page->drawn[i], next);
    }
    fputs("</div>\n", page->out);
    gp_tell_undrawn(page, next);
    fputs("</section>\n", page->out);
    free(plan.members);
}
