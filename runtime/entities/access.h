/* From an operand to its entity. Those that need no definition come into being here. */
#ifndef GP_ENTITIES_ACCESS_H
#define GP_ENTITIES_ACCESS_H

#include "core/arithmetic.h"
#include "core/registry.h"

GP_COLD void *gp_bind_slot(GpSim *sim, int slot) __attribute__((returns_nonnull));

/* Takes the bits of a double, so that the caller may load it as an integer. */
GP_COLD void *gp_first_reference(GpSim *sim, GpClass class, uint64_t number_bits)
    __attribute__((returns_nonnull));

/* The entity that the code names directly. */
GP_INLINE void *gp_slot(GpSim *sim, int slot)
{
    GpEntity *entity = gp_slots(sim)[slot];
    return GP_LIKELY(entity) ? entity : gp_bind_slot(sim, slot);
}

GP_COLD void *gp_bind_shortcut(GpSim *sim, ptrdiff_t shortcut, int slot)
    __attribute__((returns_nonnull));

/* The same for code that several blocks share. A block's shortcut saves it the loading of its
 * slot's number. The shortcuts follow the slots. */
GP_INLINE void *gp_by_shortcut(GpSim *sim, ptrdiff_t shortcut, const int32_t *slot)
{
    GpEntity *entity = gp_slots(sim)[shortcut];
    return GP_LIKELY(entity) ? entity : gp_bind_shortcut(sim, shortcut, *slot);
}

/* The same for one with a home, whose address the C compiler then knows. */
GP_INLINE void *gp_home(GpSim *sim, int slot, size_t home)
{
    if (GP_UNLIKELY(!gp_slots(sim)[slot]))
        gp_bind_slot(sim, slot);
    return (char *)sim + home;
}

/* Generated code defines GpHomes, with a member named like each slot that has a home. The
 * parameters come first, in the order of their cells. */
#define GP_FIRST_HOME GP_HOMES_AT(GP_BLOCK_COUNT, GP_SLOT_COUNT + GP_SHORTCUT_COUNT)
#define GP_HOME_OF(slot) (GP_FIRST_HOME + offsetof(GpHomes, slot))
#define GP_AT(sim, slot) gp_home(sim, slot, GP_HOME_OF(slot))

/* The whole part of a number from 1 to 2^63; false for any other. Shifting the bits is quicker than
 * a conversion, and the branches that cannot be predicted all wait for this. */
GP_INLINE bool gp_as_positive(double number, int64_t *whole)
{
    uint64_t bits = (uint64_t)gp_rank_of(number);
    uint64_t shift = 1023 + 63 - (bits >> 52);
    *whole = (int64_t)((bits << 11 | (uint64_t)1 << 63) >> (shift & 63));
    return GP_LIKELY(shift < 64);
}

/* The entity with a computed number. */
GP_ACTION void *gp_entity(GpSim *sim, GpClass class, double number)
{
    int64_t whole;
    GpEntity *entity = gp_as_positive(number, &whole) ? gp_find_entity(sim, class, whole) : NULL;
    return GP_LIKELY(entity) ? entity
                             : gp_first_reference(sim, class, (uint64_t)gp_rank_of(number));
}

/* The same two for a defining command, which may create an entity of any class. */
void *gp_declare_slot(GpSim *sim, int slot);
void *gp_declare(GpSim *sim, GpClass class, double number);

/* Needs a number that the class does not have yet. */
GpEntity *gp_create_entity(GpSim *sim, GpClass class, int64_t number);

GP_INLINE int gp_block_number(GpSim *sim, double number)
{
    int64_t block;
    if (GP_UNLIKELY(!gp_as_positive(number, &block) ||
                    (uint64_t)block > (uint64_t)gp_block_count(sim)))
        gp_stop(sim, "there is no block %.15g: the blocks are numbered from 1 to %d", number,
                sim->model->block_count);
    return (int)block;
}

#endif
