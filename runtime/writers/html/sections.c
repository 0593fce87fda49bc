/* The sections of a report as HTML tables, with their columns named in full and explained. */
#include <math.h>
#include <stdlib.h>

#include "writers/html/page.h"

enum { DRAWN_MATRICES = 12, WIDEST_MATRIX = 100 };

static bool is_idle(const GpLayout *layout, size_t column, const GpCells *cells)
{
    for (size_t i = column; i < cells->count; i += layout->column_count)
        if (cells->items[i].number != 0)
            return false;
    return layout->columns[column].type == GP_COLUMN_RARE;
}

/* The columns that are shown, in the order of their places. */
typedef struct {
    const GpLayout *layout;
    size_t count, columns[GP_MOST_COLUMNS];
} View;

static View put_headings(GpGrid *grid, const GpLayout *layout, const GpCells *cells)
{
    View view = {.layout = layout};
    for (int place = 1; place <= GP_MOST_COLUMNS; place++) {
        for (size_t i = 0; i < layout->column_count; i++) {
            const GpColumn *it = &layout->columns[i];
            if (it->place != place || is_idle(layout, i, cells))
                continue;
            view.columns[view.count++] = i;
            gp_grid_column(grid, it);
        }
    }
    return view;
}

static void put_value(GpGrid *grid, GpCell cell)
{
    if (cell.text)
        gp_markup(grid->out, "<td>“%s”", cell.text);
    else
        gp_grid_number(grid, cell.number);
}

static void put_cells(GpGrid *grid, const View *view, const GpCell *cells)
{
    for (const size_t *column = view->columns; column < view->columns + view->count; column++) {
        if (view->layout->columns[*column].type == GP_COLUMN_WORD)
            gp_grid_text(grid, cells[*column].text);
        else if (view->layout->columns[*column].type == GP_COLUMN_SHARE)
            gp_grid_share(grid, cells[*column].number);
        else
            put_value(grid, cells[*column]);
    }
}

static void put_parameters(GpGrid *grid, const GpReport *report, GpSectionKind kind, size_t row)
{
    size_t count = 0;
    const GpCell *cells = gp_details(report, kind, row, &count);
    gp_grid_text(grid, "");
    for (size_t i = 0; i < count; i++, cells += GP_PARAMETER_COLUMNS) {
        gp_markup(grid->out, i ? ", %s = " : "%s = ", cells[GP_PARAMETER_name].text);
        if (cells[GP_PARAMETER_value].text)
            gp_markup(grid->out, "“%s”", cells[GP_PARAMETER_value].text);
        else
            gp_markup(grid->out, "%g", cells[GP_PARAMETER_value].number);
    }
}

static void put_rows(FILE *out, const GpReport *report, GpSectionKind kind)
{
    static const GpHeading parameters = {
        .key = "parameters", .title = "Parameters", .is_text = true};
    bool lists_xacts = kind >= GP_SECTION_CURRENT_EVENTS;
    GpGrid grid = {
        .out = out, .key = gp_layouts[kind].key, .key_count = gp_layouts[kind].identity + 1};
    gp_begin_grid(&grid);
    View view = put_headings(&grid, &gp_layouts[kind], &report->sections[kind].cells);
    if (lists_xacts)
        gp_grid_heading(&grid, &parameters);
    for (size_t row = 0; row < gp_row_count(report, kind); row++) {
        gp_grid_row(&grid);
        put_cells(&grid, &view, gp_row(report, kind, row));
        if (lists_xacts)
            put_parameters(&grid, report, kind, row);
    }
    gp_end_grid(&grid);
    if (report->sections[kind].unlisted)
        gp_markup(out, "<p class=aside>And %d more; operand D of START lists them all.</p>\n",
                  report->sections[kind].unlisted);
}

/* The classes of all tables, or the elements of all matrices, as one list. Paper does
 * without one that only repeats. */
static void put_details(FILE *out, const GpReport *report, GpSectionKind kind, bool repeats)
{
    static const GpHeading owner = {.key = "owner", .title = "Of", .is_text = true};
    const GpLayout *layout = gp_layouts[kind].detail;
    GpGrid grid = {.out = out, .key = layout->key};
    if (!report->sections[kind].details.count)
        return;
    gp_markup(out, "<details%s><summary>%s</summary>\n", repeats ? " class=repeats" : "",
              layout->title);
    gp_begin_grid(&grid);
    gp_grid_heading(&grid, &owner);
    View view = put_headings(&grid, layout, &report->sections[kind].details);
    for (size_t row = 0, count = 0; row < gp_row_count(report, kind); row++) {
        for (const GpCell *cells = gp_details(report, kind, row, &count); count > 0; count--) {
            gp_grid_row(&grid);
            gp_grid_text(&grid, gp_row(report, kind, row)->text);
            put_cells(&grid, &view, cells);
            cells += layout->column_count;
        }
    }
    gp_end_grid(&grid);
    fputs("</details>\n", out);
}

/* As rows and columns, if it has two dimensions, is narrow, and has every element listed. */
static bool draw_matrix(FILE *out, const GpReport *report, size_t row)
{
    char *end = NULL;
    size_t count = 0;
    const GpCell *cells = gp_details(report, GP_SECTION_MATRICES, row, &count);
    size_t height =
        strtoul(gp_row(report, GP_SECTION_MATRICES, row)[GP_MATRIX_extents].text, &end, 10);
    size_t width = strtoul(end, &end, 10);
    if (*end || !width || width > WIDEST_MATRIX || count != height * width)
        return false;
    GpDigits digits;
    GpGrid grid = {.out = out, .key = "matrix"};
    gp_markup(out, "<h3>%s</h3>\n", gp_row(report, GP_SECTION_MATRICES, row)->text);
    gp_begin_grid(&grid);
    for (size_t i = 0; i <= width; i++) {
        const char *title = i ? gp_readable(&digits, (double)i) : "Row";
        gp_grid_heading(&grid, &(GpHeading){.key = title, .title = title, .is_text = i == 0});
    }
    for (size_t i = 0; i < count; i++) {
        if (i % width == 0) {
            gp_grid_row(&grid);
            gp_grid_text(&grid, gp_readable(&digits, (double)grid.row_count));
        }
        put_value(&grid, cells[i * GP_ELEMENT_COLUMNS + GP_ELEMENT_value]);
    }
    gp_end_grid(&grid);
    return true;
}

void gp_put_section(FILE *out, const GpReport *report, GpSectionKind kind)
{
    if (kind == GP_SECTION_PLOTS)
        gp_put_plots(out, report);
    else
        put_rows(out, report, kind);
    if (kind == GP_SECTION_TABLES) {
        gp_put_histograms(out, report);
        put_details(out, report, kind, false);
    } else if (kind == GP_SECTION_MATRICES) {
        size_t drawn = 0;
        for (size_t row = 0; row < gp_row_count(report, kind) && drawn < DRAWN_MATRICES; row++)
            drawn += draw_matrix(out, report, row);
        put_details(out, report, kind, drawn == gp_row_count(report, kind));
    }
}
