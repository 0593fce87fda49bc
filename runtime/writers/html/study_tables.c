/* The tables of an experiment: its scenarios, its means and their differences. */
#include <math.h>

#include "writers/html/study.h"

#define FLAGS_HEADING                                                                              \
    {                                                                                              \
        "flags", "Flags", .help = "reasons to distrust the row; the warnings above explain them.", \
                          .is_text = true                                                          \
    }

static void put_sweep_heading(GpGrid *grid, const GpSweep *sweep)
{
    const char *title = sweep->kind == GP_SWEEP_SCENARIOS ? "Scenario" : sweep->name;
    gp_grid_heading(
        grid, &(GpHeading){.key = sweep->name, .title = title, .is_text = sweep->texts.count});
}

void gp_put_place_headings(GpGrid *grid, const GpStudy *study)
{
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (gp_is_axis(&study->sweeps.items[i]))
            put_sweep_heading(grid, &study->sweeps.items[i]);
}

void gp_put_place(GpGrid *grid, const GpStudy *study, size_t point, size_t paired)
{
    GpDigits digits;
    for (size_t i = 0, before = 0; i < study->sweeps.count; i++) {
        if (!gp_is_axis(&study->sweeps.items[i]))
            continue;
        fputs(study->sweeps.items[i].texts.count ? "<td class=t>" : "<td>", grid->out);
        if (i == paired && gp_point_before(study, point, i, &before))
            gp_markup(grid->out, "%s → ", gp_swept_text(&digits, study, before, i));
        gp_put_html(grid->out, gp_swept_text(&digits, study, point, i));
    }
}

void gp_put_scenarios(const GpStudyPage *page)
{
    const GpSweep *sweeps = page->study->sweeps.items;
    if (!page->study->sweeps.count || sweeps->kind != GP_SWEEP_SCENARIOS)
        return;
    const GpSweep *end = sweeps + 1;
    while (end < sweeps + page->study->sweeps.count && !gp_is_axis(end))
        end++;
    GpDigits digits;
    GpGrid grid = {.out = page->out, .key = "scenarios"};
    fputs("<section><h2>Scenarios</h2>\n", page->out);
    gp_begin_grid(&grid);
    for (const GpSweep *it = sweeps; it < end; it++)
        put_sweep_heading(&grid, it);
    for (size_t row = 0; row < sweeps->values.count; row++) {
        gp_grid_row(&grid);
        for (const GpSweep *it = sweeps; it < end; it++) {
            if (it->texts.count)
                gp_grid_text(&grid, it->texts.items[row]);
            else
                gp_markup(page->out, "<td>%s", gp_exact_digits(&digits, it->values.items[row]));
        }
    }
    gp_end_grid(&grid);
    fputs("</section>\n", page->out);
}

/* A table with a row for each series. It is begun by its first row, if it has one. */
typedef struct {
    GpGrid grid;
    const GpStudy *study;
    const char *title;
    const GpHeading *headings;
    size_t heading_count;
} Table;

static void begin_table(Table *table)
{
    static const GpHeading metric = {.key = "metric", .title = "Metric", .is_text = true};
    static const GpHeading period[] = {
        {.key = "from", .title = "From"},
        {"to", "To", .help = "a period includes its start, and not its end."}};
    const GpStudy *study = table->study;
    size_t period_columns = study->every > 0 ? GP_COUNT_OF(period) : 0;
    table->grid.key_count = 1 + period_columns;
    for (size_t i = 0; i < study->sweeps.count; i++)
        table->grid.key_count += gp_is_axis(&study->sweeps.items[i]);
    gp_markup(table->grid.out, "<section><h2>%s</h2>\n", table->title);
    gp_begin_grid(&table->grid);
    gp_grid_heading(&table->grid, &metric);
    gp_put_place_headings(&table->grid, study);
    for (size_t i = 0; i < period_columns; i++)
        gp_grid_heading(&table->grid, &period[i]);
    for (const GpHeading *it = table->headings; it < table->headings + table->heading_count; it++)
        gp_grid_heading(&table->grid, it);
}

static void end_table(Table *table)
{
    if (table->grid.row_count) {
        gp_end_grid(&table->grid);
        fputs("</section>\n", table->grid.out);
    }
}

static void begin_row(Table *table, const GpPageMetric *metric, size_t at, const GpSeries *series,
                      size_t paired)
{
    GpDigits digits;
    GpGrid *grid = &table->grid;
    const GpPeriod *period = gp_period_of(&table->study->points[at], series);
    GpInterval it = paired == GP_NO_SWEEP ? series->interval : series->differences[paired];
    if (!grid->row_count)
        begin_table(table);
    gp_grid_row(grid);
    gp_grid_meaning(grid, &metric->meaning);
    gp_put_place(grid, table->study, at, paired);
    for (int i = 0; period && i < 2; i++)
        gp_markup(grid->out, "<td>%s", gp_exact_digits(&digits, i ? period->to : period->from));
    gp_grid_amount(grid, &metric->meaning, it.mean, it.half_width);
    gp_grid_amount(grid, &metric->meaning, it.half_width, it.half_width);
}

static void put_mean(Table *table, const GpPageMetric *metric, size_t at, const GpSeries *series)
{
    const GpPoint *point = &table->study->points[at];
    GpInterval it = series->interval;
    begin_row(table, metric, at, series, GP_NO_SWEEP);
    gp_grid_amount(&table->grid, &metric->meaning, it.deviation, it.half_width);
    gp_grid_number(&table->grid, (double)it.count);
    gp_grid_text(&table->grid, gp_flags_of(table->study, point, series).text);
    if (table->study->warms_up)
        gp_grid_number(&table->grid, point->warmup);
}

static void put_difference(Table *table, const GpPageMetric *metric, size_t at,
                           const GpSeries *series, size_t sweep)
{
    GpInterval it = series->differences[sweep];
    begin_row(table, metric, at, series, sweep);
    gp_grid_number(&table->grid, (double)it.count);
    gp_grid_text(&table->grid, it.count < 2                         ? "unclear"
                               : it.mean == 0 && it.half_width == 0 ? "same"
                               : gp_includes_zero(it)               ? "unclear"
                               : it.mean > 0                        ? "rises"
                                                                    : "falls");
    gp_grid_text(&table->grid, gp_doubts[it.doubt].flag);
}

/* A metric's means, or else its differences along a sweep. */
static void put_rows(Table *table, const GpPageMetric *metric, size_t sweep)
{
    for (size_t at = 0; at < table->study->point_count; at++) {
        const GpPoint *point = &table->study->points[at];
        for (int64_t period = table->study->every > 0; period <= (int64_t)point->periods.count;
             period++) {
            const GpSeries *series = gp_find_series(point, GP_SERIES_METRIC, metric->name, period);
            if (series && sweep == GP_NO_SWEEP)
                put_mean(table, metric, at, series);
            else if (series && series->differences[sweep].count)
                put_difference(table, metric, at, series, sweep);
        }
    }
}

void gp_put_means(const GpStudyPage *page)
{
    static const GpHeading headings[] = {
        {"mean", "Mean", .help = "the average of the replications that have a value."},
        {"half_width", "Half-width",
         .help = "the mean, plus or minus this, is a 95% confidence interval."},
        {"deviation", "Standard deviation",
         .help = "how far a single replication typically lies from the mean."},
        {.key = "replications", .title = "Replications"},
        FLAGS_HEADING,
        {"warmup", "Warm-up", .help = "the time at which measuring began."},
    };
    Table table = {{.out = page->out, .key = "means"},
                   page->study,
                   "Means",
                   headings,
                   GP_COUNT_OF(headings) - !page->study->warms_up};
    for (size_t i = 0; i < page->metrics.records.count; i++)
        put_rows(&table, gp_metric_at(page, i), GP_NO_SWEEP);
    end_table(&table);
}

void gp_put_differences(const GpStudyPage *page)
{
    static const GpHeading headings[] = {
        {"mean", "Difference",
         .help = "the point after the arrow minus the point before it, averaged over the pairs of "
                 "replications. A difference of percentages is in percentage points."},
        {"half_width", "Half-width", .help = "of the 95% confidence interval of the difference."},
        {.key = "replications", .title = "Pairs"},
        {"verdict", "Verdict",
         .help = "“unclear” if the interval includes 0, so that chance could explain it.",
         .is_text = true},
        FLAGS_HEADING,
    };
    Table table = {{.out = page->out, .key = "differences"},
                   page->study,
                   "Differences",
                   headings,
                   GP_COUNT_OF(headings)};
    for (size_t i = 0; i < page->metrics.records.count; i++)
        for (size_t sweep = 0; sweep < page->study->sweeps.count; sweep++)
            put_rows(&table, gp_metric_at(page, i), sweep);
    end_table(&table);
}
