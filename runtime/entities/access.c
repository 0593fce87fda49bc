#include "entities/access.h"

#include <string.h>

#include "entities/all.h"
#include "entities/blank.h"
#include "language/tables.h"

static const size_t entity_sizes[] = {
#define GP_CLASS(id, role, noun, type, ...) sizeof(type),
#include "language/classes.def"
};

static int64_t naming_key(GpClass class, int64_t number)
{
    return number * GP_CLASS_COUNT + class;
}

/* An entity that is first reached by a computed number still goes by its translated name. */
static int translated_name(GpSim *sim, GpClass class, int64_t number)
{
    const GpModel *model = sim->model;
    if (!gp_has(sim, GP_NUMBERS_PER_CLASS))
        return GP_NO_NAME;
    for (int i = sim->fixed_names.count ? model->slot_count : 0; i < model->slot_count; i++) {
        const GpSlotInfo *slot = &model->slots[i];
        if (slot->name != GP_NO_NAME && slot->number)
            gp_map_put(&sim->fixed_names, naming_key(slot->class, slot->number), (void *)slot);
    }
    const GpSlotInfo *slot = gp_map_find(&sim->fixed_names, naming_key(class, number));
    return slot ? slot->name : GP_NO_NAME;
}

static const GpSlotInfo *find_home(const GpSim *sim, GpClass class, int64_t number)
{
    const GpModel *model = sim->model;
    for (int i = 0; model->homes_size && i < model->slot_count && i < GP_MAX_HOMES; i++) {
        const GpSlotInfo *slot = &model->slots[i];
        if (slot->home && slot->class == class &&
            number == (slot->number ? slot->number : (int64_t)sim->names[slot->name].system_number))
            return slot;
    }
    return NULL;
}

static void give_cell(GpSim *sim, GpParameter *parameter, const GpSlotInfo *home)
{
    parameter->cell = home ? home->cell : (int32_t)sim->cell_owners.count;
    if (home)
        sim->cell_owners.items[home->cell] = parameter;
    else
        GP_PUSH(sim->cell_owners, parameter);
}

static void attach_sample(GpSim *sim, GpEntity *entity)
{
    const GpHost *host = sim->options.host;
    GpSample *sample = host->sample_for ? host->sample_for(sim, entity) : NULL;
    if (entity->class == GP_TABLE) {
        ((GpTable *)entity)->sample = sample;
    } else {
        ((GpQueue *)entity)->sample = sample;
        ((GpQueue *)entity)->plain_serial = sample ? GP_NO_STAY : entity->serial;
    }
}

GpEntity *gp_create_entity(GpSim *sim, GpClass class, int64_t number)
{
    const GpSlotInfo *home = find_home(sim, class, number);
    GpEntity *entity =
        gp_register(sim, class, number,
                    home ? (void *)((char *)sim + home->home)
                         : gp_fresh_record(&sim->registries[class].records, entity_sizes[class]));
    entity->name = translated_name(sim, class, number);
    if (class == GP_STREAM || class == GP_SUBSTREAM)
        gp_start_random(sim, (GpRandom *)entity);
    else if (class == GP_PARAMETER)
        give_cell(sim, entity, home);
    else if (class == GP_STORAGE)
        ((GpStorage *)entity)->capacity = INT32_MAX;
    else if (class == GP_QUEUE || class == GP_TABLE)
        attach_sample(sim, entity);
    else if (class == GP_BLOCK && entity->serial == 1)
        gp_choose_observed_blocks(sim);
    return entity;
}

static bool needs_definition(const GpSim *sim, GpClass class)
{
    return gp_classes[class].needs_definition &&
           !(class == GP_STORAGE && gp_has(sim, GP_HAS_DEFAULTS));
}

static GpEntity *obtain(GpSim *sim, GpClass class, int64_t number, int name, bool defines)
{
    GpEntity *entity = gp_find_entity(sim, class, number);
    if (!entity && !defines && needs_definition(sim, class)) {
        GpEntity missing = {.number = number, .name = name, .class = (uint8_t) class};
        gp_stop(sim, "%s is used before any command has defined it",
                gp_describe(sim, &missing).text);
    }
    if (!entity)
        entity = gp_create_entity(sim, class, number);
    if (entity->name == GP_NO_NAME)
        entity->name = name;
    return entity;
}

static int64_t checked_number(GpSim *sim, GpClass class, double number)
{
    bool is_typed = class == GP_PARAMETER && number > (double)GP_NUMBER_RANGE &&
                    number < (double)(GP_FAMILY_COUNT * GP_NUMBER_RANGE);
    if (!is_typed && !(number >= 1 && number < (double)INT32_MAX + 1))
        gp_stop(sim, "%.15g is not the number of a %s: it must lie between 1 and %d", number,
                gp_classes[class].noun, INT32_MAX);
    return (int64_t)number;
}

/* An entity that is yet to be made reads as a new one would, and so does its empty home. */
static void *peek(GpSim *sim, GpClass class, int64_t number, const GpSlotInfo *slot)
{
    GpEntity *entity = gp_find_entity(sim, class, number);
    if (entity)
        return entity;
    if (needs_definition(sim, class))
        gp_stop(sim, "there is no such %s yet", gp_classes[class].noun);
    entity = gp_blank_entity(sim, class);
    if (slot && slot->home) {
        entity->cell = slot->cell;
        memcpy((char *)sim + slot->home, entity,
               class == GP_STORAGE ? sizeof(GpStorage) : sizeof *entity);
    }
    return entity;
}

static void *bind(GpSim *sim, int slot, bool defines)
{
    const GpSlotInfo *info = &sim->model->slots[slot];
    int64_t number = info->number;
    if (sim->is_peeked)
        return peek(sim, info->class, number ? number : (int64_t)gp_peek_name(sim, info->name),
                    info);
    if (!number) {
        number = checked_number(sim, info->class, gp_name(sim, info->name).number);
        sim->names[info->name].is_bound = true;
    }
    return sim->slots[slot] = obtain(sim, info->class, number, info->name, defines);
}

void *gp_bind_slot(GpSim *sim, int slot)
{
    return bind(sim, slot, false);
}

void *gp_bind_shortcut(GpSim *sim, ptrdiff_t shortcut, int slot)
{
    return sim->slots[shortcut] = gp_slot(sim, slot);
}

void *gp_declare_slot(GpSim *sim, int slot)
{
    return bind(sim, slot, true);
}

void *gp_first_reference(GpSim *sim, GpClass class, uint64_t number_bits)
{
    double number = (GpEvent){.rank = (int64_t)number_bits}.time;
    if (sim->is_peeked)
        return peek(sim, class, checked_number(sim, class, number), NULL);
    return obtain(sim, class, checked_number(sim, class, number), GP_NO_NAME, false);
}

void *gp_declare(GpSim *sim, GpClass class, double number)
{
    return obtain(sim, class, checked_number(sim, class, number), GP_NO_NAME, true);
}
