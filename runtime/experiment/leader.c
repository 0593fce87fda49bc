#include "experiment/leader.h"

#include "checkpoint/unfinished.h"
#include "os/signals.h"

static const double longest_wait = 0.05;

static void serve_rank(void *source, GpBatch *batch, const GpBytes *log)
{
    GpLeader *leader = source;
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
    if (batch->task == GP_TASK_NONE || ((GpLeader *)source)->has_failed)
        batch->task = GP_TASK_QUIT;
}

static void save(GpLeader *leader)
{
    if (leader->archiver)
        leader->has_failed = !gp_write_checkpoint_or_complain(&leader->checkpointer,
                                                              leader->archiver, leader->saved);
    leader->has_asked = false;
}

/* The threads have until the leader's next turn to begin saving. Those of a search save nothing. */
static void save_if_due(GpLeader *leader)
{
    GpUnfinished *unfinished = leader->plan->unfinished;
    if (leader->has_asked && !(unfinished && unfinished->saving))
        save(leader);
    if (leader->has_asked || !leader->archiver ||
        !gp_checkpoint_is_due(&leader->checkpointer, false))
        return;
    leader->has_asked = true;
    if (unfinished)
        unfinished->request++;
}

static void oversee(GpLeader *leader)
{
    GpSchedule *schedule = &leader->schedule;
    gp_lock(&leader->workers.lock);
    while (!gp_schedule_is_over(schedule) && !leader->has_failed) {
        save_if_due(leader);
        leader->has_failed |= gp_log_has_failed(leader->plan->options->outputs.log);
        if (gp_progress_is_due(&leader->progress)) {
            double done = 0;
            double total = 0;
            gp_schedule_progress(schedule, &done, &total);
            gp_draw_progress(&leader->progress, done, total);
        }
        if (gp_interruption())
            schedule->signal = gp_interruption();
        else if (!gp_serve_follower(leader->cluster, serve_rank, leader))
            gp_wait_for_waking(&leader->workers.lock,
                               leader->cluster->followers ? GP_POLL_SECONDS : longest_wait);
    }
    leader->workers.is_over = true;
    gp_unlock(&leader->workers.lock);
}

GpLeader gp_begin_leading(GpPlan *plan, GpCluster *cluster, const char *unit)
{
    gp_catch_interruptions();
    return (GpLeader){plan, cluster, .jobs = gp_count_jobs(cluster, plan->options),
                      .progress = gp_begin_progress(unit),
                      .checkpointer = gp_new_checkpointer(plan->options)};
}

int gp_lead(GpLeader *leader)
{
    GpSchedule *schedule = &leader->schedule;
    int64_t jobs = schedule->unhanded < leader->jobs ? schedule->unhanded : leader->jobs;
    schedule->hands = leader->jobs + leader->cluster->followers;
    leader->workers = (GpWorkers){leader->plan, serve_thread, .source = leader};
    leader->lacks_threads = jobs && !gp_start_workers(&leader->workers, jobs);
    if (jobs && !leader->lacks_threads)
        oversee(leader);
    if (jobs)
        gp_join_workers(&leader->workers);
    leader->plan->study.is_partial = schedule->unsettled && !leader->lacks_threads;
    gp_end_schedule(schedule);
    if (leader->has_failed || leader->lacks_threads)
        return GP_EXIT_ENVIRONMENT;
    return schedule->unsettled ? GP_EXIT_SIGNALLED + schedule->signal : GP_EXIT_DONE;
}

int gp_end_leading(GpLeader *leader, int status)
{
    gp_erase_progress(&leader->progress);
    leader->checkpointer.is_finished = status == GP_EXIT_DONE;
    if (!leader->lacks_threads && !leader->has_failed)
        save(leader);
    gp_release_interruptions();
    leader->plan->has_unsaved_result = leader->has_failed;
    return leader->has_failed ? GP_EXIT_ENVIRONMENT : status;
}
