/* Resolves the names, SNAs and calls in an expression. */
#include <string.h>

#include "model/resolver.h"
#include "model/routines.h"
#include "syntax/parse.h"

enum { MAX_SUBSCRIPTS = 6, MAX_RANGE = 10000000 };

static bool is_declared(const Symbol *symbol, GpClass class)
{
    (void)class;
    return symbol->declaration;
}

static void resolve_name(Scope *scope, Expr *name, bool wants_array)
{
    Symbol *symbol = scope->locals ? g_hash_table_lookup(scope->locals, name->text) : NULL;
    name->symbol = symbol = symbol ? symbol : model_symbol(scope->model, name->text);
    symbol->references++;
    if (is_ampervariable(symbol) && !symbol->declaration)
        reject(scope, name->span, "%s is not declared by INTEGER, REAL or CHAR%s", name->text,
               suggest_name(scope->model, name, is_declared, GP_NO_CLASS));
    else if (symbol->array && !wants_array)
        reject(scope, name->span, "%s needs a subscript here", name->text);
}

static GpClass typed_class(GpClass class, GpFamily family)
{
    bool has_types = class == GP_SAVEVALUE || class == GP_MATRIX;
    return has_types && family != GP_FULL ? (GpClass)(class + family) : class;
}

static void check_entity_number(Scope *scope, Expr *expr)
{
    const Model *model = scope->model;
    if (expr->class != GP_BLOCK) {
        if (!(expr->number >= 1 && expr->number <= INT32_MAX))
            reject(scope, expr->span, "the number of a %s must lie between 1 and %d",
                   gp_classes[expr->class].noun, INT32_MAX);
        return;
    }
    const Stmt *labelled =
        g_hash_table_lookup(model->numbered_blocks, GINT_TO_POINTER(fixed_block(expr)));
    if (labelled)
        expr->number = labelled->block;
    if (!model_block(model, fixed_block(expr)))
        reject(scope, expr->span, "there is no block %.15g: the model has %d", expr->number,
               model->blocks.count);
}

static void resolve_range(Scope *scope, Expr *range, GpClass class)
{
    FOR_EACH (Expr, end, range->args) {
        end->family = range->family;
        if (class == GP_NO_CLASS)
            resolve_operand(scope, end);
        else
            resolve_designator(scope, end, class);
    }
    const Expr *first = range->args.items[0];
    const Expr *last = range->args.items[1];
    if (first->kind == EXPR_NUMBER && last->kind == EXPR_NUMBER &&
        !(first->number <= last->number && last->number - first->number < MAX_RANGE))
        reject(scope, range->span, "this range is reversed, or longer than %d", MAX_RANGE);
}

void resolve_designator(Scope *scope, Expr *expr, GpClass class)
{
    if (expr->kind == EXPR_NAME)
        resolve_name(scope, expr, class == GP_MATRIX);
    else if (expr->kind == EXPR_RANGE)
        resolve_range(scope, expr, class);
    else if (expr->kind == EXPR_STRING)
        reject(scope, expr->span, "a %s goes by a name or a number, without quotes",
               gp_classes[class].noun);
    else
        resolve_expression(scope, expr);
    expr->class = typed_class(class, expr->family);
    if (expr->kind == EXPR_NUMBER)
        check_entity_number(scope, expr);
    if (expr->kind == EXPR_NUMBER ||
        (expr->kind == EXPR_NAME && !expr->symbol->is_local && !is_ampervariable(expr->symbol)))
        LIST_PUSH(scope->model->arena, scope->model->designators, expr);
    else
        scope->model->computed_classes |= 1U << expr->class;
}

static void resolve_attribute(Scope *scope, Expr *expr)
{
    const GpSnaInfo *sna = &gp_snas[expr->sna];
    LIST_PUSH(scope->model->arena, scope->model->attributes, expr);
    FOR_EACH (Expr, argument, expr->args) {
        if (argument_index == 0)
            resolve_designator(scope, argument, sna->class);
        else
            resolve_operand(scope, argument);
    }
}

/* Gives it the shape of an MX: the matrix, then the subscripts. */
static void resolve_element(Scope *scope, Expr *expr)
{
    Arena *arena = scope->model->arena;
    Expr *matrix = expr_new(arena, EXPR_NAME, expr->span);
    matrix->text = expr->text;
    matrix->spelling = expr->spelling;
    resolve_designator(scope, matrix, GP_MATRIX);
    const Symbol *symbol = matrix->symbol;
    int rank = symbol->array ? symbol->array->args.count : MAX_SUBSCRIPTS;
    if (symbol->declaration && !symbol->array)
        reject(scope, expr->span, "%s is not declared as an array", expr->text);
    else if (expr->args.count > rank)
        reject(scope, expr->span, "%s takes at most %d subscripts", expr->text, rank);
    ExprList subscripts = expr->args;
    expr->args = (ExprList){0};
    LIST_PUSH(arena, expr->args, matrix);
    FOR_EACH (Expr, subscript, subscripts) {
        resolve_expression(scope, subscript);
        LIST_PUSH(arena, expr->args, subscript);
    }
}

static void resolve_command_string(Scope *scope, Expr *call)
{
    Model *model = scope->model;
    const Expr *text = call->args.items[0];
    if (text->kind != EXPR_STRING) {
        model->has_computed_commands = true;
        return;
    }
    StmtList *statements = ARENA_NEW(model->arena, StmtList);
    *statements = parse_command_string(model->arena, model->diagnostics, text->text, text->span,
                                       model->rules & GP_IMITATES);
    g_hash_table_insert(model->command_strings, call, statements);
    FOR_EACH (Stmt, stmt, *statements) {
        const GpVerbInfo *verb = &gp_verbs[stmt->verb];
        if (stmt->kind == STMT_PROCEDURE)
            reject(scope, text->span, "define the PROCEDURE in the model, outside DoCommand");
        else if (has_verb(stmt, GP_VERB_CONDUCT))
            reject(scope, text->span, "DoCommand cannot CONDUCT one experiment within another");
        else if (is_block_statement(stmt) && has_flag(stmt, GP_OWN))
            reject(scope, text->span, "%s acts on a transaction, and DoCommand has none",
                   verb->name);
    }
    Scope global = {.model = model, .labels = arena_string_map(model->arena)};
    resolve_statements(&global, *statements);
}

static bool has_arity(Scope *scope, const Expr *call, int arity, const char *names)
{
    if (arity >= 0 && call->args.count != arity)
        reject(scope, call->span, "%s takes %d argument%s%s, and is given %d", call->text, arity,
               arity == 1 ? "" : "s",
               names ? arena_printf(scope->model->arena, " (%s)", names) : "", call->args.count);
    return arity < 0 || call->args.count == arity;
}

static void reject_call(Scope *scope, const Expr *call)
{
    const Model *model = scope->model;
    if (strcmp(call->text, "CALL") == 0 || g_str_has_prefix(call->text, "CALL_")) {
        reject(scope, call->span, "%s loads a Windows library, which gpssc cannot do", call->text);
        return;
    }
    GpSpelling spelling = {.typed = call->text};
    if (diagnostics_want_hints(model->diagnostics)) {
        for (const Routine *routine = NULL; (routine = next_routine(routine, model->dialect));)
            gp_spelling_offer(&spelling, routine->name);
        FOR_EACH (Procedure, procedure, model->procedures)
            gp_spelling_offer(&spelling, procedure->stmt->name);
    }
    reject(scope, call->span, "there is no procedure %s%s", call->text,
           offer_spelling(model, call, &spelling));
}

/* SYM's first argument is the mnemonic of a class, and becomes its number. */
static void resolve_mnemonic(Scope *scope, Expr *word)
{
    static const char *const mnemonics[GP_CLASS_COUNT] = {
        [GP_BLOCK] = "BLO",          [GP_FACILITY] = "FAC",       [GP_STORAGE] = "STO",
        [GP_QUEUE] = "QUE",          [GP_TABLE] = "TAB",          [GP_USER_CHAIN] = "CHA",
        [GP_XACT_GROUP] = "GRP",     [GP_SWITCH] = "LOG",         [GP_SAVEVALUE] = "FSV",
        [GP_HALF_SAVEVALUE] = "HSV", [GP_BYTE_SAVEVALUE] = "BSV", [GP_FLOAT_SAVEVALUE] = "LSV"};
    GpClass class = 0;
    while (class < GP_CLASS_COUNT &&
           !(word->kind == EXPR_NAME && g_strcmp0(mnemonics[class], word->text) == 0))
        class ++;
    if (class == GP_CLASS_COUNT)
        reject(scope, word->span,
               "SYM begins with a class, as in SYM(FAC,1): BLO, FAC, STO, QUE, TAB, CHA, GRP, LOG, "
               "FSV, HSV, BSV or LSV");
    *word = *expr_number(scope->model->arena, class, word->span);
}

static void resolve_call(Scope *scope, Expr *call)
{
    Model *model = scope->model;
    Symbol *symbol = g_hash_table_lookup(model->symbols, call->text);
    const Routine *routine = find_routine(call->text, model->dialect);
    LIST_PUSH(model->arena, model->calls, call);
    if (symbol && symbol->procedure) {
        call->symbol = symbol;
        routine = NULL;
        if (!symbol->procedure->is_broken)
            has_arity(scope, call, symbol->procedure->operands.count, NULL);
    } else if (!routine) {
        reject_call(scope, call);
    } else if (!has_arity(scope, call, routine_arity(routine), routine->arguments)) {
        routine = NULL;
    }
    call->routine = routine;
    if (has_effect(call, GP_NAMES_CLASS))
        resolve_mnemonic(scope, call->args.items[0]);
    FOR_EACH (Expr, argument, call->args) {
        GpClass class = routine_class(routine, argument_index);
        if (class != GP_NO_CLASS)
            resolve_designator(scope, argument, class);
        else if (!routine || routine_parameter(routine, argument_index) == 'u' ||
                 has_effect(call, GP_NAMES_PARAMETER))
            resolve_operand(scope, argument);
        else
            resolve_expression(scope, argument);
    }
    if (has_effect(call, GP_COMMANDS))
        resolve_command_string(scope, call);
}

/* `*+3` is a block's number, known now. */
static void resolve_operator(Scope *scope, Expr *expr)
{
    bool is_relative = expr->kind == EXPR_BINARY && expr->args.items[0]->kind == EXPR_HERE &&
                       expr->args.items[1]->kind == EXPR_NUMBER &&
                       (expr->op == OP_ADD || expr->op == OP_SUBTRACT);
    FOR_EACH (Expr, argument, expr->args)
        resolve_expression(scope, argument);
    if (is_relative) {
        double offset = expr->args.items[1]->number;
        expr->number = expr->args.items[0]->number + (expr->op == OP_ADD ? offset : -offset);
        expr->kind = EXPR_NUMBER;
        expr->is_integer = true;
        expr->args.count = 0;
    }
}

void resolve_expression(Scope *scope, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NUMBER:
    case EXPR_STRING:
        break;
    case EXPR_NAME:
        resolve_name(scope, expr, false);
        expr->is_read = true;
        if (!expr->symbol->is_local)
            LIST_PUSH(scope->model->arena, scope->model->readings, expr);
        break;
    case EXPR_SNA:
        resolve_attribute(scope, expr);
        break;
    case EXPR_CALL:
        resolve_call(scope, expr);
        break;
    case EXPR_ELEMENT:
        resolve_element(scope, expr);
        break;
    case EXPR_UNARY:
    case EXPR_BINARY:
        resolve_operator(scope, expr);
        break;
    case EXPR_HERE:
        if (!scope->block)
            reject(scope, expr->span, "* is the present block's number, and this is no block");
        expr->kind = EXPR_NUMBER;
        expr->is_integer = true;
        expr->number = scope->block ? scope->block->block : 1;
        break;
    case EXPR_RANGE:
        resolve_range(scope, expr, GP_NO_CLASS);
        break;
    }
}

void resolve_operand(Scope *scope, Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        resolve_name(scope, expr, false);
    else
        resolve_expression(scope, expr);
}
