/* The charts of a search: how its leader improved, and what each condition costs. */
#include <math.h>
#include <stdlib.h>

#include "writers/html/study.h"

enum {
    TRIED_COLOUR = 0,
    BEST_COLOUR = 1,
    FINALIST_COLOUR = 2,
    LIMIT_COLOUR = 6,
    FAILING_COLOUR = 7
};
enum {
    FAR_BEYOND = 4, /* times the limit, where a point is no longer worth its room */
    CELLS = 100,    /* along each axis; one point is drawn in a cell, however many fall in it */
    DRAWN_SWEEPS = 8,
};

const char *gp_limit_of(GpTexts *texts, const GpCondition *condition, const GpPageMetric *metric)
{
    return gp_keep(texts, "at %s %.12g%s", condition->is_upper ? "most" : "least",
                   metric->meaning.scale * condition->limit, metric->meaning.unit);
}

/* The leader holds until the next milestone. */
static void draw_leader(GpChart *chart, const GpSearch *search, const GpExtent *extents,
                        size_t count, bool is_feasible)
{
    gp_begin_line(chart, is_feasible ? TRIED_COLOUR : FAILING_COLOUR, GP_LINE);
    for (size_t i = 0; i < count; i++) {
        const GpMilestone *it = &search->progress.items[i];
        bool is_drawn =
            it->seems_feasible == is_feasible && !gp_is_off_scale(&chart->y, extents[i].value);
        double y = is_drawn ? extents[i].value : NAN;
        gp_line_to(chart, (double)it->used, y);
        gp_line_to(chart, (double)(i + 1 < count ? it[1].used : search->searched), y);
    }
    gp_end_line(chart);
}

static void draw_progress(const GpStudyPage *page, const GpSearch *search,
                          const GpPageMetric *objective)
{
    GpChart chart = {.out = page->out,
                     .title = "Progress of the search",
                     .subtitle = objective->meaning.title,
                     .x = {"Replications used", 0, 1.03 * (double)search->used, .is_whole = true,
                           .is_tight = true},
                     .y = gp_axis(objective->meaning.axis)};
    size_t count = 0;
    while (count < search->progress.count && search->progress.items[count].used <= search->searched)
        count++;
    GpExtent *extents = gp_allocate((count + 1) * sizeof *extents);
    bool is_met[2] = {false, false};
    for (size_t i = 0; i < count; i++) {
        const GpMilestone *it = &search->progress.items[i];
        extents[i] =
            (GpExtent){objective->meaning.scale * it->objective, NAN, NAN, !it->seems_feasible};
        is_met[it->seems_feasible] = true;
    }
    GpExtent best = {NAN, NAN, NAN, false};
    if (gp_has_best(search))
        best = gp_extent_of(objective, gp_interval_at(search->finals.points, objective, 0), false);
    extents[count] = best;
    if (is_met[true])
        gp_add_key(&chart, GP_LINE, TRIED_COLOUR,
                   "the leader's estimate, which luck may make too good");
    if (is_met[false])
        gp_add_key(&chart, GP_LINE, FAILING_COLOUR, "a leader that seemed to fail a condition");
    if (search->used > search->searched)
        gp_add_key(&chart, GP_DASHES, FINALIST_COLOUR, "confirmation begins");
    if (gp_has_best(search))
        gp_add_key(&chart, GP_DOT, BEST_COLOUR, "the best as confirmed, with its 95% interval");
    gp_fit_chart(&chart, &chart.y, extents, count + 1, objective->meaning.unit, false);
    gp_begin_chart(&chart);
    for (int i = 0; i < 2; i++)
        draw_leader(&chart, search, extents, count, i);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || gp_is_off_scale(&chart.y, extents[i].value))
            gp_draw_point(&chart, GP_DOT, extents[i].is_unstable ? FAILING_COLOUR : TRIED_COLOUR,
                          (double)search->progress.items[i].used, extents[i].value, NULL);
    if (search->used > search->searched)
        gp_draw_segment(&chart, FINALIST_COLOUR, GP_DASHES, (double)search->searched, chart.y.low,
                        (double)search->searched, chart.y.high);
    double end = (double)search->used;
    gp_draw_whiskers(&chart, BEST_COLOUR, end, best.low, end, best.high);
    gp_draw_point(&chart, GP_DOT, BEST_COLOUR, end, best.value, NULL);
    gp_end_chart(&chart);
    free(extents);
}

/* The points that were tried, and after them the finalists, against a condition or else a sweep. */
typedef struct {
    GpChart chart;
    const GpStudyPage *page;
    const GpPageMetric *objective, *metric;
    const GpCondition *condition;
    size_t sweep;
    GP_ARRAY(GpExtent) xs;
    GP_ARRAY(GpExtent) ys;
} Scatter;

static bool seems_feasible(const GpSearch *search, const GpPoint *point)
{
    for (size_t i = 0; i < search->conditions.count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        double mean = gp_interval_of(point, it->metric).mean;
        if (!(it->is_upper ? mean <= it->limit : mean >= it->limit))
            return false;
    }
    return !gp_is_unsound(point);
}

static void add_points(Scatter *scatter, const GpStudy *study, bool are_final)
{
    for (size_t at = 0; at < study->point_count; at++) {
        const GpPoint *point = &study->points[at];
        bool is_unstable = gp_is_unsound(point);
        GpInterval y = gp_interval_at(point, scatter->objective, 0);
        GpExtent across = {NAN, NAN, NAN, false};
        if (!are_final)
            y.half_width = NAN;
        if (scatter->condition) {
            GpInterval x = gp_interval_at(point, scatter->metric, 0);
            double limit = fabs(scatter->condition->limit);
            if (!are_final)
                x.half_width = NAN;
            across = gp_extent_of(
                scatter->metric, x,
                is_unstable || (!are_final && limit > 0 && fabs(x.mean) > FAR_BEYOND * limit));
        } else {
            across.value = gp_swept_value(study, at, scatter->sweep);
            scatter->chart.x.is_whole &= across.value == floor(across.value);
        }
        GP_PUSH(scatter->xs, across);
        GP_PUSH(scatter->ys, gp_extent_of(scatter->objective, y, is_unstable));
    }
}

static size_t cell_of(const GpAxis *axis, double value, size_t size)
{
    return (size_t)(CELLS * gp_share_of_axis(axis, value)) / size * size;
}

static void draw_tried(Scatter *scatter, bool are_feasible)
{
    const GpStudy *study = scatter->page->study;
    GpChart *chart = &scatter->chart;
    bool is_taken[CELLS + 1][CELLS + 1] = {{false}};
    for (size_t at = 0; at < study->point_count; at++) {
        double x = scatter->xs.items[at].value;
        double y = scatter->ys.items[at].value;
        /* An arrow is larger than a speck. */
        size_t size = gp_is_off_scale(&chart->x, x) || gp_is_off_scale(&chart->y, y) ? 5 : 1;
        bool *cell = &is_taken[cell_of(&chart->x, x, size)][cell_of(&chart->y, y, size)];
        if (*cell || isnan(x + y) ||
            seems_feasible(study->search, &study->points[at]) != are_feasible)
            continue;
        *cell = true;
        gp_draw_point(chart, GP_SPECK, are_feasible ? TRIED_COLOUR : FAILING_COLOUR, x, y,
                      gp_place_of(&chart->texts, study, at));
    }
}

static void draw_finalists(Scatter *scatter, const GpSearch *search)
{
    GpChart *chart = &scatter->chart;
    for (size_t at = search->finalists.count; at-- > 0;) {
        GpExtent x = scatter->xs.items[scatter->page->study->point_count + at];
        GpExtent y = scatter->ys.items[scatter->page->study->point_count + at];
        const char *place = gp_place_of(&chart->texts, &search->finals, at);
        bool is_best = at == 0 && gp_has_best(search);
        if (is_best) {
            gp_draw_whiskers(chart, BEST_COLOUR, x.low, y.value, x.high, y.value);
            gp_draw_whiskers(chart, BEST_COLOUR, x.value, y.low, x.value, y.high);
        }
        gp_draw_point(chart, GP_DOT, is_best ? BEST_COLOUR : FINALIST_COLOUR, x.value, y.value,
                      place);
        if (is_best)
            gp_draw_point(chart, GP_RING, BEST_COLOUR, x.value, y.value, place);
    }
}

static void draw_scatter(Scatter *scatter, const char *across, const char *axis)
{
    const GpSearch *search = scatter->page->study->search;
    const GpMeaning *objective = &scatter->objective->meaning;
    GpChart *chart = &scatter->chart;
    *chart =
        (GpChart){.out = scatter->page->out, .x = gp_axis(axis), .y = gp_axis(objective->axis)};
    chart->title = objective->title;
    chart->subtitle = gp_keep(&chart->texts, "Against: %s", across);
    chart->x.is_whole = !scatter->condition;
    add_points(scatter, scatter->page->study, false);
    add_points(scatter, &search->finals, true);
    if (gp_has_best(search))
        gp_add_key(chart, GP_RING, BEST_COLOUR, "the best");
    if (search->finalists.count > gp_has_best(search))
        gp_add_key(chart, GP_DOT, FINALIST_COLOUR, "a finalist");
    gp_add_key(chart, GP_SPECK, TRIED_COLOUR,
               scatter->condition ? "seemed to meet every condition" : "a point that was tried");
    double limit = NAN;
    if (scatter->condition) {
        limit = scatter->metric->meaning.scale * scatter->condition->limit;
        gp_cover(&chart->x, limit);
        gp_add_key(chart, GP_SPECK, FAILING_COLOUR, "seemed not to");
        gp_add_key(chart, GP_DASHES, LIMIT_COLOUR,
                   gp_limit_of(&chart->texts, scatter->condition, scatter->metric));
    }
    gp_fit_chart(chart, &chart->x, scatter->xs.items, scatter->xs.count,
                 scatter->condition ? scatter->metric->meaning.unit : "", false);
    gp_fit_chart(chart, &chart->y, scatter->ys.items, scatter->ys.count, objective->unit, true);
    gp_begin_chart(chart);
    draw_tried(scatter, false);
    draw_tried(scatter, true);
    if (scatter->condition)
        gp_draw_segment(chart, LIMIT_COLOUR, GP_DASHES, limit, chart->y.low, limit, chart->y.high);
    draw_finalists(scatter, search);
    gp_end_chart(chart);
    free(scatter->xs.items);
    free(scatter->ys.items);
}

void gp_put_search_charts(GpStudyPage *page)
{
    const GpStudy *study = page->study;
    const GpSearch *search = study->search;
    const GpPageMetric *objective = gp_look_up(&page->metrics, search->objective);
    fputs("<section><h2>Charts</h2>\n<div class=figures>\n", page->out);
    if (search->progress.count)
        draw_progress(page, search, objective);
    for (size_t i = 0; i < search->conditions.count; i++) {
        Scatter scatter = {
            .page = page, .objective = objective, .condition = &search->conditions.items[i]};
        scatter.metric = gp_look_up(&page->metrics, scatter.condition->metric);
        draw_scatter(&scatter, scatter.metric->meaning.title, scatter.metric->meaning.axis);
    }
    for (size_t i = 0, drawn = 0;
         !search->conditions.count && i < study->sweeps.count && drawn < DRAWN_SWEEPS; i++) {
        const GpSweep *sweep = &study->sweeps.items[i];
        if (sweep->kind != GP_SWEEP_PLAIN || gp_count_values(sweep) < 2)
            continue;
        draw_scatter(&(Scatter){.page = page, .objective = objective, .sweep = i}, sweep->name,
                     sweep->name);
        drawn++;
    }
    fputs("</div>\n</section>\n", page->out);
}
