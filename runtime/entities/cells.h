/* Entities that hold values: savevalues, logic switches and matrices. */
#ifndef GP_ENTITIES_CELLS_H
#define GP_ENTITIES_CELLS_H

#include "core/scheduler.h"
#include "entities/access.h"

typedef struct {
    GpEntity entity;
    GpValue value;
} GpSavevalue;

GP_INLINE bool gp_is_matrix(GpClass class)
{
    return class >= GP_MATRIX && class <= GP_FLOAT_MATRIX;
}

/* May be UNSPECIFIED. */
GP_INLINE GpValue gp_held_value(GpSim *sim, GpSavevalue *savevalue)
{
    gp_note(sim, &savevalue->entity, GP_WATCHES_OTHERS);
    return savevalue->value;
}

GP_INLINE GpValue gp_savevalue(GpSim *sim, GpSavevalue *savevalue)
{
    if (GP_UNLIKELY(gp_held_value(sim, savevalue).tag == GP_UNSPECIFIED))
        gp_stop(sim, "%s is UNSPECIFIED", gp_describe(sim, &savevalue->entity).text);
    return savevalue->value;
}

GP_ACTION void gp_save(GpSim *sim, GpSavevalue *savevalue, char sign, GpValue value,
                       GpFamily family)
{
    if (sign)
        gp_savevalue(sim, savevalue);
    gp_update(sim, &savevalue->value, sign, value, family);
    gp_changed(sim, &savevalue->entity, GP_WATCHES_OTHERS);
}

typedef struct {
    GpEntity entity;
    bool is_set;
} GpSwitch;

/* `action` is 'S', 'R' or 'I'. */
GP_INLINE void gp_logic(GpSim *sim, GpSwitch *logic, char action)
{
    logic->is_set = action == 'I' ? !logic->is_set : action == 'S';
    gp_ask_rescan(sim);
    gp_changed(sim, &logic->entity, GP_WATCHES_OTHERS);
}

enum { GP_MAX_DIMENSIONS = 6, GP_MAX_ELEMENTS = 100000000 };

/* The last subscript varies fastest. */
typedef struct GpMatrix {
    GpEntity entity;
    GpValue *elements;
    int64_t count;
    int rank;
    bool is_shared; /* its elements are those of --data, which every replication reads */
    int32_t extents[GP_MAX_DIMENSIONS];
} GpMatrix;

/* Gives it elements of its own, which are 0. */
void gp_shape_matrix(GpSim *sim, GpMatrix *matrix, int rank, const double *extents);
void gp_free_elements(GpMatrix *matrix);

/* These two give a matrix the numbers of its --data instead, if it has any. */
void gp_define_matrix(GpSim *sim, GpMatrix *matrix, int rank, const double *extents);
void gp_fill_matrix(GpSim *sim, GpMatrix *matrix, GpValue value);

GP_COLD void gp_copy_elements(GpMatrix *matrix);

/* Before an element is changed. */
GP_INLINE void gp_own_elements(GpMatrix *matrix)
{
    if (GP_UNLIKELY(matrix->is_shared))
        gp_copy_elements(matrix);
}

/* A procedure's TEMPORARY MATRIX lives until gp_drop_temporaries is given an earlier count. */
GpMatrix *gp_temporary_matrix(GpSim *sim, int name, int rank, const double *extents);
void gp_drop_temporaries(GpSim *sim, size_t count);

GP_COLD _Noreturn void gp_reject_subscript(GpSim *sim, const GpMatrix *matrix, int dimension,
                                           double subscript);

/* Subscripts that are left out are 1. */
GP_INLINE GpValue *gp_element_cell(GpSim *sim, const GpMatrix *matrix, int rank,
                                   const double *subscripts)
{
    int64_t index = 0;
    _Pragma("GCC unroll 6") for (int i = 0; i < rank; i++)
    {
        uint64_t offset = (uint64_t)gp_index_of(subscripts[i]) - 1;
        if (GP_UNLIKELY(offset >= (uint64_t)matrix->extents[i]))
            gp_reject_subscript(sim, matrix, i, subscripts[i]);
        index = index * matrix->extents[i] + (int64_t)offset;
    }
    for (int i = rank; GP_UNLIKELY(i < matrix->rank); i++)
        index *= matrix->extents[i];
    return &matrix->elements[index];
}

/* May be UNSPECIFIED. */
GP_INLINE GpValue gp_element(GpSim *sim, GpMatrix *matrix, int rank, const double *subscripts)
{
    gp_note(sim, &matrix->entity, GP_WATCHES_OTHERS);
    return *gp_element_cell(sim, matrix, rank, subscripts);
}

GP_INLINE void gp_save_element(GpSim *sim, GpMatrix *matrix, int rank, const double *subscripts,
                               char sign, GpValue value, GpFamily family)
{
    gp_own_elements(matrix);
    GpValue *cell = gp_element_cell(sim, matrix, rank, subscripts);
    if (sign)
        gp_number(sim, *cell, "the matrix element");
    gp_update(sim, cell, sign, value, family);
    gp_changed(sim, &matrix->entity, GP_WATCHES_OTHERS);
}

/* INITIAL. A model may have thousands, so they are not inline. */
void gp_initial(GpSim *sim, GpSavevalue *savevalue, GpValue value, GpFamily family);
void gp_initial_element(GpSim *sim, GpMatrix *matrix, double row, double column, GpValue value,
                        GpFamily family);

/* A user variable or an ampervariable. Only the rescan notices that one has changed. */
GP_INLINE GpValue gp_global(GpSim *sim, int name)
{
    if (gp_has(sim, GP_RESCANS))
        gp_note(sim, &sim->variables, GP_WATCHES_OTHERS);
    return gp_user_variable(sim, name);
}

GP_INLINE void gp_set_global(GpSim *sim, int name, GpValue value)
{
    gp_finite(sim, value.number);
    sim->names[name].value = value;
    if (gp_has(sim, GP_RESCANS))
        gp_changed(sim, &sim->variables, GP_WATCHES_OTHERS);
}

#endif
