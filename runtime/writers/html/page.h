/* What the HTML reports of a run and of an experiment share: the frame, text and tables. */
#ifndef GP_WRITERS_HTML_PAGE_H
#define GP_WRITERS_HTML_PAGE_H

#include "results/result.h"
#include "writers/html/words.h"

GpWriter gp_write_html, gp_write_study_html;

/* page.c */

/* Up to and with the heading. `kind` is "Simulation report", say. */
void gp_begin_page(FILE *out, const GpResult *result, const char *kind);
void gp_end_page(FILE *out, const GpResult *result);

/* Those of the run, and of the compiler. */
void gp_put_warnings(FILE *out, const GpResult *result);

/* Escaped, on one line, and with U+FFFD for each byte that is not UTF-8. */
void gp_put_html_span(FILE *out, const char *text, size_t length);
void gp_put_html(FILE *out, const char *text);

/* The format is markup, in which %s takes a text, %g a double for gp_readable, %d an int64_t, and
 * %c the words of a command. */
void gp_markup(FILE *out, const char *format, ...);

/* The caller frees it. */
char *gp_join_pieces(GpPieces pieces);

/* grid.c. A table whose rows past the first page stay inert text until the script shows them,
 * so that a browser opens it at once however long it is. */

enum { GP_GRID_PAGE = 50 };

typedef struct {
    const char *key, *title;
    const char *original; /* its heading in the text report, or NULL */
    const char *help;     /* or NULL */
    bool is_text;
} GpHeading;

typedef struct {
    FILE *out;
    const char *key;
    size_t page_length; /* 0 for GP_GRID_PAGE */
    size_t key_count;   /* the columns that name a row, which paper repeats; 0 for one */
    size_t row_count, explained_count;
    GpHeading explained[GP_MOST_COLUMNS];
} GpGrid;

/* Start from (GpGrid){out, key}. The headings come first. */
void gp_begin_grid(GpGrid *grid);
void gp_grid_heading(GpGrid *grid, const GpHeading *heading);
void gp_grid_column(GpGrid *grid, const GpColumn *column);
void gp_grid_row(GpGrid *grid);
void gp_grid_text(GpGrid *grid, const char *text);
void gp_grid_number(GpGrid *grid, double number);
void gp_grid_meaning(GpGrid *grid, const GpMeaning *meaning);
void gp_grid_amount(GpGrid *grid, const GpMeaning *meaning, double value, double half_width);

/* A fraction, as a percentage with a bar. */
void gp_grid_share(GpGrid *grid, double share);
void gp_end_grid(GpGrid *grid);

/* sections.c */

void gp_put_section(FILE *out, const GpReport *report, GpSectionKind kind);

/* findings.c, histograms.c and plots.c */

void gp_put_findings(FILE *out, const GpReport *report);
void gp_put_histograms(FILE *out, const GpReport *report);
void gp_put_plots(FILE *out, const GpReport *report);

/* source.c. `report` may be NULL. */

void gp_put_source(FILE *out, const GpModel *model, const GpReport *report);

#endif
