/* The facts as text: what `gpssc facts` prints. */
#include "analysis/facts.h"

static void put_flag(GString *out, bool holds, const char *word)
{
    if (holds)
        g_string_append_printf(out, " %s", word);
}

static void describe_whole(GString *out, const Facts *facts)
{
    g_string_append_printf(out, "model %s", gp_dialects[facts->model->dialect].name);
    put_flag(out, facts->pauses_everywhere, "pauses-everywhere");
    put_flag(out, facts->has_homes, "has-homes");
    put_flag(out, facts->makes_strings, "makes-strings");
    put_flag(out, facts->opens_files, "opens-files");
    put_flag(out, facts->resets, "resets");
    put_flag(out, facts->conducts, "conducts");
    g_string_append_printf(out, "\ntraits %#x\nparameters %d\n", facts->traits,
                           facts->parameter_slots);
}

static bool has_steady_part(const Facts *facts, const Expr *expr)
{
    FOR_EACH (Expr, argument, expr->args)
        if (has_steady_part(facts, argument))
            return true;
    return g_hash_table_contains(facts->steady, expr);
}

static void describe_block(GString *out, const Facts *facts, const Stmt *block)
{
    static const char *const arrows[] = {[EDGE_MOVE] = "to",
                                         [EDGE_COPY] = "copies",
                                         [EDGE_SEND] = "sends",
                                         [EDGE_PERFORM] = "performs",
                                         [EDGE_RETURN] = "returns"};
    const FlowNode *node = &facts->flow->nodes[block->block];
    const BlockFacts *it = facts_of(facts, block);
    g_string_append_printf(out, "%d %s", block->block, gp_verbs[block->verb].name);
    put_flag(out, block->replaces, "replacement");
    put_flag(out, !node->is_reachable, "unreachable");
    put_flag(out, facts->is_entry[block->block], "entry");
    put_flag(out, facts->resumes[block->block], "resumes");
    put_flag(out, facts->begins_stretch[block->block], "begins-stretch");
    put_flag(out, it->holds_arrivals, "holds-arrivals");
    put_flag(out, it->may_be_outranked, "may-be-outranked");
    put_flag(out, it->refuses_alike, "refuses-alike");
    FOR_EACH (Expr, parameter, facts->parameters)
        if (is_surely_set(facts, block, parameter, parameter->family))
            g_string_append_printf(out, " has-%.*s", parameter->span.length,
                                   parameter->span.file->code + parameter->span.offset);
    FOR_EACH (Expr, operand, block->operands)
        if (operand && has_steady_part(facts, operand))
            g_string_append_printf(out, " steady-%c", 'A' + operand_index);
    FOR_EACH (Edge, edge, node->out)
        if (edge->block == block)
            g_string_append_printf(out, edge->to == FLOW_ANYWHERE ? " %s:any" : " %s:%d",
                                   arrows[edge->kind], edge->to);
    g_string_append_c(out, '\n');
}

char *describe_facts(const Facts *facts)
{
    const Model *model = facts->model;
    GString *out = g_string_new(NULL);
    describe_whole(out, facts);
    FOR_EACH (Stmt, stmt, model->statements)
        if (stmt->block)
            describe_block(out, facts, stmt);
    FOR_EACH (Formula, formula, model->formulas)
        if (formula->expr)
            describe_code(out, formula->stmt, NULL, facts->formulas[formula_index]);
    FOR_EACH (Procedure, procedure, model->procedures)
        describe_code(out, procedure->stmt, procedure, facts->procedures[procedure_index]);
    return arena_adopt(model->arena, g_string_free(out, FALSE), g_free);
}
