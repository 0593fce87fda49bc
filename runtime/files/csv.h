/* The rows and cells of a CSV file, as any spreadsheet saves one. */
#ifndef GP_FILES_CSV_H
#define GP_FILES_CSV_H

#include "files/cells.h"

enum { GP_MAX_CSV_SIZE = 1 << 30 };

/* Rows and columns count from 1 here, as in a spreadsheet. */
typedef struct {
    int64_t row;
    size_t column;
    GpDataCell cell;
} GpCsvPlace;

/* What the numbers so far show of the decimal mark. */
typedef struct {
    GpCsvPlace first;       /* that has a mark; its row is 0 if none has */
    bool is_decimal;        /* some mark cannot stand between thousands */
    uint64_t marked, whole; /* a bit for each column that has such a number */
} GpCsvMarks;

typedef struct {
    const char *path;
    char *text; /* all of it, in UTF-8 unless it has no known encoding */
    char separator;
    const char *next, *limit;
    int64_t row;
    GP_ARRAY(GpDataCell) cells; /* of the present row, without their outer blanks */
    GP_ARRAY(double) numbers;   /* that those cells begin with */
    size_t first, end;          /* those that are not empty lie between these */
    GpCsvMarks marks;
    char *fault; /* what is wrong, once a function has returned false */
} GpCsv;

/* `encoding` is that of --encoding, or NULL. Close it either way. */
bool gp_open_csv(GpCsv *csv, const char *path, const char *encoding);

/* Takes over the text, and finds its separator. */
void gp_begin_csv(GpCsv *csv, const char *path, char *text);
void gp_close_csv(GpCsv *csv);

/* Forgets the rows that have been read, and any fault. A line end as the separator makes one
 * column. */
void gp_rewind_csv(GpCsv *csv, char separator);

/* Passes over empty rows. */
bool gp_next_row(GpCsv *csv);

/* Columns count from 0 in the rest. One past the row's end is empty. */
GpDataCell gp_csv_cell(const GpCsv *csv, size_t column);

/* With each doubled quote made single. The caller frees it. */
char *gp_csv_text(const GpCsv *csv, size_t column);

bool gp_csv_number(GpCsv *csv, size_t column, double *number);

/* After the last number: refuses marks that may as well stand between thousands. */
bool gp_check_marks(GpCsv *csv);

/* Each sets the fault, and returns false. The words of the second follow the cell's text. */
bool gp_refuse_csv(GpCsv *csv, const char *format, ...) GP_PRINTF(2, 3);
bool gp_refuse_cell(GpCsv *csv, size_t column, const char *format, ...) GP_PRINTF(3, 4);

#endif
