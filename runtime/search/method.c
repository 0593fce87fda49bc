/* The plan of a search. A survey runs every candidate if they are few, and otherwise a sample.
 * Climbs start from the best of the sample, on few replications; their summits are climbed again on
 * ever more. A selection among all trials then names the leader, which goes to be confirmed. */
#include <math.h>
#include <stdlib.h>

#include "search/searcher.h"

enum {
    MOST_COUNTED = 100000, /* candidates, where rules have to be tried on each */
    FEW_PART = 8,          /* candidates are few if the budget has so many replications for each */
    ALWAYS_FEW = 40,       /* these need only three each */
    SURVEY_PART = 9,
    MOST_FIRST_LEVEL = 10,
    PROBE = 32, /* replications of the first leader, which show how its conditions vary */
    MOST_SURVEYED = 4000,
    LEVEL_GROWTH = 4,
    TOP_LEVEL_PART = 50, /* of the search's replications: the most that one candidate climbs on */
    MOST_STARTS = 24,
    SELECTED_PART = 14, /* of the budget: more on one candidate would be better spent confirming */
};

static const double first_reach = 0.2;

/* Of the budget. Showing that a condition holds near its limit takes many replications. */
static const double least_to_confirm = 0.15, most_to_confirm = 0.5;

/* Of what is left for the search. */
static const double share_to_select = 0.25;

typedef struct {
    GpSearcher *searcher;
    GpTrials field;
    int64_t count, most_kept;
} Census;

static bool count_candidate(void *data, const GpSpot *spot)
{
    Census *census = data;
    if (census->count++ < census->most_kept)
        GP_PUSH(census->field, gp_trial_at(census->searcher, spot));
    return census->count <= MOST_COUNTED;
}

/* Leaves the field with all candidates if there are at most `most_kept`, and otherwise with some.
 */
static double count_candidates(Census *census)
{
    const GpSpace *space = census->searcher->problem.space;
    double places = 1;
    for (int i = 0; i < space->axis_count; i++)
        places *= (double)space->axes[i].count;
    if (!space->rules.count && places > (double)census->most_kept) {
        GP_PUSH(census->field, gp_trial_at(census->searcher, &(GpSpot){0}));
        return places;
    }
    bool is_whole = gp_walk_space(space, count_candidate, census) && census->count <= MOST_COUNTED;
    return is_whole ? (double)census->count : NAN;
}

/* The far corner is often the only place in the sample that has enough of everything. */
static void draw_sample(GpSearcher *searcher, GpTrials *field, int64_t size)
{
    static const double landmarks[] = {0.5, 1, 0.75, 0.25, 0};
    const GpSpace *space = searcher->problem.space;
    GpSpot spot = gp_spot_of(searcher, field->items[0]);
    GpMap taken = {0};
    field->count = 0;
    for (size_t i = 0; i < 4 * (size_t)size && field->count < (size_t)size; i++) {
        if (i < GP_COUNT_OF(landmarks))
            gp_go_along(space, &searcher->chance, landmarks[i], &spot);
        else
            gp_wander(space, &searcher->chance, &spot);
        GpTrial *trial = gp_trial_at(searcher, &spot);
        if (!gp_map_find(&taken, trial->place))
            GP_PUSH(*field, trial);
        gp_map_put(&taken, trial->place, trial);
    }
    gp_map_clear(&taken);
}

/* One replication comes first, so that a candidate that fails costs no more. */
static GpTrial *survey(GpSearcher *searcher, const GpTrials *field, int64_t level)
{
    gp_run_trials(searcher, field, 1);
    gp_run_trials(searcher, field, level);
    GpTrial *leader = gp_best_of(searcher, field->items[0], field, 0);
    gp_crown(searcher, leader);
    return leader;
}

/* The best first, and none close to a better one. */
static GpTrials spread_out(const GpSearcher *searcher, GpTrial *leader, const GpTrials *field,
                           double reach)
{
    GpJudge judge = gp_new_judge(searcher, leader, field);
    GpStandings standings = gp_rank_field(&judge, field, GP_MOST_LUCK + 1);
    GpTrials starts = {0};
    GP_PUSH(starts, leader);
    for (size_t i = 0; i < standings.count && starts.count < MOST_STARTS; i++) {
        GpTrial *trial = standings.items[i].trial;
        bool is_apart = !trial->has_failed;
        for (size_t k = 0; k < starts.count; k++)
            is_apart &= gp_distance(searcher, trial, starts.items[k], reach) > 0.6;
        if (is_apart)
            GP_PUSH(starts, trial);
    }
    free(standings.items);
    gp_free_judge(&judge);
    return starts;
}

/* Climbs from one start after another while the allowance lasts, and puts each summit in its place.
 * Only the first takes long strides: the others are to find summits of their own. */
static GpTrial *climb_level(GpSearcher *searcher, GpTrials *starts, int64_t level, double reach,
                            int64_t allowance)
{
    int64_t reserve = gp_budget_left(searcher) - allowance;
    GpTrial *leader = starts->items[0];
    for (size_t i = 0; i < starts->count; i++) {
        int64_t left = gp_budget_left(searcher) - reserve;
        if (i && left < 4 * level)
            break;
        starts->items[i] = gp_climb(searcher, starts->items[i], level, i ? reach / 2 : reach, left);
        leader = gp_best_of(searcher, i ? leader : starts->items[0],
                            &(GpTrials){&starts->items[i], 1, 1}, 0);
    }
    return leader;
}

static GpTrial *climb_all(GpSearcher *searcher, GpTrial *leader, const GpTrials *field,
                          int64_t level, int64_t allowance)
{
    int64_t reserve = gp_budget_left(searcher) - allowance;
    double reach = first_reach;
    int levels = 1;
    for (int64_t next = level * LEVEL_GROWTH; next * TOP_LEVEL_PART <= allowance;
         next *= LEVEL_GROWTH)
        levels++;
    GpTrials starts = spread_out(searcher, leader, field, reach);
    for (bool is_first = true; levels > 0; levels--, is_first = false) {
        int64_t share = (gp_budget_left(searcher) - reserve) * (1 + is_first) / (levels + is_first);
        int64_t end = gp_budget_left(searcher) - share;
        if (!is_first) {
            leader = gp_race(searcher, leader, &searcher->trials, level, share / 3, 2);
            GpTrials apart = spread_out(searcher, leader, &starts, reach);
            free(starts.items);
            starts = apart;
            starts.count = (starts.count + 2) / 3;
        }
        leader = climb_level(searcher, &starts, level, reach, gp_budget_left(searcher) - end);
        level *= LEVEL_GROWTH;
        reach /= 2;
    }
    free(starts.items);
    return leader;
}

static bool has_order(const GpSpace *space)
{
    for (int i = 0; i < space->axis_count; i++)
        if (space->axes[i].is_ordered)
            return true;
    return false;
}

static int64_t within(int64_t number, int64_t least, int64_t most)
{
    return number < least ? least : number > most ? most : number;
}

/* Until the leader is known, it may be one whose conditions take many replications to confirm. */
static int64_t count_spare(const GpSearcher *searcher, const GpTrial *leader, bool is_known)
{
    double budget = (double)searcher->problem.search->budget;
    double needed = leader->is_steady ? 0
                    : is_known        ? gp_count_to_confirm(searcher, leader)
                                      : budget;
    double least =
        fmax((leader->is_steady ? 1 : 2) * least_to_confirm * budget, fmin(10, 1 + budget / 2));
    return gp_budget_left(searcher) - (int64_t)fmax(least, fmin(needed, most_to_confirm * budget));
}

/* Where a condition hangs on an occasional event, a few replications would not have met with it,
 * and every candidate would look good. */
static int64_t first_level(const GpSearcher *searcher, const GpTrial *leader)
{
    int64_t budget = searcher->problem.search->budget;
    double spread = gp_widest_spread(searcher, leader);
    int64_t wanted = spread > 1 ? within((int64_t)(4 * spread * spread), 2, 2 + budget / 300) : 2;
    return within(budget / 20000, wanted, INT64_MAX);
}

/* `field` has not been run yet, or has all the candidates. */
static GpTrial *search_once(GpSearcher *searcher, GpTrial *earlier, GpTrials *field, bool climbs)
{
    int64_t budget = searcher->problem.search->budget;
    int64_t each = budget / FEW_PART / within((int64_t)field->count, 1, INT64_MAX);
    GpTrial *leader = survey(searcher, field, climbs ? 1 : within(each, 1, MOST_FIRST_LEVEL));
    if (budget >= FEW_PART)
        gp_run_trial(searcher, leader,
                     within(budget / 100, 2, leader->is_steady || !climbs ? 4 : PROBE));
    int64_t spare = count_spare(searcher, earlier ? earlier : leader, earlier != NULL);
    int64_t reserve = gp_budget_left(searcher) - spare;
    if (climbs && spare > 0)
        leader = climb_all(searcher, leader, field, first_level(searcher, leader),
                           (int64_t)((1 - share_to_select) * (double)spare));
    searcher->margin = gp_margin_for(searcher, budget / 3);
    return gp_select_best(searcher, earlier && earlier->count > leader->count ? earlier : leader,
                          leader->is_steady ? budget : budget / SELECTED_PART,
                          gp_budget_left(searcher) - reserve);
}

/* What the first round of sampling and climbing leaves goes to others, while they find a better. */
static GpTrial *find_leader(GpSearcher *searcher)
{
    GpSearch *search = searcher->problem.search;
    int64_t budget = search->budget;
    bool can_climb = has_order(searcher->problem.space);
    int64_t few = within(budget / FEW_PART, within(budget / 3, 1, ALWAYS_FEW), MOST_COUNTED);
    Census census = {searcher, .most_kept = can_climb ? few : 1 + budget * 2 / 5};
    search->candidates = count_candidates(&census);
    bool are_few = search->candidates <= (double)census.most_kept;
    searcher->margin = gp_margin_for(searcher, budget / 3);
    GpTrial *leader = NULL;
    for (int64_t spare = budget; spare > budget / FEW_PART;) {
        GpTrial *earlier = leader;
        int64_t used = search->used;
        int64_t size = can_climb ? (earlier ? 3 * spare : budget) / SURVEY_PART : spare * 2 / 5;
        if (!are_few)
            draw_sample(searcher, &census.field,
                        within(size, 1 + (budget > 5), can_climb ? MOST_SURVEYED : INT64_MAX));
        leader = search_once(searcher, earlier, &census.field, can_climb && !are_few);
        spare = leader == earlier || used == search->used ? 0 : count_spare(searcher, leader, true);
    }
    free(census.field.items);
    return leader;
}

size_t gp_solve(const GpProblem *problem)
{
    GpSearch *search = problem->search;
    GpSearcher searcher = {*problem, 1 + (int)search->conditions.count, problem->seed,
                           .breadth = (int)within(search->budget / 250, 8, 128)};
    GpTrial *leader = find_leader(&searcher);
    search->searched = search->used;
    gp_confirm(&searcher, leader);
    const GpTrial *champion = searcher.champion;
    size_t best_so_far =
        searcher.is_ended && champion && gp_is_sound(champion) ? champion->number : SIZE_MAX;
    for (size_t i = 0; i < search->finalists.count; i++)
        if (search->finalists.items[i].verdict == GP_BEST)
            best_so_far = SIZE_MAX;
    gp_free_trials(&searcher);
    return best_so_far;
}
