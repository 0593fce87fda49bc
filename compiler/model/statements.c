/* Resolves statements: what commands define, and PLUS's scopes. */
#include "model/resolver.h"

enum { MAX_DIMENSIONS = 6 };

static void declare_local(Scope *scope, Expr *declarator)
{
    Model *model = scope->model;
    if (g_hash_table_contains(scope->locals, declarator->text)) {
        reject(scope, declarator->span, "%s is already declared in this procedure",
               declarator->text);
        return;
    }
    Symbol *local = ARENA_NEW(model->arena, Symbol);
    *local = (Symbol){.text = declarator->text,
                      .index = scope->procedure->locals.count,
                      .is_local = true,
                      .array = declarator->kind == EXPR_ELEMENT ? declarator : NULL};
    LIST_PUSH(model->arena, scope->procedure->locals, local);
    g_hash_table_insert(scope->locals, (char *)local->text, local);
    declarator->symbol = local;
    model_symbol(model, local->text); /* the report lists it */
}

static void declare_ampervariable(Scope *scope, Stmt *stmt, Expr *declarator)
{
    Symbol *symbol = declarator->symbol = model_symbol(scope->model, declarator->text);
    if (symbol->declaration)
        reject(scope, declarator->span, "%s is already declared, on line %d", symbol->text,
               span_position(symbol->declaration->span).line);
    symbol->declaration = stmt;
    symbol->array = declarator->kind == EXPR_ELEMENT ? declarator : NULL;
    symbol->is_assigned = !symbol->array;
}

static void declare_label(Scope *scope, Expr *label)
{
    if (label->kind != EXPR_NAME)
        return;
    label->number = g_hash_table_size(scope->labels) + 1;
    if (!g_hash_table_insert(scope->labels, (char *)label->text, label))
        reject(scope, label->span, "the label %s is used twice", label->text);
}

void declare_statements(Scope *scope, StmtList statements)
{
    FOR_EACH (Stmt, stmt, statements) {
        if (stmt->kind == STMT_PROCEDURE)
            continue;
        if (stmt->label && !defines_label(stmt))
            declare_label(scope, stmt->label);
        if (stmt->kind == STMT_TEMPORARY && scope->procedure)
            FOR_EACH (Expr, declarator, stmt->operands)
                declare_local(scope, declarator);
        if (stmt->kind == STMT_DECLARE)
            FOR_EACH (Expr, declarator, stmt->operands)
                declare_ampervariable(scope, stmt, declarator);
        declare_statements(scope, stmt->body);
    }
}

static void add_formula(Model *model, Stmt *stmt, int operand)
{
    Formula *formula = ARENA_NEW(model->arena, Formula);
    *formula = (Formula){stmt, stmt_operand(stmt, operand)};
    if (operand == 0)
        stmt->definition = model->formulas.count;
    LIST_PUSH(model->arena, model->formulas, formula);
    if (stmt->label && stmt->label->class != GP_NO_CLASS)
        model_add_definition(model, stmt->label, formula);
}

static void add_formulas(Model *model, Stmt *stmt)
{
    GpClass class = class_of_role(gp_verbs[stmt->verb].label);
    if (stmt->verb == GP_VERB_INTEGRATE) {
        add_formula(model, stmt, 0);
        add_formula(model, stmt, 1);
        add_formula(model, stmt, 3);
    } else if (stmt->verb == GP_VERB_TABLE || class == GP_FUNCTION || class == GP_VARIABLE ||
               class == GP_BVARIABLE) {
        add_formula(model, stmt, 0);
    }
}

static void note_assignment(Scope *scope, Symbol *symbol, Span span)
{
    if (symbol->block && !(scope->model->rules & GP_NUMBERS_PER_CLASS))
        reject(scope, span, "%s labels the block on line %d, so it cannot be given a value",
               symbol->text, span_position(symbol->block->span).line);
}

static void resolve_definition(Scope *scope, Stmt *stmt)
{
    const GpVerbInfo *verb = &gp_verbs[stmt->verb];
    GpClass class = class_of_role(verb->label);
    Expr *label = stmt->label;
    if (!label) {
        if (!stmt->is_broken)
            reject(scope, stmt->span, "%s needs a label: the %s that it defines", verb->name,
                   class == GP_NO_CLASS ? "name" : gp_classes[class].noun);
    } else if (class != GP_NO_CLASS) {
        resolve_designator(scope, label, class);
        bool is_change = has_verb(scope->block, GP_VERB_BSTORAGE);
        if (is_change)
            LIST_PUSH(scope->model->arena, scope->model->capacity_changes, stmt);
        if (label->symbol && (!is_change || scope->model->rules & GP_HAS_DEFAULTS))
            label->symbol->defined_as |= 1U << label->class;
    } else if (label->kind != EXPR_NAME) {
        reject(scope, label->span, "the label of %s must be a name", verb->name);
    } else {
        label->symbol = model_symbol(scope->model, label->text);
        label->symbol->is_assigned |= stmt->verb == GP_VERB_INTEGRATE;
        label->symbol->is_equated |= stmt->verb == GP_VERB_EQU && !stmt->classes;
        note_assignment(scope, label->symbol, label->span);
    }
}

static void resolve_verb(Scope *scope, Stmt *stmt)
{
    const Stmt *outer = scope->block;
    scope->block = is_block_statement(stmt) ? stmt : outer;
    if (!is_block_statement(stmt) && defines_label(stmt))
        resolve_definition(scope, stmt);
    if (!stmt->is_broken) {
        normalise_verb(scope, stmt);
        resolve_operands(scope, stmt);
        FOR_EACH (Expr, point, stmt->points)
            if (point)
                resolve_operand(scope, point);
        check_verb(scope, stmt);
        resolve_statements(scope, stmt->body);
    }
    if (!is_block_statement(stmt))
        add_formulas(scope->model, stmt);
    scope->block = outer;
}

static void resolve_assignment(Scope *scope, Stmt *stmt)
{
    Expr *target = stmt->operands.items[0];
    resolve_operand(scope, target);
    resolve_operand(scope, stmt->operands.items[1]);
    if (target->kind == EXPR_NAME && target->symbol) {
        target->symbol->is_assigned = true;
        note_assignment(scope, target->symbol, target->span);
    } else if (target->kind == EXPR_SNA) {
        const GpSnaInfo *sna = &gp_snas[target->sna];
        bool is_cell = (sna->class >= GP_SAVEVALUE && sna->class <= GP_FLOAT_MATRIX) ||
                       (sna->class == GP_PARAMETER && target->sna != GP_SNA_MP);
        if (!is_cell && target->sna != GP_SNA_PR)
            reject(scope, target->span, "%s can be read, but not given a value", sna->spelling);
    } else if (target->kind != EXPR_ELEMENT && target->kind != EXPR_NAME) {
        reject(scope, target->span, "this cannot be given a value");
    }
}

static void resolve_goto(Scope *scope, Expr *target)
{
    if (scope->block) {
        resolve_designator(scope, target, GP_BLOCK);
        return;
    }
    const Expr *label = target->text ? g_hash_table_lookup(scope->labels, target->text) : NULL;
    if (label)
        target->number = label->number;
    else
        reject(scope, target->span, "no statement here has this label");
}

static void resolve_dimensions(Scope *scope, const Stmt *stmt)
{
    if (stmt->kind == STMT_TEMPORARY && !scope->procedure)
        reject(scope, stmt->span, "TEMPORARY belongs in a procedure");
    FOR_EACH (Expr, declarator, stmt->operands) {
        if (declarator->args.count > MAX_DIMENSIONS)
            reject(scope, declarator->span, "a matrix has at most %d dimensions", MAX_DIMENSIONS);
        FOR_EACH (Expr, extent, declarator->args)
            resolve_expression(scope, extent);
    }
}

static void resolve_statement(Scope *scope, Stmt *stmt)
{
    LIST_PUSH(scope->model->arena, scope->model->statements, stmt);
    if (stmt->kind == STMT_VERB) {
        resolve_verb(scope, stmt);
    } else if (stmt->is_broken) {
        return;
    } else if (stmt->kind == STMT_TEMPORARY || stmt->kind == STMT_DECLARE) {
        resolve_dimensions(scope, stmt);
    } else if (stmt->kind == STMT_ASSIGN) {
        resolve_assignment(scope, stmt);
    } else if (stmt->kind == STMT_GOTO) {
        resolve_goto(scope, stmt->operands.items[0]);
    } else {
        if (stmt->kind == STMT_RETURN && !scope->procedure)
            reject(scope, stmt->span, "RETURN without an operand belongs in a procedure");
        FOR_EACH (Expr, operand, stmt->operands)
            resolve_operand(scope, operand);
        resolve_statements(scope, stmt->body);
    }
}

void resolve_statements(Scope *scope, StmtList statements)
{
    FOR_EACH (Stmt, stmt, statements)
        if (stmt->kind != STMT_PROCEDURE)
            resolve_statement(scope, stmt);
}

void resolve_procedure(Model *model, Procedure *procedure)
{
    Scope scope = {.model = model,
                   .procedure = procedure,
                   .locals = arena_string_map(model->arena),
                   .labels = arena_string_map(model->arena)};
    FOR_EACH (Expr, argument, procedure->stmt->operands)
        declare_local(&scope, argument);
    declare_statements(&scope, procedure->stmt->body);
    resolve_statements(&scope, procedure->stmt->body);
}
