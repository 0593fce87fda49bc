#include "results/search.h"

#include <stdlib.h>

#include "results/summary.h"

const GpVerdictInfo gp_verdicts[GP_VERDICT_COUNT] = {
    [GP_BEST] = {"best", "The best"},
    [GP_BEST_SO_FAR] = {"best_so_far", "The best so far, which is not confirmed"},
    [GP_TOO_CLOSE] = {"too_close", "Too close to call: these may or may not meet the conditions"},
    [GP_RUNNER_UP] = {"runner_up", "Runners-up, which may be as good as the best"},
    [GP_MISSED] = {"missed", "The nearest misses"},
    [GP_BEATEN] = {"beaten", NULL},
    [GP_UNSOUND] = {"unsound", NULL},
};

bool gp_has_best(const GpSearch *search)
{
    return search->finalists.count && search->finalists.items[0].verdict == GP_BEST;
}

GpInterval gp_interval_of(const GpPoint *point, const char *metric)
{
    return gp_find_series(point, GP_SERIES_METRIC, metric, 0)->interval;
}

bool gp_is_unsound(const GpPoint *point)
{
    return point->failures.count || gp_grows(point);
}

/* Its own study frees what a point holds, so those that go pass through one. */
void gp_drop_points(GpStudy *study, size_t kept)
{
    GpStudy dropped = {0};
    for (; study->point_count > kept; study->point_count--)
        *gp_add_point(&dropped, 0) = study->points[study->point_count - 1];
    gp_free_study(&dropped);
}

void gp_add_best_so_far(GpSearch *search, const GpPoint *point)
{
    GpPoint *copy = gp_add_point(&search->finals, point->place);
    copy->warmup = point->warmup;
    for (int64_t i = 0; gp_outcome(point, i) == GP_FINISHED; i++)
        gp_put_outcome(copy, i, GP_FINISHED);
    GP_EACH_SERIES (from, point, GP_SERIES_METRIC) {
        GpSeries *to = gp_series(copy, GP_SERIES_METRIC, from->name, from->rank, from->absent);
        to->is_constant = from->is_constant;
        for (int64_t i = 0; i < gp_point_end(copy); i++)
            gp_put_value(copy, to, i, gp_series_value(point, from, i));
    }
    GP_PUSH(search->finalists, (GpFinalist){.verdict = GP_BEST_SO_FAR});
}

void gp_free_search(GpSearch *search)
{
    for (size_t i = 0; i < search->finalists.count; i++)
        free(search->finalists.items[i].bounds.items);
    search->finals.sweeps = (GpStudy){0}.sweeps;
    gp_free_study(&search->finals);
    gp_free_texts(&search->wheres);
    free(search->finalists.items);
    free(search->conditions.items);
    free(search->progress.items);
    free(search->edges.items);
}
