/* A search as text, on one screen: the best in full, and a line for each other finalist. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "results/summary.h"
#include "writers/search_writers.h"

enum { LINE_WIDTH = 100, MOST_MISSES = 3 };

/* Its cells go row by row. */
typedef struct {
    GpTexts cells;
    size_t columns;
    bool has_words; /* in its first and last columns, which are then set to the left */
} Grid;

static int width_of(const char *text)
{
    return (int)gp_count_characters(text, strlen(text));
}

static void put_grid(FILE *out, Grid *grid)
{
    int *widths = gp_allocate(grid->columns * sizeof *widths);
    for (size_t i = 0, column = 0; i < grid->cells.count; i++) {
        widths[column] = (int)fmax(widths[column], width_of(grid->cells.items[i]));
        column = column + 1 < grid->columns ? column + 1 : 0;
    }
    for (size_t i = 0, column = 0; i < grid->cells.count; i++) {
        const char *cell = grid->cells.items[i];
        int room = widths[column] - width_of(cell);
        bool is_last = column + 1 == grid->columns;
        if (grid->has_words && (!column || is_last))
            fprintf(out, "%s%s%*s", *cell ? "  " : "", cell, is_last ? 0 : room, "");
        else
            fprintf(out, "  %*s%s", room, "", cell);
        fputs(is_last ? "\n" : "", out);
        column = is_last ? 0 : column + 1;
    }
    free(widths);
    gp_free_texts(&grid->cells);
}

static void put_paragraph(FILE *out, const char *text)
{
    while (text && *text) {
        size_t length = strlen(text);
        if (length > LINE_WIDTH)
            for (length = LINE_WIDTH; length && text[length] != ' ';)
                length--;
        length = length ? length : strcspn(text, " ");
        fprintf(out, "%.*s\n", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static const char *figure(GpDigits *digits, double number, GpInterval interval)
{
    return isfinite(number) ? gp_fixed_digits(digits, number, gp_decimals_for(interval)) : "-";
}

/* What has been shown of the metric, and any flags. */
static const char *remark_on(GpTexts *texts, const GpSearch *search, const GpSeries *series)
{
    const GpNumbers *bounds = &search->finalists.items[0].bounds;
    const char *remark = "";
    GpDigits digits;
    for (size_t i = 0; i < bounds->count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        if (strcmp(it->metric, series->name) == 0)
            remark = gp_keep(texts, "%s%s %s %s", remark, *remark ? "," : "shown to be",
                             it->is_upper ? "at most" : "at least",
                             figure(&digits, bounds->items[i], series->interval));
    }
    GpFlags flags = gp_flags_of(&search->finals, search->finals.points, series);
    return gp_keep(texts, "%s%s%s", remark, *remark && *flags.text ? "  " : "", flags.text);
}

static void put_leader(FILE *out, const GpSearch *search)
{
    static const char *const headings[] = {"METRIC", "MEAN", "HALF-WIDTH", "REPLICATIONS", ""};
    Grid grid = {.columns = GP_COUNT_OF(headings), .has_words = true};
    GpTexts scratch = {0};
    GpDigits digits;
    fprintf(out, "\n%s: %s\n\n", gp_verdicts[search->finalists.items[0].verdict].heading,
            gp_describe_point(&scratch, &search->finals, 0));
    for (size_t i = 0; i < grid.columns; i++)
        gp_keep(&grid.cells, "%s", headings[i]);
    GP_EACH_SERIES (series, search->finals.points, GP_SERIES_METRIC) {
        GpInterval interval = series->interval;
        gp_keep(&grid.cells, "%s", series->name);
        gp_keep(&grid.cells, "%s", figure(&digits, interval.mean, interval));
        gp_keep(&grid.cells, "%s", figure(&digits, interval.half_width, interval));
        gp_keep(&grid.cells, "%" PRId64, interval.count);
        gp_keep(&grid.cells, "%s", remark_on(&scratch, search, series));
    }
    put_grid(out, &grid);
    gp_free_texts(&scratch);
}

static void add_interval(Grid *grid, GpInterval interval)
{
    GpDigits mean;
    GpDigits half_width;
    bool varies = interval.half_width > 0;
    gp_keep(&grid->cells, "%s%s%s", figure(&mean, interval.mean, interval), varies ? " +- " : "",
            varies ? figure(&half_width, interval.half_width, interval) : "");
}

/* Whether the objective or a condition is about it. A swept name has its column already. */
static bool is_at_stake(const GpSearch *search, const GpSeries *series)
{
    bool is_named = strcmp(series->name, search->objective) == 0;
    for (size_t i = 0; i < search->conditions.count; i++)
        is_named |= strcmp(series->name, search->conditions.items[i].metric) == 0;
    for (size_t i = 0; i < search->finals.sweeps.count; i++)
        is_named &= strcmp(series->name, search->finals.sweeps.items[i].name) != 0;
    return is_named;
}

/* SIZE_MAX adds the headings. */
static void add_row(Grid *grid, const GpSearch *search, size_t at)
{
    const GpStudy *finals = &search->finals;
    bool is_heading = at == SIZE_MAX;
    GpDigits digits;
    for (size_t i = 0; i < finals->sweeps.count; i++)
        if (gp_is_axis(&finals->sweeps.items[i]))
            gp_keep(&grid->cells, "%s",
                    is_heading ? finals->sweeps.items[i].name
                               : gp_swept_text(&digits, finals, at, i));
    GP_EACH_SERIES (series, &finals->points[is_heading ? 0 : at], GP_SERIES_METRIC) {
        if (is_heading && is_at_stake(search, series))
            gp_keep(&grid->cells, "%s", series->name);
        else if (is_at_stake(search, series))
            add_interval(grid, series->interval);
    }
    if (gp_has_best(search) && is_heading)
        gp_keep(&grid->cells, "MINUS THE BEST");
    else if (gp_has_best(search))
        add_interval(grid, search->finalists.items[at].difference);
}

static void put_group(FILE *out, const GpSearch *search, GpVerdict verdict, size_t most)
{
    Grid grid = {0};
    add_row(&grid, search, SIZE_MAX);
    grid.columns = grid.cells.count;
    for (size_t at = 0; at < search->finalists.count && grid.cells.count <= most * grid.columns;
         at++)
        if (search->finalists.items[at].verdict == verdict)
            add_row(&grid, search, at);
    if (grid.cells.count > grid.columns) {
        fprintf(out, "\n%s\n", gp_verdicts[verdict].heading);
        put_grid(out, &grid);
    }
    gp_free_texts(&grid.cells);
}

void gp_put_search_text(FILE *out, const GpSearch *search)
{
    fputc('\n', out);
    put_paragraph(out, search->goal);
    put_paragraph(out, search->effort);
    if (search->command)
        put_leader(out, search);
    fputc('\n', out);
    put_paragraph(out, search->conclusion);
    put_paragraph(out, search->edge);
    if (search->finalists.count) {
        put_group(out, search, GP_TOO_CLOSE, search->finalists.count);
        put_group(out, search, GP_RUNNER_UP, search->finalists.count);
        put_group(out, search, GP_MISSED, gp_has_best(search) ? 0 : MOST_MISSES);
    }
    if (search->command)
        fprintf(out, "\nTo run it:\n  %s\n", search->command);
}
