/* Transactions' parameters: ASSIGN, MARK, LOOP and INDEX.
 *
 * The cells inside each transaction go to the parameters with homes, and then to the first others
 * that a run refers to. The rest go to its extras. */
#ifndef GP_ENTITIES_PARAMETER_H
#define GP_ENTITIES_PARAMETER_H

#include "core/retry.h"
#include "entities/access.h"

typedef GpEntity GpParameter;

/* For one with a home, the C compiler can tell it from the address. */
GP_INLINE int gp_cell_of(const GpSim *sim, const GpParameter *parameter)
{
#ifdef GP_TRAITS
    uintptr_t offset = (uintptr_t)parameter - (uintptr_t)sim - GP_FIRST_HOME;
    if (__builtin_constant_p(offset))
        return (int)(offset / sizeof *parameter);
#endif
    (void)sim;
    return parameter->cell;
}

GP_INLINE bool gp_is_inline(GpSim *sim, const GpParameter *parameter)
{
    return gp_cell_of(sim, parameter) < gp_parameter_slots(sim);
}

/* A parameter with a home, which the compiler has shown the transaction to have. */
GP_INLINE GpParameter *gp_sure_parameter(GpSim *sim, const GpXact *x, size_t home)
{
    GpParameter *parameter = (void *)((char *)sim + home);
    if (gp_is_inline(sim, parameter) &&
        x->parameters[gp_cell_of(sim, parameter)].tag == GP_UNSPECIFIED)
        __builtin_unreachable();
    return parameter;
}

#define GP_SURE(sim, x, slot) gp_sure_parameter(sim, x, GP_HOME_OF(slot))

GpValue *gp_spare_cell(GpSim *sim, GpXact *x, const GpParameter *parameter);
GpValue gp_spare_parameter(GpSim *sim, const GpXact *x, const GpParameter *parameter);

/* The parameter in a cell that is inline, or NULL. */
GP_INLINE GpParameter *gp_cell_owner(const GpSim *sim, int cell)
{
    return (size_t)cell < sim->cell_owners.count ? sim->cell_owners.items[cell] : NULL;
}

/* UNSPECIFIED if the transaction lacks it. */
GpValue gp_peek_parameter(GpSim *sim, const GpXact *x, const GpParameter *parameter);

GP_INLINE GpValue *gp_parameter_cell(GpSim *sim, GpXact *x, const GpParameter *parameter)
{
    return GP_LIKELY(gp_is_inline(sim, parameter)) ? &x->parameters[gp_cell_of(sim, parameter)]
                                                   : gp_spare_cell(sim, x, parameter);
}

GP_ACTION GpValue gp_parameter(GpSim *sim, const GpXact *x, const GpParameter *parameter)
{
    if (GP_LIKELY(gp_is_inline(sim, parameter) &&
                  x->parameters[gp_cell_of(sim, parameter)].tag != GP_UNSPECIFIED))
        return x->parameters[gp_cell_of(sim, parameter)];
    return gp_spare_parameter(sim, x, parameter);
}

GP_ACTION void gp_assign(GpSim *sim, GpXact *x, const GpParameter *parameter, char sign,
                         GpValue value, GpFamily family)
{
    GpValue *cell = gp_parameter_cell(sim, x, parameter);
    if (sign && cell->tag == GP_UNSPECIFIED)
        *cell = gp_integer(0);
    gp_update(sim, cell, sign, value, family);
}

/* Stores a time, which is whole only where the clock is. */
GP_INLINE void gp_assign_time(GpSim *sim, GpXact *x, const GpParameter *parameter, double time)
{
    *gp_parameter_cell(sim, x, parameter) =
        gp_has(sim, GP_WHOLE_NUMBERS) ? gp_integer(time) : gp_real(time);
}

GP_INLINE void gp_assign_count(GpSim *sim, GpXact *x, const GpParameter *parameter, int64_t count)
{
    *gp_parameter_cell(sim, x, parameter) = gp_integer((double)count);
}

/* Whether to go round again. */
GP_ACTION bool gp_loop(GpSim *sim, GpXact *x, const GpParameter *parameter)
{
    GpValue *left = gp_parameter_cell(sim, x, parameter);
    *left = gp_difference(gp_parameter(sim, x, parameter), gp_integer(1));
    return left->number > 0;
}

GP_INLINE double gp_absolute_clock(GpSim *sim)
{
    gp_note(sim, &sim->clock, GP_WATCHES_OTHERS);
    return sim->now;
}

GP_INLINE void gp_mark(GpSim *sim, GpXact *x)
{
    x->mark = sim->now;
}

GP_INLINE double gp_xact_transit(GpSim *sim, const GpXact *x)
{
    return gp_absolute_clock(sim) - x->mark;
}

#define GP_XACT_ATTRIBUTE(name, value)                           \
    GP_INLINE double gp_xact_##name(GpSim *sim, const GpXact *x) \
    {                                                            \
        (void)sim;                                               \
        return (double)(value);                                  \
    }
GP_XACT_ATTRIBUTE(number, x->number)
GP_XACT_ATTRIBUTE(assembly, gp_assembly_of(sim, x))
GP_XACT_ATTRIBUTE(priority, gp_priority_of(sim, x))
#undef GP_XACT_ATTRIBUTE

#endif
