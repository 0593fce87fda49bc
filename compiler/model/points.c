/* Checks the points of a FUNCTION. */
#include "language/chances.h"
#include "model/resolver.h"

static const Expr *constant_x(const Stmt *function, int index)
{
    const Expr *x = function->points.items[index];
    return x && x->kind == EXPR_NUMBER ? x : NULL;
}

/* The argument picks a point by its position, so any other x would mislead. */
static void check_positions(Scope *scope, const Stmt *function)
{
    for (int i = 0, position = 1; i < function->points.count; i += 2, position++) {
        const Expr *x = function->points.items[i];
        if (x && x->kind != EXPR_NUMBER) {
            report_warning(scope->model->diagnostics, WARN_IGNORED_OPERAND, x->span,
                           "a list function ignores this x, and takes it to be %d", position);
        } else if (x && x->number != position) {
            reject(scope, x->span,
                   "a list function's x values run 1, 2, 3, and this is point %d; for other "
                   "values use type %c",
                   position, function->function_type == 'L' ? 'D' : 'E');
            return;
        }
    }
}

static void check_order(Scope *scope, const Stmt *function)
{
    for (int i = 2; i < function->points.count; i += 2) {
        const Expr *x = constant_x(function, i);
        const Expr *before = constant_x(function, i - 2);
        if (x && before && x->number < before->number)
            reject(scope, x->span, "a function's x values must not fall, and %.15g follows %.15g",
                   x->number, before->number);
    }
}

static void check_interpolated(Scope *scope, const Stmt *function)
{
    FOR_EACH (Expr, y, function->points)
        if (y_index % 2 && y->kind == EXPR_SNA)
            reject(scope, y->span,
                   "a function of type C takes no SNA for y; type E evaluates one at each use");
}

static void report_probability(Scope *scope, const Expr *x, bool is_refused, const char *text)
{
    if (is_refused)
        reject(scope, x->span, "%s", text);
    else
        report_warning(scope->model->diagnostics, WARN_PROBABILITIES, x->span, "%s", text);
}

/* Only GPSS World is known to refuse these faults. */
static void check_probabilities(Scope *scope, const Stmt *function)
{
    bool is_strict = scope->model->dialect == GP_DIALECT_WORLD;
    for (int i = 0; i < function->points.count; i += 2) {
        const Expr *x = constant_x(function, i);
        if (x && (x->number < 0 || x->number > 1)) {
            report_probability(scope, x, is_strict,
                               "with a random argument, x is a cumulative probability between 0 "
                               "and 1; for 30% write .3");
            return;
        }
    }
    const Expr *first = constant_x(function, 0);
    const Expr *last = constant_x(function, function->points.count - 2);
    bool is_continuous = function->function_type == 'C';
    double least_end = is_strict ? 1 : GP_CUSTOMARY_END;
    if (is_continuous && first && first->number > 0)
        report_probability(scope, first, is_strict,
                           "a random function of type C must start at the probability 0");
    if (!is_continuous && last && last->number < least_end)
        report_probability(scope, last, is_strict,
                           "the last cumulative probability must be 1: each x is the sum of the "
                           "chances so far");
}

void check_points(Scope *scope, const Stmt *function)
{
    const Expr *argument = stmt_operand(function, A);
    bool is_random = is_attribute(argument, GP_SNA_RN);
    if (is_list_function(function)) {
        if (is_random)
            reject(scope, argument->span, "a list function cannot have a random argument");
        check_positions(scope, function);
        return;
    }
    check_order(scope, function);
    if (function->function_type == 'C')
        check_interpolated(scope, function);
    if (is_random && !argument->parenthesised)
        check_probabilities(scope, function);
}
