#include "analysis/code.h"

#include "analysis/reads.h"

/* In nodes of the tree, each of which takes the C compiler up to a millisecond. What does not fit
 * in the total is emitted as data, and so is a long list of statements that never branches. */
enum { MAX_COMPILED_TOTAL = 2400, MAX_COMPILED_LIST = 600, SIZE_OF_FUNCTION = 10 };

/* Among many blocks no one formula takes much of the run, so this many halve the total. */
enum { MANY_BLOCKS = 1500 };

/* A bit for each of the streams 1 to 63 that just one RN in the model names. */
static uint64_t find_unshared_streams(const Model *model)
{
    uint64_t once = 0;
    uint64_t again = 0;
    FOR_EACH (Expr, attribute, model->attributes) {
        const Expr *stream = is_attribute(attribute, GP_SNA_RN) ? attribute->args.items[0] : NULL;
        if (stream && stream->kind == EXPR_NUMBER && stream->number < 64) {
            again |= once & (uint64_t)1 << (int)stream->number;
            once |= (uint64_t)1 << (int)stream->number;
        }
    }
    return once & ~again;
}

static bool can_look_ahead(const Stmt *stmt, uint64_t unshared_streams)
{
    if (!is_random_function(stmt))
        return false;
    for (int i = 0; i < stmt->points.count; i += 2)
        if (stmt->points.items[i]->kind != EXPR_NUMBER)
            return false;
    const Expr *stream = stmt_operand(stmt, A)->args.items[0];
    return stream->kind == EXPR_NUMBER && stream->number < 64 &&
           unshared_streams >> (int)stream->number & 1;
}

static int size_of_expression(const Expr *expr)
{
    if (!expr)
        return 0;
    int size = 1;
    FOR_EACH (Expr, argument, expr->args)
        size += size_of_expression(argument);
    return size;
}

static int size_of_statement(const Stmt *stmt)
{
    int size = 1;
    FOR_EACH (Expr, operand, stmt->operands)
        size += size_of_expression(operand);
    /* Numbers and names are in a table either way. */
    for (int i = 1; i < stmt->points.count; i += 2)
        if (stmt->points.items[i]->kind != EXPR_NUMBER && stmt->points.items[i]->kind != EXPR_NAME)
            size += size_of_expression(stmt->points.items[i]);
    FOR_EACH (Stmt, inner, stmt->body)
        size += size_of_statement(inner);
    return size;
}

static bool branches(const Stmt *stmt)
{
    FOR_EACH (Stmt, inner, stmt->body)
        if (branches(inner))
            return true;
    return stmt->kind == STMT_IF || stmt->kind == STMT_WHILE;
}

static bool calls_itself(const Stmt *procedure, const Expr *expr)
{
    FOR_EACH (Expr, argument, expr->args)
        if (calls_itself(procedure, argument))
            return true;
    return expr->kind == EXPR_CALL && expr->symbol && expr->symbol->procedure == procedure;
}

static bool repeats(const Stmt *procedure, const Stmt *stmt)
{
    FOR_EACH (Expr, operand, stmt->operands)
        if (calls_itself(procedure, operand))
            return true;
    FOR_EACH (Stmt, inner, stmt->body)
        if (repeats(procedure, inner))
            return true;
    return stmt->kind == STMT_WHILE || stmt->kind == STMT_GOTO;
}

/* Only its own label mentions it. */
static bool is_unused(const Model *model, const Stmt *formula)
{
    const Symbol *name = formula->label->symbol;
    return formula->verb != GP_VERB_INTEGRATE && name && name->references == 1 &&
           !name->is_equated && !(model->computed_classes & 1U << formula->label->class) &&
           !(model->rules & GP_NUMBERS_PER_CLASS);
}

typedef struct {
    int size;
    CodeFacts *facts;
} Candidate;

static void offer(GArray *candidates, const Stmt *stmt, CodeFacts *facts)
{
    Candidate candidate = {size_of_statement(stmt) + SIZE_OF_FUNCTION, facts};
    if (candidate.size <= MAX_COMPILED_LIST || branches(stmt))
        g_array_append_val(candidates, candidate);
}

static int by_size(const void *a, const void *b)
{
    return ((const Candidate *)a)->size - ((const Candidate *)b)->size;
}

/* The shortest come first, since a script costs them most. */
static void fill_room(GArray *candidates, int room)
{
    g_array_sort(candidates, by_size);
    for (guint i = 0; i < candidates->len && room >= 0; i++) {
        Candidate candidate = g_array_index(candidates, Candidate, i);
        room -= candidate.size;
        candidate.facts->is_scripted = room < 0;
    }
}

/* A procedure that repeats may take all of a run's time, so those have a total of their own. With
 * nothing assumed the rest is scripted, which tests each way against the other. */
static void choose_compiled(const Model *model, bool assumes_nothing, CodeFacts *formulas,
                            CodeFacts *procedures)
{
    g_autoptr(GArray) repeating = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Candidate));
    FOR_EACH (Procedure, procedure, model->procedures)
        offer(repeats(procedure->stmt, procedure->stmt) ? repeating : others, procedure->stmt,
              &procedures[procedure_index]);
    FOR_EACH (Formula, formula, model->formulas)
        if (formula->expr && !is_unused(model, formula->stmt))
            offer(others, formula->stmt, &formulas[formula_index]);
    fill_room(repeating, MAX_COMPILED_TOTAL);
    if (!assumes_nothing)
        fill_room(others, MAX_COMPILED_TOTAL * MANY_BLOCKS / (MANY_BLOCKS + model->blocks.count));
}

void find_code_facts(const Model *model, bool assumes_nothing, CodeFacts **formulas,
                     CodeFacts **procedures)
{
    /* All zeros is a typing that allows anything. */
    *procedures = ARENA_ARRAY(model->arena, CodeFacts, model->procedures.count);
    FOR_EACH (Procedure, procedure, model->procedures)
        (*procedures)[procedure_index] =
            (CodeFacts){.calls_model = statement_calls_model(procedure->stmt),
                        .is_scripted = true,
                        .locals = ARENA_ARRAY(model->arena, Typing, procedure->locals.count)};
    uint64_t unshared_streams = assumes_nothing ? 0 : find_unshared_streams(model);
    *formulas = ARENA_ARRAY(model->arena, CodeFacts, model->formulas.count);
    FOR_EACH (Formula, formula, model->formulas) {
        const Stmt *stmt = formula->stmt;
        (*formulas)[formula_index] =
            (CodeFacts){.calls_model = stmt->points.count ? statement_calls_model(stmt)
                                                          : calls_model(formula->expr),
                        .looks_ahead = can_look_ahead(stmt, unshared_streams),
                        .is_scripted = true};
    }
    /* At every level, so that a runaway recursion is blamed on the same name. */
    find_shallow(model, *formulas, *procedures);
    choose_compiled(model, assumes_nothing, *formulas, *procedures);
    if (!assumes_nothing)
        find_types(model, *procedures);
}

static void describe_typing(GString *out, const char *name, Typing typing)
{
    if (typing.type != GP_TYPE_ANY)
        g_string_append_printf(out, " %s:%s", name,
                               typing.is_bounded                ? "bounded"
                               : typing.type == GP_TYPE_INTEGER ? "integer"
                                                                : "real");
}

void describe_code(GString *out, const Stmt *stmt, const Procedure *procedure, CodeFacts facts)
{
    g_string_append_printf(out, "line %d %s", span_position(stmt->span).line,
                           procedure ? "PROCEDURE" : gp_verbs[stmt->verb].name);
    g_string_append(out, facts.calls_model ? " calls-model" : "");
    g_string_append(out, facts.calls_model && !facts.is_shallow ? " may-nest" : "");
    g_string_append(out, facts.looks_ahead ? " looks-ahead" : "");
    g_string_append(out, facts.is_scripted ? " scripted" : "");
    for (int i = 0; procedure && i < procedure->locals.count; i++)
        describe_typing(out, procedure->locals.items[i]->text, facts.locals[i]);
    describe_typing(out, "result", facts.result);
    g_string_append_c(out, '\n');
}
