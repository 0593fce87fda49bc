/* What --data gives a matrix or a function. It is loaded once, and every simulation shares it. */
#ifndef GP_ENTITIES_DATA_H
#define GP_ENTITIES_DATA_H

#include "entities/formula.h"

typedef struct GpData {
    const GpModel *model;
    const GpDataTarget *target;
    const char *path;
    int32_t rows, columns;
    GpValue *elements; /* of a matrix */
    GpLookup lookup;   /* of a function */
} GpData;

/* Each is NULL if the run has none. */
const GpData *gp_data_of_matrix(const GpSim *sim, const GpEntity *matrix);
const GpData *gp_data_of_function(const GpSim *sim, int definition);

#endif
