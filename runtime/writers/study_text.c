/* An experiment as text: a table of means, and one of differences. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "results/digits.h"
#include "writers/search_writers.h"
#include "writers/study_writers.h"
#include "writers/text.h"

enum { NUMBER_WIDTH = 13 };

typedef struct {
    FILE *out;
    const GpStudy *study;
    int *sweep_widths;
    int metric_width, time_width;
} Table;

static int wider(int width, int other)
{
    return width > other ? width : other;
}

/* In characters, since a label may be in any alphabet. */
static int width_of(const char *text)
{
    return (int)gp_count_characters(text, strlen(text));
}

/* The end of a run may have fifteen digits, where ten will do. */
static const char *time_text(GpDigits *digits, double time)
{
    snprintf(digits->text, sizeof digits->text, "%.10g", time);
    return digits->text;
}

/* `pairs` leaves room for "1 to 2". Plain sweeps share one width. */
static Table measure(FILE *out, const GpStudy *study, bool pairs)
{
    Table table = {out, study, gp_allocate(study->sweeps.count * sizeof(int)), width_of("METRIC"),
                   width_of("FROM")};
    GpDigits digits;
    int shared = 0;
    for (size_t i = 0; i < study->sweeps.count; i++) {
        const GpSweep *sweep = &study->sweeps.items[i];
        int *width = sweep->kind ? &table.sweep_widths[i] : &shared;
        *width = wider(*width, width_of(sweep->name));
        for (size_t at = 0; at < study->point_count; at++) {
            int length = width_of(gp_swept_text(&digits, study, at, i));
            *width =
                wider(*width, pairs && gp_is_axis(sweep) ? 2 * length + width_of(" to ") : length);
        }
    }
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (!study->sweeps.items[i].kind)
            table.sweep_widths[i] = shared;
    for (size_t at = 0; at < study->point_count; at++) {
        const GpPoint *point = &study->points[at];
        GP_EACH_SERIES (series, point, GP_SERIES_METRIC)
            table.metric_width = wider(table.metric_width, width_of(series->name));
        for (size_t i = 0; i < point->periods.count; i++) {
            const GpPeriod *period = &point->periods.items[i];
            table.time_width = wider(table.time_width, width_of(time_text(&digits, period->from)));
            table.time_width = wider(table.time_width, width_of(time_text(&digits, period->to)));
        }
    }
    return table;
}

/* `from` may be NULL. */
static void put_swept(const Table *table, size_t sweep, const char *from, const char *to)
{
    int width = width_of(to) + (from ? width_of(from) + width_of(" to ") : 0);
    fprintf(table->out, "%*s%s%s%s  ", table->sweep_widths[sweep] - width, "", from ? from : "",
            from ? " to " : "", to);
}

static void put_heading(const Table *table, const char *figure, const char *count)
{
    for (size_t i = 0; i < table->study->sweeps.count; i++)
        put_swept(table, i, NULL, table->study->sweeps.items[i].name);
    if (table->study->every > 0)
        fprintf(table->out, "%*s  %*s  ", table->time_width, "FROM", table->time_width, "TO");
    fprintf(table->out, "%-*s %*s %*s %*s", table->metric_width, "METRIC", NUMBER_WIDTH, figure,
            NUMBER_WIDTH, "HALF-WIDTH", NUMBER_WIDTH, count);
}

/* The sweep `paired`, if there is such a one, shows the value before as well. */
static void put_subject(const Table *table, size_t at, size_t paired, const GpSeries *series)
{
    const GpStudy *study = table->study;
    GpDigits from;
    GpDigits to;
    for (size_t i = 0, before = 0; i < study->sweeps.count; i++) {
        bool is_pair = i == paired && gp_point_before(study, at, i, &before);
        put_swept(table, i, is_pair ? gp_swept_text(&from, study, before, i) : NULL,
                  gp_swept_text(&to, study, at, i));
    }
    const GpPeriod *period = gp_period_of(&study->points[at], series);
    if (period)
        fprintf(table->out, "%*s  %*s  ", table->time_width, time_text(&from, period->from),
                table->time_width, time_text(&to, period->to));
    fprintf(table->out, "%s%*s", series->name, table->metric_width - width_of(series->name), "");
}

static void put_number(FILE *out, double number, int decimals)
{
    GpDigits digits;
    fprintf(out, " %*s", NUMBER_WIDTH,
            isfinite(number) ? gp_fixed_digits(&digits, number, decimals) : "-");
}

static void put_interval(const Table *table, GpInterval interval)
{
    int decimals = gp_decimals_for(interval);
    put_number(table->out, interval.mean, decimals);
    put_number(table->out, interval.half_width, decimals);
    put_number(table->out, (double)interval.count, 0);
}

static void put_remark(FILE *out, const char *remark)
{
    if (*remark)
        fprintf(out, "  %s", remark);
}

static void put_means(const Table *table)
{
    const GpStudy *study = table->study;
    GpDigits digits;
    fputs("\nMeans, with the half-widths of their 95% intervals\n\n", table->out);
    put_heading(table, "MEAN", "REPLICATIONS");
    if (study->warms_up)
        fprintf(table->out, " %*s", NUMBER_WIDTH, "WARM-UP");
    fputc('\n', table->out);
    for (size_t at = 0; at < study->point_count; at++) {
        const GpPoint *point = &study->points[at];
        GP_EACH_SERIES (series, point, GP_SERIES_METRIC) {
            put_subject(table, at, SIZE_MAX, series);
            put_interval(table, series->interval);
            if (study->warms_up)
                fprintf(table->out, " %*s", NUMBER_WIDTH, gp_exact_digits(&digits, point->warmup));
            put_remark(table->out, gp_flags_of(study, point, series).text);
            fputc('\n', table->out);
        }
    }
}

static void put_differences(const Table *table)
{
    const GpStudy *study = table->study;
    const GpSweep *sweeps = study->sweeps.items;
    fprintf(table->out, "\nDifferences %s, paired by replication\n\n",
            sweeps[0].kind != GP_SWEEP_SCENARIOS ? "between neighbouring points"
            : sweeps[study->sweeps.count - 1].kind
                ? "from the first scenario"
                : "from the first scenario and between neighbouring points");
    put_heading(table, "DIFFERENCE", "PAIRS");
    fputc('\n', table->out);
    for (size_t sweep = 0; sweep < study->sweeps.count; sweep++) {
        for (size_t at = 0; at < study->point_count; at++) {
            GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC) {
                GpInterval difference = series->differences[sweep];
                if (!difference.count)
                    continue;
                put_subject(table, at, sweep, series);
                put_interval(table, difference);
                put_remark(table->out, gp_includes_zero(difference) ? "includes 0" : "");
                put_remark(table->out, gp_doubts[difference.doubt].flag);
                fputc('\n', table->out);
            }
        }
    }
}

static bool has_differences(const GpStudy *study)
{
    for (size_t at = 0; at < study->point_count; at++)
        GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC)
            for (size_t sweep = 0; sweep < study->sweeps.count; sweep++)
                if (series->differences[sweep].count)
                    return true;
    return false;
}

static void put_tables(FILE *out, const GpStudy *study)
{
    Table table = measure(out, study, false);
    put_means(&table);
    free(table.sweep_widths);
    if (has_differences(study)) {
        table = measure(out, study, true);
        put_differences(&table);
        free(table.sweep_widths);
    }
}

void gp_write_study_text(FILE *out, const GpResult *result)
{
    const GpStudy *study = result->study;
    fputs(study->search ? "gpssc search - " : "gpssc experiment - ", out);
    gp_write_origin(out, &result->origin);
    if (study->shard)
        fprintf(out, ", shard %" PRId64 " of %" PRId64, study->shard, study->shard_count);
    fputs(study->is_partial ? " - PARTIAL\n" : "\n", out);
    if (study->search)
        gp_put_search_text(out, study->search);
    else
        put_tables(out, study);
    if (result->warnings.count || result->error)
        fputc('\n', out);
    for (size_t i = 0; i < result->warnings.count; i++)
        fprintf(out, "Warning: %s\n", result->warnings.items[i]);
    if (result->error)
        fprintf(out, "Error: %s\n", result->error);
}
