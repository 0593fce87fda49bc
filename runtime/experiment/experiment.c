#include "experiment/experiment.h"

#include "checkpoint/saved.h"
#include "checkpoint/unfinished.h"
#include "experiment/leader.h"
#include "experiment/rounds.h"

static void archive_experiment(GpArchive *a, void *data)
{
    GpPlan *plan = data;
    gp_archive_study(a, &plan->study);
    gp_archive_unfinished(a, plan->unfinished, &plan->study);
}

static int run_task(GpPlan *plan, GpCluster *cluster, GpTask task)
{
    bool measures = task == GP_TASK_MEASURE;
    GpLeader leader = gp_begin_leading(plan, cluster, measures ? "replications" : "pilot runs");
    leader.archiver = measures ? archive_experiment : NULL;
    leader.saved = plan;
    gp_begin_schedule(&leader.schedule, plan, task);
    return gp_end_leading(&leader, gp_lead(&leader));
}

int gp_find_warmups(GpPlan *plan, GpCluster *cluster)
{
    int status = run_task(plan, cluster, GP_TASK_SCOUT);
    return status == GP_EXIT_DONE ? run_task(plan, cluster, GP_TASK_PILOT) : status;
}

int gp_run_experiment(GpPlan *plan, GpCluster *cluster)
{
    const GpOptions *options = plan->options;
    if (plan->study.search)
        return gp_run_search(plan, cluster);
    int status =
        options->finds_warmup && !options->resume ? gp_find_warmups(plan, cluster) : GP_EXIT_DONE;
    if (options->checkpoint || options->resume)
        plan->unfinished = gp_new_unfinished();
    if (options->resume && !gp_read_resumed(options, archive_experiment, plan))
        status = GP_EXIT_USAGE;
    if (status == GP_EXIT_DONE)
        status = run_task(plan, cluster, GP_TASK_MEASURE);
    gp_free_unfinished(plan->unfinished);
    plan->unfinished = NULL;
    return status;
}
