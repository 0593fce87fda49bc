/* Each period of --every is a window, and the alarm ends it before the events of its last instant.
 * The first begins at the end of the warm-up, or at the model's latest RESET or CLEAR. */
#include "experiment/measurement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "checkpoint/saved.h"
#include "core/scheduler.h"
#include "entities/window.h"
#include "experiment/main_figures.h"
#include "measure/growth.h"

GpMeasurement gp_new_measurement(const GpPlan *plan)
{
    GpMeasurement measurement = {.plan = plan};
    for (size_t i = 0; i < plan->metrics.count; i++)
        gp_sample_for_metric(&measurement.sampling, &plan->metrics.items[i]);
    return measurement;
}

void gp_free_measurement(GpMeasurement *measurement)
{
    gp_free_sampling(&measurement->sampling);
    free(measurement->figures.items);
}

void gp_restart_measurement(GpMeasurement *measurement, double warmup)
{
    gp_take_back_samples(&measurement->sampling);
    measurement->warmup = (GpWarmup){.time = warmup};
    measurement->figures.count = measurement->passed_end = 0;
    measurement->origin = 0;
    measurement->passed = 0;
    measurement->failed_metric = NULL;
}

static bool has_periods(const GpMeasurement *measurement)
{
    return measurement->plan->study.every > 0;
}

static double end_of_period(const GpMeasurement *measurement, int64_t period)
{
    return measurement->origin + (double)period * measurement->plan->study.every;
}

static void log_metrics(GpMeasurement *measurement, GpSim *sim)
{
    const GpPlan *plan = measurement->plan;
    for (int i = 0; i < (int)plan->metrics.count; i++) {
        const GpMetric *metric = &plan->metrics.items[i];
        GpLogLine line = {GP_LOG_METRIC, i * GP_RANKS_PER_CLASS, 0, .absent = NAN};
        if (!(sim->is_running ? gp_measure_midway : gp_measure)(sim, metric, &line.value)) {
            measurement->failed_metric = metric;
            memcpy(measurement->message, sim->message, sizeof sim->message);
            return;
        }
        gp_log(&measurement->figures, line, metric->name);
    }
}

static void measure(GpMeasurement *measurement, GpSim *sim)
{
    const GpPlan *plan = measurement->plan;
    if (!plan->metrics.count)
        gp_log_main_figures(sim, !plan->study.warms_up && !has_periods(measurement),
                            &measurement->figures);
    log_metrics(measurement, sim);
    if (has_periods(measurement))
        gp_date_log(&measurement->figures, measurement->passed_end, measurement->passed + 1);
}

static void check_metrics(const GpMeasurement *measurement, GpSim *sim)
{
    if (measurement->failed_metric)
        gp_stop(sim, "--metric %s: %s", measurement->failed_metric->name, measurement->message);
}

static void begin_periods(GpMeasurement *measurement, double origin)
{
    measurement->origin = origin;
    measurement->passed = 0;
    measurement->figures.count = measurement->passed_end = 0;
}

/* A RESET or a CLEAR has closed the window, if there is none. */
void gp_begin_measuring(GpMeasurement *measurement, GpSim *sim, bool is_resumed)
{
    gp_fix_limits(&measurement->sampling, sim);
    measurement->figures.count = measurement->passed_end;
    measurement->failed_metric = NULL;
    if (!is_resumed)
        gp_arm_warmup(&measurement->warmup, sim);
    if (sim->now == 0)
        measurement->backlog = (GpBacklog){0};
    if (measurement->warmup.is_pending) {
        gp_set_alarm(sim, measurement->warmup.time);
    } else if (measurement->plan->study.search && sim->now == 0) {
        gp_set_alarm(sim, gp_count_backlog(&measurement->backlog, sim, 0));
    } else if (has_periods(measurement)) {
        if (!sim->window) {
            gp_open_window(sim, sim->now);
            begin_periods(measurement, sim->now);
        }
        gp_set_alarm(sim, end_of_period(measurement, measurement->passed + 1));
    }
}

static void end_period(GpMeasurement *measurement, GpSim *sim, double end)
{
    if (measurement->passed == GP_MAX_PERIODS)
        gp_stop(sim, "the run has more than %d periods of %.15g; give --every a longer time",
                GP_MAX_PERIODS, measurement->plan->study.every);
    double now = sim->now;
    sim->now = end;
    measure(measurement, sim);
    check_metrics(measurement, sim);
    sim->now = now;
    gp_open_window(sim, end);
    measurement->passed++;
    measurement->passed_end = measurement->figures.count;
}

void gp_answer_alarm(GpMeasurement *measurement, GpSim *sim, double time)
{
    if (measurement->warmup.is_pending) {
        gp_end_warmup(&measurement->warmup, sim, time);
        begin_periods(measurement, measurement->warmup.time);
    }
    if (measurement->plan->study.search)
        gp_set_alarm(sim, gp_count_backlog(&measurement->backlog, sim, time));
    if (!has_periods(measurement))
        return;
    double latest = time + gp_tie_tolerance(sim, time);
    while (end_of_period(measurement, measurement->passed + 1) <= latest)
        end_period(measurement, sim,
                   fmin(time, end_of_period(measurement, measurement->passed + 1)));
    gp_set_alarm(sim, end_of_period(measurement, measurement->passed + 1));
}

/* A run that ends just as a period does has no further one. */
static void end_periods(GpMeasurement *measurement, GpSim *sim)
{
    double passed_until = end_of_period(measurement, measurement->passed);
    bool has_rest =
        !measurement->passed || sim->now > passed_until + gp_tie_tolerance(sim, sim->now);
    if (has_rest)
        measure(measurement, sim);
    const struct {
        const char *name;
        double value;
    } clocks[] = {{GP_CLOCK_ORIGIN, measurement->origin},
                  {GP_CLOCK_LENGTH, (has_rest ? sim->now : passed_until) - measurement->origin},
                  {GP_CLOCK_PERIODS, (double)(measurement->passed + has_rest)}};
    for (size_t i = 0; i < GP_COUNT_OF(clocks); i++)
        gp_log(&measurement->figures, (GpLogLine){GP_LOG_CLOCK, 0, clocks[i].value, .absent = NAN},
               clocks[i].name);
}

static void log_growth(void *log, const char *entity, double rise, double rate)
{
    gp_log(log, (GpLogLine){GP_LOG_RISE, 0, rise, .absent = 0}, entity);
    gp_log(log, (GpLogLine){GP_LOG_RATE, 0, rate, .absent = NAN}, entity);
}

/* A metric that fails here may yet succeed after a later START. */
void gp_end_measuring(GpMeasurement *measurement, GpSim *sim)
{
    if (has_periods(measurement)) {
        end_periods(measurement, sim);
        gp_find_growth_since_reset(sim, log_growth, &measurement->figures);
    } else {
        measure(measurement, sim);
        gp_find_growth(sim, log_growth, &measurement->figures);
    }
    if (measurement->plan->study.search)
        gp_find_backlog(&measurement->backlog, sim, log_growth, &measurement->figures);
}

void gp_check_measurement(const GpMeasurement *measurement, GpSim *sim)
{
    gp_check_warmup(&measurement->warmup, sim);
    check_metrics(measurement, sim);
}

static void archive_line(GpArchive *a, GpLogLine *line, const char **text)
{
    line->period = gp_archive_whole(a, line->period, 1, GP_MAX_PERIODS);
    GP_ARCHIVE_SMALL(a, line->rank, 0, INT32_MAX);
    GP_ARCHIVE(a, line->value);
    GP_ARCHIVE(a, line->absent);
    *text = gp_archive_text(a, *text);
}

void gp_archive_measurement(GpArchive *a, GpMeasurement *measurement)
{
    gp_archive_samples(a, &measurement->sampling);
    if (!has_periods(measurement))
        return;
    GpBytes *figures = &measurement->figures;
    GP_ARCHIVE(a, measurement->origin);
    measurement->passed = gp_archive_whole(a, measurement->passed, 0, GP_MAX_PERIODS);
    for (size_t at = 0; gp_archive_flag(a, at < measurement->passed_end);) {
        GpLogLine line = {.kind = GP_LOG_METRIC};
        const char *text = NULL;
        if (!a->is_reading)
            at = (size_t)(gp_read_log(figures->items + at, &line, &text) - figures->items);
        archive_line(a, &line, &text);
        if (a->is_reading)
            gp_log(figures, line, text);
    }
    measurement->passed_end = figures->count;
}
