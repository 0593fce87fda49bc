/* What a search has in place of an experiment's text and CSV, and adds to its JSON. */
#ifndef GP_WRITERS_SEARCH_WRITERS_H
#define GP_WRITERS_SEARCH_WRITERS_H

#include "results/search.h"

/* The text between the first line and the warnings. */
void gp_put_search_text(FILE *out, const GpSearch *search);

GpWriter gp_write_search_csv;

/* Writes the members of a point, without the braces around them. */
typedef void GpPointLister(FILE *out, const GpStudy *study, size_t point);

void gp_put_search_json(FILE *out, const GpStudy *study, GpPointLister *list_point);

#endif
