#include "entities/data.h"

/* A matrix may be reached by its name or by its number, so the number decides. */
const GpData *gp_data_of_matrix(const GpSim *sim, const GpEntity *matrix)
{
    for (const GpData *const *data = sim->options.data; data && *data && matrix->number; data++) {
        const GpSlotInfo *it = &(*data)->target->entity;
        if ((*data)->model == sim->model && it->class == matrix->class &&
            (double)matrix->number ==
                (it->number ? (double)it->number : gp_peek_name(sim, it->name)))
            return *data;
    }
    return NULL;
}

const GpData *gp_data_of_function(const GpSim *sim, int definition)
{
    for (const GpData *const *data = sim->options.data; data && *data; data++) {
        const GpDataTarget *it = (*data)->target;
        if ((*data)->model == sim->model && it->entity.class == GP_FUNCTION &&
            it->definition == definition)
            return *data;
    }
    return NULL;
}
