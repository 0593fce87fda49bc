/* The search itself, which knows nothing of models. It asks for replications a round at a time, and
 * what it asks depends only on its seed and on the answers so far. So it takes the same course on
 * any number of threads, and a resumed search retraces it through the saved answers. */
#ifndef GP_SEARCH_METHOD_H
#define GP_SEARCH_METHOD_H

#include "results/search.h"
#include "search/space.h"

/* A candidate with its replications. Those of the same number have the same random numbers. */
typedef struct {
    int64_t place;
    size_t number; /* in the order in which they were first run; the finals count apart */
    bool is_final;
    int64_t first, count, wanted;

    /* A row for each replication: the objective, negated if it is to be great, and then by how much
     * each condition is broken. So less is always better. NaN is a missing value. */
    GpNumbers values;
    bool has_failed;
    double growth;  /* how plainly a queue grows without end, or 0 */
    bool is_steady; /* the model shows that no condition's metric can vary */

    bool has_entered; /* the confirmation */
    int64_t steps[];  /* on each axis */
} GpTrial;

typedef GP_ARRAY(GpTrial *) GpTrials;

/* Brings the count of each up to what is wanted. False ends the search, and they may then have
 * fewer. */
typedef bool GpEvaluator(void *data, const GpTrials *round);

typedef struct {
    const GpSpace *space;
    GpSearch *search; /* gives the conditions and the budget, and takes the counts and progress */
    uint64_t seed;
    GpEvaluator *evaluate;
    void *data;
} GpProblem;

/* Adds a replication: the objective, and then the metric of each condition. */
void gp_add_metrics(const GpSearch *search, GpTrial *trial, const double *metrics);

/* Adds a finalist to the search for each final, in the order of their numbers. If the search is
 * ended before it has a best, returns the number of the trial that leads; otherwise SIZE_MAX. */
size_t gp_solve(const GpProblem *problem);

#endif
