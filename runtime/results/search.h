/* What a search gives. Its study holds the points that it tried, with the replications that guided
 * it. The answer rests on the finals alone, whose replications the search never saw. */
#ifndef GP_RESULTS_SEARCH_H
#define GP_RESULTS_SEARCH_H

#include "results/study.h"

/* Of the mean of a metric. */
typedef struct {
    const char *metric; /* the name of its series, at every point */
    bool is_upper;      /* the mean may be at most the limit; otherwise at least */
    double limit;
    bool is_constant; /* the model shows that the metric cannot vary */
} GpCondition;

/* In the order in which the finalists are listed. */
typedef enum {
    GP_BEST,
    GP_BEST_SO_FAR, /* the search was interrupted, and these are its own figures */
    GP_TOO_CLOSE,   /* better than the best, if there is one, but a condition is left in doubt */
    GP_RUNNER_UP,   /* cannot be told from the best */
    GP_MISSED,      /* fails a condition */
    GP_BEATEN,
    GP_UNSOUND, /* a replication failed, or a queue grows without end */
    GP_VERDICT_COUNT
} GpVerdict;

typedef struct {
    const char *key;     /* in JSON and CSV */
    const char *heading; /* over the finalists that have it; NULL if they are not worth showing */
} GpVerdictInfo;

extern const GpVerdictInfo gp_verdicts[GP_VERDICT_COUNT];

typedef struct {
    GpVerdict verdict;
    GpInterval difference; /* its objective less the best's, paired; a count of 0 without one */
    GpNumbers bounds;      /* for each condition, the worst mean that the confirmation allows */
} GpFinalist;

/* The leader of the search, when so many replications had been used. */
typedef struct {
    int64_t used;
    double objective;
    bool seems_feasible;
} GpMilestone;

typedef struct GpSearch {
    const char *objective; /* the name of its series */
    bool maximizes;
    GP_ARRAY(GpCondition) conditions;
    GpTexts wheres;
    double candidates; /* NaN if they are too hard to count */
    int64_t budget;
    int64_t used, searched; /* replications in all, and before the confirmation */
    GP_ARRAY(GpMilestone) progress;

    GpStudy finals; /* a point for each finalist, the best first; it borrows the study's sweeps */
    GP_ARRAY(GpFinalist) finalists;

    /* Sentences for the reader. */
    const char *goal;       /* what was asked */
    const char *effort;     /* how many candidates and replications it took */
    const char *conclusion; /* what has been shown, or that nothing has */
    const char *edge;       /* where the best lies at the end of a range; or NULL */

    GP_ARRAY(size_t) edges; /* the sweeps that `edge` speaks of */
    const char *options;    /* that run the best alone, or the best so far; NULL if there is none */
    const char *command;    /* the same, after the program */
} GpSearch;

/* If so, it is the first finalist. */
bool gp_has_best(const GpSearch *search);

GP_INLINE const char *gp_relation_of(const GpCondition *condition)
{
    return condition->is_upper ? "<=" : ">=";
}

/* Of a point of the study or of the finals, once it has been through gp_conclude_search. */
GpInterval gp_interval_of(const GpPoint *point, const char *metric);

/* Whether a replication failed there, or a queue grows without end. */
bool gp_is_unsound(const GpPoint *point);

/* Frees all but the first `kept` of them. */
void gp_drop_points(GpStudy *study, size_t kept);

/* Adds a finalist that has the search's own replications of the point. */
void gp_add_best_so_far(GpSearch *search, const GpPoint *point);

void gp_free_search(GpSearch *search);

#endif
