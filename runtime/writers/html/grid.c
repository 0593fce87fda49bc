/* The tables of an HTML report. Each row is one line of markup, as grid.js expects. */
#include <math.h>

#include "writers/html/page.h"

void gp_begin_grid(GpGrid *grid)
{
    if (!grid->page_length)
        grid->page_length = GP_GRID_PAGE;
    gp_markup(grid->out,
              "<div class=grid data-key=\"%s\" data-keys=%d><div class=scroll><table><thead><tr>",
              grid->key, (int64_t)(grid->key_count ? grid->key_count : 1));
}

void gp_grid_heading(GpGrid *grid, const GpHeading *heading)
{
    gp_markup(grid->out,
              heading->is_text ? "<th class=t data-key=\"%s\">%s" : "<th data-key=\"%s\">%s",
              heading->key, heading->title);
    if (heading->help && grid->explained_count < GP_MOST_COLUMNS)
        grid->explained[grid->explained_count++] = *heading;
}

void gp_grid_column(GpGrid *grid, const GpColumn *column)
{
    gp_grid_heading(grid, &(GpHeading){column->key, column->title, column->original, column->help,
                                       column->type == GP_COLUMN_WORD});
}

void gp_grid_row(GpGrid *grid)
{
    if (grid->row_count == 0)
        fputs("<tbody>", grid->out);
    else if (grid->row_count <= grid->page_length)
        fputs("</tr>", grid->out); /* or the line's end would be part of the last cell */
    if (grid->row_count++ == grid->page_length)
        fputs("</table></div><script type=text/plain>", grid->out);
    fputs_unlocked("\n<tr>", grid->out);
}

void gp_grid_text(GpGrid *grid, const char *text)
{
    fputs_unlocked("<td class=t>", grid->out);
    gp_put_html(grid->out, text ? text : "");
}

void gp_grid_number(GpGrid *grid, double number)
{
    GpDigits digits;
    fputs_unlocked("<td>", grid->out);
    fputs_unlocked(gp_readable(&digits, number), grid->out);
}

void gp_grid_meaning(GpGrid *grid, const GpMeaning *meaning)
{
    gp_grid_text(grid, meaning->title);
    if (meaning->expression)
        gp_markup(grid->out, " <code>%s</code>", meaning->expression);
}

void gp_grid_amount(GpGrid *grid, const GpMeaning *meaning, double value, double half_width)
{
    GpDigits digits;
    fputs_unlocked("<td>", grid->out);
    fputs_unlocked(gp_amount(&digits, meaning, value, half_width), grid->out);
}

void gp_grid_share(GpGrid *grid, double share)
{
    GpDigits digits;
    if (!isfinite(share)) {
        gp_grid_number(grid, share);
        return;
    }
    fprintf(grid->out, "<td>%s%%<i class=bar style=--share:%d%%></i>", gp_percent(&digits, share),
            (int)(100 * fmin(fmax(share, 0), 1) + 0.5));
}

void gp_end_grid(GpGrid *grid)
{
    FILE *out = grid->out;
    if (grid->row_count <= grid->page_length)
        fputs("</table></div>", out);
    else
        gp_markup(out, "\n</script><p class=pager>The first %d of %d rows.</p>",
                  (int64_t)grid->page_length, (int64_t)grid->row_count);
    fputs(grid->explained_count ? "</div>\n<dl>\n" : "</div>\n", out);
    for (size_t i = 0; i < grid->explained_count; i++) {
        const GpHeading *heading = &grid->explained[i];
        gp_markup(out, "<div><dt>%s</dt> <dd>%s", heading->title, heading->help);
        if (heading->original)
            gp_markup(out, " <code>%s</code>", heading->original);
        fputs("</dd></div>\n", out);
    }
    fputs(grid->explained_count ? "</dl>\n" : "", out);
}
