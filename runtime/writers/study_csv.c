/* An experiment as CSV: a row for each point and metric. */
#include <math.h>

#include "writers/csv.h"
#include "writers/study_writers.h"

/* The last axis ends the line. */
static char after_axis(const GpStudy *study, size_t sweep)
{
    while (++sweep < study->sweeps.count)
        if (gp_is_axis(&study->sweeps.items[sweep]))
            return ',';
    return '\n';
}

static void put_heading(FILE *out, const GpStudy *study)
{
    GpTexts names = {0};
    for (size_t i = 0; i < study->sweeps.count; i++)
        gp_put_csv_text(out, study->sweeps.items[i].name, ',');
    fputs("metric,mean,half_width,replications,deviation,warmup,", out);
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

static void put_row(FILE *out, const GpStudy *study, size_t at, const GpSeries *series)
{
    for (size_t i = 0; i < study->sweeps.count; i++)
        gp_put_csv_cell(out, gp_swept_cell(study, at, i), ',');
    gp_put_csv_text(out, series->name, ',');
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
    put_heading(out, study);
    for (size_t at = 0; at < study->point_count; at++)
        GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC)
            put_row(out, study, at, series);
}
