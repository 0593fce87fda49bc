/* Calls of the model's procedures and of the library's. */
#include "emit/routines.h"
#include "model/routines.h"

/* A value that is allowed to be UNSPECIFIED. */
static Code unchecked_value(Emitter *e, const Expr *expr)
{
    if (expr->kind == EXPR_ELEMENT || is_attribute(expr, GP_SNA_MX))
        return raw_element(e, expr);
    if (expr->kind == EXPR_NAME && expr->symbol->is_local)
        return as_value(e, unchecked_local(e, expr->symbol));
    if (expr->kind == EXPR_NAME)
        return code(e, C_VALUE, "sim->names[@].value", identifier(e, "name", expr->symbol));
    if (is_attribute(expr, GP_SNA_X))
        return code(e, C_VALUE, "gp_held_value(sim, $)", entity(e, expr->args.items[0]));
    return as_value(e, expression(e, expr));
}

static Code computed_stream(Emitter *e, const Expr *expr)
{
    return code(e, C_POINTER, "gp_numbered_stream(sim, $)", entity_number(e, expr));
}

static Code argument(Emitter *e, const Expr *expr, char kind)
{
    switch (kind) {
    case 'n':
        return as_number(e, expression(e, expr));
    case 's':
        return as_string(e, expression(e, expr));
    case 'r':
        return is_direct(expr) ? entity(e, expr) : once_if_steady(e, expr, computed_stream);
    case 'm':
        return entity(e, expr);
    case 'u':
        return unchecked_value(e, expr);
    default:
        return as_value(e, expression(e, expr));
    }
}

static Code compiled_command(Emitter *e, const StmtList *statements)
{
    const Stmt *block = e->block;
    Arithmetic arithmetic = e->arithmetic;
    e->block = NULL;
    e->arithmetic = AS_WRITTEN;
    Function function;
    begin_routine(e, &function, "NULL", true, 0);
    say(e, "gp_check_experiment(sim);\n");
    FOR_EACH (Stmt, stmt, *statements) {
        begin_line(e, stmt->span);
        emit_action(e, stmt);
    }
    int start = end_scripted(e, 0);
    e->block = block;
    e->arithmetic = arithmetic;
    return code(e, C_INTEGER, "@.number", script_call(e, "sim->active", start, "NULL"));
}

Code call(Emitter *e, const Expr *expr)
{
    const StmtList *commands = model_command_string(e->model, expr);
    if (commands)
        return compiled_command(e, commands);

    const Routine *routine = expr->routine;
    int count = expr->args.count;
    Code *arguments = arena_alloc(e->arena, (size_t)count * sizeof *arguments);
    FOR_EACH (Expr, each, expr->args)
        arguments[each_index] = argument(e, each, routine_parameter(routine, each_index));
    if (!routine)
        return call_procedure(e, expr, arguments);
    const char *list = arena_printf(e->arena, "%s%s", count ? ", " : "", holes(e, count));
    if (routine_arity(routine) < 0)
        list =
            arena_printf(e->arena, ", %d, (GpValue[]){%s}", count, count ? holes(e, count) : "{0}");
    return code_from(e, c_type_of(routine->type),
                     arena_printf(e->arena, "%s(sim%s)", routine->function, list), arguments);
}
