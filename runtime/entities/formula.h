/* Entities that stand for an expression: FUNCTION, VARIABLE, FVARIABLE and BVARIABLE. */
#ifndef GP_ENTITIES_FORMULA_H
#define GP_ENTITIES_FORMULA_H

#include "entities/draws.h"
#include "entities/parameter.h"

enum { GP_NO_FORMULA = -1 };

typedef struct {
    GpEntity entity;
    int definition; /* which of the model's formulas */
} GpFormula;

/* False for an expression that is left out. */
bool gp_has_formula(const GpModel *model, int definition);
GpValue gp_run_formula(GpSim *sim, GpXact *x, int definition);
GpValue gp_evaluate(GpSim *sim, GpXact *x, const GpFormula *formula);

/* The compiler names the definition that it expects, so that the usual case is a direct call.
 * `evaluate` is NULL if it has no idea. */
GP_INLINE GpValue gp_formula(GpSim *sim, GpXact *x, const GpFormula *formula, int expected,
                             GpEvaluate *evaluate)
{
    if (evaluate && GP_LIKELY(formula->definition == expected))
        return evaluate(sim, x);
    return gp_evaluate(sim, x, formula);
}

GP_INLINE void gp_define_formula(GpFormula *formula, int definition)
{
    formula->definition = definition;
}

enum { GP_SHORTCUTS = 2048 };

/* What a continuous random function makes of each uniform in a stream's batch. */
typedef struct {
    int64_t arguments[GP_LARGEST_BATCH]; /* their bits */
    double answers[GP_LARGEST_BATCH];
    /* For each equal part of the range from 0 to 1: one more than the point that answers for all of
     * it, or 0. */
    uint8_t shortcuts[GP_SHORTCUTS];
} GpAnswers;

/* A FUNCTION's points. The guide cuts the range of x into equal cells, and holds the first point
 * that can answer for each. */
typedef struct GpLookup {
    double *xs, *ys, *slopes; /* a slope is that of the line which ends at the point */
    double *steps;            /* the y values that --data gives a function of type D */
    int32_t *guide;
    GpAnswers *batch;     /* or NULL */
    GpAliasCell *aliases; /* under --compat, once it has been drawn from */
    int count, cells;
    double origin, cells_per_unit;
    bool is_data; /* the points are those of --data, which every replication reads */
} GpLookup;

/* Works out the rest from `count`, `xs` and `ys`. The x values must span a finite range. */
void gp_complete_lookup(GpLookup *lookup);

/* `ys` is NULL unless the function is continuous. Any points of --data take their place. */
void gp_define_points(GpSim *sim, int definition, int count, const double *xs, const double *ys);
void gp_free_lookup(GpLookup *lookup);

/* For the ends of a random function whose x values are computed. */
void gp_check_probabilities(GpSim *sim, double first, double last, bool is_continuous);

int gp_search_points(const GpLookup *lookup, int first, int last, double argument);

/* The first point whose x is not below the argument, or else the last. `count` is that of the
 * model's own points. */
GP_INLINE int gp_step_index(const GpLookup *lookup, int count, double argument)
{
    const double *xs = lookup->xs;
    int index = 0;
    if (count <= GP_COMPARED_POINTS && GP_LIKELY(!lookup->is_data)) {
        _Pragma("GCC unroll 4") for (int i = 0; i < count - 1; i++) index += xs[i] < argument;
        return index;
    }
    double position = (argument - lookup->origin) * lookup->cells_per_unit;
    uint64_t number = (uint64_t)gp_index_of(position);
    if (GP_UNLIKELY(number > (uint64_t)lookup->cells))
        return position > 0 ? lookup->count - 1 : 0;
    const int32_t *cell = &lookup->guide[number];
    return GP_LIKELY(cell[0] == cell[1]) ? cell[0]
                                         : gp_search_points(lookup, cell[0], cell[1], argument);
}

GP_INLINE double gp_along_slope(const GpLookup *lookup, ptrdiff_t point, double argument)
{
    return lookup->ys[point - 1] + lookup->slopes[point] * (argument - lookup->xs[point - 1]);
}

/* A random argument can do without the division, which keeps round figures round. */
GP_INLINE double gp_interpolate(const GpLookup *lookup, int count, double argument, bool is_random)
{
    const double *xs = lookup->xs;
    const double *ys = lookup->ys;
    int i = gp_step_index(lookup, count, argument);
    if (GP_UNLIKELY(i == 0 || argument >= xs[i]))
        return ys[i];
    if (is_random)
        return gp_along_slope(lookup, i, argument);
    return ys[i - 1] + (ys[i] - ys[i - 1]) * (argument - xs[i - 1]) / (xs[i] - xs[i - 1]);
}

GpAnswers *gp_answer_batch(GpSim *sim, int definition, const GpSequence *uniforms);

/* These two draw for a random function that has its stream to itself, and constant x values. Each
 * looks up its answers early, where no branch waits for them: the first for a whole batch. */
GP_INLINE double gp_draw_value(GpSim *sim, int definition, GpRandom *random)
{
    gp_random_fraction(sim, random);
    const GpSequence *uniforms = &random->stream.sequences[GP_VARIATE_UNIFORM];
    size_t place = (size_t)(uniforms->next - uniforms->batch) - 1;
    GpAnswers *batch = sim->lookups[definition].batch;
    if (GP_UNLIKELY(!batch || batch->arguments[place] != gp_rank_of(uniforms->next[-1])))
        batch = gp_answer_batch(sim, definition, uniforms);
    return batch->answers[place];
}

GP_INLINE int gp_draw_point(GpSim *sim, int definition, int count, GpRandom *random)
{
    const GpLookup *lookup = &sim->lookups[definition];
    double uniform = gp_random_fraction(sim, random);
    int point = GP_LIKELY(random->foreseen.mark == ~gp_rank_of(uniform))
                    ? random->foreseen.point
                    : gp_search_points(lookup, 0, lookup->count - 1, uniform);
    double next = random->stream.sequences[GP_VARIATE_UNIFORM].ahead;
    random->foreseen.mark = ~gp_rank_of(next);
    random->foreseen.point = gp_step_index(lookup, count, next);
    return point;
}

/* Draws for a random function under --compat. */
int gp_imitated_index(GpSim *sim, int definition, GpRandom *random);
double gp_imitated_value(GpSim *sim, int definition, GpRandom *random);

GP_INLINE int gp_list_index(GpSim *sim, int count, double argument)
{
    if (GP_UNLIKELY(!(argument >= 1 && argument < count + 1)))
        gp_stop(sim, "a list function's argument is %.15g, and must lie between 1 and %d", argument,
                count);
    return (int)argument - 1;
}

#endif
