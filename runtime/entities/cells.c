#include "entities/cells.h"

#include <stdlib.h>
#include <string.h>

#include "entities/data.h"

/* Runaway recursion must reach a limit before it has used up the memory. */
enum { MAX_TEMPORARY_ELEMENTS = 20000000 };

void gp_free_elements(GpMatrix *matrix)
{
    if (!matrix->is_shared)
        free(matrix->elements);
}

void gp_copy_elements(GpMatrix *matrix)
{
    size_t size = (size_t)matrix->count * sizeof(GpValue);
    matrix->elements = memcpy(gp_reallocate(NULL, size), matrix->elements, size);
    matrix->is_shared = false;
}

/* It is left with no elements. */
static void measure_matrix(GpSim *sim, GpMatrix *matrix, int rank, const double *extents)
{
    double count = 1;
    for (int i = 0; i < rank; i++) {
        count *= gp_truncate(extents[i]);
        if (!(extents[i] >= 1 && count <= GP_MAX_ELEMENTS))
            gp_stop(sim, "%s needs dimensions of at least 1, and at most %d elements in all",
                    gp_describe(sim, &matrix->entity).text, GP_MAX_ELEMENTS);
    }
    gp_free_elements(matrix);
    *matrix = (GpMatrix){.entity = matrix->entity, .count = (int64_t)count, .rank = rank};
    for (int i = 0; i < rank; i++)
        matrix->extents[i] = (int32_t)extents[i];
}

void gp_shape_matrix(GpSim *sim, GpMatrix *matrix, int rank, const double *extents)
{
    measure_matrix(sim, matrix, rank, extents);
    matrix->elements = gp_allocate((size_t)matrix->count * sizeof(GpValue));
}

static void share_elements(GpMatrix *matrix, const GpData *data)
{
    gp_free_elements(matrix);
    matrix->elements = data->elements;
    matrix->is_shared = true;
}

void gp_define_matrix(GpSim *sim, GpMatrix *matrix, int rank, const double *extents)
{
    const GpData *data = gp_data_of_matrix(sim, &matrix->entity);
    if (!data) {
        gp_shape_matrix(sim, matrix, rank, extents);
        return;
    }
    if (rank != 2 || gp_truncate(extents[0]) != data->rows ||
        gp_truncate(extents[1]) != data->columns)
        gp_stop(sim, "%.300s has %d by %d numbers, and %s is defined here as %.0f by %.0f%s",
                data->path, data->rows, data->columns, gp_describe(sim, &matrix->entity).text,
                gp_truncate(extents[0]), rank > 1 ? gp_truncate(extents[1]) : 1,
                rank > 2 ? " by more" : "");
    measure_matrix(sim, matrix, rank, extents);
    share_elements(matrix, data);
}

/* NULL unless it has some. A damaged checkpoint may have given the matrix another size. */
static const GpData *data_of(const GpSim *sim, const GpMatrix *matrix)
{
    const GpData *data = gp_data_of_matrix(sim, &matrix->entity);
    return data && (int64_t)data->rows * data->columns == matrix->count ? data : NULL;
}

void gp_fill_matrix(GpSim *sim, GpMatrix *matrix, GpValue value)
{
    const GpData *data = data_of(sim, matrix);
    if (data) {
        share_elements(matrix, data);
    } else {
        gp_own_elements(matrix);
        for (int64_t i = 0; i < matrix->count; i++)
            matrix->elements[i] = value;
    }
    gp_changed(sim, &matrix->entity, GP_WATCHES_OTHERS);
}

GpMatrix *gp_temporary_matrix(GpSim *sim, int name, int rank, const double *extents)
{
    GpMatrix *matrix = gp_allocate(sizeof *matrix);
    matrix->entity = (GpEntity){.name = name, .class = GP_MATRIX};
    GP_PUSH(sim->temporaries, matrix);
    gp_shape_matrix(sim, matrix, rank, extents);
    sim->temporary_elements += matrix->count;
    if (sim->temporary_elements > MAX_TEMPORARY_ELEMENTS)
        gp_stop(sim, "the temporary matrices of the calls in progress may have at most %d elements",
                MAX_TEMPORARY_ELEMENTS);
    gp_fill_matrix(sim, matrix, gp_unspecified());
    return matrix;
}

void gp_drop_temporaries(GpSim *sim, size_t count)
{
    while (sim->temporaries.count > count) {
        GpMatrix *matrix = sim->temporaries.items[--sim->temporaries.count];
        /* A refusing test that called the procedure must not wait on its temporaries. */
        for (size_t i = sim->is_noting ? sim->noted.count : 0; i-- > 0;)
            if (sim->noted.items[i] == &matrix->entity)
                sim->noted.items[i] = sim->noted.items[--sim->noted.count];
        sim->temporary_elements -= matrix->count;
        free(matrix->elements);
        free(matrix);
    }
}

void gp_reject_subscript(GpSim *sim, const GpMatrix *matrix, int dimension, double subscript)
{
    GpLabel label = gp_describe(sim, &matrix->entity);
    if (dimension >= matrix->rank)
        gp_stop(sim, "%s has only %d dimensions", label.text, matrix->rank);
    gp_stop(sim, "subscript %d of %s is %.15g, and must lie between 1 and %d", dimension + 1,
            label.text, subscript, matrix->extents[dimension]);
}

void gp_initial(GpSim *sim, GpSavevalue *savevalue, GpValue value, GpFamily family)
{
    gp_save(sim, savevalue, 0, value, family);
}

void gp_initial_element(GpSim *sim, GpMatrix *matrix, double row, double column, GpValue value,
                        GpFamily family)
{
    const double subscripts[] = {row, column};
    const GpData *data = data_of(sim, matrix);
    if (data)
        value = data->elements[gp_element_cell(sim, matrix, 2, subscripts) - matrix->elements];
    if (!matrix->is_shared)
        gp_save_element(sim, matrix, 2, subscripts, 0, value, family);
}
