/* The first forms fix the order of their members. Add a new one under GP_PRESENT_FORM. */
#include "results/members.h"

#include <math.h>

enum {
    SHOWN = GP_TO_KEEP | GP_FOR_SHARD | GP_FOR_WHOLE,
    INTERNAL = GP_TO_KEEP | GP_FOR_SHARD,
    PLACED = GP_TO_KEEP,                  /* the JSON's writer has a place of its own for it */
    UNKEPT = GP_FOR_SHARD | GP_FOR_WHOLE, /* a merge has no need of it */
};

// clang-format off
#define TYPE_OF(field) _Generic((field), \
    bool: GP_FIELD_FLAG, int: GP_FIELD_SMALL, int64_t: GP_FIELD_WHOLE, double: GP_FIELD_NUMBER, \
    const char *: GP_FIELD_TEXT, GpNumbers: GP_FIELD_NUMBERS)
// clang-format on

#define MEMBER(v, use, key, field) \
    offer(v, use, (GpField){key, TYPE_OF(field), &(field), sizeof(field)})

/* It is not written while it is 0. */
#define OPTIONAL(v, use, key, field) ((field) || (v)->texts ? MEMBER(v, use, key, field) : (void)0)

const char *const gp_series_keys[GP_SERIES_KINDS] = {"metrics", "rises", "rates", "clocks"};

static void offer(const GpVisitor *v, int use, GpField field)
{
    if (use & v->wants)
        v->visit(v, field);
}

void gp_visit_design(const GpVisitor *v, GpOrigin *origin, GpStudy *study)
{
    double precision = study->precision > 0 ? study->precision : NAN;
    MEMBER(v, PLACED, "version", origin->version);
    MEMBER(v, PLACED, "model", origin->model);
    MEMBER(v, PLACED, "model_hash", origin->digest);
    MEMBER(v, PLACED, "dialect", origin->dialect);
    MEMBER(v, SHOWN, "run_options", study->run_options);
    MEMBER(v, SHOWN, "experiment_options", study->options);
    MEMBER(v, PLACED, "compat", origin->is_compatible);
    MEMBER(v, PLACED, "seed", origin->seed);
    MEMBER(v, PLACED, "start", origin->start);
    MEMBER(v, SHOWN, "replications", study->replications);
    MEMBER(v, UNKEPT, "precision", precision);
    MEMBER(v, SHOWN, "warms_up", study->warms_up);
    MEMBER(v, UNKEPT, "partial", study->is_partial);
    MEMBER(v, INTERNAL, "shard", study->shard);
    MEMBER(v, INTERNAL, "shards", study->shard_count);
    OPTIONAL(v, SHOWN, "every", study->every);
    OPTIONAL(v, INTERNAL, "per_replication", study->lists_replications);
}

void gp_visit_sweep(const GpVisitor *v, GpSweep *sweep)
{
    MEMBER(v, PLACED, "name", sweep->name);
    MEMBER(v, SHOWN, "values", sweep->values);
}

void gp_visit_point(const GpVisitor *v, GpPoint *point)
{
    point->curve.subject = gp_subject_of(&point->curve);
    MEMBER(v, SHOWN, "warmup", point->warmup);
    if (v->form == GP_FIRST_CHECKPOINT)
        MEMBER(v, PLACED, "unsteady", point->lacks_steady_state);
    MEMBER(v, SHOWN, "warmup_span", point->curve.span);
    if (v->form == GP_PRESENT_FORM)
        MEMBER(v, SHOWN, "warmup_subject", point->curve.subject);
    MEMBER(v, SHOWN, "warmup_curve", point->curve.values);
    if (v->form != GP_FIRST_CHECKPOINT)
        MEMBER(v, PLACED, "unsteady", point->lacks_steady_state);
}

void gp_visit_series(const GpVisitor *v, GpSeries *series)
{
    if (v->form == GP_PRESENT_FORM)
        MEMBER(v, INTERNAL, "constant", series->is_constant);
    MEMBER(v, INTERNAL, "rank", series->rank);
    MEMBER(v, INTERNAL, "absent", series->absent);
}
