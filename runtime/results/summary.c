#include "results/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/digits.h"
#include "results/shell.h"

enum { LISTED_MISSING = 5 };

/* What follows the SNA's letters: $NAME, or a number. */
static const char *entity_of(const GpSeries *series)
{
    return series->name + strcspn(series->name, "$0123456789");
}

static int by_rank(const void *left, const void *right)
{
    const GpSeries *a = *(GpSeries *const *)left;
    const GpSeries *b = *(GpSeries *const *)right;
    if (a->period != b->period)
        return a->period < b->period ? -1 : 1;
    int order = a->rank / GP_RANKS_PER_CLASS - b->rank / GP_RANKS_PER_CLASS;
    if (!order)
        order = strverscmp(entity_of(a), entity_of(b));
    if (!order)
        order = a->rank - b->rank;
    return order ? order : strcmp(a->name, b->name);
}

static void find_intervals(GpPoint *point, GpSeriesKind kind, GpCritical *critical)
{
    GpDictionary *all = &point->series[kind];
    if (all->records.count)
        qsort(all->records.items, all->records.count, sizeof(GpSeries *), by_rank);
    GP_EACH_SERIES (series, point, kind) {
        GpTally tally = {0};
        for (int64_t i = point->first; i < gp_point_end(point); i++)
            gp_tally(&tally, gp_series_value(point, series, i));
        series->interval = gp_interval(&tally, critical);
        if (series->is_constant && series->interval.doubt == GP_DOUBT_UNVARIED)
            series->interval.doubt = GP_DOUBT_NONE;
    }
}

/* A replication has the same random numbers at both points, so their noise largely cancels.
 * If it cancels wholly, that is doubtful only where a point has seen nothing vary. */
static GpInterval pair_up(const GpPoint *point, const GpSeries *series, const GpPoint *before,
                          GpCritical *critical)
{
    const GpSeries *other =
        before ? gp_find_series(before, GP_SERIES_METRIC, series->name, series->period) : NULL;
    GpTally tally = {0};
    for (int64_t i = point->first; other && i < gp_point_end(point); i++)
        gp_tally(&tally, gp_series_value(point, series, i) - gp_series_value(before, other, i));
    GpInterval difference = gp_interval(&tally, critical);
    if (other && difference.doubt == GP_DOUBT_UNVARIED && !series->interval.doubt &&
        !other->interval.doubt)
        difference.doubt = GP_DOUBT_NONE;
    return difference;
}

static void find_differences(GpStudy *study, size_t at, GpCritical *critical)
{
    const GpPoint *point = &study->points[at];
    GP_EACH_SERIES (series, point, GP_SERIES_METRIC) {
        series->differences = gp_allocate(study->sweeps.count * sizeof(GpInterval));
        for (size_t sweep = 0, before = 0; sweep < study->sweeps.count; sweep++) {
            bool has_before = gp_point_before(study, at, sweep, &before);
            series->differences[sweep] =
                pair_up(point, series, has_before ? &study->points[before] : NULL, critical);
        }
    }
}

const GpDoubtInfo gp_doubts[GP_DOUBT_COUNT] = {
    [GP_DOUBT_NONE] = {"", NULL},
    [GP_DOUBT_UNVARIED] = {"unvaried", "every replication gave the same value, and a rare event "
                                       "may have gone unseen"},
    [GP_DOUBT_RARE] = {"rare", "all but a few replications gave the same value"},
    [GP_DOUBT_SKEWED] = {"skewed", "the values are too lopsided for so few replications"},
};

/* Even at a load of exactly 1 the mean rise is below 0.8; a single run must reach 3. */
bool gp_is_growth(double rise, int64_t count)
{
    return rise > 0.8 + 2.2 / sqrt((double)count);
}

double gp_growth_rate(const GpPoint *point, const GpSeries *rise)
{
    const GpSeries *rate = gp_find_series(point, GP_SERIES_RATE, rise->name, 0);
    return rate && gp_is_growth(rise->interval.mean, rise->interval.count) ? rate->interval.mean
                                                                           : NAN;
}

GpFlags gp_flags_of(const GpStudy *study, const GpPoint *point, const GpSeries *series)
{
    const GpPeriod *period = gp_period_of(point, series);
    const char *words[] = {
        gp_grows(point) ? "growing" : "",       point->lacks_steady_state ? "unsteady" : "",
        point->is_imprecise ? "imprecise" : "", point->failures.count ? "failed" : "",
        study->is_partial ? "partial" : "",     period && period->is_uneven ? "uneven" : "",
        gp_doubts[series->interval.doubt].flag};
    GpFlags flags = {""};
    char *end = flags.text;
    for (size_t i = 0; i < GP_COUNT_OF(words); i++)
        end = stpcpy(stpcpy(end, *words[i] && end > flags.text ? " " : ""), words[i]);
    return flags;
}

const char *gp_describe_growth(GpTexts *texts, const char *queue, double rate)
{
    return gp_keep(texts,
                   "%s grows throughout the run, by %.3g in a unit of time, so it has no "
                   "steady-state mean",
                   queue, rate);
}

const char *gp_describe_point(GpTexts *texts, const GpStudy *study, size_t point)
{
    const char *place = "";
    GpDigits digits;
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (gp_is_axis(&study->sweeps.items[i]))
            place = gp_keep(texts, "%s%s%s=%s", place, i ? ", " : "", study->sweeps.items[i].name,
                            gp_swept_text(&digits, study, point, i));
    return place;
}

/* "at A=1, B=2: ", or nothing without a sweep. */
static const char *place_of(GpTexts *texts, const GpStudy *study, size_t point)
{
    return study->sweeps.count ? gp_keep(texts, "at %s: ", gp_describe_point(texts, study, point))
                               : "";
}

static void warn_of_point(GpResult *result, size_t at, double longest_warmup)
{
    const GpStudy *study = result->study;
    const GpPoint *point = &study->points[at];
    GpTexts scratch = {0};
    const char *place = place_of(&scratch, study, at);
    GP_EACH_SERIES (rise, point, GP_SERIES_RISE)
        if (!isnan(gp_growth_rate(point, rise)))
            gp_keep(&result->warnings, "%s%s", place,
                    gp_describe_growth(&scratch, rise->name, gp_growth_rate(point, rise)));
    if (point->lacks_steady_state)
        gp_keep(&result->warnings, "%s%s", place, gp_no_steady_state);
    if (point->outcomes.count && point->warmup < longest_warmup)
        gp_keep(&result->warnings,
                "%sthe warm-up is %.15g, and not the sweep's longest, %.15g, so counts and totals "
                "cover another stretch of time",
                place, point->warmup, longest_warmup);
    if (point->is_imprecise)
        gp_keep(&result->warnings,
                "%sthe cap of %" PRId64 " replications was reached before a precision of %g%%; "
                "--replications raises it",
                place, study->replications, 100 * study->precision);
    gp_free_texts(&scratch);
}

/* Explains each flag of doubt once, however many rows have it. */
static void warn_of_doubts(GpResult *result)
{
    const GpStudy *study = result->study;
    bool is_met[GP_DOUBT_COUNT] = {false};
    for (size_t at = 0; at < study->point_count; at++) {
        GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC) {
            is_met[series->interval.doubt] = true;
            for (size_t sweep = 0; sweep < study->sweeps.count; sweep++)
                is_met[series->differences[sweep].doubt] = true;
        }
    }
    for (GpDoubt doubt = GP_DOUBT_NONE + 1; doubt < GP_DOUBT_COUNT; doubt++)
        if (is_met[doubt])
            gp_keep(&result->warnings,
                    "do not trust an interval that is flagged '%s': %s; more replications help",
                    gp_doubts[doubt].flag, gp_doubts[doubt].meaning);
}

static void find_periods(GpResult *result)
{
    GpStudy *study = result->study;
    bool shares_origin = true;
    bool is_uneven = false;
    for (GpPoint *point = study->points; point < study->points + study->point_count; point++) {
        shares_origin &= gp_find_periods(study, point);
        is_uneven |= point->periods.items[point->periods.count - 1].is_uneven;
    }
    if (!shares_origin)
        gp_keep(&result->warnings, "the replications come to their RESET at different times, so "
                                   "the times of the periods are counted from the RESET");
    if (is_uneven)
        gp_keep(&result->warnings,
                "the replications end at different times: a period that is flagged 'uneven' "
                "leaves out any that ended before it, and is cut short in any that ended in it");
}

static bool is_missing(const GpPoint *point, const GpSeries *first)
{
    for (int64_t period = first->period; period <= (int64_t)point->periods.count; period++) {
        const GpSeries *series = gp_find_series(point, GP_SERIES_METRIC, first->name, period);
        if (series && series->interval.count)
            return false;
    }
    return gp_count_outcomes(point, GP_FINISHED) > 0;
}

typedef struct {
    const char *name;
    size_t first_point, points;
} Missing;

/* Once for each metric, however many points lack it. A period in which nothing happens is usual. */
static void warn_of_missing(GpResult *result)
{
    const GpStudy *study = result->study;
    GpDictionary all = {0};
    for (size_t at = 0; at < study->point_count; at++) {
        GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC) {
            if (series->period > 1 || !is_missing(&study->points[at], series))
                continue;
            Missing *missing = gp_record_for(&all, series->name, sizeof *missing);
            missing->first_point = missing->points++ ? missing->first_point : at;
        }
    }
    GpTexts *texts = &result->texts;
    for (size_t i = 0; i < all.records.count && i < LISTED_MISSING; i++) {
        const Missing *it = all.records.items[i];
        bool is_everywhere = it->points == study->point_count;
        gp_keep(
            &result->warnings,
            "%s%s is missing in every replication%s: it has nothing to measure, or divides by 0",
            is_everywhere ? "" : place_of(texts, study, it->first_point), it->name,
            is_everywhere || it->points == 1
                ? ""
                : gp_keep(texts, ", at this and %zu more of the points", it->points - 1));
    }
    if (all.records.count > LISTED_MISSING)
        gp_keep(&result->warnings, "%zu more of the metrics are missing in every replication",
                all.records.count - LISTED_MISSING);
    gp_free_dictionary(&all);
}

const char gp_no_steady_state[] = "the pilot runs reach no steady state in their first half, so "
                                  "no warm-up is long enough; try a longer run";

void gp_find_intervals(GpStudy *study)
{
    GpCritical critical = {0};
    for (size_t at = 0; at < study->point_count; at++) {
        GpPoint *point = &study->points[at];
        for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++)
            find_intervals(point, kind, &critical);
        find_differences(study, at, &critical);
        point->grows = false;
        GP_EACH_SERIES (rise, point, GP_SERIES_RISE)
            point->grows |= !isnan(gp_growth_rate(point, rise));
    }
}

void gp_summarise(GpResult *result)
{
    GpStudy *study = result->study;
    int64_t finished = 0;
    int64_t stopped = 0;
    bool has_noticed = false;
    double longest_warmup = 0;
    if (study->every > 0)
        find_periods(result);
    for (size_t at = 0; at < study->point_count; at++)
        longest_warmup = fmax(longest_warmup, study->points[at].warmup);
    gp_find_intervals(study);
    for (size_t at = 0; at < study->point_count; at++) {
        GpPoint *point = &study->points[at];
        finished += gp_count_outcomes(point, GP_FINISHED);
        stopped += gp_count_outcomes(point, GP_STOPPED);
        if (point->notice.text && !has_noticed)
            gp_keep(&result->warnings, "%sin replication %" PRId64 ": %s",
                    place_of(&result->texts, study, at), point->notice.replication + 1,
                    point->notice.text);
        has_noticed |= point->notice.text != NULL;
        warn_of_point(result, at, longest_warmup);
    }
    warn_of_missing(result);
    warn_of_doubts(result);
    if (study->is_partial)
        gp_keep(&result->warnings,
                "interrupted: the results are partial, from the %" PRId64
                " replications that finished",
                finished);
    if (stopped)
        result->error = gp_keep(&result->texts,
                                "%" PRId64 " of %" PRId64 " replications failed, and the means "
                                "leave them out",
                                stopped, stopped + finished);
}

const char *gp_point_options(GpTexts *texts, const GpStudy *study, size_t point)
{
    GpDigits digits;
    const char *words = study->run_options;
    for (size_t i = 0; i < study->sweeps.count; i++) {
        const GpSweep *sweep = &study->sweeps.items[i];
        const char *value = gp_swept_text(&digits, study, point, i);
        if (sweep->kind != GP_SWEEP_SCENARIOS)
            words =
                gp_append_option(texts, words, sweep->kind == GP_SWEEP_FILE ? "--data" : "--set",
                                 gp_keep(texts, "%s=%s", sweep->name, value));
    }
    if (study->points[point].warmup > 0)
        words = gp_append_option(texts, words, "--warmup",
                                 gp_exact_digits(&digits, study->points[point].warmup));
    return words;
}

const char *gp_replay_options(GpTexts *texts, const GpStudy *study, size_t point,
                              int64_t replication)
{
    GpDigits digits;
    return gp_append_option(texts, gp_point_options(texts, study, point), "--replay",
                            gp_exact_digits(&digits, (double)replication + 1));
}
