#include "watch/trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "entities/all.h"
#include "language/spelling.h"
#include "results/complaint.h"
#include "watch/state.h"

enum { MAX_NAMED_ENTITIES = 4 };

bool gp_limit_trace_to_block(GpTraceLimits *limits, const char *text)
{
    bool is_number = !text[strspn(text, "0123456789")];
    GpTracedBlock block = {is_number ? strtoll(text, NULL, 10) : 0, is_number ? NULL : text};
    if (is_number && block.number == 0)
        return gp_complain("--trace-block: the blocks are numbered from 1");
    GP_PUSH(limits->blocks, block);
    return true;
}

/* Leaves `time` alone if there is no number. */
static const char *read_time(const char *text, double *time)
{
    char *end = NULL;
    double number = strtod(text, &end);
    if (end > text)
        *time = number;
    return end;
}

bool gp_limit_trace_to_span(GpTraceLimits *limits, const char *text)
{
    limits->has_span = true;
    limits->from = 0;
    limits->to = INFINITY;
    const char *colon = read_time(text, &limits->from);
    if (*colon != ':' || *read_time(colon + 1, &limits->to) || !(limits->from <= limits->to))
        return gp_complain("--trace-time needs a span such as 100:200, 100: or :200, not '%s'",
                           text);
    return true;
}

const char *gp_label_of(const GpModel *model, int row)
{
    int label = model->blocks[row].label;
    return label == GP_NO_NAME ? "" : model->names[label].text;
}

static bool is_block(const GpTracedBlock *wanted, const GpModel *model, int block)
{
    return wanted->label ? strcasecmp(wanted->label, gp_label_of(model, block)) == 0
                         : wanted->number == block;
}

static bool check_block(const GpTracedBlock *wanted, const GpModel *const *jobs)
{
    GpSpelling spelling = {.typed = wanted->label};
    for (; *jobs; jobs++) {
        for (int block = 1; block <= (*jobs)->block_count; block++) {
            if (is_block(wanted, *jobs, block))
                return true;
            if (wanted->label && *gp_label_of(*jobs, block))
                gp_spelling_offer(&spelling, gp_label_of(*jobs, block));
        }
    }
    if (!wanted->label)
        return gp_complain("--trace-block: there is no block %" PRId64, wanted->number);
    if (spelling.best)
        return gp_complain("--trace-block: no block has the label %s; did you mean %s?",
                           wanted->label, spelling.best);
    return gp_complain("--trace-block: no block has the label %s", wanted->label);
}

bool gp_check_traced_blocks(const GpTraceLimits *limits, const GpModel *const *jobs)
{
    for (size_t i = 0; i < limits->blocks.count; i++)
        if (!check_block(&limits->blocks.items[i], jobs))
            return false;
    return true;
}

void gp_free_trace_limits(GpTraceLimits *limits)
{
    free(limits->xacts.items);
    free(limits->blocks.items);
}

bool gp_traces_block(const GpSim *sim, int block)
{
    const GpTraceLimits *limits = sim->options.trace_limits;
    bool has_block = !limits || !limits->blocks.count;
    for (size_t i = 0; !has_block && i < limits->blocks.count; i++)
        has_block = is_block(&limits->blocks.items[i], sim->model, block);
    return has_block;
}

bool gp_traces_now(const GpSim *sim, const GpXact *x)
{
    const GpTraceLimits *limits = sim->options.trace_limits;
    if (limits && limits->has_span && (sim->now < limits->from || sim->now > limits->to))
        return false;
    bool has_xact = !limits || !limits->xacts.count;
    for (size_t i = 0; !has_xact && i < limits->xacts.count; i++)
        has_xact = limits->xacts.items[i] == x->number;
    return has_xact;
}

static void put_request(FILE *out, const GpSim *sim, const GpRefusal *refusal)
{
    gp_put_state(out, sim, refusal->entity);
    if (refusal->entity->class == GP_STORAGE)
        fprintf(out, ", and it needs %" PRId32, refusal->demand);
    else if (refusal->demand && !((const GpFacility *)refusal->entity)->is_unavailable)
        fputs(refusal->demand == GP_OUTRANKING ? ", whose priority is not lower"
                                               : ", which has itself preempted it",
              out);
}

static bool is_among(const GpEntity *entity, const GpEntity *const *entities, int count)
{
    while (count-- > 0)
        if (entities[count] == entity)
            return true;
    return false;
}

/* Under a TRANSFER BOTH or ALL the notes are those of all candidates so far, and so are not told.
 */
static void put_condition(FILE *out, const GpSim *sim, const GpXact *x)
{
    const GpEntity *named[MAX_NAMED_ENTITIES];
    int count = 0;
    fputs("the condition is false", out);
    for (size_t i = 0; i < sim->noted.count && !gp_is_trying(sim, x); i++) {
        const GpEntity *entity = sim->noted.items[i];
        if (entity == &sim->clock || entity == &sim->variables || is_among(entity, named, count))
            continue;
        if (count == MAX_NAMED_ENTITIES) {
            fputs("; ...", out);
            return;
        }
        fputs("; ", out);
        gp_put_state(out, sim, entity);
        named[count++] = entity;
    }
}

static void put_reason(FILE *out, const GpSim *sim, const GpXact *x, const GpRefusal *refusal)
{
    fputs("  -- refused: ", out);
    if (refusal->cause == GP_REFUSED_BY_ENTITY)
        put_request(out, sim, refusal);
    else if (refusal->cause == GP_REFUSED_BY_CONDITION)
        put_condition(out, sim, x);
    else
        fputs("a preempted transaction cannot begin a delay", out);
}

void gp_put_trace(FILE *out, const GpSim *sim, const GpXact *x, int block, const GpRefusal *refusal)
{
    if (!gp_traces_now(sim, x) || !gp_traces_block(sim, block))
        return;
    fprintf(out, "%14.6f  transaction %-6" PRId64 " ", sim->now, x->number);
    gp_put_block(out, sim, block);
    if (refusal)
        put_reason(out, sim, x, refusal);
    fputc('\n', out);
}
