/* The HTML report of an experiment. The result must have been through gp_summarise. */
#include "writers/html/study.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

GpInterval gp_interval_at(const GpPoint *point, const GpPageMetric *metric, int64_t period)
{
    const GpSeries *series = gp_find_series(point, GP_SERIES_METRIC, metric->name, period);
    return series ? series->interval : (GpInterval){0, NAN, NAN, NAN, GP_DOUBT_NONE};
}

GpExtent gp_extent_of(const GpPageMetric *metric, GpInterval interval, bool is_unstable)
{
    double mean = metric->meaning.scale * interval.mean;
    double half_width = metric->meaning.scale * interval.half_width;
    return (GpExtent){mean, mean - half_width, mean + half_width, is_unstable};
}

const char *gp_estimate(GpTexts *texts, const GpPageMetric *metric, GpInterval interval)
{
    GpDigits mean;
    GpDigits margin;
    double half_width = interval.half_width;
    return gp_keep(texts, "%s%s%s", gp_amount(&mean, &metric->meaning, interval.mean, half_width),
                   half_width > 0 ? " ± " : "",
                   half_width > 0 ? gp_amount(&margin, &metric->meaning, half_width, half_width)
                                  : "");
}

const char *gp_coordinate(GpTexts *texts, const GpStudy *study, size_t point, size_t sweep)
{
    GpDigits digits;
    const GpSweep *it = &study->sweeps.items[sweep];
    const char *value = gp_swept_text(&digits, study, point, sweep);
    return it->kind == GP_SWEEP_SCENARIOS ? value : gp_keep(texts, "%s=%s", it->name, value);
}

const char *gp_place_without(GpTexts *texts, const GpStudy *study, size_t point, size_t sweep,
                             size_t other_sweep)
{
    const char *place = "";
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (gp_is_axis(&study->sweeps.items[i]) && i != sweep && i != other_sweep)
            place = gp_keep(texts, "%s%s%s", place, *place ? ", " : "",
                            gp_coordinate(texts, study, point, i));
    return place;
}

const char *gp_place_of(GpTexts *texts, const GpStudy *study, size_t point)
{
    return gp_place_without(texts, study, point, GP_NO_SWEEP, GP_NO_SWEEP);
}

void gp_entitle(GpChart *chart, const GpPageMetric *metric, const char *words)
{
    const char *expression = metric->meaning.expression;
    chart->title = metric->meaning.title;
    chart->subtitle = expression && *words ? gp_keep(&chart->texts, "%s, %s", expression, words)
                      : *words ? gp_keep(&chart->texts, "%c%s", toupper(*words), words + 1)
                               : expression;
}

void gp_tell_undrawn(const GpStudyPage *page, size_t points)
{
    if (page->drawn_count < page->measured_count)
        gp_markup(page->out,
                  "<p class=aside>The first %d of %d metrics are drawn; --metric chooses.</p>\n",
                  (int64_t)page->drawn_count, (int64_t)page->measured_count);
    if (points < page->study->point_count)
        gp_markup(page->out,
                  "<p class=aside>%d of the %d points are drawn; the tables have them all.</p>\n",
                  (int64_t)points, (int64_t)page->study->point_count);
}

/* The waits come first, the longest leading, and then the chief figure of each other entity. */
static int by_interest(const void *left, const void *right)
{
    const GpPageMetric *a = *(GpPageMetric *const *)left;
    const GpPageMetric *b = *(GpPageMetric *const *)right;
    if (a->meaning.standing != b->meaning.standing)
        return a->meaning.standing - b->meaning.standing;
    double lead =
        a->meaning.standing == GP_STANDS_AS_WAIT ? fmax(a->greatest, 0) - fmax(b->greatest, 0) : 0;
    return lead != 0 ? (lead > 0 ? -1 : 1) : (a->order > b->order) - (a->order < b->order);
}

static void note_series(GpStudyPage *page, const GpSeries *series)
{
    GpPageMetric *metric = gp_record_for(&page->metrics, series->name, sizeof *metric);
    if (!metric->order) {
        const char *expression = gp_expression_of(page->study, metric->name);
        bool is_label = strcmp(expression, metric->name) != 0;
        metric->meaning = gp_meaning_of(&page->texts, is_label ? metric->name : NULL, expression);
        metric->greatest = NAN;
        metric->order = page->metrics.records.count;
    }
    metric->greatest = fmax(metric->greatest, series->interval.mean);
}

static GpStudyPage survey(FILE *out, const GpStudy *study)
{
    GpStudyPage page = {out, study, .are_unstable = gp_allocate(study->point_count + 1)};
    for (size_t at = 0; at < study->point_count; at++) {
        const GpPoint *point = &study->points[at];
        page.are_unstable[at] = gp_grows(point) || point->lacks_steady_state;
        GP_EACH_SERIES (series, point, GP_SERIES_METRIC)
            note_series(&page, series);
    }
    /* Metrics that the user has chosen keep the user's order. */
    if (page.metrics.records.count && !study->search && !strstr(study->options, "--metric"))
        qsort(page.metrics.records.items, page.metrics.records.count, sizeof(void *), by_interest);
    for (size_t i = 0; i < page.metrics.records.count; i++)
        if (!isnan(gp_metric_at(&page, i)->greatest) && page.measured_count++ < GP_DRAWN_METRICS)
            page.drawn[page.drawn_count++] = gp_metric_at(&page, i);
    return page;
}

static void put_experiment(GpStudyPage *page)
{
    if (page->drawn_count)
        gp_put_curves(page);
    gp_put_scenarios(page);
    if (page->drawn_count) {
        gp_put_means(page);
        gp_put_differences(page);
        gp_put_spreads(page);
    }
    gp_put_warmups(page);
}

void gp_write_study_html(FILE *out, const GpResult *result)
{
    const GpStudy *study = result->study;
    GpStudyPage page = survey(out, study);
    gp_begin_page(out, result,
                  study->search ? (study->is_partial ? "Partial search" : "Search")
                                : (study->is_partial ? "Partial experiment" : "Experiment"));
    if (study->search)
        gp_put_answer(&page);
    gp_put_failures(&page, result);
    gp_put_warnings(out, result);
    if (!study->search)
        gp_put_study_findings(&page);
    gp_markup(out, "<p class=aside>Each ± is a 95%% confidence interval. Options: %c %c</p>\n",
              study->run_options, study->options);
    if (study->search)
        gp_put_search(&page);
    else
        put_experiment(&page);
    gp_end_page(out, result);
    free(page.are_unstable);
    gp_free_dictionary(&page.metrics);
    gp_free_texts(&page.texts);
}
