/* The HTML report of a single run: its last report in full, and the earlier ones folded away. */
#include "writers/html/page.h"

enum { EARLIER_REPORTS = 50 };

static const GpSectionKind open_sections[] = {
    GP_SECTION_PLOTS,       GP_SECTION_FACILITIES,  GP_SECTION_STORAGES,      GP_SECTION_QUEUES,
    GP_SECTION_USER_CHAINS, GP_SECTION_TABLES,      GP_SECTION_SAVEVALUES,    GP_SECTION_MATRICES,
    GP_SECTION_SWITCHES,    GP_SECTION_XACT_GROUPS, GP_SECTION_NUMERIC_GROUPS};
static const GpSectionKind folded_sections[] = {GP_SECTION_BLOCKS, GP_SECTION_CURRENT_EVENTS,
                                                GP_SECTION_FUTURE_EVENTS, GP_SECTION_NAMES};

/* `opening` is markup that takes the title. */
static void put_sections(FILE *out, const GpReport *report, const GpSectionKind *kinds,
                         size_t count, const char *opening, const char *closing)
{
    for (size_t i = 0; i < count; i++) {
        if (gp_row_count(report, kinds[i])) {
            gp_markup(out, opening, gp_layouts[kinds[i]].title);
            gp_put_section(out, report, kinds[i]);
            fputs(closing, out);
        }
    }
}

static void put_folded_sections(FILE *out, const GpReport *report)
{
    put_sections(out, report, folded_sections, GP_COUNT_OF(folded_sections),
                 "<details><summary>%s</summary>\n", "</details>\n");
}

static void put_journal(FILE *out, const GpResult *result)
{
    static const GpHeading text = {.key = "text", .title = "Printed by the model", .is_text = true};
    GpGrid grid = {.out = out, .key = "journal", .page_length = 500};
    for (size_t i = 0; i < result->entries.count; i++) {
        if (result->entries.items[i].report)
            continue;
        if (!grid.row_count) {
            fputs("<section><h2>Journal</h2>\n", out);
            gp_begin_grid(&grid);
            gp_grid_heading(&grid, &text);
        }
        gp_grid_row(&grid);
        gp_grid_text(&grid, result->entries.items[i].line);
    }
    if (grid.row_count) {
        gp_end_grid(&grid);
        fputs("</section>\n", out);
    }
}

static void put_earlier_reports(FILE *out, const GpResult *result, const GpReport *last)
{
    int first = last->number > EARLIER_REPORTS ? last->number - EARLIER_REPORTS : 1;
    fputs("<section id=earlier><h2>Earlier reports</h2>\n", out);
    if (first > 1)
        gp_markup(out, "<p class=aside>Those before report %d are in the other formats.</p>\n",
                  (int64_t)first);
    for (size_t i = 0; i < result->entries.count; i++) {
        const GpReport *report = result->entries.items[i].report;
        if (!report || report == last || report->number < first)
            continue;
        gp_markup(out, "<details><summary>Report %d, at time %g", (int64_t)report->number,
                  gp_row(report, GP_SECTION_RUN, 0)[GP_RUN_end_time].number);
        gp_markup(out, last->job > 1 ? " of job %d</summary>\n" : "</summary>\n",
                  (int64_t)report->job);
        gp_put_findings(out, report);
        put_sections(out, report, open_sections, GP_COUNT_OF(open_sections), "<h3>%s</h3>\n", "");
        put_folded_sections(out, report);
        fputs("</details>\n", out);
    }
    fputs("</section>\n", out);
}

void gp_write_html(FILE *out, const GpResult *result)
{
    const GpReport *last = NULL;
    size_t report_count = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        if (result->entries.items[i].report) {
            last = result->entries.items[i].report;
            report_count++;
        }
    }
    gp_begin_page(out, result, "Simulation report");
    if (result->error)
        gp_markup(out,
                  "<div class='trouble error'><h3>The run did not finish</h3><pre>%s</pre></div>\n",
                  result->error);
    gp_put_warnings(out, result);
    if (!last && !result->error)
        fputs("<p>The model asked for no report.</p>\n", out);
    if (report_count > 1)
        gp_markup(
            out,
            "<p>This is the last of %d reports. <a href=#earlier>The others</a> follow it.</p>\n",
            (int64_t)report_count);
    if (last) {
        gp_put_findings(out, last);
        put_sections(out, last, open_sections, GP_COUNT_OF(open_sections), "<section><h2>%s</h2>\n",
                     "</section>\n");
    }
    put_journal(out, result);
    if (result->jobs) {
        fputs("<section><h2>Model</h2>\n", out);
        gp_put_source(out, result->jobs[last && last->job ? last->job - 1 : 0], last);
        fputs("</section>\n", out);
    }
    if (last) {
        fputs("<section><h2>State at the end</h2>\n", out);
        put_folded_sections(out, last);
        fputs("</section>\n", out);
    }
    if (report_count > 1)
        put_earlier_reports(out, result, last);
    gp_end_page(out, result);
}
