/* Which parameters a transaction surely has when it comes to a block. Nothing takes one away, so
 * they are those that every path there assigns. */
#include "analysis/passes.h"

enum { MAX_FOLLOWED = 63 }; /* one for each bit, but for one that marks a node as not reached */

static GpFamily own_family(const Model *model, GpFamily family)
{
    return family == model->default_family ? GP_PLAIN : family;
}

/* 0 for a parameter that is not followed. */
static uint64_t bit_of(const Facts *facts, const Expr *designator, GpFamily family)
{
    const Model *model = facts->model;
    if (!is_direct(designator))
        return 0;
    FOR_EACH (Expr, known, facts->parameters)
        if (known->symbol == designator->symbol && known->number == designator->number &&
            own_family(model, known->family) == own_family(model, family))
            return (uint64_t)1 << known_index;
    return 0;
}

/* Operand A, if the block always gives it a value. */
static Expr *assigned_by(const Stmt *block)
{
    Expr *target = has_flag(block, GP_ASSIGNS) ? stmt_operand(block, A) : NULL;
    return target && is_direct(target) && !alternate_exit(block) ? target : NULL;
}

typedef struct {
    const Flow *flow;
    uint64_t *sure, *assigned; /* by node */
    GArray *pending;
} Walk;

static void arrive(Walk *walk, int node, uint64_t parameters)
{
    if (walk->sure[node] & ~parameters)
        g_array_append_val(walk->pending, node);
    walk->sure[node] &= parameters;
}

/* Those that a block sends are strangers to it. */
static void leave(Walk *walk, int node)
{
    const Stmt *block = model_block(walk->flow->model, node);
    uint64_t own = walk->sure[node] | walk->assigned[node];
    for (int any = 1; node == FLOW_ANYWHERE && any <= walk->flow->end; any++)
        arrive(walk, any, own);
    if (block && computes_destination(block))
        arrive(walk, FLOW_ANYWHERE, find_exit(block->verb, EXIT_SENDS) ? 0 : own);
    FOR_EACH (Edge, edge, walk->flow->nodes[node].out)
        arrive(walk, edge->to, edge->kind == EDGE_SEND ? 0 : own);
}

/* A command may send any transaction, and a block that is replaced may hold one. */
static bool can_follow(const Facts *facts)
{
    FOR_EACH (Stmt, stmt, facts->model->statements)
        if (!stmt->block && computes_destination(stmt))
            return false;
    return facts->has_homes && !facts->pauses_everywhere && !facts->model->replacements.count;
}

void find_sure_parameters(Facts *facts)
{
    const Model *model = facts->model;
    const Flow *flow = facts->flow;
    facts->sure_parameters = ARENA_ARRAY(model->arena, uint64_t, flow->end + 1);
    if (!can_follow(facts))
        return;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int));
    Walk walk = {flow, facts->sure_parameters, ARENA_ARRAY(model->arena, uint64_t, flow->end + 1),
                 pending};
    FOR_EACH (Stmt, block, model->blocks) {
        Expr *target = assigned_by(block);
        if (target && !bit_of(facts, target, target->family) &&
            facts->parameters.count < MAX_FOLLOWED)
            LIST_PUSH(model->arena, facts->parameters, target);
        walk.assigned[block->block] = target ? bit_of(facts, target, target->family) : 0;
    }
    for (int node = 0; node <= flow->end; node++)
        walk.sure[node] = UINT64_MAX;
    for (int node = 0; node <= flow->end; node++)
        if (flow->nodes[node].is_origin)
            arrive(&walk, node, 0);
    for (guint i = 0; i < pending->len; i++)
        leave(&walk, g_array_index(pending, int, i));
    for (int node = 0; node <= flow->end; node++)
        walk.sure[node] = walk.sure[node] == UINT64_MAX ? 0 : walk.sure[node];
}

bool is_surely_set(const Facts *facts, const Stmt *block, const Expr *parameter, GpFamily family)
{
    return facts->sure_parameters[block->block] & bit_of(facts, parameter, family);
}
