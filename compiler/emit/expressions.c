/* Expressions as C. Where the type of a value is known, it is a plain double. */
#include "emit/routines.h"

/* C compilers limit the depth of brackets. */
enum { MAX_BOUNDED_DEPTH = 24 };

Code truncated(Emitter *e, Code value)
{
    return value.type == C_INTEGER ? value
                                   : pure(e, C_INTEGER, "gp_truncate($)", as_number(e, value));
}

Code unchecked_local(Emitter *e, const Symbol *local)
{
    Typing typing = typing_of_local(e, local);
    return (Code){.type = c_type_of(typing.type),
                  .text = arena_printf(e->arena, "%s%s", typing.is_bounded ? "(double)" : "",
                                       local_variable(e, local))};
}

static Code local_value(Emitter *e, const Symbol *symbol)
{
    Code value = unchecked_local(e, symbol);
    bool is_argument = symbol->index < e->function->procedure->stmt->operands.count;
    if (is_argument || value.type != C_VALUE)
        return value;
    return code(e, C_VALUE, "gp_specified(sim, $, @)", value, c_string(e, symbol->text));
}

static Code name_value(Emitter *e, const Expr *expr)
{
    const Symbol *symbol = expr->symbol;
    if (symbol->is_local)
        return local_value(e, symbol);
    if (symbol->block)
        return number_code(e, symbol->block->block, true);
    const char *name = constant(e, WHOLE, identifier(e, "name", symbol));
    if (expr->is_read && copy_of(e, symbol))
        return code(e, C_VALUE, "gp_checked_variable(sim, @, @)", name, copy_of(e, symbol));
    if (!symbol->declaration)
        return code(e, C_VALUE,
                    expr->is_read && symbol->is_assigned ? "gp_global(sim, @)"
                    : expr->is_read                      ? "gp_user_variable(sim, @)"
                                                         : "gp_name(sim, @)",
                    name);
    return as_known(e, code(e, C_VALUE, "gp_global(sim, @)", name), symbol->declaration->type);
}

/* Integers stay integers under + - and multiplication. */
static Code ring_operation(Emitter *e, Code left, const char *sign, const char *function,
                           Code right)
{
    if (has_trait(e, GP_COMPUTES_WITH_LINES)) {
        left = left.type == C_VALUE ? code(e, C_VALUE, "gp_numeric(sim, $)", left) : left;
        right = right.type == C_VALUE ? code(e, C_VALUE, "gp_numeric(sim, $)", right) : right;
    }
    if (left.type != C_REAL && right.type != C_REAL &&
        (left.type == C_VALUE || right.type == C_VALUE))
        return pure(e, C_VALUE, "@($, $)", function, as_value(e, left), as_value(e, right));
    CType type = left.type == C_INTEGER && right.type == C_INTEGER ? C_INTEGER : C_REAL;
    return pure(e, type, "($ @ $)", as_number(e, left), sign, as_number(e, right));
}

static Code binary(Emitter *e, Operator op, Code left, Code right)
{
    if (op == OP_DIVIDE && has_trait(e, GP_TYPED_DIVISION) && e->arithmetic == AS_WRITTEN &&
        left.type != C_REAL && right.type != C_REAL)
        return code(e, C_VALUE, "gp_typed_ratio(sim, $, $)", as_value(e, left), as_value(e, right));
#define NUMBERS as_number(e, left), as_number(e, right)
#define RING(sign, function) ring_operation(e, left, #sign, #function, right)
#define CALLS(type, function) code(e, C_##type, #function "(sim, $, $)", NUMBERS)
#define COMPARES(sign) pure(e, C_INTEGER, "(double)($ " #sign " $)", NUMBERS)
#define JOINS(sign) pure(e, C_INTEGER, "(double)(($ != 0) " #sign " ($ != 0))", NUMBERS)
#define GP_OPERATOR(id, spellings, level, meaning) \
    if (op == OP_##id)                             \
        return meaning;
#include "language/operators.def"
    g_assert_not_reached();
}

static const char *bounded_operation(Emitter *e, const Expr *expr, int depth);

static const char *bounded_within(Emitter *e, const Expr *expr, int depth)
{
    if (expr->kind == EXPR_NUMBER)
        return arena_printf(e->arena, "%.0fLL", expr->number);
    if (expr->kind == EXPR_NAME)
        return local_variable(e, expr->symbol);
    return bounded_operation(e, expr, depth);
}

static const char *bounded_operation(Emitter *e, const Expr *expr, int depth)
{
    static const char *const signs[] = {[OP_NEGATE] = "-",
                                        [OP_NOT] = "!",
                                        [OP_MULTIPLY] = "*",
                                        [OP_QUOTIENT] = "/",
                                        [OP_REMAINDER] = "%",
                                        [OP_ADD] = "+",
                                        [OP_SUBTRACT] = "-",
                                        [OP_LESS] = "<",
                                        [OP_LESS_EQUAL] = "<=",
                                        [OP_GREATER] = ">",
                                        [OP_GREATER_EQUAL] = ">=",
                                        [OP_EQUAL] = "==",
                                        [OP_NOT_EQUAL] = "!=",
                                        [OP_AND] = "&&",
                                        [OP_OR] = "||"};
    const Procedure *procedure = e->function->procedure;
    if (!procedure || e->function->is_scripted || depth == MAX_BOUNDED_DEPTH)
        return NULL;
    GHashTable *bounded = e->facts->procedures[procedure->stmt->definition].bounded;
    if (!bounded || !g_hash_table_contains(bounded, expr))
        return NULL;
    bool is_unary = expr->kind == EXPR_UNARY;
    const char *left = is_unary ? "" : bounded_within(e, expr->args.items[0], depth + 1);
    const char *right = bounded_within(e, expr->args.items[!is_unary], depth + 1);
    return left && right
               ? arena_printf(e->arena, "(int64_t)(%s %s %s)", left, signs[expr->op], right)
               : NULL;
}

const char *bounded_expression(Emitter *e, const Expr *expr)
{
    return bounded_within(e, expr, 0);
}

static Code operation(Emitter *e, const Expr *expr)
{
    const char *bounded = bounded_expression(e, expr);
    if (bounded)
        return pure(e, C_INTEGER, "(double)@", bounded);
    Code first = expression(e, expr->args.items[0]);
    if (expr->op == OP_NOT)
        return pure(e, C_INTEGER, "(double)($ == 0)", as_number(e, first));
    Code result = expr->op == OP_NEGATE
                      ? binary(e, OP_SUBTRACT, number_code(e, 0, true), first)
                      : binary(e, expr->op, first, expression(e, expr->args.items[1]));
    return e->arithmetic == IN_WHOLE_NUMBERS ? truncated(e, result) : result;
}

static Code element(Emitter *e, const Expr *expr)
{
    const Stmt *declaration = expr->args.items[0]->symbol->declaration;
    return as_known(e, specified_element(e, expr), declaration ? declaration->type : GP_TYPE_ANY);
}

static Code node(Emitter *e, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_STRING:
        return code(e, C_VALUE, "sim->constants[@]",
                    whole_constant(e, string_index(e, expr->text)));
    case EXPR_NAME:
        return name_value(e, expr);
    case EXPR_SNA:
        return attribute(e, expr);
    case EXPR_CALL:
        return call(e, expr);
    case EXPR_ELEMENT:
        return element(e, expr);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operation(e, expr);
    case EXPR_RANGE:
        return (Code){.type = C_INTEGER, .text = g_hash_table_lookup(e->range_counters, expr)};
    default:
        return number_code(e, expr->number, expr->is_integer);
    }
}

/* Operands that are functions of their own would no longer be shared. */
Code once_if_steady(Emitter *e, const Expr *expr, Code (*describe)(Emitter *e, const Expr *expr))
{
    Function *function = e->function;
    if (function->is_in_steady || function->is_scripted ||
        !(function->is_folded || function->xact) || !g_hash_table_contains(e->facts->steady, expr))
        return describe(e, expr);
    function->is_in_steady = true;
    Code value = describe(e, expr);
    function->is_in_steady = false;
    return kept_steady(e, value);
}

/* A script has a step for each node, so that expressions of any shape share the same few. */
Code expression(Emitter *e, const Expr *expr)
{
    bool is_one_load = expr->kind == EXPR_SNA && expr->sna != GP_SNA_V;
    Code value = is_one_load ? node(e, expr) : once_if_steady(e, expr, node);
    return e->function->is_scripted && value.depth ? held(e, value) : value;
}

Code operand(Emitter *e, const Expr *expr)
{
    if (e->function->has_evaluators && expr->args.count && expr->kind != EXPR_RANGE)
        return code(e, C_VALUE, "@(sim, x)", evaluator(e, expr, operand));
    Code value = expression(e, expr);
    bool may_have_fraction = is_attribute(expr, GP_SNA_FN) || is_attribute(expr, GP_SNA_V);
    return has_trait(e, GP_WHOLE_NUMBERS) && may_have_fraction ? truncated(e, value) : value;
}

Code number_or(Emitter *e, const Expr *expr, double otherwise)
{
    return expr ? as_number(e, operand(e, expr)) : number_code(e, otherwise, true);
}

const char *evaluator(Emitter *e, const Expr *expr, Code (*describe)(Emitter *e, const Expr *expr))
{
    Function function;
    begin_function(e, &function, NULL);
    say(e, "return $;", as_value(e, describe(e, expr)));
    char *body = arena_copy(e->arena, function.body->str, function.body->len);
    char *name = g_hash_table_lookup(e->evaluators, body);
    if (name) {
        end_text(e);
    } else {
        name = arena_printf(e->arena, "operand_%d", ++e->helper_count);
        g_hash_table_insert(e->evaluators, body, name);
        const char *heading =
            arena_printf(e->arena, "static GpValue %s(GpSim *sim, GpXact *x)", name);
        g_string_append_printf(e->declarations, "%s;\n", heading);
        end_function(e, heading);
    }
    return constant(e, EVALUATOR, name);
}
