#include "experiment/schedule.h"

#include <math.h>
#include <stdlib.h>

#include "experiment/pilot.h"
#include "files/ledger.h"
#include "results/summary.h"

/* Long enough that handing a batch over costs nothing, and short enough to share the work evenly.
 */
static const double batch_seconds = 0.01;

enum { BATCHES_PER_HAND = 3 };

/* A pass is confirmed after a fifth more replications, and ten. */
enum { CONFIRMING_PART = 5, CONFIRMATIONS = 10 };

/* So many equal values end the search for a different one. */
enum { MOST_UNVARIED = 1000 };

typedef struct GpLane {
    GpPoint *point;
    int32_t number;
    int64_t first, next, end;
    int64_t batch_size, ended;
    bool is_settled;

    /* Of the replications in order, up to the first that has not ended. */
    int64_t judged, failures;
    int64_t met_at;            /* the count that first met the precision, or 0 */
    int64_t periods;           /* that all of them reached */
    GP_ARRAY(GpTally) tallies; /* for each series, if there is a precision */

    GpPilots pilots;
} Lane;

static int64_t count_pilots(const GpSchedule *schedule, const GpPoint *point)
{
    if (schedule->task == GP_TASK_SCOUT)
        return 1;
    if (point->curve.span == 0)
        return 0;
    return schedule->plan->result.origin.is_compatible ? 1 : GP_PILOTS;
}

static bool is_done_with(GpSchedule *schedule, const GpSeries *series, const GpTally *tally,
                         double precision)
{
    if (tally->count < GP_LEAST_REPLICATIONS)
        return false;
    if (gp_doubt(tally) == GP_DOUBT_UNVARIED)
        return series->is_constant || tally->count >= MOST_UNVARIED;
    return gp_is_precise(tally, precision, &schedule->critical);
}

/* A period is not waited for if some replication ended before it, or if none has had a value. */
static bool is_awaited(const Lane *lane, const GpSeries *series, const GpTally *tally)
{
    return !series->period || lane->judged - lane->failures < GP_LEAST_REPLICATIONS ||
           (series->period <= lane->periods && tally->count);
}

static bool meets_precision(GpSchedule *schedule, const Lane *lane, double precision)
{
    const GpPoint *point = lane->point;
    const GpTally *tally = lane->tallies.items;
    GP_EACH_SERIES (series, point, GP_SERIES_METRIC) {
        if (is_awaited(lane, series, tally) && !is_done_with(schedule, series, tally, precision))
            return false;
        tally++;
    }
    return true;
}

/* The first count that meets the precision tends to be one whose variance is too low by chance, and
 * stopping there covers the mean only 92% of the time. So a narrow pass must be confirmed. */
static bool is_confirmed(GpSchedule *schedule, Lane *lane)
{
    double precision = schedule->plan->study.precision;
    if (!meets_precision(schedule, lane, precision))
        return false;
    if (!lane->met_at)
        lane->met_at = lane->judged;
    return lane->judged >= lane->met_at + lane->met_at / CONFIRMING_PART + CONFIRMATIONS ||
           lane->judged == lane->end || meets_precision(schedule, lane, precision / 2);
}

/* Goes through the replications in order, so that who ran them makes no difference to where it
 * stops. A point that keeps failing is given up. */
static bool has_enough(GpSchedule *schedule, Lane *lane, GpPoint *point)
{
    while (lane->tallies.count < point->series[GP_SERIES_METRIC].records.count)
        GP_PUSH(lane->tallies, (GpTally){0});
    while (gp_outcome(point, lane->judged) != GP_UNFINISHED) {
        GpTally *tally = lane->tallies.items;
        GP_EACH_SERIES (series, point, GP_SERIES_METRIC)
            gp_tally(tally++, gp_series_value(point, series, lane->judged));
        if (gp_outcome(point, lane->judged) == GP_FINISHED &&
            gp_count_periods(point, lane->judged) < lane->periods)
            lane->periods = gp_count_periods(point, lane->judged);
        lane->failures += gp_outcome(point, lane->judged++) == GP_STOPPED;
        if (is_confirmed(schedule, lane) || lane->failures == GP_KEPT_FAILURES) {
            gp_cut_point(point, lane->judged);
            lane->end = lane->ended = lane->judged;
            return true;
        }
    }
    point->is_imprecise = lane->judged == lane->end;
    return point->is_imprecise;
}

static void settle_if_done(GpSchedule *schedule, Lane *lane, GpPoint *point)
{
    lane->is_settled = schedule->task == GP_TASK_MEASURE && schedule->plan->study.precision > 0
                           ? has_enough(schedule, lane, point)
                           : lane->ended == lane->end - lane->first;
    schedule->unsettled -= lane->is_settled;
    if (lane->is_settled && lane->pilots.count) {
        gp_choose_warmup(&schedule->plan->study, point, &lane->pilots,
                         schedule->plan->model->traits & GP_WHOLE_NUMBERS);
        gp_free_pilots(&lane->pilots);
    }
}

static bool has_ended(const GpSchedule *schedule, const GpPoint *point, int64_t replication)
{
    return schedule->task == GP_TASK_MEASURE && gp_outcome(point, replication) != GP_UNFINISHED;
}

static void open_lane(GpSchedule *schedule, GpOrder order)
{
    Lane *lane = &schedule->lanes[schedule->lane_count];
    *lane = (Lane){order.point,
                   order.number,
                   order.first,
                   order.first,
                   order.end,
                   .batch_size = 1,
                   .periods = GP_MAX_PERIODS};
    for (int64_t i = order.first; i < order.end && i < gp_point_end(order.point); i++)
        lane->ended += has_ended(schedule, order.point, i);
    schedule->unhanded += order.end - order.first - lane->ended;
    schedule->unsettled++;
    gp_map_add(&schedule->lane_places, order.number, (intptr_t)schedule->lane_count);
    GP_PUSH(schedule->open, (int32_t)schedule->lane_count++);
    settle_if_done(schedule, lane, order.point);
}

void gp_begin_schedule(GpSchedule *schedule, GpPlan *plan, GpTask task)
{
    size_t count = plan->study.point_count;
    *schedule = (GpSchedule){plan, task, .lanes = gp_allocate(count * sizeof(Lane))};
    for (size_t at = 0; at < count; at++) {
        GpOrder order = {&plan->study.points[at], .number = (int32_t)at};
        if (task == GP_TASK_MEASURE)
            gp_share_of(&plan->study, at, &order.first, &order.end);
        else
            order.end = count_pilots(schedule, order.point);
        open_lane(schedule, order);
    }
}

void gp_begin_round(GpSchedule *schedule, GpPlan *plan, const GpOrders *orders,
                    int64_t most_entries)
{
    *schedule = (GpSchedule){plan, GP_TASK_MEASURE, gp_allocate(orders->count * sizeof(Lane)),
                             .most_entries = most_entries};
    for (size_t i = 0; i < orders->count; i++)
        open_lane(schedule, orders->items[i]);
}

/* Its count is 0 if the lane has no more. Batches shrink towards the end, so that all threads
 * finish together: a search waits for the last of them in every round. */
static GpBatch batch_of(GpSchedule *schedule, int32_t at)
{
    Lane *lane = &schedule->lanes[at];
    const GpPoint *point = lane->point;
    int64_t fair = 1 + schedule->unhanded / (BATCHES_PER_HAND * schedule->hands);
    while (lane->next < lane->end && has_ended(schedule, point, lane->next))
        lane->next++;
    GpBatch batch = {.task = schedule->task,
                     .point = lane->number,
                     .place = point->place,
                     .first = lane->next,
                     .most_entries = schedule->most_entries,
                     .warmup = point->warmup,
                     .span = point->curve.span};
    for (; batch.count < lane->batch_size && batch.count < fair && lane->next < lane->end &&
           !has_ended(schedule, point, lane->next);
         lane->next++)
        batch.count++;
    schedule->unhanded -= batch.count;
    return batch;
}

/* The points take turns, so that an interrupted experiment has something of each.
 * Pilots go point by point, so that few points hold curves at a time. */
GpBatch gp_next_batch(GpSchedule *schedule)
{
    while (schedule->open.count && !gp_schedule_is_over(schedule)) {
        int32_t *at = &schedule->open.items[schedule->turn %= schedule->open.count];
        GpBatch batch = batch_of(schedule, *at);
        if (batch.count) {
            schedule->turn += schedule->task == GP_TASK_MEASURE;
            return batch;
        }
        *at = schedule->open.items[--schedule->open.count];
    }
    return (GpBatch){.task = GP_TASK_NONE};
}

static void take_line(GpPoint *point, int64_t replication, GpLogLine line, const char *text)
{
    if (line.kind <= GP_LOG_CLOCK)
        gp_put_value(point,
                     gp_period_series(point, (GpSeriesKind)line.kind, text, line.period, line.rank,
                                      line.absent),
                     replication, line.value);
    else if (line.kind == GP_LOG_UNDRAWN)
        GP_EACH_SERIES (series, point, GP_SERIES_METRIC)
            series->is_constant = true;
    else if (line.kind == GP_LOG_NOTICE)
        gp_put_notice(point, replication, text);
    else if (line.kind == GP_LOG_FINISHED)
        gp_put_outcome(point, replication, GP_FINISHED);
    else
        gp_put_failure(point, replication, text);
}

static void note_effort(GpPlan *plan, int64_t entries)
{
    if (entries > plan->longest_entries)
        plan->longest_entries = entries;
}

static void note_overrun(GpSchedule *schedule, size_t order, bool is_lean)
{
    schedule->overruns++;
    if (is_lean && (!schedule->lean_end || order < schedule->lean_first))
        schedule->lean_first = order;
    if (is_lean && order >= schedule->lean_end)
        schedule->lean_end = order + 1;
}

static Lane *lane_of(const GpSchedule *schedule, const GpBatch *batch)
{
    return &schedule->lanes[gp_map_amount(&schedule->lane_places, batch->point)];
}

void gp_hand_in(GpSchedule *schedule, const GpBatch *batch, const char *log, size_t size)
{
    schedule->plan->entries += batch->entries;
    if (batch->signal)
        schedule->signal = (int)batch->signal;
    Lane *lane = batch->task == schedule->task ? lane_of(schedule, batch) : NULL;
    if (!lane || lane->is_settled)
        return;
    GpPoint *point = lane->point;
    int64_t replication = batch->first;
    int64_t grown = -1; /* the latest replication in which a queue plainly grew */
    for (size_t read = 0; read < size;) {
        GpLogLine line;
        const char *text = NULL;
        read = (size_t)(gp_read_log(log + read, &line, &text) - log);
        grown = line.kind == GP_LOG_RISE && gp_is_growth(line.value, 1) ? replication : grown;
        if (line.kind == GP_LOG_FILE)
            gp_enter_news(schedule->plan->options->outputs.ledger, text);
        else if (line.kind == GP_LOG_EFFORT)
            note_effort(schedule->plan, grown == replication ? 0 : (int64_t)line.value);
        else if (line.kind == GP_LOG_OVERRUN)
            note_overrun(schedule, (size_t)(lane - schedule->lanes), line.value > 0);
        else if (schedule->task == GP_TASK_MEASURE)
            take_line(point, replication, line, text);
        else if (schedule->task == GP_TASK_PILOT)
            gp_take_pilot_line(&lane->pilots, line, text);
        else if (line.kind == GP_LOG_FINISHED)
            point->curve.span = line.value / GP_CURVE_LENGTH;
        replication += line.kind >= GP_LOG_FINISHED;
    }
    lane->ended += replication - batch->first;
    double count = (double)batch->count;
    lane->batch_size = (int64_t)fmax(1, fmin(2 * count, count * batch_seconds / batch->seconds));
    settle_if_done(schedule, lane, point);
}

bool gp_schedule_is_over(const GpSchedule *schedule)
{
    return !schedule->unsettled || schedule->signal;
}

static double expected_count(const GpPlan *plan, const Lane *lane)
{
    double most = (double)(lane->end - lane->first);
    if (!lane->tallies.count || lane->is_settled)
        return most;
    double needed = fmax(GP_LEAST_REPLICATIONS, (double)lane->ended + 1);
    for (size_t i = 0; i < lane->tallies.count; i++)
        needed =
            fmax(needed, ceil(gp_count_needed(&lane->tallies.items[i], plan->study.precision)));
    return fmin(needed, most);
}

void gp_schedule_progress(const GpSchedule *schedule, double *done, double *total)
{
    const GpSearch *search = schedule->plan->study.search;
    *done = *total = 0;
    for (size_t at = 0; at < schedule->lane_count; at++) {
        *done += (double)schedule->lanes[at].ended;
        *total += expected_count(schedule->plan, &schedule->lanes[at]);
    }
    if (search) {
        *done += (double)search->used;
        *total = (double)search->budget;
    }
}

void gp_end_schedule(GpSchedule *schedule)
{
    GpStudy *study = &schedule->plan->study;
    if (schedule->task == GP_TASK_PILOT)
        gp_share_warmup(study);
    for (size_t at = 0; at < schedule->lane_count; at++) {
        gp_free_pilots(&schedule->lanes[at].pilots);
        free(schedule->lanes[at].tallies.items);
    }
    gp_map_clear(&schedule->lane_places);
    free(schedule->lanes);
    free(schedule->open.items);
}
