/* A search as CSV: a row for each metric of each finalist, and then of each point that was tried.
 */
#include "results/summary.h"
#include "writers/csv.h"
#include "writers/search_writers.h"

static void put_subject(FILE *out, const GpStudy *study, size_t at, const GpSeries *series)
{
    for (size_t i = 0; i < study->sweeps.count; i++)
        gp_put_csv_cell(out, gp_swept_cell(study, at, i), ',');
    gp_put_csv_text(out, series->name, ',');
}

static void put_rows(FILE *out, const GpStudy *study, size_t at, const char *verdict)
{
    const GpPoint *point = &study->points[at];
    GP_EACH_SERIES (series, point, GP_SERIES_METRIC) {
        for (int64_t i = point->first; study->lists_replications && i < gp_point_end(point); i++) {
            if (gp_outcome(point, i) == GP_UNFINISHED)
                continue;
            put_subject(out, study, at, series);
            gp_put_csv_number(out, (double)i + 1, ',');
            gp_put_csv_number(out, gp_series_value(point, series, i), ',');
            gp_put_csv_text(out, verdict, '\n');
        }
        if (study->lists_replications)
            continue;
        const double figures[] = {series->interval.mean, series->interval.half_width,
                                  (double)series->interval.count, series->interval.deviation,
                                  point->warmup};
        put_subject(out, study, at, series);
        for (size_t i = 0; i < GP_COUNT_OF(figures); i++)
            gp_put_csv_number(out, figures[i], ',');
        gp_put_csv_text(out, gp_flags_of(study, point, series).text, ',');
        gp_put_csv_text(out, verdict, '\n');
    }
}

void gp_write_search_csv(FILE *out, const GpResult *result)
{
    const GpStudy *study = result->study;
    const GpSearch *search = study->search;
    for (size_t i = 0; i < study->sweeps.count; i++)
        gp_put_csv_text(out, study->sweeps.items[i].name, ',');
    fprintf(out, "metric,%s,verdict\n",
            study->lists_replications ? "replication,value"
                                      : "mean,half_width,replications,deviation,warmup,flags");
    for (size_t at = 0; at < search->finalists.count; at++)
        put_rows(out, &search->finals, at, gp_verdicts[search->finalists.items[at].verdict].key);
    for (size_t at = 0; at < study->point_count; at++)
        put_rows(out, study, at, "tried");
}
