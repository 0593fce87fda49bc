#include "experiment/replication.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "checkpoint/saved.h"
#include "checkpoint/unfinished.h"
#include "core/scheduler.h"
#include "entities/draws.h"
#include "experiment/measurement.h"
#include "experiment/pilot.h"
#include "files/files.h"
#include "files/ledger.h"
#include "options/settings.h"
#include "os/signals.h"
#include "os/threads.h"
#include "run/run.h"
#include "watch/explanation.h"
#include "watch/stats.h"
#include "watch/stops.h"
#include "watch/watchdog.h"

/* A replication that overruns with fewer transactions than this may only be long. */
enum { LEAN_XACTS = 1 << 14 };

typedef struct {
    const GpPlan *plan;
    const GpBatch *batch;
    const atomic_bool *is_over;
    GpHost host;
    GpMeasurement measurement;
    GpLogger *logger; /* of --log, or NULL */
    char file_tag[48];

    /* Of the replication in progress. */
    int64_t replication;
    GpSim *sim;
    GpWatchdog watchdog;
    int request;     /* the latest to save it that has been met */
    bool is_resumed; /* and its START has yet to go on */
    GpSampler sampler;
    char *notice; /* its first */
    bool has_run;
    double clock; /* at the end of the latest START */
} Runner;

static bool is_abandoned(const Runner *runner)
{
    return gp_interruption() || atomic_load_explicit(runner->is_over, memory_order_relaxed);
}

/* It is saved within a START, whose end will replace any earlier measurement. */
static void archive_replication(GpArchive *a, void *data)
{
    Runner *runner = data;
    runner->notice = gp_archive_copy(a, runner->notice);
    GP_ARCHIVE(a, runner->measurement.warmup.is_pending);
    gp_archive_sim(a, runner->sim);
    gp_archive_measurement(a, &runner->measurement);
    gp_archive_logger(a, runner->logger);
}

static GpUnfinished *unfinished_of(const Runner *runner)
{
    return runner->batch->task == GP_TASK_MEASURE ? runner->plan->unfinished : NULL;
}

static bool has_overrun(const Runner *runner, const GpSim *sim)
{
    return runner->batch->most_entries && gp_total_entries(sim) > runner->batch->most_entries;
}

static void poll(GpSim *sim)
{
    Runner *runner = sim->options.host_data;
    GpUnfinished *unfinished = unfinished_of(runner);
    bool stops = is_abandoned(runner) && gp_is_time_to_stop(&runner->watchdog, sim);
    gp_run_watchdog(&runner->watchdog, sim);
    if (unfinished && runner->plan->options->checkpoint && gp_can_save(sim) &&
        ((stops && gp_interruption()) || runner->request != unfinished->request)) {
        runner->request = unfinished->request;
        gp_settle_files(sim);
        gp_save_replication(unfinished, runner->batch->point, runner->replication,
                            archive_replication, runner);
        gp_pause_watchdog(&runner->watchdog);
    }
    if (stops || has_overrun(runner, sim))
        gp_fail(sim, GP_FAILED_INTERRUPT, "interrupted");
}

static void take_notice(GpSim *sim, const char *line)
{
    Runner *runner = sim->options.host_data;
    if (!runner->notice)
        runner->notice = gp_describe_notice(sim, line);
}

static void trace(GpSim *sim, const GpXact *x, int block, const GpRefusal *refusal)
{
    gp_log_entry(((Runner *)sim->options.host_data)->logger, sim, x, block, refusal);
}

/* A pilot has no warm-up. */
static void answer_alarm(GpSim *sim, double time)
{
    Runner *runner = sim->options.host_data;
    if (runner->batch->task == GP_TASK_PILOT)
        gp_set_alarm(sim, gp_sample(&runner->sampler, sim, time, &runner->measurement.figures));
    else
        gp_answer_alarm(&runner->measurement, sim, time);
}

static GpSample *give_sample(GpSim *sim, const GpEntity *entity)
{
    Runner *runner = sim->options.host_data;
    return gp_give_sample(&runner->measurement.sampling, sim, entity);
}

/* After a CLEAR, a pilot's sampling starts again. */
static void begin_run(GpSim *sim)
{
    Runner *runner = sim->options.host_data;
    if (runner->batch->task == GP_TASK_MEASURE) {
        gp_begin_measuring(&runner->measurement, sim, runner->is_resumed);
    } else if (runner->batch->task == GP_TASK_PILOT && sim->now == 0) {
        runner->sampler = (GpSampler){.span = runner->batch->span};
        runner->measurement.figures.count = 0;
        gp_set_alarm(sim, 0);
    }
    runner->is_resumed = false;
}

static void end_run(GpSim *sim)
{
    Runner *runner = sim->options.host_data;
    runner->has_run = true;
    runner->clock = sim->now;
    gp_notice_deadlock(sim);
    if (runner->batch->task == GP_TASK_MEASURE)
        gp_end_measuring(&runner->measurement, sim);
}

static void check_measurement(GpSim *sim, void *data)
{
    Runner *runner = data;
    if (sim->is_running)
        end_run(sim);
    if (!runner->has_run)
        gp_stop(sim, "the replication ran no START, so there is nothing to measure");
    gp_check_measurement(&runner->measurement, sim);
}

/* RMULT sets a stream's count of draws back, so one that it has seeded may have drawn. */
static bool has_drawn(const GpSim *sim)
{
    for (GpClass class = GP_STREAM; class <= GP_SUBSTREAM; class ++) {
        for (size_t i = 0; i < sim->registries[class].all.count; i++) {
            const GpStream *stream = &((GpRandom *)sim->registries[class].all.items[i])->stream;
            GpStreamState state = {0};
            gp_stream_save(stream, &state);
            if (stream->key.rmult || memcmp(&state, &(GpStreamState){0}, sizeof state) != 0)
                return true;
        }
    }
    return false;
}

static void log_outcome(const Runner *runner, GpSim *sim, GpBytes *log)
{
    if (runner->notice)
        gp_log(log, (GpLogLine){.kind = GP_LOG_NOTICE}, runner->notice);
    if (sim->failure != GP_FAILED_NOT) {
        char *message = gp_describe_stop(sim);
        gp_log(log, (GpLogLine){.kind = GP_LOG_FAILED}, message);
        free(message);
    } else {
        int spans = runner->sampler.taken / GP_SAMPLES_PER_SPAN;
        const GpBytes *figures = &runner->measurement.figures;
        gp_append_bytes(log, figures->items, figures->count);
        if (runner->batch->most_entries)
            gp_log(log, (GpLogLine){GP_LOG_EFFORT, .value = (double)gp_total_entries(sim)}, "");
        if (!has_drawn(sim))
            gp_log(log, (GpLogLine){.kind = GP_LOG_UNDRAWN}, "");
        gp_log(log, (GpLogLine){GP_LOG_FINISHED, spans, runner->clock, .absent = 0}, "");
    }
}

/* r3, or with a sweep p2r3. Shards run the same pilots, so theirs are told apart by process. */
static void tag_files(Runner *runner, int64_t replication)
{
    const GpBatch *batch = runner->batch;
    char *end = runner->file_tag;
    if (runner->plan->study.sweeps.count)
        end += sprintf(end, "p%d", batch->point + 1);
    if (batch->task == GP_TASK_MEASURE)
        sprintf(end, "r%" PRId64, replication + 1);
    else
        sprintf(end, "pilot%" PRId64 "-%d", replication + 1, gp_process_number());
}

static void begin_replication(Runner *runner, const GpRunOptions *options)
{
    gp_restart_measurement(&runner->measurement, runner->batch->warmup);
    const GpOptions *given = runner->plan->options;
    runner->watchdog = gp_begin_watchdog(given->max_stall, given->checkpoint_interval);
    runner->has_run = false;
    runner->sim = gp_new_sim(runner->plan->model, options);
    gp_begin_rows(runner->logger, runner->replication);
}

static void end_replication(Runner *runner)
{
    gp_end_rows(runner->logger);
    gp_free_sim(runner->sim);
    gp_end_watchdog(&runner->watchdog);
    free(runner->notice);
    runner->notice = NULL;
}

/* One that cannot be restored comes to the same result from its beginning. */
static void resume_if_saved(Runner *runner, const GpRunOptions *options)
{
    GpUnfinished *unfinished = unfinished_of(runner);
    if (!unfinished)
        return;
    runner->request = unfinished->request;
    if (runner->plan->options->resume &&
        gp_restore_replication(unfinished, runner->batch->point, runner->replication,
                               archive_replication, runner, &runner->is_resumed) &&
        !runner->is_resumed) {
        end_replication(runner);
        begin_replication(runner, options);
    }
}

/* Returns its block entries. */
static int64_t replicate(Runner *runner, GpRunOptions *options, int64_t replication, GpBytes *log)
{
    bool is_pilot = runner->batch->task != GP_TASK_MEASURE;
    options->replication = (uint64_t)(replication + (is_pilot ? GP_FIRST_PILOT : 0));
    if (runner->plan->model->opens_files)
        tag_files(runner, replication);
    runner->replication = replication;
    begin_replication(runner, options);
    resume_if_saved(runner, options);

    GpSim *sim = runner->sim;
    if (gp_exit_status(gp_protect(sim, gp_run_commands, NULL)) == GP_EXIT_DONE)
        gp_protect(sim, check_measurement, runner);
    if (!is_pilot)
        gp_salvage_files(sim);
    if (has_overrun(runner, sim))
        gp_log(log, (GpLogLine){GP_LOG_OVERRUN, .value = sim->pool.capacity < LEAN_XACTS}, "");
    else if (sim->failure != GP_FAILED_INTERRUPT)
        log_outcome(runner, sim, log);
    if (is_pilot)
        gp_remove_written_files(sim);
    int64_t entries = gp_total_entries(sim);
    end_replication(runner);
    return entries;
}

void gp_run_batch(const GpPlan *plan, GpBatch *batch, const atomic_bool *is_over, GpBytes *log)
{
    double began = gp_seconds();
    Runner runner = {.plan = plan,
                     .batch = batch,
                     .is_over = is_over,
                     .host = {.notice = take_notice,
                              .begin_run = begin_run,
                              .end_run = end_run,
                              .poll = poll,
                              .trace = trace,
                              .alarm = answer_alarm,
                              .sample_for = give_sample},
                     .measurement = gp_new_measurement(plan)};
    GpValue *overrides =
        gp_new_overrides(plan->model, &plan->result.origin.settings, &plan->study, batch->place);
    GpRunOptions options = gp_run_options(plan->options);
    options.host = &runner.host;
    options.host_data = &runner;
    options.overrides = overrides;
    options.data = gp_data_at(&plan->data, &plan->study, batch->place);
    options.file_tag = runner.file_tag;
    if (batch->task == GP_TASK_MEASURE)
        runner.logger = gp_new_logger(&plan->log, (size_t)batch->point);
    options.traces_all = runner.logger != NULL;
    for (int64_t i = 0; i < batch->count && !is_abandoned(&runner); i++)
        batch->entries += replicate(&runner, &options, batch->first + i, log);
    for (char *news; (news = gp_take_news(options.ledger)); free(news))
        gp_log(log, (GpLogLine){.kind = GP_LOG_FILE}, news);
    gp_free_overrides(plan->model, overrides);
    gp_free_measurement(&runner.measurement);
    gp_free_logger(runner.logger);
    batch->signal = gp_interruption();
    batch->seconds = gp_seconds() - began;
}
