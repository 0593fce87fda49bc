/* What the parts of the search share. */
#ifndef GP_SEARCH_SEARCHER_H
#define GP_SEARCH_SEARCHER_H

#include "base/map.h"
#include "search/method.h"

typedef struct {
    GpProblem problem;
    int width; /* of a trial's rows */
    uint64_t chance;
    GpTrials trials, finals;
    GpMap by_place;
    bool is_ended;
    int breadth;       /* the challengers in one step of a climb */
    double margin;     /* by how many of its deviations a metric must keep within its limit */
    GpTrial *champion; /* the best so far */
    GpTrial *witness;  /* the latest final, which knows the conditions better than any trial */
} GpSearcher;

/* trials.c */

/* Makes it if it is new, but it joins the list only when it is first run. */
GpTrial *gp_trial_at(GpSearcher *searcher, const GpSpot *spot);
GpSpot gp_spot_of(const GpSearcher *searcher, const GpTrial *trial);
GpTrial *gp_new_final(GpSearcher *searcher, GpTrial *trial, int64_t first);
void gp_free_trials(GpSearcher *searcher);

int64_t gp_budget_left(const GpSearcher *searcher);

/* Brings each up to `count` replications, as far as the budget goes. */
void gp_run_trials(GpSearcher *searcher, const GpTrials *trials, int64_t count);
void gp_run_trial(GpSearcher *searcher, GpTrial *trial, int64_t count);

GP_INLINE bool gp_is_sound(const GpTrial *trial)
{
    return !trial->has_failed && trial->growth == 0;
}

typedef struct {
    double count, mean, squares;
} GpMoments;

/* Of a column; or with `other`, of its differences in the replications that both have. */
GpMoments gp_moments_of(const GpSearcher *searcher, const GpTrial *trial, const GpTrial *other,
                        int column);

/* The distance along the farthest axis, in reaches. Another scenario is infinitely far. */
double gp_distance(const GpSearcher *searcher, const GpTrial *a, const GpTrial *b, double reach);

/* standing.c: how candidates compare with a leader. */

/* Of the objective it is the difference from the leader's. */
typedef struct {
    double mean, error; /* the standard error */
    double deviation;   /* of one replication */
} GpEstimate;

/* The first that differs decides. */
typedef struct {
    double violation; /* of all conditions, each as a share of its limit */
    double objective;
    double strain; /* on the tightest condition: of two that cost the same, the safer is better */
} GpMerit;

/* In standard errors. A candidate that needs more to beat the leader is out. */
enum { GP_LEAST_LUCK = -1, GP_MOST_LUCK = 3 };

typedef struct {
    GpTrial *trial;
    int luck;      /* the least that it needs to beat the leader */
    GpMerit merit; /* with that luck */
    size_t turn;   /* breaks ties */
} GpStanding;

typedef GP_ARRAY(GpStanding) GpStandings;

typedef struct {
    const GpSearcher *searcher;
    GpTrial *leader;
    GpMerit merit;      /* the leader's */
    GpEstimate *own;    /* the leader's, for each column */
    GpEstimate *other;  /* room for a candidate's */
    double *spreads;    /* the usual variance of a difference from the leader, for each column */
    bool doubts_leader; /* its own error counts too */
    bool admits_ties;
} GpJudge;

/* The field shows how much differences usually vary. */
GpJudge gp_new_judge(const GpSearcher *searcher, GpTrial *leader, const GpTrials *field);
void gp_free_judge(GpJudge *judge);

/* The first goes by the judge's `other`. */
GpStanding gp_standing_by_estimates(const GpJudge *judge);
GpStanding gp_standing_of(const GpJudge *judge, GpTrial *trial);

/* Of those in the field that need at most that luck, the likeliest first. */
GpStandings gp_rank_field(const GpJudge *judge, const GpTrials *field, int most_luck);
void gp_sort_standings(GpStandings *standings);

/* With that luck for all but the leader, which wins a tie. Passes over those that have entered. */
GpTrial *gp_best_of(const GpSearcher *searcher, GpTrial *leader, const GpTrials *field, int luck);

/* forecast.c: a response surface around a leader. */

typedef struct GpForecast GpForecast;

/* NULL if too little is known. */
GpForecast *gp_new_forecast(const GpJudge *judge, double reach);
void gp_free_forecast(GpForecast *forecast);

/* Fills in the judge's `other`. False if the spot is beyond the surface. */
bool gp_predict(const GpForecast *forecast, const GpSpot *spot);

/* race.c. Each keeps near its allowance of replications, and returns the new leader. */

/* Takes the leader and the likeliest of the field up to `level` replications. */
GpTrial *gp_race(GpSearcher *searcher, GpTrial *leader, const GpTrials *field, int64_t level,
                 int64_t allowance, int most_luck);

/* Races all trials at ever higher levels, until the leader is beyond doubt. */
GpTrial *gp_select_best(GpSearcher *searcher, GpTrial *leader, int64_t most_level,
                        int64_t allowance);

/* Makes it the champion, if it is better or better known. */
void gp_crown(GpSearcher *searcher, GpTrial *leader);

/* climb.c: races a leader against its neighbours, at first within `reach`, until none beats it. */
GpTrial *gp_climb(GpSearcher *searcher, GpTrial *leader, int64_t level, double reach,
                  int64_t allowance);

/* bound.c */

/* As gp_moments_of. */
GpTally gp_tally_of(const GpSearcher *searcher, const GpTrial *trial, const GpTrial *other,
                    int column);

/* The coefficient of variation, if the metric has an upper limit and is never negative; or 0. */
double gp_spread_of(const GpSearcher *searcher, const GpTrial *final, int column);

/* Among the conditions. The trial may be NULL. */
double gp_widest_spread(const GpSearcher *searcher, const GpTrial *trial);

double gp_critical_value(double risk, double count, double skewness, double spread);

/* The column's true mean is above this with a chance of at most `risk`. */
double gp_bound_of(const GpSearcher *searcher, const GpTrial *final, int column, double risk);

/* confirmation.c */

/* The margin at which a condition is more likely than not to be confirmed with so many
 * replications. */
double gp_margin_for(const GpSearcher *searcher, int64_t replications);

/* About how many replications it takes to be sure of that. */
double gp_count_to_confirm(const GpSearcher *searcher, const GpTrial *trial);

void gp_confirm(GpSearcher *searcher, GpTrial *leader);

#endif
