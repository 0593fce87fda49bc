/* The window for measuring. It comes after the entities. */
#include "entities/window.h"
#include "checkpoint/saved.h"
#include "entities/all.h"

void gp_archive_moments(GpArchive *a, GpMoments *moments)
{
    GP_ARCHIVE(a, moments->count);
    GP_ARCHIVE(a, moments->origin);
    GP_ARCHIVE(a, moments->sum);
    GP_ARCHIVE(a, moments->squares);
}

/* In version 1 a warm-up was a RESET, which the statistics already show. */
void gp_archive_window(GpArchive *a)
{
    GpSim *sim = a->sim;
    if (a->version < 2 || !gp_archive_flag(a, sim->window))
        return;
    if (a->is_reading)
        sim->window = gp_new_window(sim, 0);
    GpWindow *window = sim->window;
    GP_ARCHIVE(a, window->from);
    for (int block = 1; block <= sim->model->block_count; block++)
        GP_ARCHIVE(a, window->entries[block]);
    for (size_t i = 0; i < GP_COUNT_OF(gp_counted_classes); i++) {
        GpClass class = gp_counted_classes[i];
        GP_ARCHIVE_EACH (a, at, window->entities[class]) {
            GpEarlier *earlier = &window->entities[class].items[at];
            GP_ARCHIVE(a, earlier->entries);
            GP_ARCHIVE_TALLY(a, earlier->zero_entries);
            GP_ARCHIVE_TALLY(a, earlier->peak);
            GP_ARCHIVE(a, earlier->area);
        }
    }
    for (size_t at = 0; at < sim->registries[GP_TABLE].all.count; at++) {
        GpTable *table = (GpTable *)sim->registries[GP_TABLE].all.items[at];
        gp_archive_moments(a, &table->window);
        table->is_measured = true;
    }
}
