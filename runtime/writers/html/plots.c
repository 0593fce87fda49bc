/* The charts of --plot, and their table. */
#include <math.h>

#include "writers/html/chart.h"
#include "writers/html/page.h"

static bool is_level(const GpCell *span)
{
    return span[GP_SPAN_min].number == span[GP_SPAN_max].number;
}

static void draw_ranges(GpChart *chart, const GpCell *spans, size_t count, double scale)
{
    gp_begin_line(chart, 0, GP_SHADE);
    for (const GpCell *span = spans; span < spans + count * GP_SPAN_COLUMNS;
         span += GP_SPAN_COLUMNS) {
        if (is_level(span))
            continue;
        gp_line_to(chart, span[GP_SPAN_from].number, scale * span[GP_SPAN_min].number);
        gp_line_to(chart, span[GP_SPAN_from].number, scale * span[GP_SPAN_max].number);
        gp_line_to(chart, span[GP_SPAN_to].number, scale * span[GP_SPAN_max].number);
        gp_line_to(chart, span[GP_SPAN_to].number, scale * span[GP_SPAN_min].number);
        gp_line_to(chart, NAN, NAN);
    }
    gp_end_line(chart);
}

static void draw_means(GpChart *chart, const GpCell *spans, size_t count, double scale)
{
    gp_begin_line(chart, 0, GP_LINE);
    for (const GpCell *span = spans; span < spans + count * GP_SPAN_COLUMNS;
         span += GP_SPAN_COLUMNS) {
        double inset =
            is_level(span) ? 0 : (span[GP_SPAN_to].number - span[GP_SPAN_from].number) / 2;
        if (span > spans && span[GP_SPAN_to - GP_SPAN_COLUMNS].number < span[GP_SPAN_from].number)
            gp_line_to(chart, NAN, NAN);
        gp_line_to(chart, span[GP_SPAN_from].number + inset, scale * span[GP_SPAN_mean].number);
        if (is_level(span))
            gp_line_to(chart, span[GP_SPAN_to].number, scale * span[GP_SPAN_mean].number);
    }
    gp_end_line(chart);
}

static void draw_plot(FILE *out, const GpReport *report, size_t row)
{
    size_t count = 0;
    const GpCell *spans = gp_details(report, GP_SECTION_PLOTS, row, &count);
    const GpCell *run = gp_row(report, GP_SECTION_RUN, 0);
    double reset = run[GP_RUN_start_time].number;
    GpChart chart = {.out = out, .x = {"Time", 0, run[GP_RUN_end_time].number, .is_tight = true}};
    GpMeaning meaning =
        gp_meaning_of(&chart.texts, NULL, gp_row(report, GP_SECTION_PLOTS, row)->text);
    chart.title = meaning.title;
    chart.subtitle = meaning.expression;
    chart.y = gp_axis(meaning.axis);
    chart.y.is_whole = true;
    bool is_shaded = false;
    for (const GpCell *span = spans; count && span < spans + count * GP_SPAN_COLUMNS;
         span += GP_SPAN_COLUMNS) {
        double most = meaning.scale * span[GP_SPAN_max].number;
        gp_cover(&chart.y, meaning.scale * span[GP_SPAN_min].number);
        gp_cover(&chart.y, most);
        chart.y.is_whole &= most == floor(most);
        is_shaded |= !is_level(span);
    }
    if (is_shaded) {
        gp_add_key(&chart, GP_LINE, 0, "mean over a short time");
        gp_add_key(&chart, GP_SHADE, 0, "least to greatest in that time");
    }
    if (reset > 0)
        gp_add_key(&chart, GP_DASHES, 1, "statistics begin");
    gp_begin_chart(&chart);
    if (count) {
        draw_ranges(&chart, spans, count, meaning.scale);
        draw_means(&chart, spans, count, meaning.scale);
    }
    if (reset > 0)
        gp_draw_segment(&chart, 1, GP_DASHES, reset, chart.y.low, reset, chart.y.high);
    gp_end_chart(&chart);
}

void gp_put_plots(FILE *out, const GpReport *report)
{
    const GpLayout *layout = &gp_layouts[GP_SECTION_PLOTS];
    size_t count = gp_row_count(report, GP_SECTION_PLOTS);
    fputs("<div class=figures>\n", out);
    for (size_t row = 0; row < count; row++)
        draw_plot(out, report, row);
    fputs("</div>\n", out);
    GpTexts texts = {0};
    GpGrid grid = {.out = out, .key = layout->key};
    gp_begin_grid(&grid);
    for (size_t i = 0; i < layout->column_count; i++)
        gp_grid_column(&grid, &layout->columns[i]);
    for (size_t row = 0; row < count; row++) {
        const GpCell *cells = gp_row(report, GP_SECTION_PLOTS, row);
        GpMeaning meaning = gp_meaning_of(&texts, NULL, cells[GP_PLOT_name].text);
        gp_grid_row(&grid);
        gp_grid_meaning(&grid, &meaning);
        for (size_t i = GP_PLOT_name + 1; i < layout->column_count; i++)
            gp_grid_amount(&grid, &meaning, cells[i].number, NAN);
    }
    gp_end_grid(&grid);
    gp_free_texts(&texts);
}
