/* gp_variate_<name>(sim, random, a, ...) for each row of language/distributions.def: checks the
 * arguments, then draws. Constant arguments leave only the draw. */
#ifndef GP_PLUS_VARIATES_H
#define GP_PLUS_VARIATES_H

#include "entities/draws.h"
#include "random/originals.h"

GP_COLD _Noreturn void gp_reject_variate(GpSim *sim, const char *name, const char *demand,
                                         int arity, ...);

/* No branch waits for a computed stream, so the shortest conversion serves. */
GP_INLINE void *gp_numbered_stream(GpSim *sim, double number)
{
    const GpDenseRange *range = &sim->registries[GP_STREAM].larger;
    uint64_t index = (uint64_t)gp_index_of(number) - range->first;
    if (GP_LIKELY(index < range->size && range->entities[index]))
        return range->entities[index];
    return gp_entity(sim, GP_STREAM, number);
}

#define GP_LIST_1(each) each(a)
#define GP_LIST_2(each) each(a), each(b)
#define GP_LIST_3(each) each(a), each(b), each(c)
#define GP_LIST_4(each) each(a), each(b), each(c), each(d)
#define GP_FINITE_1 __builtin_isfinite(a)
#define GP_FINITE_2 GP_FINITE_1 &&__builtin_isfinite(b)
#define GP_FINITE_3 GP_FINITE_2 &&__builtin_isfinite(c)
#define GP_FINITE_4 GP_FINITE_3 &&__builtin_isfinite(d)
#define GP_DECLARED(argument) double argument
#define GP_PASSED(argument) argument

#define GP_DISTRIBUTION(NAME, name, dialects, type, arity, known, condition, arguments, demand)    \
    GP_INLINE double gp_variate_##name(GpSim *sim, GpRandom *random, GP_LIST_##arity(GP_DECLARED)) \
    {                                                                                              \
        if (GP_UNLIKELY(!(GP_FINITE_##arity && (condition))))                                      \
            gp_reject_variate(sim, #NAME, demand, arity, GP_LIST_##arity(GP_PASSED));              \
        if (!gp_has(sim, GP_IMITATES))                                                             \
            return gp_sample_##name(&random->stream, GP_LIST_##arity(GP_PASSED));                  \
        gp_vouch_for_draw(sim, known, #NAME);                                                      \
        return gp_original_##name(&random->stream, GP_LIST_##arity(GP_PASSED));                    \
    }
#include "language/distributions.def"

#endif
