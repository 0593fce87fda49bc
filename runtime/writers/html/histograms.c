/* The histograms of a run's tables. An open class has no width, so it stands apart from the axis.
 */
#include <math.h>

#include "writers/html/chart.h"
#include "writers/html/page.h"

enum { DRAWN_TABLES = 24, MOST_BARS = 120 };
enum { CLOSED_COLOUR, OPEN_COLOUR };

typedef struct {
    double from, to, frequency;
} Bar;

typedef struct {
    Bar bars[MOST_BARS];
    size_t bar_count, classes_per_bar;
    const char
        *open_labels[2]; /* of the lowest class and the highest; NULL for one without entries */
    double open_frequencies[2];
} Histogram;

static void add_class(Histogram *it, GpTexts *texts, const GpCell *cells, size_t *closed_count)
{
    Bar bar = {cells[GP_BIN_above].number, cells[GP_BIN_up_to].number,
               cells[GP_BIN_frequency].number};
    if (isnan(bar.from) || isnan(bar.to)) {
        bool is_highest = isnan(bar.to);
        it->open_labels[is_highest] = is_highest ? gp_keep(texts, "above %.12g", bar.from)
                                                 : gp_keep(texts, "up to %.12g", bar.to);
        it->open_frequencies[is_highest] = bar.frequency;
    } else if ((*closed_count)++ % it->classes_per_bar == 0) {
        it->bars[it->bar_count++] = bar;
    } else {
        it->bars[it->bar_count - 1].to = bar.to;
        it->bars[it->bar_count - 1].frequency += bar.frequency;
    }
}

static const char *open_tip(GpChart *chart, const Histogram *it, int side)
{
    return gp_keep(&chart->texts, "%s: %.15g", it->open_labels[side], it->open_frequencies[side]);
}

/* Where nothing fell between the open classes, there is no axis of values. */
static void draw_open_classes(GpChart *chart, const Histogram *it)
{
    int first = !it->open_labels[0];
    chart->rows = it->open_labels + first;
    chart->row_count = 1 + !!it->open_labels[1] - first;
    chart->x = chart->y;
    gp_begin_chart(chart);
    for (int row = 0; row < chart->row_count; row++)
        gp_draw_box(chart, OPEN_COLOUR, 0, row - 0.32, it->open_frequencies[first + row],
                    row + 0.32, open_tip(chart, it, first + row));
}

static void draw_classes(GpChart *chart, const Histogram *it)
{
    const Bar *bars = it->bars;
    chart->x = (GpAxis){"Value", bars->from, bars[it->bar_count - 1].to, .is_tight = true,
                        .unit = (bars->to - bars->from) / (double)it->classes_per_bar};
    if (it->classes_per_bar > 1)
        chart->x.label = gp_keep(&chart->texts, "Value, %zu classes to a bar", it->classes_per_bar);
    for (size_t i = 0; i < it->bar_count; i++)
        gp_cover(&chart->y, bars[i].frequency);
    chart->bays[0] = it->open_labels[0];
    chart->bays[1] = it->open_labels[1];
    if (chart->bays[0] || chart->bays[1])
        gp_add_key(chart, GP_BOX, OPEN_COLOUR, "an open class, which has no place on the axis");
    gp_begin_chart(chart);
    if (chart->bays[0])
        gp_draw_bay(chart, OPEN_COLOUR, 0, it->open_frequencies[0], open_tip(chart, it, 0));
    for (const Bar *bar = bars; bar < bars + it->bar_count; bar++)
        gp_draw_box(chart, CLOSED_COLOUR, bar->from, 0, bar->to, bar->frequency,
                    gp_keep(&chart->texts, "above %.12g, up to %.12g: %.15g", bar->from, bar->to,
                            bar->frequency));
    if (chart->bays[1])
        gp_draw_bay(chart, OPEN_COLOUR, 1, it->open_frequencies[1], open_tip(chart, it, 1));
}

static void draw_histogram(FILE *out, const GpReport *report, size_t row)
{
    size_t count = 0;
    const GpCell *cells = gp_details(report, GP_SECTION_TABLES, row, &count);
    if (!count || (isnan(cells[GP_BIN_above].number) && isnan(cells[GP_BIN_up_to].number)))
        return;
    GpChart chart = {.out = out, .y = {"Frequency", .is_whole = true}};
    chart.title = gp_keep(&chart.texts, "Table %s", gp_row(report, GP_SECTION_TABLES, row)->text);
    Histogram it = {.classes_per_bar = (count + MOST_BARS - 1) / MOST_BARS};
    for (size_t i = 0, closed_count = 0; i < count; i++)
        add_class(&it, &chart.texts, cells + i * GP_BIN_COLUMNS, &closed_count);
    gp_cover(&chart.y, fmax(it.open_frequencies[0], it.open_frequencies[1]));
    if (it.bar_count)
        draw_classes(&chart, &it);
    else
        draw_open_classes(&chart, &it);
    gp_end_chart(&chart);
}

void gp_put_histograms(FILE *out, const GpReport *report)
{
    size_t count = gp_row_count(report, GP_SECTION_TABLES);
    fputs("<div class=figures>\n", out);
    for (size_t row = 0; row < count && row < DRAWN_TABLES; row++)
        draw_histogram(out, report, row);
    fputs("</div>\n", out);
    if (count > DRAWN_TABLES)
        gp_markup(out, "<p class=aside>The first %d tables are drawn.</p>\n",
                  (int64_t)DRAWN_TABLES);
}
