/* What the HTML report of an experiment says before its charts. */
#include <math.h>
#include <string.h>

#include "writers/html/study.h"

enum { SHOWN_FAILURES = 2, LISTED_FAILURES = 10 };

void gp_tell_mean(GpStudyPage *page, const char *title, const GpPageMetric *metric,
                  GpInterval interval, const char *remark)
{
    gp_markup(page->out, "<div class=card><h3>%s</h3><b>%s", title,
              gp_estimate(&page->texts, metric, interval));
    if (interval.doubt)
        gp_markup(page->out, " <small>%s</small>", gp_doubts[interval.doubt].flag);
    gp_markup(page->out, "</b><p>%s", metric->meaning.title);
    if (metric->meaning.expression)
        gp_markup(page->out, " <code>%s</code>", metric->meaning.expression);
    gp_markup(page->out, *remark ? "</p><p>%s.</p></div>\n" : "</p></div>\n", remark);
}

/* The mean that has the greatest score so far. */
typedef struct {
    const GpSeries *series;
    size_t at;
    double score;
} Record;

static void compete(Record *record, const GpSeries *series, size_t at, double score)
{
    if (isfinite(score) && (!record->series || score > record->score))
        *record = (Record){series, at, score};
}

static void tell_record(GpStudyPage *page, const char *title, const Record *record,
                        const char *more)
{
    const GpPeriod *period = gp_period_of(&page->study->points[record->at], record->series);
    const char *place = gp_place_of(&page->texts, page->study, record->at);
    if (period)
        place = gp_keep(&page->texts, "%s%s %.15g to %.15g", place, *place ? ", from" : "From",
                        period->from, period->to);
    gp_tell_mean(page, title, gp_look_up(&page->metrics, record->series->name),
                 record->series->interval,
                 gp_keep(&page->texts, "%s%s%s", place, *place && *more ? ". " : "", more));
}

static void tell_extent(const GpStudyPage *page)
{
    const GpStudy *study = page->study;
    int64_t finished = 0;
    for (size_t at = 0; at < study->point_count; at++)
        finished += gp_count_outcomes(&study->points[at], GP_FINISHED);
    gp_markup(page->out, "<div class=card><h3>Replications</h3><b>%d</b><p>", finished);
    if (study->point_count > 1)
        gp_markup(page->out, "Over %d points, with common random numbers.",
                  (int64_t)study->point_count);
    else
        fputs("Each with random numbers of its own.", page->out);
    if (study->shard)
        gp_markup(page->out, " This is shard %d of %d.", study->shard, study->shard_count);
    fputs("</p></div>\n", page->out);
}

/* The range of the first metric, and the figure that most needs more replications. A mean over a
 * run that never settles tells only how long that was, so it counts only if there is no other. */
void gp_put_study_findings(GpStudyPage *page)
{
    const GpStudy *study = page->study;
    if (!page->drawn_count)
        return;
    size_t unstable = 0;
    for (size_t at = 0; at < study->point_count; at++)
        unstable += page->are_unstable[at];
    bool passes_over = unstable && unstable < study->point_count && study->every == 0;
    Record least = {0};
    Record most = {0};
    Record vaguest = {0};
    for (size_t at = 0; at < study->point_count; at++) {
        if (passes_over && page->are_unstable[at])
            continue;
        GP_EACH_SERIES (series, &study->points[at], GP_SERIES_METRIC) {
            GpInterval it = series->interval;
            if (strcmp(series->name, page->drawn[0]->name) == 0) {
                compete(&least, series, at, -it.mean);
                compete(&most, series, at, it.mean);
            }
            compete(&vaguest, series, at, it.half_width / fabs(it.mean));
        }
    }
    fputs("<div class=cards>\n", page->out);
    if (least.series)
        tell_record(page, least.series == most.series ? "Mean" : "Least mean", &least, "");
    if (most.series && most.series != least.series)
        tell_record(page, "Greatest mean", &most,
                    passes_over ? "Points with no steady state are left out" : "");
    bool is_told = vaguest.series == least.series && least.series == most.series;
    if (vaguest.series && vaguest.score > 0 && !is_told)
        tell_record(page,
                    gp_keep(&page->texts, "Least certain: ± %.*f%%", vaguest.score < 0.1,
                            100 * vaguest.score),
                    &vaguest, "");
    tell_extent(page);
    fputs("</div>\n", page->out);
}

static void tell_failure(GpStudyPage *page, size_t at, GpRemark failure)
{
    const char *place = gp_place_of(&page->texts, page->study, at);
    gp_markup(page->out,
              "<h4>Replication %d%s%s</h4><pre>%s</pre>\n"
              "<p>To run it alone, give the model %c</p>\n",
              failure.replication + 1, *place ? " at " : "", place, failure.text,
              gp_replay_options(&page->texts, page->study, at, failure.replication));
}

/* Every point's first failure comes before any point's second, as their causes differ more. */
void gp_put_failures(GpStudyPage *page, const GpResult *result)
{
    const GpStudy *study = page->study;
    const char *heading = result->error;
    for (size_t at = 0; at < study->point_count && !heading; at++)
        heading = study->points[at].failures.count ? "Some replications failed" : NULL;
    if (!heading)
        return;
    gp_markup(page->out, "<div class='trouble%s'><h3>%s</h3>\n", result->error ? " error" : "",
              heading);
    int told = 0;
    for (size_t i = 0; i < GP_KEPT_FAILURES; i++) {
        for (size_t at = 0; at < study->point_count && told < LISTED_FAILURES; at++) {
            if (i >= study->points[at].failures.count)
                continue;
            if (told++ == SHOWN_FAILURES)
                fputs("<details><summary>More of them</summary>\n", page->out);
            tell_failure(page, at, study->points[at].failures.items[i]);
        }
    }
    fputs(told > SHOWN_FAILURES ? "</details></div>\n" : "</div>\n", page->out);
}
