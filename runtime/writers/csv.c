/* A run is one long table, with a row for each figure. */
#include "writers/csv.h"

#include <string.h>

#include "results/digits.h"

/* A spreadsheet would take it for a formula. Some skip blanks first, and some split at `;`. */
static bool starts_formula(const char *text)
{
    text += strspn(text, " \t\r\n\"");
    return *text && strchr("=+-@", *text);
}

void gp_put_csv_text(FILE *out, const char *text, char after)
{
    bool is_quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    if (is_quoted)
        putc_unlocked('"', out);
    if (starts_formula(text))
        putc_unlocked('\'', out);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', out);
        putc_unlocked(*text, out);
    }
    if (is_quoted)
        putc_unlocked('"', out);
    putc_unlocked(after, out);
}

void gp_put_csv_number(FILE *out, double number, char after)
{
    GpDigits digits;
    fputs_unlocked(gp_exact_digits(&digits, number), out);
    putc_unlocked(after, out);
}

void gp_put_csv_cell(FILE *out, GpCell cell, char after)
{
    if (cell.text)
        gp_put_csv_text(out, cell.text, after);
    else
        gp_put_csv_number(out, cell.number, after);
}

static void put_figure(FILE *out, int report, const char *section, GpCell name, GpCell item,
                       const char *column, GpCell value)
{
    gp_put_csv_number(out, report, ',');
    gp_put_csv_text(out, section, ',');
    gp_put_csv_cell(out, name, ',');
    gp_put_csv_cell(out, item, ',');
    gp_put_csv_text(out, column, ',');
    gp_put_csv_cell(out, value, '\n');
}

static const GpCell nothing = {.text = ""};

static void put_row(FILE *out, const GpReport *report, GpSectionKind kind, size_t row)
{
    const GpLayout *layout = &gp_layouts[kind];
    const GpCell *cells = gp_row(report, kind, row);
    bool is_named = kind != GP_SECTION_RUN;
    GpCell name = is_named ? cells[layout->identity] : nothing;
    for (size_t i = 0; i < layout->column_count; i++)
        if (!is_named || i != layout->identity)
            put_figure(out, report->number, layout->key, name, nothing, layout->columns[i].key,
                       cells[i]);
    size_t count = 0;
    for (cells = gp_details(report, kind, row, &count); count > 0; count--) {
        for (size_t i = 1; i < layout->detail->column_count; i++)
            put_figure(out, report->number, layout->key, name, cells[0],
                       layout->detail->columns[i].key, cells[i]);
        cells += layout->detail->column_count;
    }
}

static void put_report(FILE *out, const GpReport *report)
{
    if (report->is_interrupted)
        put_figure(out, report->number, gp_layouts[GP_SECTION_RUN].key, nothing, nothing,
                   "interrupted", (GpCell){.number = 1});
    for (GpSectionKind kind = 0; kind < GP_SECTION_COUNT; kind++) {
        for (size_t row = 0; row < gp_row_count(report, kind); row++)
            put_row(out, report, kind, row);
        if (report->sections[kind].unlisted)
            put_figure(out, report->number, gp_layouts[kind].key, nothing, nothing, "unlisted",
                       (GpCell){.number = (double)report->sections[kind].unlisted});
    }
}

void gp_write_csv(FILE *out, const GpResult *result)
{
    int reports = 0;
    fputs("report,section,name,item,column,value\n", out);
    for (size_t i = 0; i < result->entries.count; i++) {
        GpEntry entry = result->entries.items[i];
        if (entry.report) {
            reports++;
            put_report(out, entry.report);
        } else {
            put_figure(out, reports, "journal", nothing, nothing, "text",
                       (GpCell){.text = entry.line});
        }
    }
}
