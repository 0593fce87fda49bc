/* Makes the numbers of a CSV file into a matrix's elements or a function's points. */
#ifndef GP_FILES_LOADING_H
#define GP_FILES_LOADING_H

#include "entities/data.h"
#include "files/sheet.h"

/* As the model alone gives it. */
GpShape gp_shape_of(const GpDataTarget *target);

/* `data` has its model and its target. Unload it either way. */
bool gp_load_csv(GpCsv *csv, GpShape shape, GpData *data);
void gp_unload(GpData *data);

#endif
