/* A candidate is measured by its differences from the leader, replication by replication. Common
 * random numbers cancel much of their noise, so a few replications of the candidate and many of the
 * leader place both. */
#include <math.h>
#include <stdlib.h>

#include "search/searcher.h"

/* What is usual counts as so many replications, beside a candidate's own. */
enum { PRIOR_WEIGHT = 2, MOST_SPREADS = 64 };

/* Above any violation of conditions, so that a sound candidate always beats one that is not. */
static const double growth_penalty = 1e6;
static const double rounding = 1e-12;

static double variance_of(GpMoments moments, double usual)
{
    return (moments.squares + PRIOR_WEIGHT * usual) / (moments.count - 1 + PRIOR_WEIGHT);
}

static int by_size(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* With nothing to go by, common random numbers are taken to do no good. */
static double usual_spread(const GpJudge *judge, const GpTrials *field, int column)
{
    double variances[MOST_SPREADS];
    size_t count = 0;
    for (size_t i = field->count; i-- > 0 && count < MOST_SPREADS;) {
        const GpTrial *trial = field->items[i];
        if (trial == judge->leader || trial->count < 2 || !gp_is_sound(trial))
            continue;
        GpMoments moments = gp_moments_of(judge->searcher, trial, judge->leader, column);
        if (moments.count > 1)
            variances[count++] = moments.squares / (moments.count - 1);
    }
    double independent = 2 * judge->own[column].deviation * judge->own[column].deviation;
    if (count < 3)
        return independent;
    qsort(variances, count, sizeof *variances, by_size);
    return fmin(variances[count * 2 / 3], 2 * independent);
}

/* A final that has failed still tells how far the search's own replications were off. */
static void hear_witness(const GpJudge *judge, int column)
{
    const GpSearcher *searcher = judge->searcher;
    const GpTrial *twin = gp_map_find(&searcher->by_place, searcher->witness->place);
    GpMoments seen = gp_moments_of(searcher, searcher->witness, NULL, column);
    GpMoments apart = gp_moments_of(searcher, judge->leader, twin, column);
    GpEstimate *own = &judge->own[column];
    if (seen.count < 2 || apart.count < 2 || own->error == 0)
        return;
    double theirs = seen.squares / (seen.count - 1) / seen.count +
                    apart.squares / (apart.count - 1) / apart.count;
    double ours = own->error * own->error;
    own->mean += (seen.mean + apart.mean - own->mean) * ours / (ours + theirs);
    own->error = sqrt(ours * theirs / (ours + theirs));
}

static GpMerit merit_of(const GpJudge *judge, const GpEstimate *estimates, double growth, int luck)
{
    const GpSearcher *searcher = judge->searcher;
    GpMerit merit = {growth ? growth_penalty * growth : 0,
                     estimates[0].mean - luck * estimates[0].error, -INFINITY};
    for (int column = 1; column < searcher->width; column++) {
        const GpEstimate *it = &estimates[column];
        double limit = fabs(searcher->problem.search->conditions.items[column - 1].limit);
        double excess = it->mean + searcher->margin * it->deviation - luck * it->error;
        if (!(excess <= rounding * limit))
            merit.violation += log1p(excess / (limit ? limit : 1));
        if (judge->own[column].deviation > 0)
            merit.strain = fmax(merit.strain, excess / judge->own[column].deviation);
    }
    return isnan(merit.violation + merit.objective) ? (GpMerit){INFINITY, 0, 0} : merit;
}

GpJudge gp_new_judge(const GpSearcher *searcher, GpTrial *leader, const GpTrials *field)
{
    size_t width = (size_t)searcher->width;
    GpJudge judge = {searcher, leader, .own = gp_allocate(width * sizeof(GpEstimate)),
                     .other = gp_allocate(width * sizeof(GpEstimate)),
                     .spreads = gp_allocate(width * sizeof(double))};
    for (int column = 0; column < searcher->width; column++) {
        GpMoments own = gp_moments_of(searcher, leader, NULL, column);
        double deviation = own.count > 1 ? sqrt(own.squares / (own.count - 1)) : 0;
        judge.own[column] = (GpEstimate){own.mean, deviation / sqrt(own.count), deviation};
        judge.spreads[column] = usual_spread(&judge, field, column);
        if (column && searcher->witness)
            hear_witness(&judge, column);
    }
    judge.merit = merit_of(&judge, judge.own, leader->growth, 0);
    judge.merit.objective = 0;
    if (leader->has_failed)
        judge.merit.violation = INFINITY;
    return judge;
}

void gp_free_judge(GpJudge *judge)
{
    free(judge->own);
    free(judge->other);
    free(judge->spreads);
}

/* A leader that has never lost a customer says nothing of how the losses of another vary. */
static bool may_hide_variance(const GpJudge *judge, const GpTrial *trial, int column)
{
    return column && judge->own[column].deviation == 0 && judge->leader->count > 1 &&
           !trial->is_steady &&
           !judge->searcher->problem.search->conditions.items[column - 1].is_constant;
}

/* A wait or a loss that is smaller than the leader's varies less too. */
static double share_of_leader(const GpJudge *judge, double excess, int column)
{
    const GpCondition *it = &judge->searcher->problem.search->conditions.items[column - 1];
    double share = (excess + it->limit) / (judge->own[column].mean + it->limit);
    return it->is_upper && share >= 0 && share < 1 ? share : 1;
}

/* Beside a leader that is much noisier, a candidate's own mean says more than the difference. */
static GpEstimate estimate(const GpJudge *judge, const GpTrial *trial, int column)
{
    const GpEstimate *lead = &judge->own[column];
    GpMoments own = gp_moments_of(judge->searcher, trial, NULL, column);
    GpMoments apart = gp_moments_of(judge->searcher, trial, judge->leader, column);
    double unseen = may_hide_variance(judge, trial, column) ? apart.mean * apart.mean : 0;
    double variance = variance_of(own, lead->deviation * lead->deviation + unseen);
    double own_error = sqrt(variance / own.count);
    double error = sqrt(variance_of(apart, judge->spreads[column] + unseen) / apart.count);
    if (column == 0 && !apart.count)
        return (GpEstimate){own.mean, own_error, sqrt(variance)};
    if (column == 0) {
        bool is_tie = fabs(apart.mean) <= rounding * fabs(lead->mean);
        return (GpEstimate){is_tie ? 0 : apart.mean, error, sqrt(variance)};
    }
    double usual = lead->deviation * share_of_leader(judge, own.mean, column);
    double deviation = sqrt(variance_of(own, usual * usual));
    double whole_error = sqrt(error * error + lead->error * lead->error);
    if (!apart.count || own_error < whole_error)
        return (GpEstimate){own.mean, own_error, deviation};
    return (GpEstimate){lead->mean + apart.mean, judge->doubts_leader ? whole_error : error,
                        deviation};
}

static int compare_merits(GpMerit a, GpMerit b)
{
    int order = by_size(&a.violation, &b.violation);
    order = order ? order : by_size(&a.objective, &b.objective);
    return order ? order : by_size(&a.strain, &b.strain);
}

static GpStanding stand(const GpJudge *judge, double growth)
{
    GpStanding standing = {.luck = GP_LEAST_LUCK};
    for (; standing.luck <= GP_MOST_LUCK; standing.luck++) {
        standing.merit = merit_of(judge, judge->other, growth, standing.luck);
        GpMerit claim = standing.merit;
        claim.strain = judge->admits_ties ? -INFINITY : claim.strain;
        if (compare_merits(claim, judge->merit) < judge->admits_ties)
            return standing;
    }
    standing.merit = merit_of(judge, judge->other, growth, 0);
    return standing;
}

GpStanding gp_standing_by_estimates(const GpJudge *judge)
{
    return stand(judge, 0);
}

/* One that has never run might be anything. */
GpStanding gp_standing_of(const GpJudge *judge, GpTrial *trial)
{
    if (!trial->count || trial->has_failed)
        return (GpStanding){trial, trial->count ? GP_MOST_LUCK + 1 : 0, {INFINITY, 0, 0}, 0};
    for (int column = 0; column < judge->searcher->width; column++)
        judge->other[column] = estimate(judge, trial, column);
    GpStanding standing = stand(judge, trial->growth);
    standing.trial = trial;
    return standing;
}

static int by_standing(const void *left, const void *right)
{
    const GpStanding *a = left;
    const GpStanding *b = right;
    int order = a->luck != b->luck ? a->luck - b->luck : compare_merits(a->merit, b->merit);
    return order ? order : (a->turn > b->turn) - (a->turn < b->turn);
}

void gp_sort_standings(GpStandings *standings)
{
    if (standings->count)
        qsort(standings->items, standings->count, sizeof(GpStanding), by_standing);
}

GpStandings gp_rank_field(const GpJudge *judge, const GpTrials *field, int most_luck)
{
    GpStandings standings = {0};
    for (size_t i = 0; i < field->count; i++) {
        if (field->items[i] == judge->leader || field->items[i]->has_entered)
            continue;
        GpStanding standing = gp_standing_of(judge, field->items[i]);
        standing.turn = i;
        if (standing.luck <= most_luck)
            GP_PUSH(standings, standing);
    }
    gp_sort_standings(&standings);
    return standings;
}

GpTrial *gp_best_of(const GpSearcher *searcher, GpTrial *leader, const GpTrials *field, int luck)
{
    GpJudge judge = gp_new_judge(searcher, leader, field);
    GpMerit best = leader->has_entered ? (GpMerit){INFINITY, 0, 0} : judge.merit;
    for (size_t i = 0; i < field->count; i++) {
        GpTrial *trial = field->items[i];
        if (trial == judge.leader || !trial->count || trial->has_failed || trial->has_entered)
            continue;
        gp_standing_of(&judge, trial);
        GpMerit merit = merit_of(&judge, judge.other, trial->growth, luck);
        if (compare_merits(merit, best) < 0) {
            best = merit;
            leader = trial;
        }
    }
    gp_free_judge(&judge);
    return leader;
}
