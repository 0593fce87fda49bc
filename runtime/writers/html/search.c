/* The HTML report of a search: its answer, and the tables of the points that came near it. */
#include <math.h>
#include <stdlib.h>

#include "writers/html/study.h"

enum { LISTED_POINTS = 30 };

static void tell_figures(GpStudyPage *page, const GpSearch *search)
{
    GpDigits digits;
    const GpNumbers *bounds = &search->finalists.items[0].bounds;
    const GpPoint *best = search->finals.points;
    const GpPageMetric *objective = gp_look_up(&page->metrics, search->objective);
    fputs("<div class=cards>\n", page->out);
    gp_tell_mean(page, search->maximizes ? "Maximised" : "Minimised", objective,
                 gp_interval_at(best, objective, 0), "");
    for (size_t i = 0; i < search->conditions.count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        const GpPageMetric *metric = gp_look_up(&page->metrics, it->metric);
        GpInterval interval = gp_interval_at(best, metric, 0);
        const char *shown = "";
        if (i < bounds->count && interval.half_width > 0)
            shown = gp_keep(
                &page->texts, "Shown to be at %s %s", it->is_upper ? "most" : "least",
                gp_amount(&digits, &metric->meaning, bounds->items[i], interval.half_width));
        gp_tell_mean(page,
                     gp_keep(&page->texts, "Must be %s", gp_limit_of(&page->texts, it, metric)),
                     metric, interval, shown);
    }
    fputs("</div>\n", page->out);
}

void gp_put_answer(GpStudyPage *page)
{
    const GpSearch *search = page->study->search;
    FILE *out = page->out;
    bool has_leader =
        search->finalists.count && search->finalists.items[0].verdict <= GP_BEST_SO_FAR;
    gp_markup(out, "<section class='answer%s'><h2>Answer</h2>\n<p class=aside>%s</p>\n",
              gp_has_best(search) ? "" : " unsure", search->goal);
    if (has_leader)
        gp_markup(out, "<p class=verdict><small>%s:</small> %s</p>\n",
                  gp_verdicts[search->finalists.items[0].verdict].heading,
                  gp_place_of(&page->texts, &search->finals, 0));
    gp_markup(out, has_leader ? "<p>%s</p>\n" : "<p class=verdict>%s</p>\n", search->conclusion);
    if (has_leader)
        tell_figures(page, search);
    if (search->edge)
        gp_markup(out, "<p>%s</p>\n", search->edge);
    if (search->command)
        gp_markup(out, "<p>To run it: %c</p>\n", search->command);
    gp_markup(out, "<p class=aside>%s</p>\n</section>\n", search->effort);
}

static void begin_points(const GpStudyPage *page, GpGrid *grid)
{
    static const GpHeading replications = {.key = "replications", .title = "Replications"};
    for (size_t i = 0; i < page->study->sweeps.count; i++)
        grid->key_count += gp_is_axis(&page->study->sweeps.items[i]);
    gp_begin_grid(grid);
    gp_put_place_headings(grid, page->study);
    for (size_t i = 0; i < page->metrics.records.count; i++) {
        const GpPageMetric *it = gp_metric_at(page, i);
        gp_grid_heading(grid, &(GpHeading){.key = it->name, .title = it->meaning.title});
        if (it->meaning.expression)
            gp_markup(page->out, " <code>%s</code>", it->meaning.expression);
    }
    gp_grid_heading(grid, &replications);
}

static void put_point(GpStudyPage *page, GpGrid *grid, const GpStudy *study, size_t at)
{
    gp_grid_row(grid);
    gp_put_place(grid, study, at, GP_NO_SWEEP);
    for (size_t i = 0; i < page->metrics.records.count; i++) {
        GpInterval it = gp_interval_at(&study->points[at], gp_metric_at(page, i), 0);
        gp_markup(page->out, it.doubt ? "<td>%s (%s)" : "<td>%s",
                  gp_estimate(&page->texts, gp_metric_at(page, i), it), gp_doubts[it.doubt].flag);
    }
    gp_grid_number(grid, (double)gp_count_outcomes(&study->points[at], GP_FINISHED));
}

static void put_finalists(GpStudyPage *page, const GpSearch *search)
{
    static const GpHeading difference = {
        "difference", "Against the best",
        .help = "its objective minus the best point's, replication by replication."};
    const GpPageMetric *objective = gp_look_up(&page->metrics, search->objective);
    bool has_begun = false;
    for (GpVerdict verdict = 0; verdict < GP_VERDICT_COUNT; verdict++) {
        GpGrid grid = {.out = page->out, .key = gp_verdicts[verdict].key};
        bool is_compared = gp_has_best(search) && verdict != GP_BEST;
        for (size_t at = 0; at < search->finalists.count && gp_verdicts[verdict].heading; at++) {
            const GpFinalist *it = &search->finalists.items[at];
            if (it->verdict != verdict)
                continue;
            if (!grid.row_count) {
                gp_markup(page->out,
                          has_begun ? "<h3>%s</h3>\n"
                                    : "<section><h2>Finalists</h2>\n<h3>%s</h3>\n",
                          gp_verdicts[verdict].heading);
                has_begun = true;
                begin_points(page, &grid);
                if (is_compared)
                    gp_grid_heading(&grid, &difference);
            }
            put_point(page, &grid, &search->finals, at);
            if (is_compared)
                gp_markup(page->out, "<td>%s",
                          it->difference.count
                              ? gp_estimate(&page->texts, objective, it->difference)
                              : "–");
        }
        if (grid.row_count)
            gp_end_grid(&grid);
    }
    fputs(has_begun ? "</section>\n" : "", page->out);
}

static int by_effort(const void *left, const void *right)
{
    const GpPoint *a = *(const GpPoint *const *)left;
    const GpPoint *b = *(const GpPoint *const *)right;
    if (a->outcomes.count != b->outcomes.count)
        return a->outcomes.count > b->outcomes.count ? -1 : 1;
    return (a > b) - (a < b);
}

/* A search spends its replications where the choice is close, so these are the serious rivals. */
static void put_rivals(GpStudyPage *page)
{
    static const GpHeading flags = {.key = "flags", .title = "Flags", .is_text = true};
    const GpStudy *study = page->study;
    const GpPoint **points = gp_allocate(study->point_count * sizeof(GpPoint *));
    for (size_t at = 0; at < study->point_count; at++)
        points[at] = &study->points[at];
    qsort(points, study->point_count, sizeof(GpPoint *), by_effort);
    fputs("<section><h2>Points tried</h2>\n<p class=aside>", page->out);
    if (study->point_count > LISTED_POINTS)
        gp_markup(page->out, "The %d that were tried most often, of %d; the JSON has them all. ",
                  (int64_t)LISTED_POINTS, (int64_t)study->point_count);
    fputs("The search chose points by these figures, so its favourites may look too good.</p>\n",
          page->out);
    GpGrid grid = {.out = page->out, .key = "tried"};
    begin_points(page, &grid);
    gp_grid_heading(&grid, &flags);
    for (size_t i = 0; i < study->point_count && i < LISTED_POINTS; i++) {
        put_point(page, &grid, study, (size_t)(points[i] - study->points));
        gp_grid_text(&grid, points[i]->failures.count ? "failed"
                            : gp_grows(points[i])     ? "growing"
                                                      : "");
    }
    gp_end_grid(&grid);
    fputs("</section>\n", page->out);
    free(points);
}

void gp_put_search(GpStudyPage *page)
{
    if (page->drawn_count) {
        put_finalists(page, page->study->search);
        gp_put_search_charts(page);
        put_rivals(page);
    }
    gp_put_scenarios(page);
}
