#include "emit/subjects.h"

static bool runs_code_of(const Expr *expr, const Measurability *code)
{
    if (expr->kind == EXPR_CALL)
        return expr->symbol && code->class == GP_NO_CLASS && code->symbol == expr->symbol;
    if (expr->kind != EXPR_SNA || !expr->args.count || gp_snas[expr->sna].class != code->class)
        return false;
    const Expr *formula = expr->args.items[0];
    return !is_direct(formula) || !formula->symbol || !code->symbol ||
           formula->symbol == code->symbol;
}

/* Whether evaluating it once more would change the run. */
static bool disturbs(const Facts *facts, const Expr *expr)
{
    if ((expr->kind == EXPR_SNA && gp_snas[expr->sna].class == GP_STREAM) ||
        (expr->kind == EXPR_CALL && !expr->symbol && has_effect(expr, GP_DRAWS | GP_ACTS)))
        return true;
    if (expr->kind == EXPR_CALL ||
        (expr->kind == EXPR_SNA && is_formula_class(gp_snas[expr->sna].class)))
        FOR_EACH (Measurability, code, facts->measurabilities)
            if (code->obstacle && runs_code_of(expr, code))
                return true;
    FOR_EACH (Expr, argument, expr->args)
        if (disturbs(facts, argument))
            return true;
    return false;
}

void describe_subject(Emitter *e, const Stmt *block, GString *row)
{
    const Expr *subject = stmt_operand(block, A);
    if (!subject || subject->class == GP_NO_CLASS || subject->class == GP_BLOCK ||
        subject->kind == EXPR_RANGE)
        return;
    g_string_append_printf(row, ", .class = GP_%s", gp_classes[subject->class].id);
    if (is_direct(subject))
        g_string_append_printf(row, ", .entity = %s",
                               c_string(e, subject->symbol
                                               ? subject->text
                                               : arena_printf(e->arena, "%.0f", subject->number)));
    else if (!disturbs(e->facts, subject))
        g_string_append_printf(row, ", .entity_number = %s", evaluator(e, subject, entity_number));
}
