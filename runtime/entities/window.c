#include "entities/window.h"

#include <stdlib.h>

#include "entities/all.h"

GpWindow *gp_new_window(const GpSim *sim, double from)
{
    GpWindow *window = gp_allocate(sizeof *window);
    window->from = from;
    window->entries = gp_allocate(((size_t)sim->model->block_count + 1) * sizeof *window->entries);
    return window;
}

static GpEarlier set_aside(GpSim *sim, GpEntity *entity)
{
    if (entity->class == GP_FACILITY) {
        const GpFacility *facility = (GpFacility *)entity;
        return (GpEarlier){.entries = facility->entries - (facility->owner != NULL),
                           .area = gp_busy_time(sim, facility)};
    }
    GpGauge *gauge = gp_gauge_of(entity);
    GpEarlier earlier = {.entries = gauge->entries - gauge->content,
                         .peak = gauge->peak,
                         .area = gp_gauge_area(sim, entity, gauge)};
    gauge->peak = gauge->content;
    if (entity->class == GP_QUEUE) {
        earlier.zero_entries = ((GpQueue *)entity)->zero_entries;
        gp_empty_sample(((GpQueue *)entity)->sample);
    } else if (entity->class == GP_STORAGE) {
        gp_restart_storage((GpStorage *)entity);
    }
    return earlier;
}

void gp_open_window(GpSim *sim, double time)
{
    gp_close_window(sim);
    double now = sim->now;
    sim->now = time;
    GpWindow *window = gp_new_window(sim, time);
    gp_count_finished_entries(sim, window->entries);
    for (size_t i = 0; i < GP_COUNT_OF(gp_counted_classes); i++) {
        const GpRegistry *registry = &sim->registries[gp_counted_classes[i]];
        for (size_t at = 0; at < registry->all.count; at++)
            GP_PUSH(window->entities[gp_counted_classes[i]],
                    set_aside(sim, registry->all.items[at]));
    }
    for (size_t at = 0; at < sim->registries[GP_TABLE].all.count; at++) {
        GpTable *table = (GpTable *)sim->registries[GP_TABLE].all.items[at];
        gp_close_periods(sim, table);
        gp_empty_table_window(table);
        table->is_measured = true;
    }
    sim->window = window;
    sim->now = now;
}

void gp_close_window(GpSim *sim)
{
    GpWindow *window = sim->window;
    if (!window)
        return;
    for (size_t i = 0; i < GP_COUNT_OF(gp_counted_classes); i++) {
        GpClass class = gp_counted_classes[i];
        for (size_t at = 0; class != GP_FACILITY && at < sim->registries[class].all.count; at++) {
            GpEntity *entity = sim->registries[class].all.items[at];
            gp_gauge_of(entity)->peak = gp_gauge_peak(sim, entity, gp_gauge_of(entity));
        }
    }
    for (size_t i = 0; i < GP_COUNT_OF(gp_counted_classes); i++)
        free(window->entities[gp_counted_classes[i]].items);
    free(window->entries);
    free(window);
    sim->window = NULL;
}
