/* What bears on measuring a cell, a name, a capacity, a formula or a procedure.
 *
 * A counter is a savevalue, a matrix or a global name that accumulates, or that lies on a cycle,
 * being set from itself. Neither a window nor a RESET takes the past out of what reads one. */
#include "analysis/dependence.h"

/* Each node after all that it reads, as far as cycles allow. */
static NodeList order_nodes(Graph *graph)
{
    Arena *arena = graph->model->arena;
    NodeList order = {0};
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    FOR_EACH (Node, root, graph->nodes) {
        for (Node *next = root; next;) {
            if (!next->is_visited)
                g_ptr_array_add(path, next);
            next->is_visited = true;
            Node *node = path->len ? g_ptr_array_index(path, path->len - 1) : NULL;
            if (node && node->next_source < node->sources.count)
                next = node->sources.items[node->next_source++];
            else if (node)
                LIST_PUSH(arena, order, g_ptr_array_steal_index(path, path->len - 1));
            else
                next = NULL;
        }
    }
    return order;
}

/* Goes from reader to reader, for as long as `passes` has something to pass on. */
static void spread(Node *origin, bool (*passes)(const Node *source, Node *reader))
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, origin);
    while (pending->len) {
        const Node *source = g_ptr_array_steal_index(pending, pending->len - 1);
        FOR_EACH (Node, reader, source->readers)
            if (passes(source, reader))
                g_ptr_array_add(pending, reader);
    }
}

static bool passes_component(const Node *source, Node *reader)
{
    return !reader->component && (reader->component = source->component);
}

static bool passes_text(const char *source, const char **reader)
{
    return !*reader && (*reader = source);
}

static bool passes_statistic(const Node *source, Node *reader)
{
    return passes_text(source->statistic, &reader->statistic);
}

static bool passes_past(const Node *source, Node *reader)
{
    return passes_text(source->measurability.keeps_past, &reader->measurability.keeps_past);
}

static bool passes_reset(const Node *source, Node *reader)
{
    return !reader->is_set_after_reset &&
           passes_text(source->measurability.skips_reset, &reader->measurability.skips_reset);
}

static bool passes_obstacle(const Node *source, Node *reader)
{
    return reader->is_code &&
           passes_text(source->measurability.obstacle, &reader->measurability.obstacle);
}

static bool passes_personal(const Node *source, Node *reader)
{
    return reader->is_code &&
           passes_text(source->measurability.personal, &reader->measurability.personal);
}

static bool passes_variation(const Node *source, Node *reader)
{
    return !reader->varies && (reader->varies = source->varies);
}

static void spread_all(const Graph *graph, bool (*passes)(const Node *source, Node *reader))
{
    FOR_EACH (Node, node, graph->nodes)
        spread(node, passes);
}

/* By Kosaraju's strongly connected components. */
static void find_cycles(Graph *graph)
{
    NodeList order = order_nodes(graph);
    for (int i = order.count; i-- > 0;) {
        Node *node = order.items[i];
        if (!node->component) {
            node->component = node;
            spread(node, passes_component);
        }
    }
    FOR_EACH (Node, node, graph->nodes)
        FOR_EACH (Node, source, node->sources)
            node->accumulates |= source->component == node->component && is_lasting(node);
}

static void name_causes(const Graph *graph, Node *node)
{
    Arena *arena = graph->model->arena;
    if (node->accumulates && graph->measures_after_reset && !node->is_set_after_reset)
        node->measurability.skips_reset = noun_of(graph, node);
    if (node->accumulates)
        node->measurability.keeps_past =
            arena_printf(arena, "a counter, %s. Count with N$LABEL, or record in a TABLE, instead",
                         noun_of(graph, node));
    else if (node->statistic && is_lasting(node))
        node->measurability.keeps_past = arena_printf(
            arena, "%s, which is set from %s. Write %s in the metric itself, or in an FVARIABLE",
            noun_of(graph, node), node->statistic, node->statistic);
}

/* Whether the same commands are run whatever the runs give. */
static bool has_fixed_commands(const Model *model)
{
    FOR_EACH (Stmt, command, model->commands)
        if (command->kind == STMT_IF || command->kind == STMT_WHILE || command->kind == STMT_GOTO ||
            command->kind == STMT_SEQUENCE || has_verb(command, GP_VERB_CONDUCT))
            return false;
    return !model->has_computed_commands && !g_hash_table_size(model->command_strings);
}

MeasurabilityList find_measurability(const Model *model)
{
    Graph *graph = graph_of_run(model);
    find_cycles(graph);
    graph_add_commands(graph);
    spread_all(graph, passes_statistic);
    FOR_EACH (Node, node, graph->nodes)
        name_causes(graph, node);
    spread_all(graph, passes_past);
    spread_all(graph, passes_reset);
    spread_all(graph, passes_obstacle);
    spread_all(graph, passes_personal);
    spread_all(graph, passes_variation);
    bool knows_constants = has_fixed_commands(model);
    MeasurabilityList measurabilities = {0};
    FOR_EACH (Node, node, graph->nodes) {
        Measurability *it = &node->measurability;
        it->is_constant = knows_constants && !node->varies && (it->symbol || it->number) &&
                          (node->is_code || is_lasting(node) || it->class == GP_STORAGE);
        if (it->class == GP_STORAGE && !it->is_constant)
            continue;
        bool is_hidden = it->class == GP_NO_CLASS
                             ? it->symbol && it->symbol->is_local
                             : it->class == GP_PARAMETER || node == graph->read_anywhere[it->class];
        if ((it->obstacle || it->personal || it->keeps_past || it->is_constant) && !is_hidden)
            LIST_PUSH(model->arena, measurabilities, it);
    }
    return measurabilities;
}
