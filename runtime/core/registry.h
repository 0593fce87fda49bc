/* Names, and the map from each class's numbers to its entities. */
#ifndef GP_CORE_REGISTRY_H
#define GP_CORE_REGISTRY_H

#include "core/sim.h"

/* NULL if there is none yet. */
GP_INLINE GpEntity *gp_find_entity(const GpSim *sim, GpClass class, int64_t number)
{
    const GpRegistry *registry = &sim->registries[class];
    const GpDenseRange *larger = &registry->larger, *smaller = &registry->smaller;
    if (GP_LIKELY((uint64_t)number - larger->first < larger->size))
        return larger->entities[(uint64_t)number - larger->first];
    if ((uint64_t)number - smaller->first < smaller->size)
        return smaller->entities[(uint64_t)number - smaller->first];
    return gp_map_find(&registry->sparse, number);
}

/* Adds a zeroed entity. */
GpEntity *gp_register(GpSim *sim, GpClass class, int64_t number, GpEntity *entity);
void gp_free_registry(GpRegistry *registry);

/* The name that an entity goes by, or NULL if it has only a number. */
const char *gp_entity_name(const GpSim *sim, const GpEntity *entity);

/* "facility CPU" or "queue 3", for messages. */
typedef struct {
    char text[120];
} GpLabel;

GpLabel gp_describe(const GpSim *sim, const GpEntity *entity);

/* Uses up a system number, for a name that has none or for GP_NO_NAME. */
int64_t gp_next_system_number(GpSim *sim, int name);

/* Gives the name its system number, unless it has one. */
int64_t gp_system_number(GpSim *sim, int name);

/* A name as a whole operand, where its system number will do. */
GP_INLINE GpValue gp_name(GpSim *sim, int name)
{
    if (GP_LIKELY(sim->names[name].value.tag != GP_UNSPECIFIED))
        return sim->names[name].value;
    if (GP_UNLIKELY(sim->names[name].system_number == 0))
        gp_next_system_number(sim, name);
    return gp_integer(sim->names[name].system_number);
}

/* The same, but 0 for a name that the run has not numbered yet. */
GP_INLINE double gp_peek_name(const GpSim *sim, int name)
{
    const GpName *it = &sim->names[name];
    return it->value.tag == GP_UNSPECIFIED ? it->system_number : it->value.number;
}

/* A name within an expression, where it must have been given a value. */
GP_INLINE GpValue gp_checked_variable(GpSim *sim, int name, GpValue value)
{
    if (GP_UNLIKELY(value.tag == GP_UNSPECIFIED))
        gp_stop(sim, "%s is used in an expression, but has been given no value",
                sim->names[name].text);
    return value;
}

GP_INLINE GpValue gp_user_variable(GpSim *sim, int name)
{
    return gp_checked_variable(sim, name, sim->names[name].value);
}

/* EQU. It uses up a system number, as in GPSS World. */
void gp_equate(GpSim *sim, int name, GpValue value);

#endif
