/* The leader is tested on replications that nothing has seen. If it fails, a safer one is chosen
 * and tested on fresh ones again. The first entrant may be passed wrongly with a chance of 2.5%,
 * and each later one with half the chance of the one before, so that however many enter, the
 * chances add up to less than 5%. An entrant must pass on every condition, so those need no such
 * share. */
#include <math.h>
#include <stdlib.h>

#include "search/searcher.h"

enum {
    MOST_TURNS = 8,
    MOST_MISSES = 3,
    MOST_RIVALS = 5,
    KNOWN_PART = 8,     /* of the best's replications in the search, which a rival must have had */
    CHOOSING_PART = 6,  /* of what is left, to choose the next entrant */
    LAST_RESERVE = 120, /* that a turn leaves for the next, if that is no more than half */
    LEAST_LOOK = 30,
    LEAST_RIVAL_LOOK = 5,
    MOST_DOUBTED = 1000, /* replications, after which a lopsided sample is taken at its word */
};

static const double first_risk = 0.025;
static const double look_growth = 1.5;
/* Standard errors of margin. */
static const double first_caution = 0.5, later_caution = 3.5;

static const double share_of_turn = 0.7, share_of_bolder_turn = 0.9; /* of what is left */
static const double wanted_precision = 0.01;                         /* of the best's objective */
static const double hopeless = 2;                                    /* standard errors */
static const double sure = 8; /* the same, with room for a second turn */
static const double rounding = 1e-12;

static double risk_of(size_t entrant)
{
    return ldexp(first_risk, -(int)entrant);
}

double gp_count_to_confirm(const GpSearcher *searcher, const GpTrial *trial)
{
    double needed = 0;
    for (int column = 1; column < searcher->width; column++) {
        GpMoments it = gp_moments_of(searcher, trial, NULL, column);
        double deviation = it.count > 1 ? sqrt(it.squares / (it.count - 1)) : INFINITY;
        double room = -it.mean - hopeless * deviation / sqrt(it.count);
        if (deviation > 0)
            needed = fmax(needed, room > 0 ? pow(sure * deviation / room, 2) : INFINITY);
    }
    return needed * (1 + gp_widest_spread(searcher, trial));
}

/* For the last look of the next entrant, if it is like the latest, or else like the champion. */
static double margin_at(const GpSearcher *searcher, double caution, int64_t replications)
{
    double count = fmax(3, (double)replications);
    double spread =
        gp_widest_spread(searcher, searcher->witness ? searcher->witness : searcher->champion);
    double risk = risk_of(searcher->finals.count) / 2;
    return (gp_critical_value(risk, count, 0, spread) + caution) / sqrt(count);
}

double gp_margin_for(const GpSearcher *searcher, int64_t replications)
{
    return margin_at(searcher, first_caution, replications);
}

typedef enum { HOLDS, UNSURE, LOST } Showing;

/* Sets the finalist's bounds. It is lost if it could hardly pass even with `most` replications. */
static Showing examine(GpSearcher *searcher, const GpTrial *final, double risk, int64_t most)
{
    GpSearch *search = searcher->problem.search;
    GpNumbers *bounds = &search->finalists.items[final->number].bounds;
    bool holds = true;
    bool is_lost = !gp_is_sound(final) || gp_tally_of(searcher, final, NULL, 0).count < 2;
    bounds->count = 0;
    for (int column = 1; column < searcher->width; column++) {
        const GpCondition *condition = &search->conditions.items[column - 1];
        GpTally tally = gp_tally_of(searcher, final, NULL, column);
        double bound = gp_bound_of(searcher, final, column, risk);
        bound = fabs(bound) <= rounding * fabs(condition->limit) ? 0 : bound;
        GP_PUSH(*bounds, condition->limit + (condition->is_upper ? bound : -bound));
        bool is_doubted = gp_doubt(&tally) && !final->is_steady && !condition->is_constant &&
                          final->count < most && final->count < MOST_DOUBTED;
        holds &= bound <= 0 && !is_doubted;
        is_lost |= tally.count < 2;
        if (bound <= 0 || tally.count < 2)
            continue;
        double deviation = sqrt(tally.squares / (double)(tally.count - 1));
        double to_come = sqrt(1 / (double) final->count - 1 / (double)most);
        double margin = gp_critical_value(risk_of(final->number), (double)most, 0,
                                          gp_spread_of(searcher, final, column)) /
                        sqrt((double)most);
        is_lost |= tally.mean + deviation * (margin - hopeless * to_come) > 0;
    }
    return is_lost ? LOST : holds ? HOLDS : UNSURE;
}

static GpTrial *enter(GpSearcher *searcher, GpTrial *trial, int64_t first)
{
    GP_PUSH(searcher->problem.search->finalists, (GpFinalist){.verdict = GP_TOO_CLOSE});
    return gp_new_final(searcher, trial, first);
}

/* Enough for figures that are as good as the search's own, and for a rare event to show itself; but
 * leaving room for the rivals. */
static int64_t count_wanted(const GpSearcher *searcher, const GpTrial *trial)
{
    GpTally tally = gp_tally_of(searcher, trial, NULL, 0);
    double wanted = fmax(gp_count_needed(&tally, wanted_precision), (double)trial->count);
    wanted = trial->is_steady ? wanted : fmax(wanted, MOST_DOUBTED);
    return (int64_t)fmax(LEAST_LOOK, fmin(wanted, (double)gp_budget_left(searcher) / 5));
}

/* A group sequential test. Its last look has half the risk, and the earlier ones share the rest. */
static bool passes(GpSearcher *searcher, GpTrial *final, int64_t least, int64_t most)
{
    double risk = risk_of(final->number);
    int early = least < most ? (int)(log((double)most / (double)least) / log(look_growth)) : 0;
    Showing showing = UNSURE;
    for (int look = early; look >= 0 && showing == UNSURE && !searcher->is_ended; look--) {
        gp_run_trial(searcher, final, (int64_t)((double)most / pow(look_growth, look)));
        showing = examine(searcher, final, !early ? risk : risk / 2 / (look ? early : 1), most);
    }
    return showing == HOLDS && !searcher->is_ended;
}

/* With `sureness` 0, whether a mean is past its limit; with 2, whether that is shown. */
static bool misses(const GpSearcher *searcher, const GpTrial *final, double sureness)
{
    for (int column = 1; column < searcher->width; column++) {
        GpMoments it = gp_moments_of(searcher, final, NULL, column);
        double limit = searcher->problem.search->conditions.items[column - 1].limit;
        double error = it.count > 1 ? sqrt(it.squares / (it.count - 1) / it.count) : 0;
        if (!(it.mean - sureness * error <= rounding * fabs(limit)))
            return true;
    }
    return false;
}

static int64_t count_for_turn(const GpSearcher *searcher)
{
    int64_t left = gp_budget_left(searcher);
    if (left < 2 * (int64_t)LEAST_LOOK)
        return left;
    return (int64_t)fmin(share_of_turn * (double)left,
                         fmax((double)left / 2, (double)left - LAST_RESERVE));
}

/* Of the objective. Those of different turns share no replications, so theirs is not paired. */
static GpInterval difference_of(const GpSearcher *searcher, const GpTrial *final,
                                const GpTrial *best)
{
    GpCritical critical = {0};
    GpTally tally = gp_tally_of(searcher, final, final->first == best->first ? best : NULL, 0);
    GpInterval difference = gp_interval(&tally, &critical);
    if (final->first != best->first) {
        tally = gp_tally_of(searcher, best, NULL, 0);
        GpInterval other = gp_interval(&tally, &critical);
        difference.mean -= other.mean;
        difference.half_width = hypot(difference.half_width, other.half_width);
        difference.deviation = hypot(difference.deviation, other.deviation);
    }
    if (fabs(difference.mean) <= rounding * fabs(gp_moments_of(searcher, best, NULL, 0).mean))
        difference.mean = 0;
    return difference;
}

static GpTrial *twin_of(const GpSearcher *searcher, const GpTrial *final)
{
    return gp_map_find(&searcher->by_place, final->place);
}

/* A failure calls for a wider margin, and for a candidate that is not there by luck. */
static GpTrial *choose_safer(GpSearcher *searcher, GpTrial *failed)
{
    int64_t allowance = gp_budget_left(searcher) / CHOOSING_PART;
    int64_t level = 1 + allowance / 8;
    searcher->margin = margin_at(searcher, later_caution, count_for_turn(searcher));
    GpTrial *leader = gp_best_of(searcher, failed, &searcher->trials, -2);
    if (leader == failed || allowance < 4)
        return searcher->champion = leader;
    leader = gp_race(searcher, leader, &searcher->trials, level, allowance, 2);
    GpTrials known = {0};
    for (size_t i = 0; i < searcher->trials.count; i++)
        if (searcher->trials.items[i]->count >= level)
            GP_PUSH(known, searcher->trials.items[i]);
    GpTrial *surest = gp_best_of(searcher, failed, &known, -2);
    free(known.items);
    return searcher->champion = surest->has_entered ? leader : surest;
}

/* Returns the final if it passes, and otherwise NULL. One that may well miss has a short look
 * first, at which it can only fail. */
static GpTrial *take_turn(GpSearcher *searcher, GpTrial *trial, int64_t most)
{
    int64_t first = searcher->problem.search->budget;
    for (size_t i = 0; i < searcher->finals.count; i++)
        first += searcher->finals.items[i]->wanted;
    int64_t least = count_wanted(searcher, trial);
    GpTrial *final = enter(searcher, trial, first);
    bool is_lost = false;
    if ((trial->count < LEAST_LOOK || misses(searcher, trial, hopeless)) && LEAST_LOOK < least &&
        least < most) {
        gp_run_trial(searcher, final, LEAST_LOOK);
        is_lost = examine(searcher, final, risk_of(final->number), most) == LOST;
    }
    bool has_passed =
        !is_lost && passes(searcher, final, least, trial->is_steady && least < most ? least : most);
    searcher->witness = gp_is_sound(final) ? final : NULL;
    return has_passed ? final : NULL;
}

static GpTrial *find_one_that_passes(GpSearcher *searcher, GpTrial *leader)
{
    for (int turn = 0, far_off = 0; turn < MOST_TURNS && far_off < MOST_MISSES; turn++) {
        if (turn && gp_budget_left(searcher) > 1)
            leader = choose_safer(searcher, leader);
        if (gp_budget_left(searcher) < 2 || leader->has_entered || !gp_is_sound(leader))
            break;
        GpTrial *final = take_turn(searcher, leader, count_for_turn(searcher));
        if (final)
            return final;
        far_off += misses(searcher, leader, hopeless);
    }
    return NULL;
}

/* The likeliest first. Among thousands that have barely run some always look good, so they are left
 * out. */
static GpTrials find_rivals(GpSearcher *searcher, const GpTrial *best, int most_luck,
                            bool must_gain)
{
    GpJudge judge = gp_new_judge(searcher, twin_of(searcher, best), &searcher->trials);
    judge.doubts_leader = judge.admits_ties = true;
    GpStandings standings = gp_rank_field(&judge, &searcher->trials, most_luck);
    GpTrials rivals = {0};
    for (size_t i = 0; i < standings.count && rivals.count < MOST_RIVALS; i++) {
        GpTrial *trial = gp_standing_of(&judge, standings.items[i].trial).trial;
        if (trial->count * KNOWN_PART >= judge.leader->count &&
            (!must_gain || judge.other[0].mean + hopeless * judge.other[0].error < 0))
            GP_PUSH(rivals, trial);
    }
    free(standings.items);
    gp_free_judge(&judge);
    return rivals;
}

/* With an answer in hand, what is left can go to better points that are less sure to pass. */
static GpTrial *try_bolder(GpSearcher *searcher, GpTrial *best)
{
    for (bool has_rival = !best->is_steady; has_rival && searcher->finals.count < MOST_TURNS;) {
        int64_t most = (int64_t)(share_of_bolder_turn * (double)gp_budget_left(searcher));
        if (most < LEAST_LOOK)
            break;
        searcher->margin = margin_at(searcher, -1, most);
        GpTrials rivals = find_rivals(searcher, best, 2, true);
        has_rival = rivals.count;
        GpTrial *final = has_rival ? take_turn(searcher, rivals.items[0], most) : NULL;
        best = final && difference_of(searcher, final, best).mean < 0 ? final : best;
        free(rivals.items);
    }
    return best;
}

/* They run on the best's replications, so that the differences are paired. */
static GpTrials run_rivals(GpSearcher *searcher, GpTrial *best)
{
    searcher->margin = 0;
    searcher->witness = best;
    GpTrials rivals = find_rivals(searcher, best, 2, false);
    int64_t left = gp_budget_left(searcher);
    if (rivals.count > (size_t)left / LEAST_RIVAL_LOOK)
        rivals.count = (size_t)left / LEAST_RIVAL_LOOK;
    for (size_t i = 0; i < rivals.count; i++)
        rivals.items[i] = enter(searcher, rivals.items[i], best->first);
    if (rivals.count)
        gp_run_trials(searcher, &rivals,
                      (int64_t)fmin((double)best->count, (double)left / (double)rivals.count));
    return rivals;
}

/* Taking the luckiest of those that are level would bias its figures, so it must be shown better.
 */
static GpTrial *hear_rivals(GpSearcher *searcher, GpTrial *best)
{
    GpTrials rivals = run_rivals(searcher, best);
    for (size_t i = 0; i < rivals.count && !searcher->is_ended; i++) {
        GpTrial *rival = rivals.items[i];
        bool holds = examine(searcher, rival, risk_of(rival->number), best->count) == HOLDS;
        GpInterval difference = difference_of(searcher, rival, best);
        double count = fmax(2, (double)difference.count);
        double critical = gp_critical_value(first_risk / MOST_RIVALS, count, 0, 0);
        if (holds && difference.mean + critical * difference.deviation / sqrt(count) < 0)
            best = rival;
    }
    free(rivals.items);
    return best;
}

static GpVerdict verdict_on(const GpSearcher *searcher, const GpTrial *final, const GpTrial *best,
                            GpInterval difference)
{
    if (!gp_is_sound(final))
        return GP_UNSOUND;
    if (final == best)
        return GP_BEST;
    if (!final->count || difference.mean - difference.half_width > 0)
        return GP_BEATEN;
    if (misses(searcher, final, hopeless))
        return GP_MISSED;
    if (!best)
        return GP_TOO_CLOSE;
    bool is_level = gp_includes_zero(difference);
    if (difference.mean < 0 && (!is_level || misses(searcher, final, 0)))
        return searcher->width > 1 ? GP_TOO_CLOSE : GP_RUNNER_UP;
    return misses(searcher, final, 0) ? GP_MISSED : GP_RUNNER_UP;
}

void gp_confirm(GpSearcher *searcher, GpTrial *leader)
{
    GpSearch *search = searcher->problem.search;
    GpTrial *best = find_one_that_passes(searcher, leader);
    best = best ? hear_rivals(searcher, try_bolder(searcher, best)) : NULL;
    for (size_t i = 0; i < searcher->finals.count; i++) {
        const GpTrial *final = searcher->finals.items[i];
        GpFinalist *finalist = &search->finalists.items[i];
        finalist->difference = best && final != best ? difference_of(searcher, final, best)
                                                     : (GpInterval){0, NAN, NAN, NAN, 0};
        finalist->verdict = verdict_on(searcher, final, best, finalist->difference);
        if (search->maximizes)
            finalist->difference.mean = 0 - finalist->difference.mean;
    }
}
