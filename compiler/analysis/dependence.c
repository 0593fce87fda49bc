#include "analysis/dependence.h"

static bool is_cell_class(GpClass class)
{
    return class >= GP_SAVEVALUE && class <= GP_FLOAT_MATRIX;
}

static Node *new_node(Graph *graph, GpClass class)
{
    Node *node = ARENA_NEW(graph->model->arena, Node);
    node->measurability.class = class;
    node->is_code = is_formula_class(class);
    LIST_PUSH(graph->model->arena, graph->nodes, node);
    return node;
}

static void connect(Graph *graph, Node *reader, Node *source)
{
    LIST_PUSH(graph->model->arena, reader->sources, source);
    LIST_PUSH(graph->model->arena, source->readers, reader);
}

/* A variable, a procedure or a procedure's local. */
static Node *node_of_name(Graph *graph, const Symbol *symbol, bool is_procedure)
{
    char *key = arena_printf(graph->model->arena, "%p %d", (const void *)symbol, is_procedure);
    Node *node = g_hash_table_lookup(graph->by_key, key);
    if (!node) {
        g_hash_table_insert(graph->by_key, key, node = new_node(graph, GP_NO_CLASS));
        node->measurability.symbol = symbol;
        node->is_code = is_procedure;
    }
    return node;
}

/* 0 for a name that only the run will number. */
static int64_t number_of(const Graph *graph, const Expr *designator)
{
    const Symbol *symbol = designator->symbol;
    if (symbol && symbol->numbers[designator->class])
        return symbol->numbers[designator->class];
    const Expr *value = symbol ? g_hash_table_lookup(graph->values, symbol) : designator;
    return value && value->number >= 1 && value->number <= INT32_MAX ? (int64_t)value->number : 0;
}

static Node *node_of_entity(Graph *graph, const Expr *designator, bool stores)
{
    GpClass class = designator->class;
    const Symbol *symbol = designator->symbol;
    if (designator->kind == EXPR_NAME && symbol->array)
        return node_of_name(graph, symbol, false);
    if (!is_direct(designator))
        return (stores ? graph->stored_anywhere : graph->read_anywhere)[class];
    int64_t number = number_of(graph, designator);
    char *key = arena_printf(graph->model->arena, "%d %" G_GINT64_FORMAT " %s", class, number,
                             number ? "" : symbol->text);
    Node *node = g_hash_table_lookup(graph->by_key, key);
    if (!node) {
        g_hash_table_insert(graph->by_key, key, node = new_node(graph, class));
        node->measurability.number = number;
        if (!symbol || symbol->is_equated || g_hash_table_contains(graph->tags, symbol)) {
            connect(graph, node, graph->stored_anywhere[class]);
            connect(graph, graph->read_anywhere[class], node);
        }
    }
    if (symbol)
        node->measurability.symbol = symbol;
    return node;
}

const char *noun_of(const Graph *graph, const Node *node)
{
    const Measurability *it = &node->measurability;
    Arena *arena = graph->model->arena;
    const char *noun = it->class == GP_NO_CLASS ? "variable" : gp_classes[it->class].noun;
    if (it->symbol)
        return arena_printf(arena, "the %s %s", noun, it->symbol->text);
    return it->number ? arena_printf(arena, "%s %" G_GINT64_FORMAT, noun, it->number)
                      : arena_printf(arena, "a %s of computed number", noun);
}

bool is_lasting(const Node *node)
{
    const Measurability *it = &node->measurability;
    return it->class == GP_NO_CLASS ? !node->is_code && !it->symbol->is_local
                                    : is_cell_class(it->class);
}

static void obstruct(Graph *graph, Node *node, const char *format, const char *subject)
{
    if (node->is_code && !node->measurability.obstacle)
        node->measurability.obstacle = arena_printf(graph->model->arena, format, subject);
}

static const char *spell_attribute(const Graph *graph, const Expr *expr)
{
    const char *spelling = gp_snas[expr->sna].spelling;
    const Expr *entity = expr->args.count ? expr->args.items[0] : NULL;
    Arena *arena = graph->model->arena;
    if (!entity || !is_direct(entity))
        return spelling;
    return entity->symbol ? arena_printf(arena, "%s$%s", spelling, entity->text)
                          : arena_printf(arena, "%s%.0f", spelling, entity->number);
}

static void read_attribute(Graph *graph, Node *reader, const Expr *expr)
{
    const GpSnaInfo *sna = &gp_snas[expr->sna];
    if (sna->class == GP_STREAM)
        obstruct(graph, reader, "draws from %s, which would change the run", sna->spelling);
    if ((sna->form == GP_FORM_OWN || sna->class == GP_PARAMETER) && reader->is_code &&
        !reader->measurability.personal)
        reader->measurability.personal =
            arena_printf(graph->model->arena, "reads %s, which belongs to one transaction",
                         sna->class == GP_PARAMETER ? "a parameter" : sna->spelling);
    if (is_cell_class(sna->class) || is_formula_class(sna->class) || sna->class == GP_PARAMETER)
        connect(graph, reader, node_of_entity(graph, expr->args.items[0], false));
    if (sna->flags & GP_GATHERS && !reader->statistic)
        reader->statistic = spell_attribute(graph, expr);
    reader->varies |= !is_cell_class(sna->class) && !is_formula_class(sna->class);
}

static void read_call(Graph *graph, Node *reader, const Expr *call)
{
    reader->varies |= has_effect(call, GP_IMPURE);
    if (call->symbol)
        connect(graph, reader, node_of_name(graph, call->symbol, true));
    else if (has_effect(call, GP_DRAWS))
        obstruct(graph, reader, "draws from %s, which would change the run", call->text);
    else if (has_effect(call, GP_ACTS))
        obstruct(graph, reader, "calls %s, which would change the run", call->text);
}

/* A procedure leaves out its locals, so that one call's arguments do not taint another's. */
static void read_expression(Graph *graph, Node *reader, const Expr *expr)
{
    if (!expr)
        return;
    if (expr->kind == EXPR_SNA)
        read_attribute(graph, reader, expr);
    else if (expr->kind == EXPR_CALL)
        read_call(graph, reader, expr);
    else if (expr->kind == EXPR_NAME && expr->symbol) {
        const Symbol *symbol = expr->symbol;
        if (symbol->is_local ? !reader->is_code
                             : symbol->is_assigned || symbol->is_equated || symbol->array)
            connect(graph, reader, node_of_name(graph, symbol, false));
    }
    if (expr->kind == EXPR_ELEMENT && !expr->args.items[0]->symbol->array)
        connect(graph, reader, node_of_entity(graph, expr->args.items[0], false));
    FOR_EACH (Expr, argument, expr->args)
        read_expression(graph, reader, argument);
}

static void read_list(Graph *graph, Node *reader, ExprList list)
{
    FOR_EACH (Expr, expr, list)
        read_expression(graph, reader, expr);
}

static Node *node_of_cell(Graph *graph, const Expr *cell, bool stores)
{
    if (cell->kind == EXPR_NAME && cell->symbol && cell->class == GP_NO_CLASS)
        return node_of_name(graph, cell->symbol, false);
    if (cell->kind == EXPR_ELEMENT || (cell->kind == EXPR_SNA && cell->args.count))
        return node_of_entity(graph, cell->args.items[0], stores);
    return NULL;
}

/* NULL unless the statement stores a value, which is then its last operand. */
static Node *target_of(Graph *graph, const Stmt *stmt)
{
    const Expr *target = stmt_operand(stmt, 0);
    if (stmt->kind == STMT_ASSIGN)
        return node_of_cell(graph, target, true);
    if (has_verb(stmt, GP_VERB_EQU) || has_verb(stmt, GP_VERB_INTEGRATE))
        return node_of_name(graph, stmt->label->symbol, false);
    if (has_verb(stmt, GP_VERB_STORAGE) && stmt->label)
        return node_of_entity(graph, stmt->label, true);
    if (has_verb(stmt, GP_VERB_INITIAL) && target->kind == EXPR_SNA)
        return node_of_cell(graph, target, true);
    bool stores = has_verb(stmt, GP_VERB_SAVEVALUE) || has_verb(stmt, GP_VERB_MSAVEVALUE) ||
                  has_verb(stmt, GP_VERB_ASSIGN) || has_verb(stmt, GP_VERB_INITIAL);
    return stores ? node_of_entity(graph, target, true) : NULL;
}

static Expr *value_of(const Stmt *store)
{
    return store->operands.items[store->kind == STMT_ASSIGN ? 1 : store->operands.count - 1];
}

/* A condition that stands over a store: an IF around it, or a TEST before it. */
typedef struct Guard {
    const Stmt *stmt;
    const struct Guard *outer;
} Guard;

static bool mentions(Graph *graph, const Expr *expr, const Node *node)
{
    bool is_cell = expr->kind != EXPR_SNA || is_cell_class(gp_snas[expr->sna].class);
    if (is_cell && node_of_cell(graph, expr, false) == node)
        return true;
    FOR_EACH (Expr, argument, expr->args)
        if (mentions(graph, argument, node))
            return true;
    return false;
}

/* Whether the condition asks if the node is greater or less than something. */
static bool ranks(Graph *graph, const Expr *condition, const Node *node)
{
    if (condition->kind == EXPR_BINARY && condition->op >= OP_LESS &&
        condition->op <= OP_GREATER_EQUAL)
        return mentions(graph, condition, node);
    FOR_EACH (Expr, argument, condition->args)
        if (ranks(graph, argument, node))
            return true;
    return false;
}

static bool is_ranking_test(const Stmt *block)
{
    GpRelation relation = GP_E;
    return has_verb(block, GP_VERB_TEST) && gp_find_relation(block->operator->text, &relation) &&
           relation != GP_E && relation != GP_NE;
}

/* A running maximum is set only when it has been outdone. */
static bool keeps_extreme(Graph *graph, const Guard *guard, const Node *target)
{
    for (; guard; guard = guard->outer) {
        ExprList operands = guard->stmt->operands;
        if (guard->stmt->kind != STMT_VERB ? ranks(graph, operands.items[0], target)
                                           : mentions(graph, operands.items[A], target) ||
                                                 mentions(graph, operands.items[B], target))
            return true;
    }
    return false;
}

/* `procedure` is the one that the statement belongs to, or NULL. */
static void add_statement(Graph *graph, Node *procedure, const Stmt *stmt, const Guard *guard)
{
    Node *target = target_of(graph, stmt);
    if (target) {
        const Expr *value = stmt_operand(stmt, has_verb(stmt, GP_VERB_MSAVEVALUE) ? D : B);
        read_expression(graph, target, value);
        target->varies = true;
        target->accumulates |=
            is_lasting(target) &&
            (stmt->operands.items[0]->sign ||
             (value && value->kind != EXPR_NUMBER && keeps_extreme(graph, guard, target)));
    }
    if (procedure && target && is_lasting(target))
        obstruct(graph, procedure, "sets %s, which would change the run", noun_of(graph, target));
    if (procedure && stmt->kind != STMT_TEMPORARY)
        read_list(graph, procedure, stmt->operands);
    bool is_condition = stmt->kind == STMT_IF || stmt->kind == STMT_WHILE;
    FOR_EACH (Stmt, inner, stmt->body)
        add_statement(graph, procedure, inner, is_condition ? &(Guard){stmt, guard} : guard);
}

/* A TEST stands over the stores that directly follow it, on either of its ways. */
static void add_blocks(Graph *graph)
{
    const Model *model = graph->model;
    Guard **arriving =
        arena_alloc(model->arena, ((size_t)model->blocks.count + 2) * sizeof(Guard *));
    FOR_EACH (Stmt, block, model->blocks) {
        if (!is_ranking_test(block))
            continue;
        int ways[] = {block->block + 1,
                      stmt_operand(block, C) ? fixed_block(stmt_operand(block, C)) : 0};
        for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
            if (ways[i] < 1 || ways[i] > model->blocks.count)
                continue;
            Guard *guard = ARENA_NEW(model->arena, Guard);
            *guard = (Guard){block, arriving[ways[i]]};
            arriving[ways[i]] = guard;
        }
    }
    const Guard *guard = NULL;
    FOR_EACH (Stmt, block, model->blocks) {
        guard = arriving[block->block] ? arriving[block->block] : guard;
        add_statement(graph, NULL, block, guard);
        if (!block->body.count && !target_of(graph, block))
            guard = NULL;
    }
    FOR_EACH (Stmt, block, model->replacements)
        add_statement(graph, NULL, block, NULL);
}

static void note_tags(Graph *graph, ExprList list)
{
    FOR_EACH (Expr, expr, list) {
        if (expr && expr->kind == EXPR_NAME && expr->symbol && expr->class == GP_NO_CLASS)
            g_hash_table_add(graph->tags, expr->symbol);
        else if (expr)
            note_tags(graph, expr->args);
    }
}

static void note_names(Graph *graph)
{
    FOR_EACH (Stmt, stmt, graph->model->statements) {
        Expr *value = stmt_operand(stmt, 0);
        if (has_verb(stmt, GP_VERB_EQU) && value->kind == EXPR_NUMBER)
            g_hash_table_insert(graph->values, stmt->label->symbol, value);
        note_tags(graph, stmt->operands);
        note_tags(graph, stmt->points);
    }
}

Graph *graph_of_run(const Model *model)
{
    Graph *graph = ARENA_NEW(model->arena, Graph);
    *graph = (Graph){.model = model,
                     .by_key = arena_string_map(model->arena),
                     .values = arena_adopt(model->arena, g_hash_table_new(NULL, NULL),
                                           (GDestroyNotify)g_hash_table_unref),
                     .tags = arena_adopt(model->arena, g_hash_table_new(NULL, NULL),
                                         (GDestroyNotify)g_hash_table_unref)};
    note_names(graph);
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++) {
        graph->stored_anywhere[class] = new_node(graph, class);
        graph->read_anywhere[class] = new_node(graph, class);
        connect(graph, graph->read_anywhere[class], graph->stored_anywhere[class]);
    }
    add_blocks(graph);
    FOR_EACH (Procedure, procedure, model->procedures) {
        const Symbol *name = g_hash_table_lookup(model->symbols, procedure->stmt->name);
        FOR_EACH (Stmt, stmt, procedure->stmt->body)
            if (!procedure->stmt->is_experiment)
                add_statement(graph, node_of_name(graph, name, true), stmt, NULL);
    }
    FOR_EACH (Formula, formula, model->formulas) {
        if (!is_formula_class(formula->stmt->label->class))
            continue;
        Node *node = node_of_entity(graph, formula->stmt->label, true);
        read_list(graph, node, formula->stmt->operands);
        read_list(graph, node, formula->stmt->points);
    }
    FOR_EACH (Expr, call, model->calls)
        for (int i = 0; call->symbol && i < call->args.count; i++) {
            const Symbol *argument = call->symbol->procedure->operands.items[i]->symbol;
            read_expression(graph, node_of_name(graph, argument, false), call->args.items[i]);
        }
    /* So that a cell which no store names still has a row. */
    FOR_EACH (Expr, designator, model->designators)
        if (is_cell_class(designator->class))
            node_of_entity(graph, designator, false);
    return graph;
}

typedef struct {
    bool has_run, follows_reset;
    NodeList set; /* since the latest RESET */
} History;

static void follow_command(Graph *graph, const Stmt *stmt, History *history)
{
    if (has_verb(stmt, GP_VERB_START)) {
        history->has_run = true;
        graph->measures_after_reset = history->follows_reset;
    } else if (has_verb(stmt, GP_VERB_RESET)) {
        history->follows_reset = history->has_run;
        FOR_EACH (Node, node, history->set)
            node->is_set_after_reset = false;
        history->set.count = 0;
    } else if (has_verb(stmt, GP_VERB_CLEAR) && !is_keyword(stmt_operand(stmt, A), "OFF")) {
        history->has_run = history->follows_reset = false;
    }
}

static void add_commands(Graph *graph, StmtList commands, History *history)
{
    FOR_EACH (Stmt, stmt, commands) {
        if (is_block_statement(stmt))
            continue;
        Node *target = target_of(graph, stmt);
        if (target) {
            read_expression(graph, target, value_of(stmt));
            target->varies |= has_verb(stmt, GP_VERB_INTEGRATE);
            target->accumulates |= has_verb(stmt, GP_VERB_INTEGRATE) &&
                                   !mentions(graph, stmt->operands.items[A], target);
            target->is_set_after_reset = true;
            LIST_PUSH(graph->model->arena, history->set, target);
        }
        follow_command(graph, stmt, history);
        add_commands(graph, stmt->body, history);
    }
}

void graph_add_commands(Graph *graph)
{
    History history = {0};
    add_commands(graph, graph->model->commands, &history);
    FOR_EACH (Procedure, procedure, graph->model->procedures)
        if (procedure->stmt->is_experiment)
            add_commands(graph, procedure->stmt->body, &history);
}
