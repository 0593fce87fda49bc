/* The numbers of a CSV file, without its title, its header and its column of labels. */
#ifndef GP_FILES_SHEET_H
#define GP_FILES_SHEET_H

#include "files/csv.h"

enum { GP_MAX_SHEET_CELLS = 100000000 };

/* What the reader can use. It settles what the file alone leaves open. */
typedef struct {
    size_t rows, columns;  /* 0 for any number */
    bool takes_one_column; /* too */
} GpShape;

typedef struct {
    GP_ARRAY(double) numbers; /* row by row */
    size_t rows, columns;
    int64_t first_row;   /* in the file, from 1 */
    size_t first_column; /* from 0 */
    bool has_labels;
} GpSheet;

/* The sheet may turn out not to fit. The caller frees its numbers either way. */
bool gp_read_sheet(GpCsv *csv, GpShape wanted, GpSheet *sheet);
bool gp_sheet_fits(const GpSheet *sheet, GpShape wanted);

/* As gp_refuse_cell, for the cell that gave the number with that index. */
bool gp_refuse_number(GpCsv *csv, const GpSheet *sheet, size_t index, const char *words);

#endif
