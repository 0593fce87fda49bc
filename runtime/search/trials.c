/* The candidates that have been tried, and the one place where the budget is spent. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/searcher.h"

void gp_add_metrics(const GpSearch *search, GpTrial *trial, const double *metrics)
{
    GP_PUSH(trial->values, search->maximizes ? -metrics[0] : metrics[0]);
    for (size_t i = 0; i < search->conditions.count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        double excess = metrics[i + 1] - it->limit;
        GP_PUSH(trial->values, it->is_upper ? excess : -excess);
    }
    trial->count++;
}

static size_t size_of_steps(const GpSearcher *searcher)
{
    return (size_t)searcher->problem.space->axis_count * sizeof(int64_t);
}

static GpTrial *new_trial(const GpSearcher *searcher, int64_t place, const int64_t *steps)
{
    GpTrial *trial = gp_allocate(sizeof *trial + size_of_steps(searcher));
    trial->place = place;
    memcpy(trial->steps, steps, size_of_steps(searcher));
    return trial;
}

GpTrial *gp_trial_at(GpSearcher *searcher, const GpSpot *spot)
{
    int64_t place = gp_place_at(searcher->problem.space, spot);
    GpTrial *trial = gp_map_find(&searcher->by_place, place);
    if (!trial) {
        trial = new_trial(searcher, place, spot->at);
        gp_map_put(&searcher->by_place, place, trial);
    }
    return trial;
}

GpSpot gp_spot_of(const GpSearcher *searcher, const GpTrial *trial)
{
    GpSpot spot = {0};
    memcpy(spot.at, trial->steps, size_of_steps(searcher));
    return spot;
}

GpTrial *gp_new_final(GpSearcher *searcher, GpTrial *trial, int64_t first)
{
    GpTrial *final = new_trial(searcher, trial->place, trial->steps);
    trial->has_entered = true;
    final->is_final = true;
    final->first = first;
    final->number = searcher->finals.count;
    GP_PUSH(searcher->finals, final);
    return final;
}

static void free_trial(GpTrial *trial)
{
    if (trial)
        free(trial->values.items);
    free(trial);
}

void gp_free_trials(GpSearcher *searcher)
{
    for (size_t i = 0; i < searcher->by_place.capacity; i++)
        free_trial(searcher->by_place.cells[i].value);
    for (size_t i = 0; i < searcher->finals.count; i++)
        free_trial(searcher->finals.items[i]);
    gp_map_clear(&searcher->by_place);
    free(searcher->trials.items);
    free(searcher->finals.items);
}

int64_t gp_budget_left(const GpSearcher *searcher)
{
    const GpSearch *search = searcher->problem.search;
    return searcher->is_ended ? 0 : search->budget - search->used;
}

void gp_run_trials(GpSearcher *searcher, const GpTrials *trials, int64_t count)
{
    GpTrials round = {0};
    int64_t cost = 0;
    for (size_t i = 0; i < trials->count; i++) {
        GpTrial *trial = trials->items[i];
        int64_t more = count - trial->wanted;
        if (more <= 0 || trial->has_failed || cost + more > gp_budget_left(searcher))
            continue;
        if (!trial->wanted && !trial->is_final) {
            trial->number = searcher->trials.count;
            GP_PUSH(searcher->trials, trial);
        }
        trial->wanted = count;
        cost += more;
        GP_PUSH(round, trial);
    }
    if (round.count && searcher->problem.evaluate(searcher->problem.data, &round))
        searcher->problem.search->used += cost;
    else if (round.count)
        searcher->is_ended = true;
    free(round.items);
}

void gp_run_trial(GpSearcher *searcher, GpTrial *trial, int64_t count)
{
    gp_run_trials(searcher, &(GpTrials){&trial, 1, 1}, count);
}

/* The sums are taken about the first value, so that equal values leave no rounding behind. */
GpMoments gp_moments_of(const GpSearcher *searcher, const GpTrial *trial, const GpTrial *other,
                        int column)
{
    int64_t rows = other && other->count < trial->count ? other->count : trial->count;
    double count = 0;
    double origin = 0;
    double sum = 0;
    double squares = 0;
    for (int64_t at = column; at < rows * searcher->width; at += searcher->width) {
        double value = trial->values.items[at] - (other ? other->values.items[at] : 0);
        if (isnan(value))
            continue;
        origin = count++ ? origin : value;
        sum += value - origin;
        squares += (value - origin) * (value - origin);
    }
    if (!count)
        return (GpMoments){0, NAN, 0};
    return (GpMoments){count, origin + sum / count, fmax(0, squares - sum * sum / count)};
}

double gp_distance(const GpSearcher *searcher, const GpTrial *a, const GpTrial *b, double reach)
{
    const GpSpace *space = searcher->problem.space;
    double farthest = 0;
    for (int i = 0; i < space->axis_count; i++) {
        double steps = fabs((double)(a->steps[i] - b->steps[i]));
        if (steps && !space->axes[i].is_ordered)
            return INFINITY;
        farthest = fmax(farthest, steps / (double)gp_reach_on(&space->axes[i], b->steps[i], reach));
    }
    return farthest;
}
