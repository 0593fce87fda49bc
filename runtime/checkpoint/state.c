/* A simulation as a whole: its clock, names, blocks, functions, integrals and run in progress. */
#include <math.h>

#include "checkpoint/saved.h"
#include "entities/all.h"
#include "reader/expression.h"
#include "run/integration.h"

bool gp_can_save(const GpSim *sim)
{
    return sim->is_between_moves && !sim->in_experiment;
}

int32_t gp_archive_name(GpArchive *a, int32_t name)
{
    name = gp_archive_small(a, name, GP_NO_NAME, (int32_t)a->names.count - 1);
    return a->is_reading && name != GP_NO_NAME ? a->names.items[name] : name;
}

static int32_t archive_given_name(GpArchive *a, int32_t name)
{
    name = gp_archive_name(a, name);
    gp_require(a, name != GP_NO_NAME);
    return name;
}

int32_t gp_archive_block(GpArchive *a, int32_t block)
{
    return gp_archive_small(a, block, 0, a->sim->model->block_count + 1);
}

int32_t gp_archive_formula(GpArchive *a, int32_t formula)
{
    formula = gp_archive_small(a, formula, GP_NO_FORMULA, a->sim->model->formula_count - 1);
    gp_require(a, formula == GP_NO_FORMULA || gp_has_formula(a->sim->model, formula));
    return formula;
}

/* A command goes by its place in the source. */
static int32_t archive_site(GpArchive *a, int32_t site)
{
    const GpModel *model = a->sim->model;
    GpSite place = site ? model->sites[site] : (GpSite){0};
    GP_ARCHIVE_SMALL(a, place.file, 0, INT32_MAX);
    GP_ARCHIVE_SMALL(a, place.line, 0, INT32_MAX);
    GP_ARCHIVE_SMALL(a, place.column, 0, INT32_MAX);
    if (!a->is_reading || !place.line)
        return site;
    for (site = model->block_count + 2; model->sites[site].text; site++)
        if (model->sites[site].file == place.file && model->sites[site].line == place.line &&
            model->sites[site].column == place.column)
            return site;
    return 0;
}

static void archive_names(GpArchive *a, GpSim *sim)
{
    size_t count = gp_archive_count(a, (size_t)sim->name_count);
    for (size_t i = 0; i < count; i++) {
        int name = (int)i;
        const char *text = gp_archive_text(a, a->is_reading ? NULL : sim->names[i].text);
        if (a->is_reading) {
            name = gp_known_name(&(GpScanner){.sim = sim, .adds_names = true}, text);
            GP_PUSH(a->names, name);
        }
        GP_ARCHIVE(a, sim->names[name].value);
    }
    count = gp_archive_count(a, sim->numbered_names.count);
    for (size_t i = 0; i < count; i++) {
        int32_t name = gp_archive_name(a, a->is_reading ? 0 : sim->numbered_names.items[i]);
        /* A new simulation has already numbered the procedures. */
        if (i == sim->numbered_names.count)
            gp_next_system_number(sim, name);
    }
}

static void archive_blocks(GpArchive *a, GpSim *sim)
{
    const GpModel *model = sim->model;
    int32_t last_row = model->block_count + 1;
    while (model->blocks[last_row + 1].verb)
        last_row++;
    for (int32_t block = 1; block <= model->block_count; block++) {
        GpBlockState *state = &sim->blocks[block];
        int64_t entries = gp_entries_of(sim, block);
        GP_ARCHIVE_TALLY(a, entries);
        sim->entries[block] = (sim->entries[block] & GP_OBSERVED) | entries;
        GP_ARCHIVE_TALLY(a, state->created);
        GP_ARCHIVE(a, state->is_primed);
        int32_t row = gp_archive_small(a, state->row, block, last_row);
        gp_require(a, row == block || row > model->block_count + 1);
        state->row = row;
    }
    GP_ARCHIVE(a, sim->earlier_entries);
}

static double *archive_coordinates(GpArchive *a, double *numbers, size_t count)
{
    if (a->is_reading)
        numbers = gp_scratch_memory(a, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        GP_ARCHIVE(a, numbers[i]);
        gp_require(a, !isnan(numbers[i]));
    }
    return numbers;
}

static void archive_function_points(GpArchive *a, GpSim *sim)
{
    for (int formula = 0; formula < sim->model->formula_count; formula++) {
        const GpLookup *lookup = &sim->lookups[formula];
        /* One point stands for those of --data, which gp_define_points finds again. */
        size_t count = gp_archive_count(a, lookup->is_data ? 1 : (size_t)lookup->count);
        if (!count)
            continue;
        gp_require(a, count <= INT32_MAX / 16);
        const double *xs = archive_coordinates(a, lookup->xs, count);
        const double *ys =
            gp_archive_flag(a, lookup->ys) ? archive_coordinates(a, lookup->ys, count) : NULL;
        if (a->is_reading)
            gp_define_points(sim, formula, (int)count, xs, ys);
    }
}

static void archive_integral(GpArchive *a, GpIntegral *integral)
{
    integral->name = archive_given_name(a, integral->name);
    integral->derivative = gp_archive_formula(a, integral->derivative);
    gp_require(a, integral->derivative != GP_NO_FORMULA);
    integral->site = archive_site(a, integral->site);
    GP_ARCHIVE(a, integral->is_on);
    for (int i = 0; i < GP_THRESHOLDS; i++) {
        GpThreshold *threshold = &integral->thresholds[i];
        threshold->formula = gp_archive_formula(a, threshold->formula);
        threshold->block = gp_archive_block(a, threshold->block);
        GP_ARCHIVE(a, threshold->was_just_crossed);
    }
}

static void archive_integrator(GpArchive *a, GpSim *sim)
{
    if (!gp_archive_flag(a, sim->integrator))
        return;
    if (!sim->integrator)
        sim->integrator = gp_allocate(sizeof *sim->integrator);
    GpIntegrator *integrator = sim->integrator;
    GP_ARCHIVE(a, integrator->step);
    GP_ARCHIVE(a, integrator->is_under_way);
    GP_ARCHIVE(a, integrator->start);
    GP_ARCHIVE_EACH (a, i, integrator->integrals)
        archive_integral(a, &integrator->integrals.items[i]);
}

static void archive_clock(GpArchive *a, GpSim *sim)
{
    GP_ARCHIVE(a, sim->now);
    gp_require(a, sim->now >= 0 && isfinite(sim->now));
    GP_ARCHIVE(a, sim->reset_at);
    GP_ARCHIVE_TALLY(a, sim->stamp);
    GP_ARCHIVE(a, sim->block_rmult);
    if (a->version >= 2) {
        GP_ARCHIVE(a, sim->spare_normal.is_kept);
        GP_ARCHIVE(a, sim->spare_normal.deviate);
    }
    GP_ARCHIVE(a, sim->has_departed);
    GP_ARCHIVE(a, sim->has_lost_delay);
    GP_ARCHIVE(a, sim->has_divided_by_zero);
    GP_ARCHIVE(a, sim->has_wrapped);
    GP_ARCHIVE(a, sim->has_traced);
}

static void archive_run(GpArchive *a, GpSim *sim)
{
    GP_ARCHIVE_SMALL(a, sim->position, 0, INT32_MAX);
    sim->run_site = archive_site(a, sim->run_site);
    GP_ARCHIVE(a, sim->termination_count);
    GP_ARCHIVE_TALLY(a, sim->snap_interval);
    GP_ARCHIVE_TALLY(a, sim->next_report_at);
    GP_ARCHIVE(a, sim->prints_report);
    GP_ARCHIVE(a, sim->lists_all_xacts);
    GP_ARCHIVE(a, sim->steps_left);
    GP_ARCHIVE(a, sim->passes_breakpoint);
    GP_ARCHIVE_EACH (a, i, sim->breakpoints) {
        GpBreakpoint *stop = &sim->breakpoints.items[i];
        GP_ARCHIVE(a, stop->xact);
        stop->block = gp_archive_block(a, stop->block);
    }
}

static void archive_parts(GpSim *sim, void *archive)
{
    GpArchive *a = archive;
    archive_clock(a, sim);
    archive_run(a, sim);
    archive_names(a, sim);
    archive_blocks(a, sim);
    archive_function_points(a, sim);
    archive_integrator(a, sim);
    gp_archive_entity_list(a);
    gp_archive_xacts(a);
    gp_archive_entity_contents(a);
    gp_archive_window(a);
    gp_archive_waits(a);
    gp_archive_files(a);
}

void gp_archive_sim(GpArchive *a, GpSim *sim)
{
    a->sim = sim;
    if (!a->is_reading) {
        archive_parts(sim, a);
        return;
    }
    if (gp_protect(sim, archive_parts, a) != GP_FAILED_NOT)
        gp_refuse(a, "%s", sim->message);
    gp_count_occupants(sim);
    gp_choose_observed_blocks(sim);
    sim->site = sim->run_site;
    sim->is_running = true;
}
