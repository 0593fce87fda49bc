#include "results/study.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const gp_sweep_kinds[GP_SWEEP_KINDS] = {"", "scenarios", "setting", "file"};

static int64_t count_places_from(const GpStudy *study, size_t sweep)
{
    int64_t places = 1;
    for (; sweep < study->sweeps.count; sweep++) {
        const GpSweep *it = &study->sweeps.items[sweep];
        int64_t count = gp_is_axis(it) && gp_count_values(it) > 1 ? gp_count_values(it) : 1;
        places = places > INT64_MAX / count ? INT64_MAX : places * count;
    }
    return places;
}

int64_t gp_count_places(const GpStudy *study)
{
    return count_places_from(study, 0);
}

int64_t gp_stride_of(const GpStudy *study, size_t sweep)
{
    return count_places_from(study, sweep + 1);
}

size_t gp_position_at(const GpStudy *study, int64_t place, size_t sweep)
{
    return (size_t)(place / gp_stride_of(study, sweep) %
                    gp_count_values(&study->sweeps.items[sweep]));
}

GpPoint *gp_add_point(GpStudy *study, int64_t place)
{
    GP_ARRAY(GpPoint) points = {study->points, study->point_count, study->point_room};
    GP_PUSH(points, (GpPoint){.place = place});
    study->points = points.items;
    study->point_room = points.capacity;
    return &study->points[study->point_count++];
}

double gp_nth_of_range(double from, double step, double n)
{
    double exact = from + n * step;
    double size = fmax(fabs(from), fabs(exact));
    GpDigits digits;
    int decimals = size > 0 ? DBL_DIG - 1 - (int)floor(log10(size)) : 0;
    if (decimals <= 0 || decimals > DBL_MAX_10_EXP)
        return exact;
    snprintf(digits.text, sizeof digits.text, "%.*f", decimals, exact);
    return strtod(digits.text, NULL) + 0.0;
}

double gp_value_at(const GpSweep *sweep, size_t position)
{
    return sweep->unlisted ? gp_nth_of_range(sweep->values.items[0], sweep->step, (double)position)
                           : sweep->values.items[position];
}

GpCell gp_swept_cell(const GpStudy *study, size_t point, size_t sweep)
{
    const GpSweep *it = &study->sweeps.items[sweep];
    size_t position = gp_position_at(study, study->points[point].place, sweep);
    return (GpCell){gp_value_at(it, position), it->texts.count ? it->texts.items[position] : NULL};
}

double gp_swept_value(const GpStudy *study, size_t point, size_t sweep)
{
    return gp_swept_cell(study, point, sweep).number;
}

const char *gp_swept_text(GpDigits *digits, const GpStudy *study, size_t point, size_t sweep)
{
    GpCell cell = gp_swept_cell(study, point, sweep);
    return cell.text ? cell.text : gp_exact_digits(digits, cell.number);
}

static int by_place(const void *place, const void *point)
{
    int64_t a = *(const int64_t *)place;
    int64_t b = ((const GpPoint *)point)->place;
    return (a > b) - (a < b);
}

bool gp_point_before(const GpStudy *study, size_t point, size_t sweep, size_t *before)
{
    const GpSweep *it = &study->sweeps.items[sweep];
    int64_t place = study->points[point].place;
    int64_t position = (int64_t)gp_position_at(study, place, sweep);
    if (!position || !gp_is_axis(it) || study->search)
        return false;
    place -= (it->kind == GP_SWEEP_SCENARIOS ? position : 1) * gp_stride_of(study, sweep);
    const GpPoint *found = bsearch(&place, study->points, point, sizeof *found, by_place);
    *before = found ? (size_t)(found - study->points) : 0;
    return found != NULL;
}

/* Lay out the first replication of every point, then the second, and so on: a shard is a stretch
 * of that list. This gives the point's first replication after the first `shards`. */
static int64_t boundary(const GpStudy *study, size_t point, int64_t shards)
{
    int64_t points = (int64_t)study->point_count;
    int64_t passed = study->replications * points * shards / study->shard_count;
    return (passed + points - 1 - (int64_t)point) / points;
}

void gp_share_of(const GpStudy *study, size_t point, int64_t *first, int64_t *end)
{
    *first = study->shard ? boundary(study, point, study->shard - 1) : 0;
    *end = study->shard ? boundary(study, point, study->shard) : study->replications;
}

const char *gp_subject_of(const GpCurve *curve)
{
    return curve->subject ? curve->subject : GP_ALL_XACTS;
}

const char *gp_expression_of(const GpStudy *study, const char *name)
{
    for (size_t i = 0; i < study->labels.count; i++)
        if (strcmp(study->labels.items[i].label, name) == 0)
            return study->labels.items[i].expression;
    return name;
}

/* A key is the name, after a line with any period in it. The caller frees it. */
static char *new_key(const char *name, int64_t period)
{
    char *key = gp_reallocate(NULL, sizeof "18446744073709551615\n" + strlen(name));
    char *end = key;
    for (uint64_t left = (uint64_t)period; left; left /= 10)
        *end++ = (char)('0' + left % 10);
    stpcpy(stpcpy(end, period ? "\n" : ""), name);
    return key;
}

GpSeries *gp_find_series(const GpPoint *point, GpSeriesKind kind, const char *name, int64_t period)
{
    char *key = period ? new_key(name, period) : NULL;
    GpSeries *series = gp_look_up(&point->series[kind], key ? key : name);
    free(key);
    return series;
}

GpSeries *gp_period_series(GpPoint *point, GpSeriesKind kind, const char *name, int64_t period,
                           int rank, double absent)
{
    char *key = period ? new_key(name, period) : NULL;
    GpSeries *series = gp_record_for(&point->series[kind], key ? key : name, sizeof *series);
    series->name = series->key + (key ? strcspn(key, "\n") + 1 : 0);
    if (period > 1 && !series->period) {
        const GpSeries *first = gp_find_series(point, kind, name, 1);
        series->is_constant = first && first->is_constant;
    }
    series->period = period;
    series->rank = rank;
    series->absent = absent;
    free(key);
    return series;
}

GpSeries *gp_series(GpPoint *point, GpSeriesKind kind, const char *name, int rank, double absent)
{
    return gp_period_series(point, kind, name, 0, rank, absent);
}

void gp_put_value(const GpPoint *point, GpSeries *series, int64_t replication, double value)
{
    size_t index = (size_t)(replication - point->first);
    while (series->values.count <= index)
        GP_PUSH(series->values, series->absent);
    series->values.items[index] = isfinite(value) ? value + 0.0 : NAN;
}

void gp_put_outcome(GpPoint *point, int64_t replication, GpOutcome outcome)
{
    while (gp_point_end(point) <= replication)
        GP_PUSH(point->outcomes, GP_UNFINISHED);
    point->outcomes.items[replication - point->first] = (uint8_t)outcome;
}

static GpRemark new_remark(int64_t replication, const char *text)
{
    size_t size = strlen(text) + 1;
    return (GpRemark){replication, memcpy(gp_allocate(size), text, size)};
}

void gp_put_failure(GpPoint *point, int64_t replication, const char *text)
{
    GpRemark failure = new_remark(replication, text);
    gp_put_outcome(point, replication, GP_STOPPED);
    GP_PUSH(point->failures, failure);
    GpRemark *place = &point->failures.items[point->failures.count - 1];
    for (; place > point->failures.items && place[-1].replication > replication; place--)
        *place = place[-1];
    *place = failure;
    if (point->failures.count > GP_KEPT_FAILURES)
        free(point->failures.items[--point->failures.count].text);
}

void gp_put_notice(GpPoint *point, int64_t replication, const char *text)
{
    if (point->notice.text && point->notice.replication <= replication)
        return;
    free(point->notice.text);
    point->notice = new_remark(replication, text);
}

void gp_cut_point(GpPoint *point, int64_t end)
{
    if (end < gp_point_end(point))
        point->outcomes.count = (size_t)(end - point->first);
    while (point->failures.count &&
           point->failures.items[point->failures.count - 1].replication >= end)
        free(point->failures.items[--point->failures.count].text);
    if (point->notice.replication >= end) {
        free(point->notice.text);
        point->notice = (GpRemark){0};
    }
}

static void free_series(GpSeries *series)
{
    free(series->values.items);
    free(series->differences);
}

void gp_cut_periods(GpPoint *point, int64_t count)
{
    GpDictionary all = point->series[GP_SERIES_METRIC];
    point->series[GP_SERIES_METRIC] = (GpDictionary){0};
    for (size_t i = 0; i < all.records.count; i++) {
        GpSeries *series = all.records.items[i];
        if (series->period > count) {
            free_series(series);
            continue;
        }
        GpSeries *kept =
            gp_period_series(point, GP_SERIES_METRIC, series->name, series->period, 0, 0);
        series->key = kept->key;
        series->name = kept->name;
        *kept = *series;
    }
    gp_free_dictionary(&all);
}

int64_t gp_point_end(const GpPoint *point)
{
    return point->first + (int64_t)point->outcomes.count;
}

GpOutcome gp_outcome(const GpPoint *point, int64_t replication)
{
    bool is_known = replication >= point->first && replication < gp_point_end(point);
    return is_known ? point->outcomes.items[replication - point->first] : GP_UNFINISHED;
}

int64_t gp_count_outcomes(const GpPoint *point, GpOutcome outcome)
{
    int64_t count = 0;
    for (size_t i = 0; i < point->outcomes.count; i++)
        count += point->outcomes.items[i] == outcome;
    return count;
}

static double stored_value(const GpPoint *point, const GpSeries *series, int64_t replication)
{
    size_t index = (size_t)(replication - point->first);
    return index < series->values.count ? series->values.items[index] : series->absent;
}

int64_t gp_count_periods(const GpPoint *point, int64_t replication)
{
    const GpSeries *counts = gp_find_series(point, GP_SERIES_CLOCK, GP_CLOCK_PERIODS, 0);
    return counts ? (int64_t)fmin(fmax(stored_value(point, counts, replication), 0), GP_MAX_PERIODS)
                  : 0;
}

double gp_series_value(const GpPoint *point, const GpSeries *series, int64_t replication)
{
    if (gp_outcome(point, replication) != GP_FINISHED ||
        (series->period > 1 && series->period > gp_count_periods(point, replication)))
        return NAN;
    return stored_value(point, series, replication);
}

static void free_point(GpPoint *point)
{
    gp_cut_point(point, point->first);
    for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++) {
        GP_EACH_SERIES (series, point, kind)
            free_series(series);
        gp_free_dictionary(&point->series[kind]);
    }
    free(point->outcomes.items);
    free(point->periods.items);
    free(point->failures.items);
    free(point->curve.values.items);
}

void gp_free_study(GpStudy *study)
{
    for (size_t i = 0; i < study->point_count; i++)
        free_point(&study->points[i]);
    for (size_t i = 0; i < study->sweeps.count; i++) {
        free(study->sweeps.items[i].values.items);
        gp_free_texts(&study->sweeps.items[i].texts);
    }
    free(study->points);
    free(study->sweeps.items);
    free(study->labels.items);
    gp_free_texts(&study->texts);
}
