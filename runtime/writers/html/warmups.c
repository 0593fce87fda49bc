/* The charts of --warmup auto. */
#include "writers/html/study.h"

enum { DRAWN_WARMUPS = 12 };

static void draw_warmup(GpStudyPage *page, size_t at)
{
    const GpPoint *point = &page->study->points[at];
    const GpCurve *curve = &point->curve;
    const char *place = gp_place_of(&page->texts, page->study, at);
    GpChart chart = {.out = page->out,
                     .title = gp_keep(&page->texts, "Warm-up%s%s", *place ? " at " : "", place),
                     .subtitle = point->lacks_steady_state ? "No steady state" : NULL,
                     .x = {"Time", 0, curve->span * (double)curve->values.count, .is_tight = true},
                     .y = {.label = gp_subject_of(curve)}};
    gp_add_key(&chart, GP_LINE, 0, "mean of the pilot runs");
    if (!point->lacks_steady_state)
        gp_add_key(&chart, GP_DASHES, 1, gp_keep(&page->texts, "cut at %.6g", point->warmup));
    for (size_t i = 0; i < curve->values.count; i++)
        gp_cover(&chart.y, curve->values.items[i]);
    gp_begin_chart(&chart);
    gp_begin_line(&chart, 0, GP_LINE);
    for (size_t i = 0; i < curve->values.count; i++)
        gp_line_to(&chart, ((double)i + 0.5) * curve->span, curve->values.items[i]);
    gp_end_line(&chart);
    if (!point->lacks_steady_state)
        gp_draw_segment(&chart, 1, GP_DASHES, point->warmup, chart.y.low, point->warmup,
                        chart.y.high);
    gp_end_chart(&chart);
}

void gp_put_warmups(GpStudyPage *page)
{
    int64_t count = 0;
    for (size_t at = 0; at < page->study->point_count; at++) {
        if (!page->study->points[at].curve.values.count)
            continue;
        if (count++ == 0)
            fputs("<section><h2>Warm-up</h2>\n<div class=figures>\n", page->out);
        if (count <= DRAWN_WARMUPS)
            draw_warmup(page, at);
    }
    if (count)
        gp_markup(
            page->out,
            "</div>\n<p class=aside>What happens before the cut is left out of the means.%s</p>\n"
            "</section>\n",
            count > DRAWN_WARMUPS ? " Only the first points are drawn." : "");
}
