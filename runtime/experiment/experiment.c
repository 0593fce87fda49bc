#include "experiment/experiment.h"

#include <math.h>

#include "checkpoint/checkpoint.h"
#include "checkpoint/saved.h"
#include "checkpoint/unfinished.h"
#include "experiment/schedule.h"
#include "os/signals.h"
#include "watch/progress.h"

static const double longest_wait = 0.05;

/* The workers' lock guards the schedule. */
typedef struct {
    GpSchedule schedule;
    GpWorkers workers;
    GpCheckpointer checkpointer;
    bool has_asked; /* the threads to save their replications, for the next checkpoint */
    bool has_failed;
} Leader;

static void serve_rank(void *source, GpBatch *batch, const GpBytes *log)
{
    Leader *leader = source;
    if (batch->task != GP_TASK_NONE)
        gp_hand_in(&leader->schedule, batch, log->items, log->count);
    if (gp_schedule_is_over(&leader->schedule))
        gp_wake_waiter(&leader->workers.lock);
    *batch = gp_next_batch(&leader->schedule);
}

/* A rank stays for the next task, but a thread is only for this one. */
static void serve_thread(void *source, GpBatch *batch, const GpBytes *log)
{
    serve_rank(source, batch, log);
    if (batch->task == GP_TASK_NONE || ((Leader *)source)->has_failed)
        batch->task = GP_TASK_QUIT;
}

static void archive_experiment(GpArchive *a, void *data)
{
    GpPlan *plan = data;
    gp_archive_study(a, &plan->study);
    gp_archive_unfinished(a, plan->unfinished, &plan->study);
}

static void save(Leader *leader)
{
    if (leader->schedule.task == GP_TASK_MEASURE)
        leader->has_failed = !gp_write_checkpoint_or_complain(
            &leader->checkpointer, archive_experiment, leader->schedule.plan);
    leader->has_asked = false;
}

/* The threads have until the leader's next turn to begin saving. */
static void save_if_due(Leader *leader)
{
    GpUnfinished *unfinished = leader->schedule.plan->unfinished;
    if (leader->has_asked && !unfinished->saving)
        save(leader);
    if (!leader->has_asked && unfinished && gp_checkpoint_is_due(&leader->checkpointer, false)) {
        leader->has_asked = true;
        unfinished->request++;
    }
}

static void oversee(Leader *leader, GpCluster *cluster)
{
    GpSchedule *schedule = &leader->schedule;
    GpProgress progress =
        gp_begin_progress(schedule->task == GP_TASK_MEASURE ? "replications" : "pilot runs");
    gp_lock(&leader->workers.lock);
    while (!gp_schedule_is_over(schedule) && !leader->has_failed) {
        save_if_due(leader);
        leader->has_failed |= gp_log_has_failed(schedule->plan->options->outputs.log);
        if (gp_progress_is_due(&progress)) {
            double done = 0;
            double total = 0;
            gp_schedule_progress(schedule, &done, &total);
            gp_draw_progress(&progress, done, total);
        }
        if (gp_interruption())
            schedule->signal = gp_interruption();
        else if (!gp_serve_follower(cluster, serve_rank, leader))
            gp_wait_for_waking(&leader->workers.lock,
                               cluster->followers ? GP_POLL_SECONDS : longest_wait);
    }
    leader->workers.is_over = true;
    gp_unlock(&leader->workers.lock);
    gp_erase_progress(&progress);
}

static int status_of(const GpSchedule *schedule)
{
    return schedule->unsettled ? GP_EXIT_SIGNALLED + schedule->signal : GP_EXIT_DONE;
}

static int run_task(GpPlan *plan, GpCluster *cluster, GpTask task)
{
    Leader leader = {.workers = {.plan = plan, .exchange = serve_thread, .source = &leader},
                     .checkpointer = gp_new_checkpointer(plan->options)};
    gp_catch_interruptions();
    gp_begin_schedule(&leader.schedule, plan, task);
    bool has_started = gp_start_workers(&leader.workers, gp_count_jobs(cluster, plan->options));
    if (has_started)
        oversee(&leader, cluster);
    gp_join_workers(&leader.workers);
    leader.checkpointer.is_finished = !leader.schedule.unsettled;
    if (has_started && !leader.has_failed)
        save(&leader);
    gp_release_interruptions();
    gp_end_schedule(&leader.schedule);
    plan->has_unsaved_result = leader.has_failed;
    plan->study.is_partial = leader.has_failed && leader.schedule.unsettled;
    return has_started && !leader.has_failed ? status_of(&leader.schedule) : GP_EXIT_ENVIRONMENT;
}

int gp_find_warmups(GpPlan *plan, GpCluster *cluster)
{
    int status = run_task(plan, cluster, GP_TASK_SCOUT);
    return status == GP_EXIT_DONE ? run_task(plan, cluster, GP_TASK_PILOT) : status;
}

int gp_run_experiment(GpPlan *plan, GpCluster *cluster)
{
    const GpOptions *options = plan->options;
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
    plan->study.is_partial |= status > GP_EXIT_SIGNALLED;
    return status;
}
