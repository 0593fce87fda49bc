/* Which expressions keep their value throughout a START: those that read only constants, EQUs, and
 * savevalues that no block or procedure sets. */
#include <string.h>

#include "analysis/passes.h"
#include "model/routines.h"

/* Of variables that read one another, which also ends a circle of them. */
enum { MAX_NESTING = 6 };

typedef enum { VARIES, STEADY, CONSTANT } Steadiness;

typedef struct {
    Facts *facts;
    GHashTable *written;     /* the names and numbers of savevalues, as text */
    GHashTable *definitions; /* likewise of variables: each one's expression, if it has only one */
    GHashTable *variables;   /* a Steadiness for each that has been judged */
    bool writes_by_name, writes_by_number, writes_any;
} Judge;

/* 0 for a name that only the run numbers. */
static int64_t number_of(const Expr *designator)
{
    return designator->symbol ? designator->symbol->numbers[designator->class]
                              : (int64_t)designator->number;
}

/* Whether its number, or else its name, tells it from all others of that kind. */
static bool is_distinct(const Facts *facts, const Expr *designator)
{
    return is_direct(designator) &&
           (number_of(designator) ||
            (designator->symbol && has_named_home(facts, designator->class, designator->symbol)));
}

static char *key_of(const Judge *judge, const Expr *designator)
{
    Arena *arena = judge->facts->model->arena;
    return number_of(designator)
               ? arena_printf(arena, "%" G_GINT64_FORMAT, (gint64)number_of(designator))
               : (char *)designator->symbol->text;
}

static void note_write(Judge *judge, const Stmt *stmt)
{
    const Expr *target = stmt_operand(stmt, A);
    if (stmt->kind == STMT_ASSIGN && target->kind == EXPR_SNA &&
        gp_is_savevalue(gp_snas[target->sna].class))
        target = target->args.items[0];
    else if (!has_verb(stmt, GP_VERB_SAVEVALUE))
        return;
    if (!is_distinct(judge->facts, target)) {
        judge->writes_any = true;
        return;
    }
    *(number_of(target) ? &judge->writes_by_number : &judge->writes_by_name) = true;
    g_hash_table_add(judge->written, key_of(judge, target));
}

static bool may_be_written(const Judge *judge, const Expr *savevalue)
{
    if (judge->writes_any || !is_direct(savevalue))
        return true;
    if (!is_distinct(judge->facts, savevalue))
        return judge->writes_by_name || judge->writes_by_number;
    return (number_of(savevalue) ? judge->writes_by_name : judge->writes_by_number) ||
           g_hash_table_contains(judge->written, key_of(judge, savevalue));
}

static void note_definition(Judge *judge, const Formula *formula)
{
    const Expr *label = formula->stmt->label;
    if (label->class != GP_VARIABLE || !is_distinct(judge->facts, label))
        return;
    char *key = key_of(judge, label);
    bool is_first = !g_hash_table_contains(judge->definitions, key);
    g_hash_table_insert(judge->definitions, key, is_first ? formula->expr : NULL);
}

static Steadiness steadiness_of(Judge *judge, const Expr *expr, int nesting);

static Steadiness of_variable(Judge *judge, const Expr *designator, int nesting)
{
    bool is_unique = is_distinct(judge->facts, designator) &&
                     !(judge->facts->aliased_classes & 1U << designator->class);
    const Expr *expr =
        is_unique ? g_hash_table_lookup(judge->definitions, key_of(judge, designator)) : NULL;
    void *known = NULL;
    if (!expr || nesting == MAX_NESTING)
        return VARIES;
    if (!g_hash_table_lookup_extended(judge->variables, expr, NULL, &known)) {
        g_hash_table_insert(judge->variables, (Expr *)expr, GINT_TO_POINTER(VARIES));
        known = GINT_TO_POINTER(steadiness_of(judge, expr, nesting + 1));
        g_hash_table_insert(judge->variables, (Expr *)expr, known);
    }
    return (Steadiness)GPOINTER_TO_INT(known);
}

/* What it makes of its arguments. */
static bool is_plain_arithmetic(const Expr *expr)
{
    const Routine *routine = expr->routine;
    return expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY ||
           (routine && !routine->effects && !routine->signature[strspn(routine->signature, "n")] &&
            (routine->type == GP_TYPE_REAL || routine->type == GP_TYPE_INTEGER));
}

static Steadiness steadiness_of(Judge *judge, const Expr *expr, int nesting)
{
    Steadiness result = is_plain_arithmetic(expr) || expr->kind == EXPR_NUMBER ? CONSTANT : VARIES;
    FOR_EACH (Expr, argument, expr->args) {
        Steadiness part = steadiness_of(judge, argument, nesting);
        result = MIN(result, part);
    }
    if (expr->kind == EXPR_NAME && expr->symbol && is_direct(expr))
        result = STEADY;
    else if (expr->kind == EXPR_SNA && gp_is_savevalue(gp_snas[expr->sna].class))
        result = may_be_written(judge, expr->args.items[0]) ? VARIES : STEADY;
    else if (is_attribute(expr, GP_SNA_V))
        result = of_variable(judge, expr->args.items[0], nesting);
    if (result == STEADY && expr->kind != EXPR_NAME)
        g_hash_table_add(judge->facts->steady, (Expr *)expr);
    return result;
}

/* A refused transaction waits on what its test has read, so that must be read each time. */
void find_steady(Facts *facts)
{
    const Model *model = facts->model;
    facts->steady = arena_pointer_map(model->arena);
    if (!facts->has_homes || facts->pauses_everywhere || uses_effect(model, GP_COMMANDS))
        return;
    Judge judge = {facts, arena_string_map(model->arena), arena_string_map(model->arena),
                   arena_pointer_map(model->arena),
                   .writes_any = facts->traits & GP_WATCHES_OTHERS};
    FOR_EACH (Stmt, stmt, model->statements)
        note_write(&judge, stmt);
    FOR_EACH (Formula, formula, model->formulas)
        note_definition(&judge, formula);
    FOR_EACH (Stmt, stmt, model->statements)
        FOR_EACH (Expr, operand, stmt->operands)
            if (operand)
                steadiness_of(&judge, operand, 0);
}
