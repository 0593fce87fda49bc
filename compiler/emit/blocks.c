/* The blocks that let every transaction in and act on an entity. */
#include "emit/emitter.h"

void emit_assign(Emitter *e, const Stmt *block)
{
    const Expr *target = stmt_operand(block, A);
    const Expr *modifier = stmt_operand(block, C);
    loop_over_ranges(e, target);
    Code value = stored_value(e, stmt_operand(block, B), target->family);
    if (modifier)
        value = code(e, C_REAL,
                     target->family == GP_FLOAT ? "$ * $.number" : "gp_modified(sim, $, $.number)",
                     as_number(e, value), formula_value(e, modifier));
    store_parameter(e, target, target->family, target->sign, value);
}

void emit_msavevalue(Emitter *e, const Stmt *block)
{
    ExprList cell = {block->operands.items, C + 1};
    const Expr *matrix = stmt_operand(block, A);
    FOR_EACH (Expr, expr, cell)
        loop_over_ranges(e, expr);
    store_element(e, cell, matrix->family, matrix->sign,
                  cell_value(e, stmt_operand(block, D), matrix->family, matrix->sign));
}

static const char *fate(Emitter *e, const Expr *mode)
{
    return constant(e, WHOLE,
                    !mode                    ? "GP_WAIT"
                    : is_keyword(mode, "CO") ? "GP_CONTINUE"
                                             : "GP_REMOVE");
}

/* Says where the transaction goes on, unless the block sends it elsewhere. */
static void expect_redirection(Emitter *e)
{
    if (e->block)
        say(e, "x->next_block = @; ", whole_constant(e, e->block->block + 1));
}

void emit_displace(Emitter *e, const Stmt *block)
{
    expect_redirection(e);
    go_to_if(e,
             code(e, C_INT, "!gp_displace(sim, $, $, $)", number_or(e, stmt_operand(block, A), 0),
                  destination(e, stmt_operand(block, B), 0),
                  optional_parameter(e, stmt_operand(block, C))),
             alternate_exit(block));
    say(e, e->block ? "goto step; " : "");
}

void emit_funavail(Emitter *e, const Stmt *block)
{
    expect_redirection(e);
    loop_over_ranges(e, stmt_operand(block, A));
    perform(e, "gp_funavail(sim, $, (GpFate){@, $, $}, (GpFate){@, $}, (GpFate){@, $})",
            entity(e, stmt_operand(block, A)), fate(e, stmt_operand(block, B)),
            destination(e, stmt_operand(block, C), 0),
            optional_parameter(e, stmt_operand(block, D)), fate(e, stmt_operand(block, E)),
            destination(e, stmt_operand(block, F), 0), fate(e, stmt_operand(block, G)),
            destination(e, stmt_operand(block, H), 0));
    /* Either may have been this very transaction. */
    if (e->block && (stmt_operand(block, C) || stmt_operand(block, F)))
        say(e, "goto step;");
}

void emit_split(Emitter *e, const Stmt *block)
{
    const Expr *target = stmt_operand(block, B);
    perform(e, "gp_split(sim, x, $, @, $)", number_or(e, stmt_operand(block, A), 1),
            target ? evaluator(e, target, operand) : "NULL",
            optional_parameter(e, stmt_operand(block, C)));
}

void emit_close(Emitter *e, const Stmt *block)
{
    const Expr *target = stmt_operand(block, A);
    Code error =
        keep(e, code(e, C_INTEGER, "gp_close(sim, $)", number_or(e, stmt_operand(block, B), 1)));
    if (target)
        store_parameter(e, target, GP_PLAIN, 0, error);
    go_to_if(e, error, stmt_operand(block, C));
}

void emit_read(Emitter *e, const Stmt *block)
{
    Code line = keep(e, pure(e, C_VALUE, "gp_unspecified()"));
    say(e, "if (gp_read_line(sim, $, &$)) { ", number_or(e, stmt_operand(block, B), 1), line);
    store_parameter(e, stmt_operand(block, A), GP_PLAIN, 0, line);
    say(e, "} else { ");
    go_to(e, stmt_operand(block, C));
    say(e, " } ");
}

/* Operand A is evaluated before the stream's number. */
static void use_stream(Emitter *e, const Stmt *block, const char *template, Code first)
{
    first = keep(e, first);
    go_to_if(e,
             code(e, C_INTEGER, template, number_or(e, stmt_operand(block, B), 1), first,
                  !is_keyword(stmt_operand(block, D), "OFF")),
             alternate_exit(block));
}

void emit_open(Emitter *e, const Stmt *block)
{
    use_stream(e, block, "gp_open(sim, $, $)", as_string(e, operand(e, stmt_operand(block, A))));
}

void emit_write(Emitter *e, const Stmt *block)
{
    use_stream(e, block, "gp_write_line(sim, $, $, #)",
               as_string(e, operand(e, stmt_operand(block, A))));
}

void emit_seek(Emitter *e, const Stmt *block)
{
    use_stream(e, block, "gp_seek(sim, $, $)", number_or(e, stmt_operand(block, A), 1));
}

void emit_savevalue(Emitter *e, const Stmt *block)
{
    const Expr *a = stmt_operand(block, A);
    loop_over_ranges(e, a);
    store_savevalue(e, a, a->family, a->sign,
                    cell_value(e, stmt_operand(block, B), a->family, a->sign));
}

void emit_logic(Emitter *e, const Stmt *block)
{
    perform(e, "gp_logic(sim, $, '@')", entity(e, stmt_operand(block, A)), block->operator->text);
}

void emit_mark(Emitter *e, const Stmt *block)
{
    if (stmt_operand(block, A))
        perform(e, "gp_assign_time(sim, x, $, sim->now)", entity(e, stmt_operand(block, A)));
    else
        perform(e, "gp_mark(sim, x)");
}

void emit_index(Emitter *e, const Stmt *block)
{
    const Expr *a = stmt_operand(block, A);
    perform(e, "gp_assign(sim, x, $, 0, $, GP_PLAIN)", numbered_entity(e, GP_PARAMETER, 1),
            pure(e, C_VALUE, "gp_sum($, $)", parameter_value(e, a, a->family),
                 as_value(e, operand(e, stmt_operand(block, B)))));
}

void emit_plus(Emitter *e, const Stmt *block)
{
    Code value = operand(e, stmt_operand(block, A));
    if (stmt_operand(block, B))
        store_parameter(e, stmt_operand(block, B), GP_PLAIN, 0, keep(e, value));
    else
        say(e, "$; ", value);
}

void emit_tabulate(Emitter *e, const Stmt *block)
{
    const Expr *table = stmt_operand(block, A);
    perform(e, "gp_tabulate(sim, @, $, @, $)", active_xact(e), entity(e, table),
            expected_formula(e, table), number_or(e, stmt_operand(block, B), 1));
}

void emit_integration(Emitter *e, const Stmt *block)
{
    perform(e, "gp_set_integrating(sim, @, #)",
            identifier(e, "name", stmt_operand(block, A)->symbol),
            !is_keyword(stmt_operand(block, B), "OFF"));
}

void emit_body(Emitter *e, const Stmt *block)
{
    emit_statements(e, block->body);
}
