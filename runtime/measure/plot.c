/* A plot is exact until it has MAX_SPANS spans. From then on short neighbours are joined, and each
 * span keeps its least and greatest value, so that no peak is lost. */
#include "measure/plot.h"

#include <stdlib.h>

#include "results/rows.h"

/* Any two neighbours together outlast the width, so thinning leaves at most 2 * WIDTHS + 1. */
enum { MAX_SPANS = 1000, WIDTHS = 400, PIECES_PER_STEP = 8 };

bool gp_add_plot(GpPlots *plots, const GpModel *model, const char *text)
{
    GP_PUSH(*plots, (GpPlot){0});
    return gp_read_watched(model, "--plot", text, &plots->items[plots->count - 1].metric);
}

void gp_free_plots(GpPlots *plots)
{
    for (size_t i = 0; i < plots->count; i++) {
        gp_free_metric(&plots->items[i].metric);
        free(plots->items[i].spans.items);
    }
    free(plots->items);
}

static void absorb(GpSpan *span, GpSpan next)
{
    span->mean += (next.mean - span->mean) * ((next.to - next.from) / (next.to - span->from));
    span->least = next.least < span->least ? next.least : span->least;
    span->most = next.most > span->most ? next.most : span->most;
    span->to = next.to;
}

static bool is_level_with(const GpSpan *a, const GpSpan *b)
{
    return a->to == b->from && a->least == b->most && a->most == b->least;
}

static void append(GpPlot *plot, GpSpan span)
{
    if (plot->spans.count) {
        GpSpan *last = &plot->spans.items[plot->spans.count - 1];
        if (span.to - last->from <= plot->width || is_level_with(last, &span)) {
            absorb(last, span);
            return;
        }
    }
    GP_PUSH(plot->spans, span);
}

static void thin(GpPlot *plot)
{
    size_t count = plot->spans.count;
    plot->width = (plot->spans.items[count - 1].to - plot->spans.items[0].from) / WIDTHS;
    plot->spans.count = 0;
    for (size_t i = 0; i < count; i++)
        append(plot, plot->spans.items[i]);
}

/* A straight line from `first` at the plot's time to `last` at `time`. */
static void draw(GpPlot *plot, double first, double time, double last)
{
    if (time > plot->time && isfinite(first) && isfinite(last))
        append(plot, (GpSpan){plot->time, time, first < last ? first : last,
                              first < last ? last : first, first / 2 + last / 2});
    if (plot->spans.count >= MAX_SPANS)
        thin(plot);
    plot->time = time;
    plot->value = last;
}

static double sample(GpPlot *plot, GpSim *sim)
{
    double value = NAN;
    return gp_measure(sim, &plot->metric, &value) ? value : NAN;
}

void gp_begin_plots(GpPlots *plots, const GpSim *sim)
{
    for (GpPlot *plot = plots->items; plot && plot < plots->items + plots->count; plot++) {
        if (sim->now == 0) {
            plot->spans.count = 0;
            plot->width = 0;
        }
        plot->time = sim->now;
    }
}

void gp_plot_until(GpPlots *plots, GpSim *sim, double time)
{
    for (GpPlot *plot = plots->items; plot && plot < plots->items + plots->count; plot++) {
        double value = sample(plot, sim);
        draw(plot, value, time, value);
    }
}

void gp_plot_integration(GpPlots *plots, GpSim *sim)
{
    for (GpPlot *plot = plots->items; plot && plot < plots->items + plots->count; plot++) {
        double value = sample(plot, sim);
        for (int left = PIECES_PER_STEP; left > 1; left--)
            draw(plot, plot->value, plot->time + (sim->now - plot->time) / left,
                 plot->value + (value - plot->value) / left);
        draw(plot, plot->value, sim->now, value);
    }
}

static void report_plot(const GpPlot *plot, GpReport *report)
{
    const GpSpan *spans = plot->spans.items;
    double least = NAN;
    double most = NAN;
    double area = 0;
    double length = 0;
    for (size_t i = 0; i < plot->spans.count; i++) {
        least = fmin(least, spans[i].least);
        most = fmax(most, spans[i].most);
        area += spans[i].mean * (spans[i].to - spans[i].from);
        length += spans[i].to - spans[i].from;
    }
    const char *name = gp_keep(&report->texts, "%s", plot->metric.name);
    GP_ADD_ROW(report, GP_SECTION_PLOTS, [GP_PLOT_name] = GP_WORD(name),
               [GP_PLOT_min] = GP_FIGURE(least), [GP_PLOT_max] = GP_FIGURE(most),
               [GP_PLOT_mean] = GP_FIGURE(length > 0 ? area / length : NAN));
    for (size_t i = 0; i < plot->spans.count; i++)
        GP_ADD_DETAIL(
            report, GP_SECTION_PLOTS, [GP_SPAN_from] = GP_FIGURE(spans[i].from),
            [GP_SPAN_to] = GP_FIGURE(spans[i].to), [GP_SPAN_min] = GP_FIGURE(spans[i].least),
            [GP_SPAN_max] = GP_FIGURE(spans[i].most), [GP_SPAN_mean] = GP_FIGURE(spans[i].mean));
}

void gp_report_plots(const GpPlots *plots, GpReport *report)
{
    for (size_t i = 0; i < plots->count; i++)
        report_plot(&plots->items[i], report);
}
