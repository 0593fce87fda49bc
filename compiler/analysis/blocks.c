/* What is known of each block, and where the dispatcher must be able to send a transaction. */
#include "analysis/passes.h"

const BlockFacts *facts_of(const Facts *facts, const Stmt *block)
{
    return &facts->blocks[row_of(facts->model, block)];
}

static bool holds_arrivals(const Facts *facts, const Stmt *block)
{
    const Stmt *next = model_block(facts->model, block->block + 1);
    if (block->verb != GP_VERB_GENERATE || !(facts->traits & GP_HOLDS_ARRIVALS) || !next)
        return false;
    bool refuses = can_refuse(next);
    FOR_EACH (Stmt, replacement, facts->model->replacements)
        refuses |= replacement->block == next->block && can_refuse(replacement);
    return refuses;
}

static bool may_be_outranked(const Facts *facts, const Stmt *block)
{
    GpTraits traits = facts->traits;
    if (!(traits & GP_USES_PRIORITIES) || traits & GP_RESCANS)
        return false;
    return has_flag(block, GP_WAKES) || traits & GP_WATCHES_BLOCKS ||
           (traits & GP_WATCHES_ANY &&
            (has_flag(block, GP_CHANGES) || facts->model->procedures.count));
}

/* A TRANSFER that tries several blocks waits for what any of them waits for. */
static bool refuses_alike(const Facts *facts, ReadsCache *cache, const Stmt *block)
{
    if (!tries_blocks(block))
        return can_refuse(block) && !reads_of_block(cache, block).is_personal;
    FOR_EACH (Edge, edge, facts->flow->nodes[block->block].out) {
        const Stmt *candidate = edge->function ? NULL : model_block(facts->model, edge->to);
        if (!candidate || reads_of_block(cache, candidate).is_personal)
            return false;
    }
    return !facts->model->replacements.count;
}

/* Even a short table of blocks may be defined anew, and an undefined label may be given a value. */
bool computes_destination(const Stmt *stmt)
{
    FOR_EACH (Expr, operand, stmt->operands)
        if (operand && operand->class == GP_BLOCK && !fixed_block(operand))
            return true;
    const Expr *mode = has_verb(stmt, GP_VERB_TRANSFER) ? stmt_operand(stmt, A) : NULL;
    return is_keyword(mode, "FN") || is_keyword(mode, "P");
}

static bool is_goto(const Facts *facts, const Edge *edge)
{
    const Stmt *block = edge->block;
    return edge->kind == EDGE_MOVE && edge->to > block->block &&
           !facts_of(facts, block)->may_be_outranked && !has_flag(block, GP_REDIRECTS) &&
           !tries_blocks(block) &&
           !(block->verb == GP_VERB_TRANSFER && is_keyword(stmt_operand(block, A), "PICK"));
}

static void mark_entries(Facts *facts, const Stmt *block)
{
    int number = block->block;
    bool may_be_suspended = block->verb == GP_VERB_ADVANCE && facts->traits & GP_USES_REMOVAL;
    bool is_handed_over =
        has_flag(block, GP_JOINS) && !(facts->traits & (GP_RESCANS | GP_USES_REMOVAL));
    facts->is_entry[number] |=
        (can_refuse(block) && !is_handed_over) || tries_blocks(block) || may_be_suspended;
    facts->resumes[number] |=
        block->verb == GP_VERB_GENERATE || (can_refuse(block) && facts->traits & GP_RESCANS);
    facts->resumes[number + 1] |= can_refuse(block) || has_flag(block, GP_PARKS);
    FOR_EACH (Edge, edge, facts->flow->nodes[number].out)
        facts->is_entry[edge->to] |= !is_goto(facts, edge);
}

static void find_entries(Facts *facts)
{
    const Flow *flow = facts->flow;
    bool *is_entry = facts->is_entry = ARENA_ARRAY(facts->model->arena, bool, flow->end + 1);
    facts->resumes = ARENA_ARRAY(facts->model->arena, bool, flow->end + 1);
    is_entry[FLOW_ANYWHERE] = facts->pauses_everywhere;
    FOR_EACH (Stmt, stmt, facts->model->statements) {
        is_entry[FLOW_ANYWHERE] |= computes_destination(stmt);
        if (stmt->block)
            mark_entries(facts, stmt);
    }
    for (int node = 1; node <= flow->end; node++)
        is_entry[node] |=
            facts->resumes[node] || is_entry[FLOW_ANYWHERE] || flow->nodes[node].is_origin;
}

/* A stretch begins where a path starts, forks or joins, and where a visit starts or has ended. */
static bool begins_stretch(const Facts *facts, int number)
{
    const Stmt *block = model_block(facts->model, number);
    const Stmt *before = model_block(facts->model, number - 1);
    EdgeList in = facts->flow->nodes[number].in;
    if (!block || !before || in.count != 1 || in.items[0]->block != before ||
        facts->flow->nodes[number - 1].out.count > 1 || block->verb == GP_VERB_GENERATE)
        return true;
    if (has_flag(block, GP_JOINS))
        return !has_flag(before, GP_JOINS);
    return has_flag(before, GP_FREES) && !has_flag(block, GP_FREES);
}

void find_block_facts(Facts *facts, ReadsCache *cache)
{
    const Model *model = facts->model;
    facts->blocks =
        ARENA_ARRAY(model->arena, BlockFacts, model->blocks.count + 2 + model->replacements.count);
    FOR_EACH (Stmt, stmt, model->statements)
        if (stmt->block)
            facts->blocks[row_of(model, stmt)] =
                (BlockFacts){holds_arrivals(facts, stmt), may_be_outranked(facts, stmt),
                             refuses_alike(facts, cache, stmt)};
    find_entries(facts);
    facts->begins_stretch = ARENA_ARRAY(model->arena, bool, facts->flow->end + 1);
    for (int number = 1; number <= facts->flow->end; number++)
        facts->begins_stretch[number] = begins_stretch(facts, number);
}
