/* Random streams as entities, and the draws that blocks and SNAs make. */
#ifndef GP_ENTITIES_DRAWS_H
#define GP_ENTITIES_DRAWS_H

#include "core/imitation.h"
#include "core/retry.h"
#include "entities/access.h"

/* Draws that name no stream come from their block's substream, so that one design's arrivals are
 * the next design's arrivals. */
typedef struct {
    GpEntity entity;
    struct {
        int64_t mark; /* the complement of a uniform's bits, so that 0 is none */
        int point;
    } foreseen; /* see gp_draw_point */
    GpStream stream;
} GpRandom;

void gp_start_random(GpSim *sim, GpRandom *random);
GpStream *gp_tie_stream(GpSim *sim);

/* RMULT calls one of the first two for each of its operands, and then gp_end_rmult. */
void gp_rmult(GpSim *sim, int stream, double seed);
void gp_omit_seed(GpSim *sim, int stream);
void gp_end_rmult(GpSim *sim, int operand_count);

GP_INLINE double gp_fraction(GpSim *sim, GpRandom *random)
{
    return gp_imitates_world(sim) ? gp_world_fraction(sim, &random->stream)
                                  : gp_draw_uniform(&random->stream);
}

/* Under the rescan, a refusing test that draws is tried again as time passes. */
GP_INLINE double gp_random_fraction(GpSim *sim, GpRandom *random)
{
    if (gp_has(sim, GP_RESCANS))
        gp_note(sim, &sim->clock, GP_WATCHES_OTHERS);
    return gp_fraction(sim, random);
}

GP_INLINE double gp_random_per_mille(GpSim *sim, GpRandom *random)
{
    if (gp_imitates_world(sim))
        return gp_world_below(sim, &random->stream, 1000);
    return (double)(int)(1000 * gp_random_fraction(sim, random));
}

/* A±B. */
GP_INLINE double gp_spread(GpSim *sim, GpRandom *random, double mean, double spread)
{
    if (gp_has(sim, GP_BOUNDS_SPREAD) && GP_UNLIKELY(spread > mean))
        gp_stop(sim, "the spread, %.15g, exceeds the mean, %.15g", spread, mean);
    double fraction = gp_fraction(sim, random);
    if (!gp_has(sim, GP_WHOLE_NUMBERS))
        return mean - spread + 2 * spread * fraction;
    spread = gp_truncate(spread);
    return gp_truncate(mean) - spread + gp_truncate((2 * spread + 1) * fraction);
}

/* An integer, and anything above 1, is in parts per thousand. */
GP_INLINE bool gp_chance(GpSim *sim, GpRandom *random, GpValue chance)
{
    double probability =
        chance.tag == GP_INTEGER || chance.number > 1 ? chance.number / 1000 : chance.number;
    if (GP_UNLIKELY(!(probability >= 0 && probability <= 1)))
        gp_stop(sim, "%.15g is neither a probability nor parts per thousand", chance.number);
    if (gp_imitates_world(sim))
        return gp_world_chance(sim, &random->stream, probability);
    return gp_draw_uniform(&random->stream) < probability;
}

GP_INLINE int gp_pick(GpSim *sim, GpRandom *random, int first, int last)
{
    if (GP_UNLIKELY(last < first))
        gp_stop(sim, "the range of blocks, %d to %d, ends before it starts", first, last);
    if (gp_imitates_world(sim))
        return first + gp_world_below(sim, &random->stream, last - first + 1);
    return first + (int)(gp_draw_uniform(&random->stream) * (last - first + 1));
}

#endif
