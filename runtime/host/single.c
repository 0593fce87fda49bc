#include "host/single.h"

#include <inttypes.h>
#include <signal.h>

#include "checkpoint/checkpoint.h"
#include "checkpoint/saved.h"
#include "files/files.h"
#include "measure/growth.h"
#include "measure/warmup.h"
#include "options/settings.h"
#include "os/signals.h"
#include "results/complaint.h"
#include "results/snapshot.h"
#include "results/summary.h"
#include "run/run.h"
#include "watch/explanation.h"
#include "watch/run_progress.h"
#include "watch/stats.h"
#include "watch/stops.h"
#include "watch/trace.h"
#include "watch/watchdog.h"
#include "writers/text.h"

typedef struct {
    const GpOptions *options;
    GpResult *result;
    int32_t job, report_count; /* the job from 0 */
    GpSim *sim;                /* of that job, or NULL */
    GpValue *overrides;
    const struct GpData *const *data;
    GpHost host;
    char file_tag[sizeof "r9223372036854775807"];
    GpWarmup warmup;
    GpPlots *plots;
    GpLogger *logger;
    GpTexts growth; /* in the latest START */
    GpWatchdog watchdog;
    GpRunProgress progress;
    GpCheckpointer checkpointer;
    size_t saved_files; /* that the model had written, at the latest checkpoint */
} Single;

/* Entries that only the screen wants are not kept, so that memory stays flat. */
static void record(Single *single, GpEntry entry)
{
    const GpOutputs *outputs = &single->options->outputs;
    GpResult *result = single->result;
    gp_erase_progress(&single->progress.bar);
    if (gp_prints_text(outputs)) {
        gp_gather_output(true);
        gp_write_entry(stdout, &result->origin, entry);
        gp_gather_output(false);
    }
    if (gp_prints_text(outputs) && !outputs->files.count && !outputs->shows_page &&
        !single->options->checkpoint) {
        gp_free_report(entry.report);
        return;
    }
    if (entry.line)
        entry.line = gp_keep(&result->texts, "%s", entry.line);
    GP_PUSH(result->entries, entry);
}

static void take_report(GpSim *sim, bool lists_all_xacts)
{
    Single *single = sim->options.host_data;
    GpReport *report = gp_take_snapshot(sim, lists_all_xacts);
    gp_report_plots(single->plots, report);
    report->job = single->job + 1;
    report->is_interrupted = sim->failure == GP_FAILED_INTERRUPT;
    report->number = ++single->report_count;
    fflush(stderr); /* The trace comes first, if both go to one file. */
    record(single, (GpEntry){.report = report});
    fflush(stdout);
}

static void take_line(GpSim *sim, const char *line)
{
    record(sim->options.host_data, (GpEntry){.line = line});
}

static const char *say(GpTexts *texts, char *message)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", message);
    GP_PUSH(*texts, message);
    return message;
}

static void take_notice(GpSim *sim, const char *line)
{
    Single *single = sim->options.host_data;
    gp_erase_progress(&single->progress.bar);
    say(&single->result->warnings, gp_describe_notice(sim, line));
}

static void advance(GpSim *sim, double time)
{
    gp_plot_until(((Single *)sim->options.host_data)->plots, sim, time);
}

static void end_warmup(GpSim *sim, double time)
{
    gp_end_warmup(&((Single *)sim->options.host_data)->warmup, sim, time);
}

static void integrate(GpSim *sim)
{
    gp_plot_integration(((Single *)sim->options.host_data)->plots, sim);
}

static void trace(GpSim *sim, const GpXact *x, int block, const GpRefusal *refusal)
{
    Single *single = sim->options.host_data;
    if (single->options->traces || x->flags & GP_IS_TRACED)
        gp_put_trace(stderr, sim, x, block, refusal);
    gp_log_entry(single->logger, sim, x, block, refusal);
}

static void begin_run(GpSim *sim)
{
    Single *single = sim->options.host_data;
    gp_arm_warmup(&single->warmup, sim);
    gp_begin_plots(single->plots, sim);
    single->progress = gp_begin_run_progress(sim);
    single->host.alarm = end_warmup;
    if (single->plots->count)
        single->host.advance = advance;
}

static void note_growth(void *growth, const char *entity, double rise, double rate)
{
    if (gp_is_growth(rise, 1))
        gp_describe_growth(growth, entity, rate);
}

static void end_run(GpSim *sim)
{
    Single *single = sim->options.host_data;
    gp_free_texts(&single->growth);
    gp_find_growth(sim, note_growth, &single->growth);
    gp_erase_progress(&single->progress.bar);
    gp_notice_deadlock(sim);
}

static void warn_of_growth(Single *single, const GpModel *model)
{
    fflush(stdout);
    for (size_t i = 0; i < single->growth.count; i++)
        fprintf(stderr, "%s\n",
                gp_keep(&single->result->warnings, "%s: warning: %s", model->title,
                        single->growth.items[i]));
    gp_free_texts(&single->growth);
}

static void check_warmup(GpSim *sim, void *warmup)
{
    gp_check_warmup(warmup, sim);
}

static void poll(GpSim *sim);

static void begin_job(Single *single)
{
    const GpModel *model = gp_jobs[single->job];
    const GpOrigin *origin = &single->result->origin;
    single->warmup = (GpWarmup){.time = origin->warmup};
    single->watchdog =
        gp_begin_watchdog(single->options->max_stall, single->options->checkpoint_interval);
    single->host = (GpHost){.report = take_report,
                            .journal = take_line,
                            .notice = take_notice,
                            .begin_run = begin_run,
                            .end_run = end_run,
                            .poll = poll,
                            .integrate = integrate,
                            .trace = trace};
    single->overrides = gp_new_overrides(model, &origin->settings, NULL, 0);
    GpRunOptions options = gp_run_options(single->options);
    options.host = &single->host;
    options.host_data = single;
    options.traces_all |= single->logger != NULL;
    options.overrides = single->overrides;
    options.data = single->data;
    if (single->options->replay) {
        sprintf(single->file_tag, "r%" PRId64, single->options->replay);
        options.file_tag = single->file_tag;
    }
    single->sim = gp_new_sim(model, &options);
}

static void end_job(Single *single)
{
    gp_free_sim(single->sim);
    single->sim = NULL;
    gp_free_overrides(gp_jobs[single->job], single->overrides);
    gp_end_watchdog(&single->watchdog);
}

/* After the last job there is only the result. */
static void archive_single(GpArchive *a, void *data)
{
    Single *single = data;
    GP_ARCHIVE_SMALL(a, single->job, 0, gp_count_jobs_of_deck());
    GP_ARCHIVE_SMALL(a, single->report_count, 0, INT32_MAX / 2);
    GP_ARCHIVE(a, single->result->origin.warmup);
    gp_archive_result(a, single->result);
    gp_archive_logger(a, single->logger);
    if (!gp_jobs[single->job])
        return;
    if (a->is_reading)
        begin_job(single);
    GP_ARCHIVE(a, single->warmup.is_pending);
    gp_archive_texts(a, &single->growth);
    gp_archive_plots(a, single->plots);
    gp_archive_sim(a, single->sim);
}

static _Noreturn void interrupt(Single *single, GpSim *sim)
{
    const char *path = single->options->checkpoint;
    const char *cause = gp_interruption() == SIGINT ? "Ctrl-C" : "SIGTERM";
    if (sim->is_between_moves) {
        sim->site = sim->run_site;
        sim->active = NULL;
    }
    if (path && gp_can_save(sim))
        gp_fail(sim, GP_FAILED_INTERRUPT, "interrupted by %s; --resume %s goes on", cause, path);
    gp_fail(sim, GP_FAILED_INTERRUPT, "interrupted by %s%s", cause,
            path ? " in the middle of a computation, which cannot be saved" : "");
}

/* Resuming puts back only the files that the checkpoint knows, so a new one calls for another. */
static void poll(GpSim *sim)
{
    Single *single = sim->options.host_data;
    size_t files = sim->files ? sim->files->written.count : 0;
    bool stops = gp_interruption() && gp_is_time_to_stop(&single->watchdog, sim);
    gp_run_watchdog(&single->watchdog, sim);
    if (gp_log_has_failed(single->options->outputs.log))
        gp_fail_to_write(sim, single->options->log_file);
    if (single->options->checkpoint && gp_can_save(sim) &&
        (stops || gp_checkpoint_is_due(&single->checkpointer, files != single->saved_files))) {
        gp_settle_files(sim);
        single->saved_files = files;
        if (!gp_write_checkpoint(&single->checkpointer, archive_single, single))
            gp_fail_to_write(sim, single->options->checkpoint);
        gp_pause_watchdog(&single->watchdog);
    }
    if (stops)
        interrupt(single, sim);
    if (!single->options->traces && !sim->has_traced)
        gp_show_run_progress(&single->progress, sim);
}

static int finish_job(Single *single)
{
    GpSim *sim = single->sim;
    int status = (int)gp_exit_status(gp_protect(sim, gp_run_commands, NULL));
    if (status == GP_EXIT_DONE)
        status = (int)gp_exit_status(gp_protect(sim, check_warmup, &single->warmup));
    gp_erase_progress(&single->progress.bar);
    if (sim->failure == GP_FAILED_INTERRUPT) {
        take_report(sim, false);
        status = GP_EXIT_SIGNALLED + gp_interruption();
    }
    /* A run that can be resumed must find its files as the checkpoint left them. */
    bool can_go_on = sim->failure == GP_FAILED_INTERRUPT || sim->failure == GP_FAILED_ENVIRONMENT;
    if (!can_go_on || !single->options->checkpoint)
        gp_salvage_files(sim);
    warn_of_growth(single, sim->model);
    if (status != GP_EXIT_DONE)
        single->result->error = say(&single->result->texts, gp_describe_stop(sim));
    return status;
}

/* Says again all that was said before the checkpoint. */
static bool resume(Single *single)
{
    const GpResult *result = single->result;
    if (!gp_read_resumed(single->options, archive_single, single)) {
        if (single->sim)
            end_job(single);
        gp_free_texts(&single->growth);
        return false;
    }
    if (gp_prints_text(&single->options->outputs))
        gp_write_text(stdout, result);
    fflush(stdout);
    for (size_t i = 0; i < result->warnings.count; i++)
        fprintf(stderr, "%s\n", result->warnings.items[i]);
    return true;
}

static int run_jobs(Single *single, GpPlan *plan)
{
    int status = GP_EXIT_DONE;
    gp_catch_interruptions();
    for (; status == GP_EXIT_DONE && gp_jobs[single->job]; single->job++) {
        if (!single->sim)
            begin_job(single);
        status = finish_job(single);
        plan->entries += gp_total_entries(single->sim);
        end_job(single);
    }
    single->checkpointer.is_finished = true;
    if (status == GP_EXIT_DONE &&
        !gp_write_checkpoint_or_complain(&single->checkpointer, archive_single, single))
        status = GP_EXIT_ENVIRONMENT;
    gp_release_interruptions();
    return status;
}

int gp_run_single(GpPlan *plan)
{
    const GpOptions *options = plan->options;
    Single single = {.options = options,
                     .result = &plan->result,
                     .data = gp_data_at(&plan->data, &plan->study, 0),
                     .plots = &plan->plots,
                     .logger = gp_new_logger(&plan->log, 0),
                     .checkpointer = gp_new_checkpointer(options)};
    const GpPoint *point = plan->study.points;
    plan->result.origin.warmup = point->warmup;
    if (point->lacks_steady_state)
        gp_remark("warning", gp_keep(&plan->result.warnings, "%s", gp_no_steady_state));
    gp_begin_rows(single.logger, (int64_t)gp_run_options(options).replication);
    int status = options->resume && !resume(&single) ? GP_EXIT_USAGE : run_jobs(&single, plan);
    gp_end_rows(single.logger);
    gp_free_logger(single.logger);
    return status;
}
