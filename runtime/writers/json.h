/* Results as JSON. */
#ifndef GP_WRITERS_JSON_H
#define GP_WRITERS_JSON_H

#include <stdio.h>

#include "results/result.h"

enum { GP_JSON_FORMAT = 1 };

void gp_write_json(FILE *out, const GpResult *result);

/* Each writes `before` as it is, and then a value: null for NULL, and for what is not finite. */
void gp_put_json_string(FILE *out, const char *before, const char *text);
void gp_put_json_number(FILE *out, const char *before, double number);
void gp_put_json_cell(FILE *out, const char *before, GpCell cell);
void gp_put_json_strings(FILE *out, const char *before, const GpTexts *texts);

/* Opens the outer object, with the members that every result has. */
void gp_put_json_head(FILE *out, const GpResult *result);

#endif
