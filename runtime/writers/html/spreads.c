/* The charts of an experiment's single replications. */
#include <math.h>
#include <stdlib.h>

#include "writers/html/study.h"

enum { DRAWN_POINTS = 24, BINS = 20 };

/* As they are drawn. */
static GpNumbers sorted_values(const GpPoint *point, const GpPageMetric *metric)
{
    const GpSeries *series = gp_find_series(point, GP_SERIES_METRIC, metric->name, 0);
    GpNumbers values = {0};
    for (int64_t i = point->first; series && i < gp_point_end(point); i++)
        if (!isnan(gp_series_value(point, series, i)))
            GP_PUSH(values, metric->meaning.scale * gp_series_value(point, series, i));
    if (values.count)
        qsort(values.items, values.count, sizeof *values.items, gp_by_value);
    return values;
}

static double quantile(const GpNumbers *sorted, double share)
{
    double position = share * (double)(sorted->count - 1);
    double below = sorted->items[(size_t)position];
    return below + (sorted->items[(size_t)ceil(position)] - below) * (position - floor(position));
}

static void draw_boxes(const GpStudyPage *page, const GpPageMetric *metric, size_t count)
{
    const char *places[DRAWN_POINTS];
    GpExtent ranges[DRAWN_POINTS];
    double quartiles[DRAWN_POINTS][2] = {{0}};
    GpChart chart = {.out = page->out,
                     .x = gp_axis(metric->meaning.axis),
                     .rows = places,
                     .row_count = (int)count};
    for (size_t at = 0; at < count; at++) {
        GpNumbers values = sorted_values(&page->study->points[at], metric);
        places[at] = gp_place_of(&chart.texts, page->study, at);
        ranges[at] = (GpExtent){NAN, NAN, NAN, false};
        if (!values.count)
            continue;
        ranges[at] = (GpExtent){quantile(&values, 0.5), quantile(&values, 0), quantile(&values, 1),
                                page->are_unstable[at]};
        quartiles[at][0] = quantile(&values, 0.25);
        quartiles[at][1] = quantile(&values, 0.75);
        free(values.items);
    }
    gp_entitle(&chart, metric, "in single replications");
    gp_add_key(&chart, GP_LINE, 0, "range");
    gp_add_key(&chart, GP_BOX, 0, "middle half");
    gp_add_key(&chart, GP_DOT, 1, "median");
    gp_fit_chart(&chart, &chart.x, ranges, count, metric->meaning.unit, true);
    gp_begin_chart(&chart);
    for (int at = 0; at < (int)count; at++) {
        GpExtent range = ranges[at];
        if (isfinite(range.value) && !gp_is_off_scale(&chart.x, range.value)) {
            gp_draw_segment(&chart, 0, GP_LINE, range.low, at, range.high, at);
            gp_draw_box(&chart, 0, quartiles[at][0], at - 0.28, quartiles[at][1], at + 0.28, NULL);
        }
        gp_draw_point(&chart, GP_DOT, 1, range.value, at, NULL);
    }
    gp_end_chart(&chart);
}

/* Replications that all agree have no spread to draw. */
static bool has_spread(const GpStudyPage *page, const GpPageMetric *metric)
{
    for (size_t at = 0; at < page->study->point_count && at < DRAWN_POINTS; at++)
        if (gp_interval_at(&page->study->points[at], metric, 0).deviation > 0)
            return true;
    return false;
}

static void draw_histogram(const GpStudyPage *page, const GpPageMetric *metric)
{
    const GpPoint *point = page->study->points;
    GpNumbers values = sorted_values(point, metric);
    if (!values.count)
        return;
    double counts[BINS] = {0};
    int bins = (int)fmin(ceil(sqrt((double)values.count)) + 1, BINS);
    double low = values.items[0];
    double width = values.items[values.count - 1] / bins - low / bins;
    for (size_t i = 0; i < values.count; i++)
        counts[(int)fmin((values.items[i] - low) / width, bins - 1)]++;
    free(values.items);
    GpExtent mean = gp_extent_of(metric, gp_interval_at(point, metric, 0), false);
    GpChart chart = {.out = page->out,
                     .x = {metric->meaning.axis, low, .high = low + bins * width},
                     .y = {"Replications", .is_whole = true}};
    for (int i = 0; i < bins; i++)
        gp_cover(&chart.y, counts[i]);
    gp_fit_axis(&chart.x, &mean, 1, false);
    gp_entitle(&chart, metric, "in single replications");
    gp_add_key(&chart, GP_LINE, 1, "mean");
    gp_add_key(&chart, GP_DASHES, 1, "its 95% confidence interval");
    gp_begin_chart(&chart);
    for (int i = 0; i < bins; i++)
        gp_draw_box(&chart, 0, low + i * width, 0, low + (i + 1) * width, counts[i], NULL);
    gp_draw_segment(&chart, 1, GP_DASHES, mean.low, 0, mean.low, chart.y.high);
    gp_draw_segment(&chart, 1, GP_LINE, mean.value, 0, mean.value, chart.y.high);
    gp_draw_segment(&chart, 1, GP_DASHES, mean.high, 0, mean.high, chart.y.high);
    gp_end_chart(&chart);
}

void gp_put_spreads(GpStudyPage *page)
{
    size_t count =
        page->study->point_count < DRAWN_POINTS ? page->study->point_count : DRAWN_POINTS;
    bool has_begun = false;
    for (size_t i = 0; i < page->drawn_count; i++) {
        if (!has_spread(page, page->drawn[i]))
            continue;
        fputs(has_begun ? "" : "<section><h2>Single replications</h2>\n<div class=figures>\n",
              page->out);
        has_begun = true;
        if (count > 1)
            draw_boxes(page, page->drawn[i], count);
        else
            draw_histogram(page, page->drawn[i]);
    }
    if (has_begun) {
        fputs("</div>\n", page->out);
        gp_tell_undrawn(page, count);
        fputs("</section>\n", page->out);
    }
}
