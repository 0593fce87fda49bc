#include "experiment/pilot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "entities/all.h"
#include "language/tables.h"
#include "results/digits.h"

enum { SHORTEST_CURVE = 20, BATCHES = 10 };

static const GpClass watched[GP_WATCHED_CLASSES] = {GP_QUEUE, GP_STORAGE, GP_USER_CHAIN,
                                                    GP_FACILITY};

/* A best cut this late in the first half is the search running into its limit. */
static const double latest_cut = 0.45;

/* In standard errors. A steady curve drifts so far about once in a thousand times. */
static const double least_drift = 4.5;

/* MSER cuts where the rest of the start-up is lost in the noise of ten pilots, and an experiment
 * may be far more precise than they. So the warm-up is this many times the cut, and some spans. */
static const double margin = 1.5, spare_spans = 2;

/* A point takes the common warm-up only if that leaves this share of its shortest pilot run. */
static const double least_share_left = 0.25;

/* Those who wait for a facility or a storage may be in no queue. */
static int64_t content_of(GpEntity *entity)
{
    if (entity->class == GP_FACILITY) {
        const GpFacility *it = (GpFacility *)entity;
        return (it->owner != NULL) + it->delay.count + it->pending.count +
               (int64_t)it->interrupts.count;
    }
    return gp_gauge_of(entity)->content +
           (entity->class == GP_STORAGE ? ((GpStorage *)entity)->delay.count : 0);
}

static void add_samples(GpSampler *sampler, const GpSim *sim, int count)
{
    GP_EACH_XACT (x, sim)
        sampler->xacts += x->block ? count : 0;
    for (int i = 0; i < GP_WATCHED_CLASSES; i++) {
        const GpRegistry *registry = &sim->registries[watched[i]];
        for (size_t at = 0; at < registry->all.count; at++)
            sampler->contents[i][at < GP_CURVES_PER_CLASS ? at : GP_CURVES_PER_CLASS - 1] +=
                count * content_of(registry->all.items[at]);
    }
    sampler->taken += count;
}

static void log_span(GpSampler *sampler, const GpSim *sim, GpBytes *log)
{
    int place = sampler->taken / GP_SAMPLES_PER_SPAN - 1;
    gp_log(log, (GpLogLine){GP_LOG_SAMPLE, place, (double)sampler->xacts, .absent = 0},
           GP_ALL_XACTS);
    for (int i = 0; i < GP_WATCHED_CLASSES; i++) {
        for (int at = 0; at < GP_CURVES_PER_CLASS; at++) {
            if (!sampler->contents[i][at])
                continue;
            GpLabel label = gp_describe(sim, sim->registries[watched[i]].all.items[at]);
            if (at == GP_CURVES_PER_CLASS - 1)
                snprintf(label.text, sizeof label.text, "every further %s",
                         gp_classes[watched[i]].noun);
            gp_log(log,
                   (GpLogLine){GP_LOG_SAMPLE, place, (double)sampler->contents[i][at], .absent = 0},
                   label.text);
        }
    }
    *sampler = (GpSampler){.span = sampler->span, .taken = sampler->taken};
}

static double time_of(const GpSampler *sampler, int sample)
{
    return (sample + 0.5) * sampler->span / GP_SAMPLES_PER_SPAN;
}

double gp_sample(GpSampler *sampler, const GpSim *sim, double time, GpBytes *log)
{
    while (sampler->taken < GP_CURVE_LENGTH * GP_SAMPLES_PER_SPAN) {
        if (time_of(sampler, sampler->taken) >= time)
            return time_of(sampler, sampler->taken);
        int end = sampler->taken + 1;
        while (end % GP_SAMPLES_PER_SPAN && time_of(sampler, end) < time)
            end++;
        add_samples(sampler, sim, end - sampler->taken);
        if (end % GP_SAMPLES_PER_SPAN == 0)
            log_span(sampler, sim, log);
    }
    return INFINITY;
}

static void lengthen(GpNumbers *values, size_t count)
{
    while (values->count < count)
        GP_PUSH(*values, 0);
}

void gp_take_pilot_line(GpPilots *pilots, GpLogLine line, const char *text)
{
    size_t place = (size_t)line.rank;
    if (line.kind == GP_LOG_SAMPLE) {
        GpCurve *curve = gp_record_for(&pilots->curves, text, sizeof *curve);
        lengthen(&curve->values, place + 1);
        curve->values.items[place] += line.value;
    } else if (line.kind == GP_LOG_FINISHED && (pilots->count++ == 0 || place < pilots->length)) {
        pilots->length = place;
    }
}

/* The cut, up to `limit`, that leaves the least squared standard error. */
static size_t best_cut(const GpNumbers *curve, size_t limit)
{
    GpTally rest = {0};
    double least = INFINITY;
    size_t cut = 0;
    for (size_t i = curve->count; i-- > 0;) {
        gp_tally(&rest, curve->items[i]);
        double error = rest.squares / ((double)rest.count * (double)rest.count);
        if (i <= limit && error <= least) {
            least = error;
            cut = i;
        }
    }
    return cut;
}

static double mean_of(const GpNumbers *curve, size_t from, size_t end)
{
    double sum = 0;
    for (size_t i = from; i < end; i++)
        sum += curve->items[i];
    return sum / (double)(end - from);
}

/* Whether the two halves differ by more than the batches of the second can explain. */
static bool drifts(const GpNumbers *curve)
{
    size_t half = curve->count / 2;
    GpTally late = {0};
    for (size_t i = 0; i < BATCHES; i++)
        gp_tally(&late, mean_of(curve, half + i * half / BATCHES, half + (i + 1) * half / BATCHES));
    double error = sqrt(2 * late.squares / (BATCHES * (BATCHES - 1)));
    return fabs(mean_of(curve, 0, half) - late.mean) > least_drift * error;
}

/* Chance alone puts about one cut in a hundred late, and a large model has many curves. */
bool gp_find_cut(const GpNumbers *curve, size_t *cut)
{
    *cut = best_cut(curve, curve->count / 2);
    if (curve->count < SHORTEST_CURVE)
        return false;
    if ((double)*cut <= latest_cut * (double)curve->count)
        return true;
    *cut = best_cut(curve, curve->count / 4);
    return !drifts(curve);
}

/* The time is rounded to three digits, which are all that it has. */
static double warmup_for(const GpCurve *curve, size_t cut, bool is_whole)
{
    GpDigits digits;
    double half = (double)curve->values.count / 2;
    snprintf(digits.text, sizeof digits.text, "%.3g",
             fmin(margin * (double)cut + spare_spans, half) * curve->span);
    double time = strtod(digits.text, NULL);
    return is_whole ? ceil(time) : time;
}

static int by_subject(const void *left, const void *right)
{
    return strcmp((*(GpCurve *const *)left)->subject, (*(GpCurve *const *)right)->subject);
}

/* The curve that is kept is one that never settles, or else the last that does. While the number of
 * transactions has not settled, no cut means anything. */
void gp_choose_warmup(GpStudy *study, GpPoint *point, GpPilots *pilots, bool is_whole)
{
    GpCurve *xacts = gp_record_for(&pilots->curves, GP_ALL_XACTS, sizeof *xacts);
    const GpCurve *shown = xacts;
    bool has_cut = true;
    size_t latest = 0;
    qsort(pilots->curves.records.items, pilots->curves.records.count, sizeof xacts, by_subject);
    for (size_t i = 0; i < pilots->curves.records.count; i++) {
        GpCurve *curve = pilots->curves.records.items[i];
        lengthen(&curve->values, pilots->length);
        curve->values.count = pilots->length;
        size_t cut = 0;
        if (!gp_find_cut(&curve->values, &cut)) {
            shown = curve;
            point->lacks_steady_state = true;
            has_cut &= curve != xacts;
        } else if (cut > latest) {
            shown = point->lacks_steady_state ? shown : curve;
            latest = cut;
        }
    }
    point->curve.subject = gp_keep(&study->texts, "%s", shown->subject);
    for (size_t i = 0; i < pilots->length; i++)
        GP_PUSH(point->curve.values,
                shown->values.items[i] / (double)(pilots->count * GP_SAMPLES_PER_SPAN));
    point->warmup = has_cut ? warmup_for(&point->curve, latest, is_whole) : 0;
}

void gp_free_pilots(GpPilots *pilots)
{
    for (size_t i = 0; i < pilots->curves.records.count; i++)
        free(((GpCurve *)pilots->curves.records.items[i])->values.items);
    gp_free_dictionary(&pilots->curves);
    *pilots = (GpPilots){0};
}

void gp_share_warmup(GpStudy *study)
{
    double longest = 0;
    for (size_t at = 0; at < study->point_count; at++)
        longest = fmax(longest, study->points[at].warmup);
    for (size_t at = 0; at < study->point_count; at++) {
        GpPoint *point = &study->points[at];
        double length = point->curve.span * (double)point->curve.values.count;
        if (longest <= (1 - least_share_left) * length)
            point->warmup = longest;
    }
}
