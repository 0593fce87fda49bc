#include "emit/data.h"

#include <inttypes.h>

static void put_row(Emitter *e, GString *rows, const Expr *label, const char *members)
{
    const Symbol *symbol = label->kind == EXPR_NAME ? label->symbol : NULL;
    if (symbol ? symbol->is_local : label->kind != EXPR_NUMBER)
        return;
    int64_t number = symbol ? symbol->numbers[label->class] : (int64_t)label->number;
    const char *name = symbol ? symbol->text : arena_printf(e->arena, "%" PRId64, number);
    g_string_append_printf(rows, "    {%s, {GP_%s, %s, %" PRId64 "}, %s},\n", c_string(e, name),
                           gp_classes[label->class].id,
                           symbol ? identifier(e, "name", symbol) : "GP_NO_NAME", number, members);
}

/* A name's only EQU, if nothing else can give it a value. */
static const Expr *equated_value(const Model *model, const Symbol *name)
{
    const Expr *value = NULL;
    int count = 0;
    FOR_EACH (Stmt, stmt, model->statements) {
        if (has_verb(stmt, GP_VERB_EQU) && stmt->label->symbol == name) {
            value = stmt_operand(stmt, A);
            count++;
        }
    }
    return count == 1 && !name->is_assigned ? value : NULL;
}

static const char *members_of_matrix(Emitter *e, const Stmt *matrix)
{
    if (matrix->operands.count > C + 1)
        return "\"it has more than two dimensions\"";
    int extents[2];
    const char *names[2];
    for (int i = 0; i < 2; i++) {
        const Expr *extent = stmt_operand(matrix, B + i);
        const Symbol *name = extent && extent->kind == EXPR_NAME ? extent->symbol : NULL;
        const Expr *value = name ? equated_value(e->model, name) : extent;
        bool is_known = value && value->kind == EXPR_NUMBER && value->number <= INT32_MAX;
        extents[i] = is_known ? (int)MAX(value->number, 0) : 0;
        names[i] = name && value ? c_string(e, name->text) : "NULL";
    }
    return arena_printf(e->arena, ".extents = {%d, %d}, .extent_names = {%s, %s}", extents[0],
                        extents[1], names[0], names[1]);
}

static const char *members_of_function(Emitter *e, const Stmt *function)
{
    char type = function->function_type;
    if (type != 'C' && type != 'D')
        return arena_printf(e->arena, "\"it is of type %c, and not C or D\"", type);
    return arena_printf(e->arena, ".definition = %d, .is_random = %d, .is_continuous = %d",
                        function->definition, is_random_function(function), type == 'C');
}

const char *data_target_rows(Emitter *e)
{
    GString *rows = g_string_new(NULL);
    FOR_EACH (Stmt, stmt, e->model->statements) {
        if (has_verb(stmt, GP_VERB_MATRIX))
            put_row(e, rows, stmt->label, members_of_matrix(e, stmt));
        else if (has_verb(stmt, GP_VERB_FUNCTION))
            put_row(e, rows, stmt->label, members_of_function(e, stmt));
    }
    return arena_adopt(e->arena, g_string_free(rows, FALSE), g_free);
}
