/* Results as CSV. */
#ifndef GP_WRITERS_CSV_H
#define GP_WRITERS_CSV_H

#include <stdio.h>

#include "results/result.h"

void gp_write_csv(FILE *out, const GpResult *result);

/* Each writes a field and then `after`. A missing number is an empty field. */
void gp_put_csv_text(FILE *out, const char *text, char after);
void gp_put_csv_number(FILE *out, double number, char after);
void gp_put_csv_cell(FILE *out, GpCell cell, char after);

#endif
