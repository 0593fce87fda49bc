/* The cells of a data file, and what the whole file shows of how it was saved. */
#ifndef GP_FILES_CELLS_H
#define GP_FILES_CELLS_H

#include "files/text_file.h"

/* These always part two cells. A comma may also be a decimal mark. */
#define GP_GAPS " \t;"

typedef enum {
    GP_TEXT_CELL,
    GP_WHOLE_CELL,
    GP_POINT_CELL,     /* 1.5 */
    GP_COMMA_CELL,     /* 1,5 */
    GP_THOUSANDS_CELL, /* 1,234.5 or 1,234,567 or 1.234,5 */
} GpDataKind;

typedef struct {
    const char *start, *end; /* inside any quotes */
    const char *after;
    bool is_quoted;
    GpDataKind kind;
} GpDataCell;

/* The cell that starts here, and runs to its closing quote or else to one of `ends`. */
GpDataCell gp_cell_at(const char *text, const char *ends);

GpDataKind gp_kind_of(GpDataCell cell);

/* Whether it can be read with `separator` between its thousands. */
bool gp_has_thousands(GpDataCell cell, char separator, char point);

GP_INLINE bool gp_is_plain_number(GpDataCell cell)
{
    return cell.kind == GP_WHOLE_CELL || cell.kind == GP_POINT_CELL;
}

/* Of a plain number, or of one with a decimal comma. */
double gp_cell_number(GpDataCell cell);

/* A survey is a set of these. */
enum {
    GP_SURVEYED = 1 << 0,
    GP_COMMAS_SEPARATE = 1 << 1,    /* some comma can be nothing else */
    GP_COMMAS_ARE_DECIMAL = 1 << 2, /* of those within numbers, each can be a decimal mark */
    GP_HAS_COLUMNS = 1 << 3,        /* tabs or semicolons part its numbers */
    GP_HAS_HOLES = 1 << 4,          /* it is a table, and some cells are empty */
    GP_HAS_ONLY_NUMBERS = 1 << 5,   /* below any headings */
    GP_ALL_FINDINGS = (1 << 6) - 1,
};

/* Of all that the reader has left, or of one line that has to stand for its file. */
unsigned gp_survey_lines(GpLineReader *reader);
unsigned gp_survey_line(const char *line);

#endif
