#include "entities/formula.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/script.h"
#include "entities/data.h"
#include "language/chances.h"

GpValue gp_run_formula(GpSim *sim, GpXact *x, int definition)
{
    GpEvaluate *compiled = sim->model->formulas[definition];
    const GpScript *script = sim->model->script;
    return compiled ? compiled(sim, x)
                    : gp_run_script(sim, x, script, script->starts[definition], NULL);
}

bool gp_has_formula(const GpModel *model, int definition)
{
    return model->formulas[definition] || model->script->starts[definition];
}

GpValue gp_evaluate(GpSim *sim, GpXact *x, const GpFormula *formula)
{
    if (GP_UNLIKELY(formula->definition == GP_NO_FORMULA))
        gp_stop(sim, "%s has no argument to tabulate", gp_describe(sim, &formula->entity).text);
    return gp_run_formula(sim, x, formula->definition);
}

static double *copy_of(double *old, const double *numbers, int count)
{
    size_t size = (size_t)count * sizeof *numbers;
    return memcpy(gp_reallocate(old, size), numbers, size);
}

/* So many that few hold a point, while the guide stays in the cache. */
static int guide_cells(int count)
{
    return count <= 64 ? 32 * count : count <= 512 ? 2048 : count <= 65536 ? 4 * count : count;
}

/* A random argument starts from 0, wherever the points do. */
static void lay_guide(GpLookup *lookup)
{
    const double *xs = lookup->xs;
    int last = lookup->count - 1;
    int cells = lookup->cells =
        lookup->count > GP_COMPARED_POINTS || lookup->is_data ? guide_cells(lookup->count) : 1;
    lookup->origin = xs[0] > 0 && xs[last] <= 1 ? 0 : xs[0];
    double cells_per_unit = cells / (xs[last] - lookup->origin);
    lookup->cells_per_unit = fmin(cells_per_unit, 1e300);
    lookup->guide = gp_reallocate(lookup->guide, (size_t)(cells + 2) * sizeof *lookup->guide);
    /* A point's cell comes from the look-up's own arithmetic, so rounding cannot part them. */
    for (int point = 0, cell = 0; point <= last; point++) {
        int end =
            point < last ? (int)((xs[point] - lookup->origin) * lookup->cells_per_unit) : cells + 1;
        while (cell <= end)
            lookup->guide[cell++] = point;
    }
}

void gp_complete_lookup(GpLookup *lookup)
{
    const double *xs = lookup->xs;
    const double *ys = lookup->ys;
    lay_guide(lookup);
    if (!ys)
        return;
    lookup->slopes = copy_of(lookup->slopes, ys, lookup->count);
    for (int i = 1; i < lookup->count; i++)
        lookup->slopes[i] = gp_ratio(ys[i] - ys[i - 1], xs[i] - xs[i - 1]);
}

void gp_define_points(GpSim *sim, int definition, int count, const double *xs, const double *ys)
{
    GpLookup *lookup = &sim->lookups[definition];
    const GpData *data = gp_data_of_function(sim, definition);
    if (data) {
        gp_free_lookup(lookup);
        *lookup = data->lookup;
        return;
    }
    for (int i = 1; i < count; i++)
        if (!(xs[i] >= xs[i - 1]))
            gp_stop(sim, "a function's x values must not fall, and %.15g follows %.15g", xs[i],
                    xs[i - 1]);
    gp_finite(sim, xs[count - 1] - xs[0]);
    free(lookup->batch);
    free(lookup->aliases);
    lookup->batch = NULL;
    lookup->aliases = NULL;
    lookup->count = count;
    lookup->xs = copy_of(lookup->xs, xs, count);
    if (ys)
        lookup->ys = copy_of(lookup->ys, ys, count);
    gp_complete_lookup(lookup);
}

void gp_free_lookup(GpLookup *lookup)
{
    free(lookup->batch);
    free(lookup->aliases);
    if (lookup->is_data)
        return;
    free(lookup->xs);
    free(lookup->ys);
    free(lookup->slopes);
    free(lookup->steps);
    free(lookup->guide);
}

void gp_check_probabilities(GpSim *sim, double first, double last, bool is_continuous)
{
    if (first < 0 || last > 1 + GP_CHANCE_ROUNDING)
        gp_stop(sim, "a cumulative probability must lie between 0 and 1, and %.15g does not",
                first < 0 ? first : last);
    if (is_continuous && first > 0)
        gp_stop(sim, "a random function of type C must start at 0, not at %.15g", first);
    if (!is_continuous && last < 1 - GP_CHANCE_ROUNDING)
        gp_stop(sim, "the last cumulative probability must be 1, not %.15g", last);
}

int gp_search_points(const GpLookup *lookup, int first, int last, double argument)
{
    while (first < last) {
        int middle = first + (last - first) / 2;
        if (lookup->xs[middle] < argument)
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/* A part lies between two points, and touches neither. */
static void lay_shortcuts(const GpLookup *lookup)
{
    for (int point = 1; point < lookup->count && point < UINT8_MAX; point++) {
        double from = fmax(floor(lookup->xs[point - 1] * GP_SHORTCUTS) + 1, 0);
        double to = fmin(floor(lookup->xs[point] * GP_SHORTCUTS), GP_SHORTCUTS);
        if (from < to)
            memset(lookup->batch->shortcuts + (int)from, point + 1, (size_t)(to - from));
    }
}

static __attribute__((noinline)) double answer(const GpLookup *lookup, double argument)
{
    return gp_interpolate(lookup, lookup->count, argument, true);
}

static void answer_each(const GpLookup *lookup, const double *uniforms, ptrdiff_t first)
{
    /* A copy, which the stores below cannot be thought to change. */
    const GpLookup points = *lookup;
    _Pragma("GCC unroll 4") for (ptrdiff_t i = first; i < GP_LARGEST_BATCH; i++)
    {
        ptrdiff_t after = points.batch->shortcuts[(ptrdiff_t)(uniforms[i] * GP_SHORTCUTS)];
        points.batch->answers[i] = GP_LIKELY(after)
                                       ? gp_along_slope(&points, after - 1, uniforms[i])
                                       : answer(lookup, uniforms[i]);
    }
}

GpAnswers *gp_answer_batch(GpSim *sim, int definition, const GpSequence *uniforms)
{
    GpLookup *lookup = &sim->lookups[definition];
    if (!lookup->batch) {
        lookup->batch = gp_allocate(sizeof *lookup->batch);
        memset(lookup->batch->arguments, -1, sizeof lookup->batch->arguments);
        lay_shortcuts(lookup);
    }
    ptrdiff_t first = uniforms->next - 1 - uniforms->batch;
    memcpy(lookup->batch->arguments + first, uniforms->batch + first,
           (size_t)(GP_LARGEST_BATCH - first) * sizeof(double));
    answer_each(lookup, uniforms->batch, first);
    return lookup->batch;
}

static const GpAliasCell *aliases_of(GpLookup *lookup)
{
    if (!lookup->aliases)
        lookup->aliases = gp_world_alias_table(lookup->xs, lookup->count, lookup->ys != NULL);
    return lookup->aliases;
}

int gp_imitated_index(GpSim *sim, int definition, GpRandom *random)
{
    GpLookup *lookup = &sim->lookups[definition];
    if (!gp_imitates_world(sim))
        return gp_step_index(lookup, lookup->count, gp_random_fraction(sim, random));
    return gp_world_point(sim, &random->stream, aliases_of(lookup), lookup->count);
}

double gp_imitated_value(GpSim *sim, int definition, GpRandom *random)
{
    GpLookup *lookup = &sim->lookups[definition];
    if (!gp_imitates_world(sim))
        return gp_interpolate(lookup, lookup->count, gp_random_fraction(sim, random), true);
    return gp_world_value(sim, &random->stream, aliases_of(lookup), lookup->count, lookup->ys);
}
