/* What the tables cannot say of a verb: the roles of operands, and the values that they may have.
 */
#include <math.h>

#include "model/resolver.h"

static bool has(const Stmt *stmt, int operand)
{
    return stmt_operand(stmt, operand);
}

void normalise_verb(Scope *scope, Stmt *stmt)
{
    Arena *arena = scope->model->arena;
    Expr *order = stmt_operand(stmt, B);
    if (stmt->verb == GP_VERB_LINK && order && order->kind != EXPR_SNA &&
        order->family != GP_PLAIN) {
        /* LINK LINE,1PH */
        Expr *parameter = stmt->operands.items[B] = expr_new(arena, EXPR_SNA, order->span);
        parameter->sna = GP_SNA_P;
        LIST_PUSH(arena, parameter->args, order);
    }
}

static const char *transfer_role(const Expr *mode, int index, const char *role)
{
    bool is_function = is_keyword(mode, "FN");
    if (is_function || is_keyword(mode, "P"))
        return index != B ? "number" : is_function ? "function" : "parameter";
    return index == C && is_keyword(mode, "SBR") ? "parameter" : role;
}

const char *refine_role(const Stmt *stmt, int index, const char *role)
{
    const Expr *word = stmt->operator;
    switch (stmt->verb) {
    case GP_VERB_TRANSFER:
        return transfer_role(stmt_operand(stmt, A), index, role);
    case GP_VERB_GATE:
        if (index != A || is_keyword(word, "M") || is_keyword(word, "NM"))
            return "block";
        return gp_classes[gp_snas[word->sna].class].role;
    case GP_VERB_JOIN:
    case GP_VERB_EXAMINE:
        return index == A && has(stmt, B) ? "numbers" : role;
    case GP_VERB_REMOVE:
        return index == A && has(stmt, C) ? "numbers" : role;
    case GP_VERB_UNLINK:
        return index == D && is_attribute(stmt_operand(stmt, D), GP_SNA_BV) ? "number" : role;
    case GP_VERB_MATRIX:
    case GP_VERB_REPORT:
        return index == A ? "ignored" : role;
    case GP_VERB_SIMULATE:
        return "ignored";
    case GP_VERB_VARIABLE:
    case GP_VERB_FVARIABLE:
    case GP_VERB_BVARIABLE:
    case GP_VERB_INTEGRATE:
        return index == A ? "expression" : role;
    default:
        return role;
    }
}

static const Expr *constant(const Stmt *stmt, int operand)
{
    const Expr *expr = stmt_operand(stmt, operand);
    return expr && expr->kind == EXPR_NUMBER ? expr : NULL;
}

/* A fraction in a time has a message of its own. */
static void check_unsigned(Scope *scope, const Stmt *stmt)
{
    FOR_EACH (Expr, operand, stmt->operands)
        if (constant(stmt, operand_index) &&
            (operand->number < 0 ||
             (operand_index > C && operand->number != trunc(operand->number))))
            reject(scope, operand->span, "operand %c of %s must be a whole number, 0 or more",
                   'A' + operand_index, gp_verbs[stmt->verb].name);
}

static void check_times(Scope *scope, const Stmt *stmt)
{
    const Model *model = scope->model;
    if (model->rules & GP_CLASSIC_GENERATE)
        check_unsigned(scope, stmt);
    bool multiplies = is_attribute(stmt_operand(stmt, B), GP_SNA_FN);
    for (int i = multiplies ? B : A; i <= C && model->rules & GP_WHOLE_NUMBERS; i++)
        if (constant(stmt, i) && constant(stmt, i)->number != trunc(constant(stmt, i)->number))
            reject(scope, constant(stmt, i)->span,
                   "the clock of the %s dialect counts whole units; scale the times, or use "
                   "--dialect h or world",
                   gp_dialects[model->dialect].name);
    const Expr *mean = constant(stmt, A);
    const Expr *spread = constant(stmt, B);
    if (model->rules & GP_BOUNDS_SPREAD && spread && (mean || !has(stmt, A)) &&
        spread->number > (mean ? mean->number : 0))
        reject(scope, spread->span, "the spread, B, must not exceed the mean, A");
}

static void check_impersonal(Scope *scope, const Expr *expr)
{
    if (expr->kind == EXPR_SNA &&
        (gp_snas[expr->sna].form == GP_FORM_OWN || gp_snas[expr->sna].class == GP_PARAMETER)) {
        reject(scope, expr->span, "GENERATE cannot read this: its transaction does not exist yet");
        return;
    }
    FOR_EACH (Expr, argument, expr->args)
        check_impersonal(scope, argument);
}

static void check_generate(Scope *scope, const Stmt *stmt)
{
    check_times(scope, stmt);
    FOR_EACH (Expr, operand, stmt->operands)
        if (operand)
            check_impersonal(scope, operand);
}

/* GPSS World takes the block's number for a chance, and both ways lead to the next block. */
static void report_lone_label(Scope *scope, const Expr *label)
{
    const Model *model = scope->model;
    const char *mend = arena_printf(
        model->arena, "operand A is a probability; to go to this block, write TRANSFER ,%s",
        label->text);
    Span before = {label->spelling.file, label->spelling.offset, 0};
    if (!label->parenthesised)
        offer_fix(model->diagnostics, label->span, (Fix){before, ","});
    if (model->rules & GP_IMITATES && model->dialect == GP_DIALECT_WORLD)
        report_warning(model->diagnostics, WARN_SKIPPED_OPERAND, label->span,
                       "transactions go straight on, as in GPSS World: %s", mend);
    else
        reject(scope, label->span, "%s", mend);
}

static void check_transfer(Scope *scope, const Stmt *stmt)
{
    const Expr *mode = stmt_operand(stmt, A);
    if (stmt->operands.count == 1 && mode->kind == EXPR_NAME && fixed_block(mode))
        report_lone_label(scope, mode);
    const Expr *chance = constant(stmt, A);
    if (chance && !(chance->number >= 0 && chance->number <= 1000))
        reject(scope, chance->span, "this is neither a probability nor parts per thousand");
}

/* GATE M looks among those that wait for their set, and only three blocks have any. */
static void check_gate(Scope *scope, const Stmt *stmt)
{
    const Expr *subject = stmt_operand(stmt, A);
    if (!subject || subject->class != GP_BLOCK || scope->model->replacements.count)
        return;
    const Stmt *block = model_block(scope->model, fixed_block(subject));
    if (block && !block->is_broken && block->verb != GP_VERB_MATCH &&
        block->verb != GP_VERB_ASSEMBLE && block->verb != GP_VERB_GATHER)
        reject(scope, subject->span, "GATE %s must name a MATCH, ASSEMBLE or GATHER, not this %s",
               stmt->operator->text, gp_verbs[block->verb].name);
}

static void check_conduct(Scope *scope, const Stmt *stmt)
{
    const Expr *call = stmt_operand(stmt, A);
    if (call ? call->kind != EXPR_CALL : !scope->model->sole_experiment)
        reject(scope, call ? call->span : stmt->span,
               "CONDUCT needs a call of an EXPERIMENT, as in CONDUCT Study()");
}

void check_verb(Scope *scope, const Stmt *stmt)
{
    switch (stmt->verb) {
    case GP_VERB_GENERATE:
        check_generate(scope, stmt);
        break;
    case GP_VERB_ADVANCE:
        check_times(scope, stmt);
        break;
    case GP_VERB_TRANSFER:
        check_transfer(scope, stmt);
        break;
    case GP_VERB_GATE:
        check_gate(scope, stmt);
        break;
    case GP_VERB_CONDUCT:
        check_conduct(scope, stmt);
        break;
    case GP_VERB_FUNCTION:
        check_points(scope, stmt);
        break;
    case GP_VERB_EQU:
        if (stmt->classes && !(constant(stmt, A) && fixed_block(constant(stmt, A))))
            reject(scope, stmt->span, "an EQU with classes needs a positive number");
        break;
    default:
        break;
    }
}
