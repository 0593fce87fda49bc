/* Local search on a fixed number of replications. Each step draws many neighbours from a box around
 * the leader, races those that a response surface favours and a few others, and moves to the
 * winner. The box shrinks when the leader holds. */
#include <math.h>
#include <stdlib.h>

#include "search/searcher.h"

enum {
    DRAWS_PER_CHALLENGER = 12,
    BLIND_PART = 4,     /* one challenger in so many is taken whatever the surface says */
    AUDIT_PART = 8,     /* of the challengers, and of the level */
    STEP_LUCK = 2,      /* a challenger that needs more drops out; the selection looks again */
    LAST_FAILURES = 2,  /* in the smallest box */
    LEVELS_PER_STEP = 3 /* what a step may spend on its last heats */
};

static const double widest_reach = 0.5;

typedef struct {
    GpSearcher *searcher;
    const GpJudge *judge;
    const GpForecast *forecast;
    double reach;
    GpMap drawn;
    GP_ARRAY(GpSpot) spots;
    GpStandings favourites; /* each one's turn is its place among the spots */
    GpTrials field;
} Draw;

static bool is_in_reach(const Draw *draw, const GpSpot *spot)
{
    const GpSpace *space = draw->searcher->problem.space;
    for (int i = 0; i < space->axis_count; i++)
        if (llabs(spot->at[i] - draw->judge->leader->steps[i]) >
            2 * gp_reach_on(&space->axes[i], draw->judge->leader->steps[i], draw->reach))
            return false;
    return true;
}

/* A neighbour that has run before enters on its record. */
static void consider(Draw *draw, const GpSpot *spot, bool is_blind)
{
    GpSearcher *searcher = draw->searcher;
    int64_t place = gp_place_at(searcher->problem.space, spot);
    if (gp_map_amount(&draw->drawn, place))
        return;
    gp_map_add(&draw->drawn, place, 1);
    GpTrial *known = gp_map_find(&searcher->by_place, place);
    if (known && known->count) {
        GP_PUSH(draw->field, known);
    } else if (is_blind) {
        GP_PUSH(draw->favourites,
                (GpStanding){.luck = GP_LEAST_LUCK - 1, .turn = draw->spots.count});
        GP_PUSH(draw->spots, *spot);
    } else if (gp_predict(draw->forecast, spot)) {
        GpStanding standing = gp_standing_by_estimates(draw->judge);
        standing.turn = draw->spots.count;
        GP_PUSH(draw->favourites, standing);
        GP_PUSH(draw->spots, *spot);
    }
}

static void draw_around_leader(Draw *draw, int draws)
{
    GpSearcher *searcher = draw->searcher;
    size_t blind = (size_t)(draw->forecast ? searcher->breadth / BLIND_PART : searcher->breadth);
    GpSpot centre = gp_spot_of(searcher, draw->judge->leader);
    for (int i = 0; i < draws && (draw->forecast || draw->spots.count < blind); i++) {
        GpSpot spot = centre;
        gp_step_aside(searcher->problem.space, &searcher->chance, draw->reach, &spot);
        consider(draw, &spot, draw->spots.count < blind);
    }
    gp_sort_standings(&draw->favourites);
}

/* This finds the moves along many axes at once, which chance alone would seldom hit on. */
static void draw_around_favourites(Draw *draw, int draws)
{
    GpSearcher *searcher = draw->searcher;
    int64_t blind = searcher->breadth / BLIND_PART;
    int64_t choice = (int64_t)fmin((double)draw->favourites.count - (double)blind, (double)blind);
    for (int i = 0; i < draws && choice > 0; i++) {
        size_t turn = draw->favourites.items[blind + gp_draw_below(&searcher->chance, choice)].turn;
        GpSpot spot = draw->spots.items[turn];
        gp_step_aside(searcher->problem.space, &searcher->chance, draw->reach / 2, &spot);
        if (is_in_reach(draw, &spot))
            consider(draw, &spot, false);
    }
    gp_sort_standings(&draw->favourites);
}

static GpTrials choose_challengers(GpSearcher *searcher, GpTrial *leader, double reach)
{
    GpJudge judge = gp_new_judge(searcher, leader, &searcher->trials);
    GpForecast *forecast = gp_new_forecast(&judge, reach);
    Draw draw = {searcher, &judge, forecast, .reach = reach};
    int draws = DRAWS_PER_CHALLENGER * searcher->breadth;
    draw_around_leader(&draw, draws / 2);
    for (int generation = 0; forecast && generation < 2; generation++)
        draw_around_favourites(&draw, draws / 4);
    for (size_t i = 0; i < draw.favourites.count && i < (size_t)searcher->breadth; i++)
        if (draw.favourites.items[i].luck <= GP_MOST_LUCK)
            GP_PUSH(draw.field,
                    gp_trial_at(searcher, &draw.spots.items[draw.favourites.items[i].turn]));
    gp_map_clear(&draw.drawn);
    free(draw.spots.items);
    free(draw.favourites.items);
    gp_free_forecast(forecast);
    gp_free_judge(&judge);
    return draw.field;
}

/* Every challenger meets the same first replications, and those may happen to be against a whole
 * direction. So a few neighbours get more, whatever the first have shown. */
static void audit(GpSearcher *searcher, const GpTrial *leader, int64_t level, double reach,
                  GpTrials *field)
{
    GpTrials chosen = {0};
    GpSpot centre = gp_spot_of(searcher, leader);
    for (int i = 0; level / AUDIT_PART > 1 && i <= searcher->breadth / AUDIT_PART; i++) {
        GpSpot spot = centre;
        gp_step_aside(searcher->problem.space, &searcher->chance, reach, &spot);
        GP_PUSH(chosen, gp_trial_at(searcher, &spot));
    }
    gp_run_trials(searcher, &chosen, 1);
    gp_run_trials(searcher, &chosen, level / AUDIT_PART);
    for (size_t i = 0; i < chosen.count; i++) {
        size_t at = 0;
        while (at < field->count && field->items[at] != chosen.items[i])
            at++;
        if (at == field->count)
            GP_PUSH(*field, chosen.items[i]);
    }
    free(chosen.items);
}

static bool is_smallest(const GpSpace *space, const GpTrial *leader, double reach)
{
    for (int i = 0; i < space->axis_count; i++)
        if (space->axes[i].is_ordered && gp_reach_on(&space->axes[i], leader->steps[i], reach) >
                                             gp_reach_on(&space->axes[i], 0, 0))
            return false;
    return true;
}

GpTrial *gp_climb(GpSearcher *searcher, GpTrial *leader, int64_t level, double reach,
                  int64_t allowance)
{
    const GpSpace *space = searcher->problem.space;
    int64_t reserve = gp_budget_left(searcher) - allowance;
    int64_t step_cost =
        searcher->breadth * (int64_t)(1 + log2((double)level)) + LEVELS_PER_STEP * level;
    gp_run_trial(searcher, leader, level);
    for (int failures = 0; failures < LAST_FAILURES;) {
        int64_t left = gp_budget_left(searcher) - reserve;
        if (left < 2 * level)
            break;
        GpTrials field = choose_challengers(searcher, leader, reach);
        audit(searcher, leader, level, reach, &field);
        GpTrial *winner = gp_race(searcher, leader, &field, level,
                                  left < step_cost ? left : step_cost, STEP_LUCK);
        bool has_spent = gp_budget_left(searcher) - reserve < left;
        free(field.items);
        if (winner != leader && has_spent) {
            failures = 0;
            if (gp_distance(searcher, winner, leader, reach) > 1)
                reach = fmin(2 * reach, widest_reach);
        } else {
            failures += is_smallest(space, leader, reach);
            reach /= failures ? 1 : 2;
        }
        leader = winner;
    }
    return leader;
}
