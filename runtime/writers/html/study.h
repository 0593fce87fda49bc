/* What the parts of the HTML report of an experiment share. */
#ifndef GP_WRITERS_HTML_STUDY_H
#define GP_WRITERS_HTML_STUDY_H

#include "results/search.h"
#include "results/summary.h"
#include "writers/html/chart.h"
#include "writers/html/page.h"

enum { GP_DRAWN_METRICS = 24 };

#define GP_NO_SWEEP SIZE_MAX

typedef struct {
    const char *name; /* of its series */
    GpMeaning meaning;
    double greatest; /* of its means; NaN if it has none */
    size_t order;    /* of appearance */
} GpPageMetric;

typedef struct {
    FILE *out;
    const GpStudy *study;
    GpDictionary metrics;                        /* of all points, in the order of the page */
    bool *are_unstable;                          /* for each point: it has no steady state */
    const GpPageMetric *drawn[GP_DRAWN_METRICS]; /* the first of those that have a mean */
    size_t drawn_count, measured_count;
    GpTexts texts;
} GpStudyPage;

GP_INLINE const GpPageMetric *gp_metric_at(const GpStudyPage *page, size_t index)
{
    return page->metrics.records.items[index];
}

/* study.c */

/* With no mean, if the point lacks the metric. The period is 0 without --every. */
GpInterval gp_interval_at(const GpPoint *point, const GpPageMetric *metric, int64_t period);

/* The same as it is drawn. */
GpExtent gp_extent_of(const GpPageMetric *metric, GpInterval interval, bool is_unstable);

/* "2.573 ± 0.023" */
const char *gp_estimate(GpTexts *texts, const GpPageMetric *metric, GpInterval interval);

/* "A=1", or a scenario's label. */
const char *gp_coordinate(GpTexts *texts, const GpStudy *study, size_t point, size_t sweep);

/* Those of all the axes, or without up to two of the sweeps. */
const char *gp_place_without(GpTexts *texts, const GpStudy *study, size_t point, size_t sweep,
                             size_t other_sweep);
const char *gp_place_of(GpTexts *texts, const GpStudy *study, size_t point);

/* Gives a chart the metric's title, with its expression and the words below that. */
void gp_entitle(GpChart *chart, const GpPageMetric *metric, const char *words);

/* Says so if the charts have left out any metrics, or all but so many points. */
void gp_tell_undrawn(const GpStudyPage *page, size_t points);

/* study_findings.c */

/* A card with a mean. */
void gp_tell_mean(GpStudyPage *page, const char *title, const GpPageMetric *metric,
                  GpInterval interval, const char *remark);
void gp_put_study_findings(GpStudyPage *page);
void gp_put_failures(GpStudyPage *page, const GpResult *result);

/* study_tables.c */

/* A column for each axis. The sweep `paired` shows the value that it is compared with too. */
void gp_put_place_headings(GpGrid *grid, const GpStudy *study);
void gp_put_place(GpGrid *grid, const GpStudy *study, size_t point, size_t paired);

void gp_put_scenarios(const GpStudyPage *page);
void gp_put_means(const GpStudyPage *page);
void gp_put_differences(const GpStudyPage *page);

/* curves.c, spreads.c and warmups.c */

void gp_put_curves(GpStudyPage *page);
void gp_put_spreads(GpStudyPage *page);
void gp_put_warmups(GpStudyPage *page);

/* search.c and search_charts.c */

void gp_put_answer(GpStudyPage *page);
void gp_put_search(GpStudyPage *page);
void gp_put_search_charts(GpStudyPage *page);

/* "at most 2.5" */
const char *gp_limit_of(GpTexts *texts, const GpCondition *condition, const GpPageMetric *metric);

#endif
