/* Functions whose best points are known, with noise that is partly common to all points. */
#ifndef TESTS_NOISY_PROBLEMS_H
#define TESTS_NOISY_PROBLEMS_H

#include <math.h>
#include <stdlib.h>

#include "random/splitmix.h"
#include "search/method.h"

enum { MOST_COLUMNS = 4, MOST_SIDES = 10 };

/* The objective is to be small, and each other mean at most 1. Steps count from 0. */
typedef struct {
    const char *name;
    void (*means)(const int64_t *x, double *means);
    int64_t sides[MOST_SIDES];
    int conditions;
    int64_t budget;
    double noise[2];    /* of the objective and of the others, as a share of the mean */
    double common;      /* the share of that variance which common random numbers cancel */
    int64_t total;      /* of the steps, or 0 */
    bool has_scenarios; /* on the first axis */
    double best;        /* or 0, to have it found by trying all */
    double tolerance;   /* a share of that; a point too near a limit cannot be confirmed */
} Problem;

typedef struct {
    const Problem *problem;
    GpSearch search;
    uint64_t seed;
    int64_t made, rounds;
    int64_t last_searched, first_confirming; /* replications */
    GP_ARRAY(GpSpot) finals;
} Attempt;

/* Infinite if the queue grows. */
static double erlang_wait(double load, int64_t servers)
{
    double loss = 1;
    for (int64_t i = 1; i <= servers; i++)
        loss = load * loss / ((double)i + load * loss);
    double spare = (double)servers - load;
    return spare > 0 ? loss / (1 - load / (double)servers * (1 - loss)) / spare : INFINITY;
}

static void three_desks(const int64_t *x, double *means)
{
    double waits[] = {erlang_wait(11, x[0] + 1), erlang_wait(23, x[1] + 1),
                      erlang_wait(6.5, x[2] + 1)};
    means[0] = (double)(3 * x[0] + 2 * x[1] + 7 * x[2] + 12);
    means[1] = (waits[0] + waits[1] + waits[2]) / 0.45;
    means[2] = waits[1] / 0.08;
}

/* Many points lie within a hair of the limits. */
static void fine_edge(const int64_t *x, double *means)
{
    double a = (double)x[0] + 1;
    double b = (double)x[1] + 1;
    double c = (double)x[2] + 1;
    means[0] = 4 * a + 3 * b + 9 * c;
    means[1] = 6 / a + 9 / b + 3 / c;
    means[2] = 0.3 + 200 / (a * c);
    means[3] = (a + b) / 50;
}

/* Each shift covers two periods. */
static void roster(const int64_t *x, double *means)
{
    static const double loads[] = {3, 5.5, 7, 6, 7.5, 4};
    means[0] = means[1] = means[2] = 0;
    for (int i = 0; i < 6; i++) {
        double wait = erlang_wait(loads[i], x[i] + x[(i + 5) % 6] + 4);
        means[0] += (double)(x[i] + 2) * (i % 3 ? 10 : 13);
        means[1] += wait / 1.2;
        means[2] = fmax(means[2], wait / 0.4);
    }
}

/* All units cost the same, so the cost is level along every exchange. */
static void eight_stations(const int64_t *x, double *means)
{
    means[0] = means[1] = 0;
    for (int i = 0; i < 8; i++) {
        means[0] += (double)x[i] + 2;
        means[1] += erlang_wait(0.7 + 0.3 * i, x[i] + 2) / 1.5;
    }
}

/* Twenty-five hollows, of which the deepest is the narrow one near a corner. */
static void hollows(const int64_t *x, double *means)
{
    means[0] = 30;
    for (int i = 0; i < 2; i++)
        means[0] -= 10 * pow(sin(0.05 * acos(-1) * (double)x[i]), 6) /
                    exp2(2 * pow(((double)x[i] - 10) / 80, 2));
}

/* A wide valley draws the search away from a deeper one. */
static void decoy(const int64_t *x, double *means)
{
    static const double wells[][5] = {
        {25, 22, 18, 300, 20}, {6, 33, 8, 40, 26}, {33, 5, 34, 60, 22}};
    double deepest = 0;
    for (size_t i = 0; i < GP_COUNT_OF(wells); i++) {
        double squares = 0;
        for (int axis = 0; axis < 3; axis++)
            squares += pow((double)x[axis] - wells[i][axis], 2);
        deepest = fmax(deepest, wells[i][4] * exp(-squares / wells[i][3]));
    }
    means[0] = 100 - deepest;
}

static void shared_total(const int64_t *x, double *means)
{
    means[0] = 0;
    for (int i = 0; i < 10; i++)
        means[0] += (i + 1) * (i + 1) / ((double)x[i] + 1);
}

static void vast_bowl(const int64_t *x, double *means)
{
    double a = (double)x[0] / 1e6 - 0.3;
    double b = (double)x[1] / 1e6 - 0.71;
    double c = (double)x[2] / 1e6 - 0.02;
    means[0] = 10 + 300 * (a + b) * (a + b) + 40 * (a - b) * (a - b) + 100 * c * c;
}

/* Both ranges go on far beyond the answer, which is 3 servers with a speed of 1.388. */
static void vast_ranges(const int64_t *x, double *means)
{
    double speed = (double)(x[1] + 1) / 1000;
    means[0] = (double)(x[0] + 1) + 2 * speed;
    means[1] = erlang_wait(2 / speed, x[0] < 200 ? x[0] + 1 : 200) / speed / 0.1;
}

static void unordered(const int64_t *x, double *means)
{
    means[0] = 100 + (double)(x[0] * 37 % 200) / 4;
    means[1] = 1.25 - (double)(x[0] * 11 % 23) / 50;
}

static void scenarios_and_sweeps(const int64_t *x, double *means)
{
    double a = (double)(x[1] - x[0] * 7 % 30 - 5);
    double b = (double)(x[2] - x[0] * 13 % 30 - 5);
    means[0] = 100 + 2 * (double)((x[0] * 5 + 3) % 12) + 0.1 * (a * a + b * b + a * b);
}

static const Problem problems[] = {
    {"three desks", three_desks, {40, 40, 40}, 2, 5000, {0, 0.2}, .common = 0.8},
    {"fine edge", fine_edge, {40, 40, 40}, 3, 5000, {0, 0.1}, .common = 0.7, .tolerance = 0.04},
    {"roster", roster, {6, 6, 6, 6, 6, 6}, 2, 5000, {0, 0.2}, .common = 0.6},
    {"eight stations", eight_stations, {4, 4, 4, 4, 4, 4, 4, 4}, 1, 5000, {0, 0.15}, .common = 0.7},
    {"hollows", hollows, {100, 100}, 0, 5000, {0.03}, .common = 0},
    {"decoy", decoy, {40, 40, 40}, 0, 5000, {0.03}, .common = 0.5, .tolerance = 0.01},
    {"shared total",
     shared_total,
     {46, 46, 46, 46, 46, 46, 46, 46, 46, 46},
     0,
     10000,
     {0.05},
     0.5,
     45,
     .best = 55,
     .tolerance = 0.01},
    {"vast bowl",
     vast_bowl,
     {1000000, 1000000, 1000000},
     0,
     5000,
     {0.05},
     0.5,
     .best = 10,
     .tolerance = 0.02},
    {"vast ranges",
     vast_ranges,
     {1000000, 1000000},
     1,
     5000,
     {0, 0.1},
     0.8,
     .best = 5.776,
     .tolerance = 0.04},
    {"unordered",
     unordered,
     {200},
     1,
     3000,
     {0.05, 0.1},
     0.3,
     .has_scenarios = true,
     .tolerance = 0.005},
    {"scenarios and sweeps",
     scenarios_and_sweeps,
     {12, 40, 40},
     0,
     5000,
     {0.03},
     0.5,
     .has_scenarios = true,
     .tolerance = 0.005},
};

static double normal_for(uint64_t seed, uint64_t place, int64_t replication, int column)
{
    uint64_t state = gp_splitmix(&seed) ^ place;
    state = gp_splitmix(&state) ^ (uint64_t)(replication * MOST_COLUMNS + column);
    state = gp_splitmix(&state);
    double radius = sqrt(-2 * log((double)((gp_splitmix(&state) >> 11) + 1) * 0x1p-53));
    return radius * cos(2 * acos(-1) * (double)(gp_splitmix(&state) >> 11) * 0x1p-53);
}

/* The noise is lognormal, and so lopsided, as waits are. */
static void replicate(Attempt *attempt, GpTrial *trial, const double *means)
{
    const Problem *problem = attempt->problem;
    int64_t replication = trial->first + trial->count;
    double metrics[MOST_COLUMNS];
    for (int column = 0; column <= problem->conditions; column++) {
        double noise = problem->noise[column > 0];
        double normal =
            sqrt(problem->common) * normal_for(attempt->seed, 0, replication, column) +
            sqrt(1 - problem->common) *
                normal_for(attempt->seed, (uint64_t)trial->place + 1, replication, column);
        trial->growth = isinf(means[column]) ? 5 : trial->growth;
        metrics[column] = fmin(means[column], 1e4) * exp(noise * normal - noise * noise / 2);
    }
    gp_add_metrics(&attempt->search, trial, metrics);
    attempt->made++;
    if (trial->is_final && replication < attempt->first_confirming)
        attempt->first_confirming = replication;
    if (!trial->is_final && replication > attempt->last_searched)
        attempt->last_searched = replication;
}

static bool evaluate(void *data, const GpTrials *round)
{
    Attempt *attempt = data;
    attempt->rounds++;
    for (size_t i = 0; i < round->count; i++) {
        GpTrial *trial = round->items[i];
        double means[MOST_COLUMNS];
        attempt->problem->means(trial->steps, means);
        trial->is_steady = !attempt->problem->conditions;
        while (trial->is_final && attempt->finals.count <= trial->number)
            GP_PUSH(attempt->finals, (GpSpot){{0}});
        for (int axis = 0; trial->is_final && axis < MOST_SIDES && attempt->problem->sides[axis];
             axis++)
            attempt->finals.items[trial->number].at[axis] = trial->steps[axis];
        while (trial->count < trial->wanted)
            replicate(attempt, trial, means);
    }
    return true;
}

static GpSpace space_of(const Problem *problem)
{
    GpSpace space = {0};
    GpRule rule = {.least = (double)problem->total - 0.5, .most = (double)problem->total + 0.5};
    for (int64_t i = 0, stride = 1; i < MOST_SIDES && problem->sides[i];
         stride *= problem->sides[i++]) {
        space.axes[space.axis_count++] =
            (GpAxis){problem->sides[i], stride, i || !problem->has_scenarios, NULL};
        rule.terms[i].slope = 1;
    }
    if (problem->total)
        GP_PUSH(space.rules, rule);
    return space;
}

/* Infinite where a condition is broken. */
static double true_value(const Problem *problem, const GpSpot *spot)
{
    double means[MOST_COLUMNS];
    problem->means(spot->at, means);
    for (int column = 1; column <= problem->conditions; column++)
        if (means[column] > 1)
            return INFINITY;
    return means[0];
}

static bool note_value(void *data, const GpSpot *spot)
{
    Problem *problem = data;
    problem->best = fmin(problem->best, true_value(problem, spot));
    return true;
}

static double best_value(Problem problem)
{
    GpSpace space = space_of(&problem);
    if (!problem.best) {
        problem.best = INFINITY;
        gp_walk_space(&space, note_value, &problem);
    }
    gp_free_space(&space);
    return problem.best;
}

/* Returns the true value of the answer, or NaN if there is none. Only the counts are left. */
static double solve(Attempt *attempt)
{
    const Problem *problem = attempt->problem;
    GpSpace space = space_of(problem);
    GpSearch *search = &attempt->search;
    double value = NAN;
    search->budget = problem->budget;
    attempt->first_confirming = INT64_MAX;
    for (int i = 0; i < problem->conditions; i++)
        GP_PUSH(search->conditions, (GpCondition){"", true, .limit = 1});
    gp_solve(&(GpProblem){&space, search, attempt->seed, evaluate, attempt});
    for (size_t i = 0; i < search->finalists.count; i++)
        if (search->finalists.items[i].verdict == GP_BEST)
            value = true_value(problem, &attempt->finals.items[i]);
    gp_free_search(search);
    gp_free_space(&space);
    free(attempt->finals.items);
    return value;
}

#endif
