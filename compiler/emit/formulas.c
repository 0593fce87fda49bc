/* Functions, variables, table arguments and derivatives: each becomes a routine. */
#include "emit/routines.h"

static Code argument_of(Emitter *e, const Stmt *function)
{
    const Expr *argument = stmt_operand(function, A);
    if (is_random_function(function))
        return code(e, C_REAL, "gp_random_fraction(sim, $)", entity(e, argument->args.items[0]));
    return as_number(e, expression(e, argument));
}

enum { XS, YS };

static bool is_constant(const Expr *point)
{
    return point->kind == EXPR_NUMBER || (point->kind == EXPR_NAME && point->symbol->block);
}

/* Its value, or else its number, is in the table of names. */
static bool is_plain_name(const Expr *point)
{
    return point->kind == EXPR_NAME && !point->is_read && !point->symbol->declaration;
}

static bool are_all(const Stmt *function, int axis, bool (*test)(const Expr *point))
{
    for (int i = axis; i < function->points.count; i += 2)
        if (!test(function->points.items[i]))
            return false;
    return true;
}

static const char *table_entry(Emitter *e, const Expr *point, bool is_name)
{
    return is_name ? identifier(e, "name", point->symbol) : expression(e, point).text;
}

/* Returns the C for an array of the constants, or of the names. */
static const char *point_table(Emitter *e, const Stmt *function, int axis, bool of_names)
{
    ExprList points = function->points;
    if (e->function->is_scripted) {
        int first = script_add_number(e->script, table_entry(e, points.items[axis], of_names));
        for (int i = axis + 2; i < points.count; i += 2)
            script_add_number(e->script, table_entry(e, points.items[i], of_names));
        return arena_printf(e->arena, "(numbers + %d)", first);
    }
    say(e, "static const @ table[] = {", of_names ? "int" : "double");
    for (int i = axis; i < points.count; i += 2)
        say(e, "@, ", table_entry(e, points.items[i], of_names));
    say(e, "}; ");
    return "table";
}

/* Computed points take a row of the command's registers. */
static const char *coordinates(Emitter *e, const Stmt *function, int axis)
{
    if (are_all(function, axis, is_constant))
        return point_table(e, function, axis, false);
    const char *row = arena_printf(e->arena, "(&%s)", new_temporary(e, C_REAL));
    for (int i = axis + 2; i < function->points.count; i += 2)
        new_temporary(e, C_REAL);
    int in_use = e->function->registers;
    for (int i = axis; i < function->points.count; i += 2, e->function->registers = in_use)
        say(e, "@[#] = $;\n", row, i / 2, as_number(e, expression(e, function->points.items[i])));
    return row;
}

void define_points(Emitter *e, const Stmt *function)
{
    if (is_list_function(function))
        return;
    bool is_continuous = function->function_type == 'C';
    int count = function->points.count / 2;
    const char *xs = coordinates(e, function, XS);
    if (e->model->dialect == GP_DIALECT_WORLD && is_random_function(function) &&
        !are_all(function, XS, is_constant))
        say(e, "gp_check_probabilities(sim, @[0], @[#], #); ", xs, xs, count - 1, is_continuous);
    const char *ys = is_continuous ? coordinates(e, function, YS) : "NULL";
    say(e, "gp_define_points(sim, #, #, @, @); ", function->definition, count, xs, ys);
}

/* The value of a continuous function, or the index of another's point. */
static Code look_up(Emitter *e, const Stmt *function)
{
    const Expr *argument = stmt_operand(function, A);
    int definition = function->definition;
    int count = function->points.count / 2;
    bool is_continuous = function->function_type == 'C';
    if (is_list_function(function))
        return code(e, C_INT, "gp_list_index(sim, #, $)", count, argument_of(e, function));
    if (is_random_function(function) && has_trait(e, GP_IMITATES))
        return code(e, is_continuous ? C_REAL : C_INT, "gp_imitated_@(sim, #, $)",
                    is_continuous ? "value" : "index", definition,
                    entity(e, argument->args.items[0]));
    if (e->facts->formulas[definition].looks_ahead && is_continuous)
        return code(e, C_REAL, "gp_draw_value(sim, #, $)", definition,
                    entity(e, argument->args.items[0]));
    if (e->facts->formulas[definition].looks_ahead)
        return code(e, C_INT, "gp_draw_point(sim, #, #, $)", definition, count,
                    entity(e, argument->args.items[0]));
    if (is_continuous)
        return code(e, C_REAL, "gp_interpolate(&sim->lookups[#], #, $, #)", definition, count,
                    argument_of(e, function), is_random_function(function));
    return code(e, C_INT, "gp_step_index(&sim->lookups[#], #, $)", definition, count,
                argument_of(e, function));
}

static void give(Emitter *e, Code value)
{
    say(e, e->function->is_scripted ? "r[0].value = $; return NULL;" : "return $;",
        as_value(e, value));
}

static void choose_point(Emitter *e, const Stmt *function, Code index)
{
    int count = function->points.count / 2;
    bool is_scripted = e->function->is_scripted;
    say(e, is_scripted ? "next += 2 * $;\n" : "switch ($) {\n", index);
    for (int i = 0; i < count; i++) {
        if (!is_scripted)
            say(e, i + 1 < count ? "case #: " : "default: ", i);
        say(e, "goto point_#;\n", i);
    }
    say(e, is_scripted ? "" : "}");
    int in_use = e->function->registers;
    for (int i = 0; i < count; i++, e->function->registers = in_use) {
        const Expr *y = function->points.items[2 * i + 1];
        begin_line(e, y->span);
        put_label(e, "point", i);
        give(e, expression(e, y));
    }
}

static void give_point(Emitter *e, const Stmt *function)
{
    Code found = look_up(e, function);
    if (function->function_type == 'D') {
        found = keep(e, found);
        say(e, "if (GP_UNLIKELY(sim->lookups[#].is_data)) { ", function->definition);
        give(e, pure(e, C_REAL, "sim->lookups[#].steps[$]", function->definition, found));
        say(e, " } ");
    }
    if (function->function_type == 'C')
        give(e, found);
    else if (are_all(function, YS, is_constant))
        give(e, pure(e, C_REAL, "@[$]", point_table(e, function, YS, false), found));
    else if (are_all(function, YS, is_plain_name))
        give(e, code(e, C_VALUE, "gp_name(sim, (int)@[$])", point_table(e, function, YS, true),
                     found));
    else
        choose_point(e, function, found);
}

static Arithmetic arithmetic_of(const Emitter *e, GpVerb verb)
{
    if (verb == GP_VERB_FVARIABLE)
        return IN_REAL_NUMBERS;
    bool is_whole = verb == GP_VERB_VARIABLE
                        ? has_trait(e, GP_WHOLE_NUMBERS | GP_TYPED_DIVISION)
                        : verb == GP_VERB_BVARIABLE && has_trait(e, GP_WHOLE_NUMBERS);
    return is_whole ? IN_WHOLE_NUMBERS : AS_WRITTEN;
}

static Code formula_result(Emitter *e, const Formula *formula)
{
    if (formula->expr->is_keyword) /* IA or RT */
        return code(e, C_REAL, "gp_absolute_clock(sim)");
    Code value = formula->stmt->verb == GP_VERB_TABLE ? operand(e, formula->expr)
                                                      : expression(e, formula->expr);
    if (formula->stmt->verb == GP_VERB_BVARIABLE)
        return pure(e, C_INTEGER, "(double)($ != 0)", as_number(e, value));
    return e->arithmetic == IN_WHOLE_NUMBERS ? truncated(e, value) : value;
}

static void emit_formula(Emitter *e, const Formula *formula, int index)
{
    const Stmt *stmt = formula->stmt;
    CodeFacts facts = e->facts->formulas[index];
    Function function;
    begin_routine(e, &function, "x", facts.is_scripted, 0);
    begin_line(e, stmt->span);
    if (facts.calls_model && !facts.is_shallow)
        say(e, "gp_check_stack(sim, @);\n",
            c_string(e, stmt->label->text ? stmt->label->text : gp_verbs[stmt->verb].name));
    e->arithmetic = arithmetic_of(e, stmt->verb);
    if (stmt->verb == GP_VERB_FUNCTION)
        give_point(e, stmt);
    else
        give(e, formula_result(e, formula));
    e->arithmetic = AS_WRITTEN;
    if (facts.is_scripted)
        script_set_start(e->script, index, end_scripted(e, 0));
    else
        end_callable(e, facts, arena_printf(e->arena, "formula_%d(GpSim *sim, GpXact *x)", index),
                     NULL);
}

void emit_formulas(Emitter *e)
{
    FOR_EACH (Formula, formula, e->model->formulas)
        if (formula->expr)
            emit_formula(e, formula, formula_index);
}
