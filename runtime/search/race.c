/* Ranking and selection by racing. The field's replications double from heat to heat. After each, a
 * candidate drops out if paired differences show that it cannot beat the leader; and if too many
 * are left for the allowance, only the likeliest go on, as in successive halving. */
#include <math.h>
#include <stdlib.h>

#include "search/searcher.h"

enum { GROWTH = 2, LEAST_SETTLED = 10 };

void gp_crown(GpSearcher *searcher, GpTrial *leader)
{
    GpSearch *search = searcher->problem.search;
    GpTrial *champion = searcher->champion;
    if (!leader->count || (champion && searcher->is_ended))
        return;
    if (champion && champion->count >= leader->count)
        leader = gp_best_of(searcher, champion, &(GpTrials){&leader, 1, 1}, 0);
    searcher->champion = leader;
    double objective = gp_moments_of(searcher, leader, NULL, 0).mean;
    GpMilestone latest = {search->used, search->maximizes ? -objective : objective,
                          gp_is_sound(leader)};
    for (int column = 1; column < searcher->width; column++)
        latest.seems_feasible &= gp_moments_of(searcher, leader, NULL, column).mean <= 0;
    GpMilestone last = {.objective = NAN};
    if (search->progress.count)
        last = search->progress.items[search->progress.count - 1];
    if (isfinite(objective) &&
        (last.objective != latest.objective || last.seems_feasible != latest.seems_feasible))
        GP_PUSH(search->progress, latest);
}

/* Keeps those that are still in the race, and that `share` can bring up to `count`. */
static void thin_field(const GpSearcher *searcher, GpTrial *leader, GpTrials *field, int64_t count,
                       int64_t share, int most_luck)
{
    GpJudge judge = gp_new_judge(searcher, leader, field);
    GpStandings standings = gp_rank_field(&judge, field, most_luck);
    field->count = 0;
    for (size_t i = 0; i < standings.count; i++) {
        GpTrial *trial = standings.items[i].trial;
        int64_t cost = trial->count < count ? count - trial->count : 0;
        if (cost > share && field->count)
            continue;
        share -= cost;
        GP_PUSH(*field, trial);
    }
    free(standings.items);
    gp_free_judge(&judge);
}

static int count_heats(int64_t level)
{
    int heats = 1;
    for (int64_t count = 1; count < level; count *= GROWTH)
        heats++;
    return heats;
}

GpTrial *gp_race(GpSearcher *searcher, GpTrial *leader, const GpTrials *field, int64_t level,
                 int64_t allowance, int most_luck)
{
    GpSearch *search = searcher->problem.search;
    int64_t end = search->used + allowance;
    GpTrials running = {0};
    for (size_t i = 0; i < field->count; i++)
        GP_PUSH(running, field->items[i]);
    gp_run_trial(searcher, leader, level);
    int64_t count = 1;
    for (int heats = count_heats(level); heats > 0; heats--) {
        int64_t share = (end - search->used) / heats;
        thin_field(searcher, leader, &running, count, share, most_luck);
        gp_run_trials(searcher, &running, count);
        count = count * GROWTH < level ? count * GROWTH : level;
    }
    leader = gp_best_of(searcher, leader, &running, 0);
    gp_crown(searcher, leader);
    free(running.items);
    return leader;
}

/* No other can beat it, and more replications would not change whether it meets the conditions. */
static bool is_beyond_doubt(const GpSearcher *searcher, GpTrial *leader)
{
    GpJudge judge = gp_new_judge(searcher, leader, &searcher->trials);
    judge.doubts_leader = true;
    GpStandings rivals = gp_rank_field(&judge, &searcher->trials, GP_MOST_LUCK);
    bool is_sure = !rivals.count && (leader->count >= LEAST_SETTLED || leader->has_failed);
    for (int column = 1; column < searcher->width; column++) {
        const GpEstimate *it = &judge.own[column];
        is_sure &= !(fabs(it->mean + searcher->margin * it->deviation) < GP_MOST_LUCK * it->error);
    }
    free(rivals.items);
    gp_free_judge(&judge);
    return is_sure;
}

/* A change of leader gives the others new differences, so the level is then run once more. */
GpTrial *gp_select_best(GpSearcher *searcher, GpTrial *leader, int64_t most_level,
                        int64_t allowance)
{
    GpSearch *search = searcher->problem.search;
    int64_t end = search->used + allowance;
    int64_t level = leader->count;
    for (int64_t used = -1; used < search->used && !is_beyond_doubt(searcher, leader);) {
        int64_t left = end - (used = search->used);
        int64_t next = (int64_t)fmin(fmin(GROWTH * (double)level, (double)most_level),
                                     (double)level + (double)left / 4);
        if (left < 2 || left < level / 2)
            break;
        level = next > level ? next : level;
        leader = gp_race(searcher, leader, &searcher->trials, level,
                         left < 8 * level ? left * 2 / 3 : left / 3, GP_MOST_LUCK);
    }
    return leader;
}
