#include "results/search.h"

#include "results/summary.h"

const GpVerdictInfo gp_verdicts[GP_VERDICT_COUNT] = {
    [GP_BEST] = {"best", "The best"},
    [GP_BEST_SO_FAR] = {"best_so_far", "The best so far, which is not confirmed"},
    [GP_TOO_CLOSE] = {"too_close", "Too close to call: not shown to meet the conditions, nor to miss"},
    [GP_RUNNER_UP] = {"runner_up", "Runners-up, which cannot be told from the best"},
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
