/* The command line, checked against the model: all that is settled before anything runs. */
#ifndef GP_EXPERIMENT_PLAN_H
#define GP_EXPERIMENT_PLAN_H

#include "measure/log.h"
#include "measure/plot.h"
#include "options/data.h"
#include "results/search.h"
#include "search/space.h"

enum { GP_LEAST_REPLICATIONS = 10 };

typedef struct {
    const GpOptions *options;
    const GpModel *model; /* the first job */
    GpResult result;      /* its `study` is the one below in an experiment, and otherwise NULL */
    GpStudy study;        /* a single run has one point, for its warm-up */
    GpSpace space;
    GpSearch search; /* the study's, if it has one */
    GpDataSet data;
    GP_ARRAY(GpMetric) metrics;
    GP_ARRAY(bool) are_constant; /* the model shows that the metric cannot vary */
    GpPlots plots;
    GpLog log;
    struct GpUnfinished *unfinished; /* while an experiment saves or resumes; otherwise NULL */
    bool has_unsaved_result; /* a checkpoint has failed; the result is still worth printing */
    int64_t entries;         /* into blocks, so far */
    int64_t longest_entries; /* in a search: of the longest replication in which no queue grew */
} GpPlan;

/* Complains, if it returns false. Free the plan either way. */
bool gp_make_plan(GpPlan *plan, const GpOptions *options);
void gp_free_plan(GpPlan *plan);

/* `option` is for the complaint, if it returns false. */
bool gp_add_metric(GpPlan *plan, const char *option, const char *text);

/* Gives a new point its warm-up and its metrics. */
void gp_prepare_point(const GpPlan *plan, GpPoint *point);

#endif
