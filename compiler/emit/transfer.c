/* TRANSFER, in its nine modes. */
#include "emit/emitter.h"

static void emit_trial(Emitter *e, const Stmt *block)
{
    int next = block->block + 1;
    const Expr *b = stmt_operand(block, B);
    const Expr *c = stmt_operand(block, C);
    const Expr *step = stmt_operand(block, D);
    bool is_all = is_keyword(stmt_operand(block, A), "ALL");
    c = is_all && !c ? b : c;
    bool is_shared = facts_of(e->facts, block)->refuses_alike;
    say(e, "gp_begin_trying(sim, x, @); ", own_number(e));
    if (is_all)
        perform(e, "gp_try_all(sim, x, $, $, $, #)", destination(e, b, next),
                destination(e, c, next), number_or(e, step, 1), is_shared);
    else
        perform(e, "gp_try_both(sim, x, $, $, #)", destination(e, b, next), destination(e, c, next),
                is_shared);
    say(e, "goto dispatch;");
}

/* To C if the condition holds, and otherwise to B. */
static void branch(Emitter *e, const Stmt *block, Code condition)
{
    say(e, "if ($) { ", condition);
    go_to(e, stmt_operand(block, C));
    say(e, " } ");
    if (stmt_operand(block, B))
        go_to(e, stmt_operand(block, B));
    else
        go_on(e);
}

void emit_transfer(Emitter *e, const Stmt *block)
{
    const Expr *mode = stmt_operand(block, A);
    const Expr *b = stmt_operand(block, B);
    const Expr *c = stmt_operand(block, C);
    if (tries_blocks(block)) {
        emit_trial(e, block);
        return;
    }
    say(e, "gp_begin(sim, x, @); ", own_number(e));
    if (is_keyword(mode, "SIM")) {
        branch(e, block, code(e, C_INT, "gp_take_delay_indicator(x)"));
    } else if (mode && !mode->is_keyword) {
        branch(
            e, block,
            code(e, C_INT, "gp_chance(sim, $, $)", block_stream(e), as_value(e, operand(e, mode))));
    } else if (is_keyword(mode, "PICK")) {
        int next = block->block + 1;
        go_to_computed(e, code(e, C_INT, "gp_pick(sim, $, $, $)", block_stream(e),
                               destination(e, b, next), destination(e, c ? c : b, next)));
    } else if (is_keyword(mode, "FN") || is_keyword(mode, "P")) {
        Code base = is_keyword(mode, "P") ? parameter_value(e, b, b->family) : formula_value(e, b);
        base = c ? pure(e, C_REAL, "$.number + $", base, number_or(e, c, 0)) : as_number(e, base);
        go_to_computed(e, code(e, C_INT, "gp_block_number(sim, $)", base));
    } else {
        if (mode) /* SBR */
            perform(e, "gp_assign_count(sim, x, $, @)", entity(e, c), own_number(e));
        go_to(e, b);
    }
}
