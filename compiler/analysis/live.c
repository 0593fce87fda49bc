/* Finds the code that a run may come to: the commands, the reachable blocks, and the formulas and
 * procedures that these use. */
#include "analysis/survey.h"

typedef struct {
    Survey *survey;
    GHashTable *seen; /* statements, and lists of formulas */
    bool has_class[GP_CLASS_COUNT];
} Search;

static void add_statement(Search *search, Stmt *stmt)
{
    if (g_hash_table_add(search->seen, stmt))
        LIST_PUSH(search->survey->model->arena, search->survey->live_statements, stmt);
}

static void add_statements(Search *search, StmtList statements)
{
    FOR_EACH (Stmt, stmt, statements)
        add_statement(search, stmt);
}

static bool has_formula(GpClass class)
{
    return class == GP_TABLE || is_formula_class(class);
}

static bool is_evaluated_on_demand(const Stmt *stmt)
{
    return stmt->label && has_formula(stmt->label->class) && stmt->verb != GP_VERB_QTABLE;
}

static void add_class(Search *search, GpClass class)
{
    if (search->has_class[class])
        return;
    search->has_class[class] = true;
    FOR_EACH (Formula, formula, search->survey->model->formulas)
        if (formula->stmt->label->class == class)
            add_statement(search, formula->stmt);
}

/* A number, or a name with a value, may also reach what another label defines. */
static void add_formulas(Search *search, const Expr *designator)
{
    const FormulaList *own = model_definitions(search->survey->model, designator);
    const Symbol *symbol = designator->symbol;
    if (!is_direct(designator) || (symbol ? symbol->is_equated : !own))
        add_class(search, designator->class);
    else if (own && g_hash_table_add(search->seen, (void *)own))
        FOR_EACH (Formula, formula, *own)
            add_statement(search, formula->stmt);
}

static void add_expressions(Search *search, ExprList expressions)
{
    Model *model = search->survey->model;
    FOR_EACH (Expr, expr, expressions) {
        if (!expr)
            continue;
        LIST_PUSH(model->arena, search->survey->live_expressions, expr);
        add_expressions(search, expr->args);
        if (has_formula(expr->class))
            add_formulas(search, expr);
        else if (expr->kind == EXPR_NAME && expr->is_keyword &&
                 has_formula(gp_snas[expr->sna].class))
            add_class(search, gp_snas[expr->sna].class); /* SELECT's operand E */
        else if (expr->kind == EXPR_CALL && expr->symbol)
            add_statement(search, expr->symbol->procedure);
        else if (expr->kind == EXPR_CALL && model_command_string(model, expr))
            add_statements(search, *model_command_string(model, expr));
    }
}

void find_live_code(Survey *survey)
{
    const Model *model = survey->model;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {survey, seen, {false}};
    FOR_EACH (Stmt, block, model->blocks)
        if (is_reachable(survey, block))
            add_statement(&search, block);
    FOR_EACH (Stmt, command, model->commands)
        if (command->block ? is_reachable(survey, command) : !is_evaluated_on_demand(command))
            add_statement(&search, command);
    bool conducts = uses_verb(model, GP_VERB_CONDUCT);
    FOR_EACH (Procedure, procedure, model->procedures)
        if (procedure->stmt->is_experiment && conducts)
            add_statement(&search, procedure->stmt);
    FOR_EACH (Stmt, stmt, survey->live_statements) {
        add_expressions(&search, stmt->operands);
        add_expressions(&search, stmt->points);
        add_statements(&search, stmt->body);
        for (int i = 0; has_verb(stmt, GP_VERB_BSTORAGE) && i < stmt->body.count; i++)
            add_expressions(&search, (ExprList){&stmt->body.items[i]->label, 1});
    }
}
