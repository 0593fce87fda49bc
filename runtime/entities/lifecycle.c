#include "entities/lifecycle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/strings.h"
#include "entities/all.h"
#include "entities/window.h"

static void for_each_entity(GpSim *sim, void (*visit)(GpSim *sim, GpEntity *entity))
{
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++)
        for (size_t i = 0; i < sim->registries[class].all.count; i++)
            visit(sim, sim->registries[class].all.items[i]);
}

GpSim *gp_new_sim(const GpModel *model, const GpRunOptions *options)
{
    size_t rows = (size_t)model->block_count + 2;
    GpSim *sim = gp_allocate_lines(
        GP_HOMES_AT(model->block_count, model->slot_count + model->shortcut_count) +
        model->homes_size);
    sim->model = model;
    sim->options = *options;
    sim->traits = model->traits;
    sim->steps_left = -1;
    sim->turns = GP_TURNS_PER_POLL;
    sim->run_mark.limit = SIZE_MAX;
    sim->pool.annex = gp_has(sim, GP_NEEDS_ANNEX) ? sizeof(GpAnnex) : 0;
    sim->pool.size =
        sim->pool.annex + sizeof(GpXact) + (size_t)model->parameter_slots * sizeof(GpValue);
    gp_events_init(&sim->future);
    sim->alarm.time = INFINITY;
    for (int i = 0; i < model->fixed_cells; i++)
        GP_PUSH(sim->cell_owners, NULL);
    sim->slots = (GpEntity **)(sim->entries + rows);
    sim->lookups = gp_allocate((size_t)model->formula_count * sizeof *sim->lookups);
    sim->occupants = gp_allocate(rows * sizeof *sim->occupants);
    sim->blocks = gp_allocate(rows * sizeof *sim->blocks);
    for (size_t block = 0; block < rows; block++)
        sim->blocks[block].row = (int32_t)block;
    gp_choose_observed_blocks(sim);

    sim->name_count = model->name_count;
    sim->names = gp_allocate((size_t)model->name_count * sizeof *sim->names);
    for (int i = 0; i < model->name_count; i++) {
        const GpNameInfo *name = &model->names[i];
        sim->names[i].text = name->text;
        sim->names[i].value = name->number ? gp_integer((double)name->number) : gp_unspecified();
    }
    for (int i = 0; i < model->procedure_count; i++)
        gp_system_number(sim, model->procedures[i].name);
    sim->constants = gp_allocate((size_t)model->string_count * sizeof *sim->constants);
    for (int i = 0; i < model->string_count; i++)
        sim->constants[i] = gp_make_string(sim, model->strings[i], strlen(model->strings[i]));
    return sim;
}

static void restart_gauge(const GpSim *sim, GpGauge *gauge)
{
    *gauge = (GpGauge){gauge->content, gauge->content, gauge->content,
                       (double)gauge->content * sim->now};
}

static void reset_entity(GpSim *sim, GpEntity *entity)
{
    if (entity->is_spared) {
        entity->is_spared = false;
        return;
    }
    entity->counted_from = sim->now;
    if (entity->class == GP_FACILITY) {
        GpFacility *facility = (GpFacility *)entity;
        facility->busy_time = 0;
        facility->busy_since = sim->now;
        facility->entries = facility->owner != NULL;
    } else if (entity->class == GP_STORAGE) {
        GpStorage *storage = (GpStorage *)entity;
        restart_gauge(sim, &storage->gauge);
        gp_restart_storage(storage);
        storage->lag = 0;
    } else if (entity->class == GP_QUEUE) {
        restart_gauge(sim, &((GpQueue *)entity)->gauge);
        ((GpQueue *)entity)->zero_entries = 0;
        gp_empty_sample(((GpQueue *)entity)->sample);
    } else if (entity->class == GP_USER_CHAIN) {
        restart_gauge(sim, &((GpUserChain *)entity)->gauge);
    } else if (entity->class == GP_TABLE) {
        gp_close_periods(sim, (GpTable *)entity);
        gp_empty_table((GpTable *)entity);
    } else if (entity->class != GP_BLOCK) {
        return;
    }
    gp_changed(sim, entity, GP_WATCHES_ANY);
}

void gp_reset(GpSim *sim)
{
    gp_close_window(sim);
    sim->reset_at = sim->now;
    int64_t *finished = sim->occupants; /* They are counted again below. */
    gp_count_finished_entries(sim, finished);
    for (int block = 1; block <= sim->model->block_count; block++) {
        sim->earlier_entries += finished[block];
        sim->entries[block] -= finished[block];
    }
    gp_count_occupants(sim);
    for_each_entity(sim, reset_entity);
}

/* Forgets the transactions that the entity refers to. */
static void vacate_entity(GpSim *sim, GpEntity *entity)
{
    (void)sim;
    if (entity->class == GP_FACILITY) {
        GpFacility *facility = (GpFacility *)entity;
        gp_chain_clear(&facility->delay);
        gp_chain_clear(&facility->pending);
        free(facility->interrupts.items);
        *facility = (GpFacility){.entity = *entity};
    } else if (entity->class == GP_STORAGE) {
        GpStorage *storage = (GpStorage *)entity;
        gp_chain_clear(&storage->delay);
        *storage = (GpStorage){.entity = *entity,
                               .capacity = storage->capacity - storage->surplus,
                               .varies = storage->varies};
    } else if (entity->class == GP_USER_CHAIN) {
        gp_chain_clear(&((GpUserChain *)entity)->members);
        *(GpUserChain *)entity = (GpUserChain){.entity = *entity};
    } else if (entity->class == GP_QUEUE) {
        ((GpQueue *)entity)->gauge.content = 0;
    } else if (entity->class == GP_XACT_GROUP || entity->class == GP_NUMERIC_GROUP) {
        gp_map_clear(&((GpGroup *)entity)->members);
        *(GpGroup *)entity = (GpGroup){.entity = *entity};
    } else if (entity->class == GP_TABLE) {
        GpTable *table = (GpTable *)entity;
        table->has_previous = false;
        table->previous = 0;
        table->period_end = table->period;
    }
}

static void remove_all_xacts(GpSim *sim)
{
    gp_free_cohorts(sim);
    gp_map_clear(&sim->meetings);
    gp_free_records(&sim->meeting_records);
    gp_free_records(&sim->member_records);
    gp_forget_kin(sim);
    gp_chain_clear(&sim->current);
    gp_chain_clear(&sim->deferred);
    gp_clear_future(sim);
    gp_map_clear(&sim->xacts_by_number);
    for_each_entity(sim, vacate_entity);
    gp_pool_clear(&sim->pool);
    sim->active = sim->paused = NULL;
    sim->last_xact_number = sim->probe.xact = 0;
}

static void zero_values(GpSim *sim, GpEntity *entity)
{
    if (entity->is_spared)
        return;
    if (gp_is_savevalue(entity->class))
        ((GpSavevalue *)entity)->value = gp_integer(0);
    else if (entity->class == GP_SWITCH)
        ((GpSwitch *)entity)->is_set = false;
    else if (gp_is_matrix(entity->class) && entity->number < GP_NUMBER_RANGE)
        gp_fill_matrix(sim, (GpMatrix *)entity, gp_integer(0));
}

static void stop_sparing(GpSim *sim, GpEntity *entity)
{
    (void)sim;
    entity->is_spared = false;
}

void gp_clear(GpSim *sim, bool keeps_values)
{
    remove_all_xacts(sim);
    if (!keeps_values)
        for_each_entity(sim, zero_values);
    for_each_entity(sim, stop_sparing);
    sim->now = 0;
    sim->termination_count = 0;
    gp_reset(sim);
    gp_restart_arrivals(sim);
}

static void free_contents(GpSim *sim, GpEntity *entity)
{
    (void)sim;
    if (entity->class == GP_QUEUE)
        free(((GpQueue *)entity)->tables.items);
    else if (entity->class == GP_TABLE)
        free(((GpTable *)entity)->frequencies);
    else if (gp_is_matrix(entity->class))
        gp_free_elements((GpMatrix *)entity);
}

void gp_free_state(GpSim *sim)
{
    gp_close_window(sim);
    remove_all_xacts(sim);
    for_each_entity(sim, free_contents);
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++)
        gp_free_registry(&sim->registries[class]);
    for (int i = 0; i < sim->model->formula_count; i++)
        gp_free_lookup(&sim->lookups[i]);
    for (size_t i = 0; i < sim->strings.count; i++)
        free(sim->strings.items[i]);
    gp_drop_temporaries(sim, 0);
    gp_events_free(&sim->future);
    gp_map_clear(&sim->fixed_names);
    void *arrays[] = {sim->lookups,          sim->occupants,
                      sim->blocks,           sim->names,
                      sim->constants,        sim->cell_owners.items,
                      sim->strings.items,    sim->temporaries.items,
                      sim->ties.items,       sim->noted.items,
                      sim->woken.items,      sim->numbered_names.items,
                      sim->breakpoints.items};
    for (size_t i = 0; i < GP_COUNT_OF(arrays); i++)
        free(arrays[i]);
    gp_free_aligned(sim);
}
