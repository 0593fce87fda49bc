/* An experiment as CSV: a row for each point, period and metric, or for each replication of those.
 */
#include <math.h>

#include "writers/csv.h"
#include "writers/search_writers.h"
#include "writers/study_writers.h"

/* The last axis ends the line. */
static char after_axis(const GpStudy *study, size_t sweep)
{
    while (++sweep < study->sweeps.count)
        if (gp_is_axis(&study->sweeps.items[sweep]))
            return ',';
    return '\n';
}

static void put_subject_heading(FILE *out, const GpStudy *study)
{
    for (size_t i = 0; i < study->sweeps.count; i++)
        gp_put_csv_text(out, study->sweeps.items[i].name, ',');
    fputs(study->every > 0 ? "from,to,metric," : "metric,", out);
}

static void put_summary_heading(FILE *out, const GpStudy *study)
{
    GpTexts names = {0};
    fputs("mean,half_width,replications,deviation,warmup,", out);
    for (size_t i = 0; i < study->sweeps.count; i++) {
        const char *name = study->sweeps.items[i].name;
        if (!gp_is_axis(&study->sweeps.items[i]))
            continue;
        gp_put_csv_text(out, gp_keep(&names, "difference_%s", name), ',');
        gp_put_csv_text(out, gp_keep(&names, "difference_half_width_%s", name), ',');
        gp_put_csv_text(out, gp_keep(&names, "difference_includes_zero_%s", name), ',');
    }
    gp_put_csv_text(out, "flags", study->sweeps.count ? ',' : '\n');
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (gp_is_axis(&study->sweeps.items[i]))
            gp_put_csv_text(out,
                            gp_keep(&names, "difference_flags_%s", study->sweeps.items[i].name),
                            after_axis(study, i));
    gp_free_texts(&names);
}

static void put_subject(FILE *out, const GpStudy *study, size_t at, const GpSeries *series)
{
    for (size_t i = 0; i < study->sweeps.count; i++)
        gp_put_csv_cell(out, gp_swept_cell(study, at, i), ',');
    const GpPeriod *period = gp_period_of(&study->points[at], series);
    if (period) {
        gp_put_csv_number(out, period->from, ',');
        gp_put_csv_number(out, period->to, ',');
    }
    gp_put_csv_text(out, series->name, ',');
}

/* One that failed has empty values, and no telling which periods it would have reached. */
static void put_replications(FILE *out, const GpStudy *study, size_t at, const GpSeries *series)
{
    const GpPoint *point = &study->points[at];
    for (int64_t i = point->first; i < gp_point_end(point); i++) {
        if (gp_outcome(point, i) == GP_UNFINISHED ||
            (gp_outcome(point, i) == GP_FINISHED && series->period > gp_count_periods(point, i)))
            continue;
        put_subject(out, study, at, series);
        gp_put_csv_number(out, (double)i + 1, ',');
        gp_put_csv_number(out, gp_series_value(point, series, i), '\n');
    }
}

static void put_summary(FILE *out, const GpStudy *study, size_t at, const GpSeries *series)
{
    put_subject(out, study, at, series);
    gp_put_csv_number(out, series->interval.mean, ',');
    gp_put_csv_number(out, series->interval.half_width, ',');
    gp_put_csv_number(out, (double)series->interval.count, ',');
    gp_put_csv_number(out, series->interval.deviation, ',');
    gp_put_csv_number(out, study->points[at].warmup, ',');
    for (size_t i = 0; i < study->sweeps.count; i++) {
        GpInterval difference = series->differences[i];
        if (!gp_is_axis(&study->sweeps.items[i]))
            continue;
        gp_put_csv_number(out, difference.mean, ',');
        gp_put_csv_number(out, difference.half_width, ',');
        gp_put_csv_number(out, difference.count > 1 ? (double)gp_includes_zero(difference) : NAN,
                          ',');
    }
    gp_put_csv_text(out, gp_flags_of(study, &study->points[at], series).text,
                    study->sweeps.count ? ',' : '\n');
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (gp_is_axis(&study->sweeps.items[i]))
            gp_put_csv_text(out, gp_doubts[series->differences[i].doubt].flag,
                            after_axis(study, i));
}

void gp_write_study_csv(FILE *out, const GpResult *result)
{
    const GpStudy *study = result->study;
    if (study->search) {
        gp_write_search_csv(out, result);
        return;
    }
    put_subject_heading(out, study);
    if (study->lists_replications)
        fputs("replication,value\n", out);
    else
        put_summary_heading(out, study);
    for (size_t at = 0; at < study->point_count; at++)
        GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC)
            (study->lists_replications ? put_replications : put_summary)(out, study, at, series);
}
