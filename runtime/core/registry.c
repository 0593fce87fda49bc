#include "core/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/arithmetic.h"
#include "core/retry.h"
#include "language/tables.h"

enum { DENSE_LIMIT = 1 << 22, SPARE_NUMBERS = 8 };

static void put_dense(GpRegistry *registry, uint64_t first, uint64_t limit, GpEntity *entity)
{
    GpDenseRange *larger = &registry->larger;
    GpDenseRange *range = larger->size && larger->first != first ? &registry->smaller : larger;
    uint64_t index = (uint64_t)entity->number - first;
    if (index >= range->size) {
        uint64_t size = 2 * index + SPARE_NUMBERS < limit ? 2 * index + SPARE_NUMBERS : limit;
        range->entities = gp_reallocate(range->entities, size * sizeof(GpEntity *));
        memset(range->entities + range->size, 0, (size - range->size) * sizeof(GpEntity *));
        range->first = first;
        range->size = size;
    }
    range->entities[index] = entity;
    if (++range->count > larger->count) {
        GpDenseRange former = *larger;
        *larger = *range;
        *range = former;
    }
}

GpEntity *gp_register(GpSim *sim, GpClass class, int64_t number, GpEntity *entity)
{
    GpRegistry *registry = &sim->registries[class];
    GP_PUSH(registry->all, entity);
    *entity = (GpEntity){.number = number,
                         .counted_from = sim->reset_at,
                         .serial = (int32_t)registry->all.count,
                         .name = GP_NO_NAME,
                         .class = (uint8_t) class};
    if (number < GP_FIRST_SYSTEM_NUMBER)
        put_dense(registry, 0, GP_FIRST_SYSTEM_NUMBER, entity);
    else if (number < GP_FIRST_SYSTEM_NUMBER + DENSE_LIMIT)
        put_dense(registry, GP_FIRST_SYSTEM_NUMBER, DENSE_LIMIT, entity);
    else
        gp_map_put(&registry->sparse, number, entity);
    return entity;
}

void gp_free_registry(GpRegistry *registry)
{
    if (!registry->all.count)
        return;
    gp_free_records(&registry->records);
    free(registry->all.items);
    free(registry->larger.entities);
    free(registry->smaller.entities);
    gp_map_clear(&registry->sparse);
}

const char *gp_entity_name(const GpSim *sim, const GpEntity *entity)
{
    uint64_t system = (uint64_t)entity->number - GP_FIRST_SYSTEM_NUMBER;
    if (entity->name != GP_NO_NAME)
        return sim->names[entity->name].text;
    if (system < sim->numbered_names.count && sim->numbered_names.items[system] != GP_NO_NAME)
        return sim->names[sim->numbered_names.items[system]].text;
    return NULL;
}

GpLabel gp_describe(const GpSim *sim, const GpEntity *entity)
{
    GpLabel label;
    const char *noun = gp_classes[entity->class].noun;
    const char *name = gp_entity_name(sim, entity);
    if (name)
        snprintf(label.text, sizeof label.text, "%s %s", name[0] == '&' ? "array" : noun, name);
    else
        snprintf(label.text, sizeof label.text, "%s %" PRId64, noun,
                 entity->number % GP_NUMBER_RANGE);
    return label;
}

int64_t gp_next_system_number(GpSim *sim, int name)
{
    if (sim->is_peeked)
        gp_stop(sim, "the name has no number yet");
    int64_t number = GP_FIRST_SYSTEM_NUMBER + (int64_t)sim->numbered_names.count;
    GP_PUSH(sim->numbered_names, name);
    if (name != GP_NO_NAME)
        sim->names[name].system_number = (double)number;
    return number;
}

int64_t gp_system_number(GpSim *sim, int name)
{
    int64_t number = (int64_t)sim->names[name].system_number;
    return number ? number : gp_next_system_number(sim, name);
}

void gp_equate(GpSim *sim, int name, GpValue value)
{
    GpName *entry = &sim->names[name];
    gp_system_number(sim, name);
    gp_finite(sim, value.number);
    entry->value = value;
    if (gp_has(sim, GP_RESCANS))
        gp_wake_all(sim);
    if (!entry->is_bound)
        return;
    entry->is_bound = false;
    for (int slot = 0; slot < sim->model->slot_count; slot++)
        if (sim->model->slots[slot].name == name)
            sim->slots[slot] = NULL;
    memset(sim->slots + sim->model->slot_count, 0,
           (size_t)sim->model->shortcut_count * sizeof(GpEntity *));
}
