/* The value of a tree that the reader has made. Reading creates no entity and numbers no name. */
#include <string.h>

#include "core/script.h"
#include "core/strings.h"
#include "entities/all.h"
#include "entities/blank.h"
#include "language/tables.h"
#include "reader/expression.h"

static double number_of(GpSim *sim, const GpNode *node)
{
    return gp_numeric(sim, gp_node_value(sim, node)).number;
}

GpValue gp_operand_value(GpSim *sim, const GpNode *node)
{
    return node->kind == GP_NODE_NAME ? gp_name(sim, node->index) : gp_node_value(sim, node);
}

double gp_entity_number(GpSim *sim, const GpNode *node)
{
    if (node->kind != GP_NODE_NAME)
        return number_of(sim, node);
    if (node->slot != GP_NO_SLOT && sim->model->slots[node->slot].number)
        return (double)sim->model->slots[node->slot].number;
    return gp_peek_name(sim, node->index);
}

void *gp_node_entity(GpSim *sim, const GpNode *node, GpClass class, bool defines)
{
    if (node->slot != GP_NO_SLOT)
        return defines ? gp_declare_slot(sim, node->slot) : gp_slot(sim, node->slot);
    bool is_named = node->kind == GP_NODE_NAME;
    double number = gp_operand_value(sim, node).number;
    GpEntity *entity = defines ? gp_declare(sim, class, number) : gp_entity(sim, class, number);
    if (is_named && entity->name == GP_NO_NAME)
        entity->name = node->index;
    return entity;
}

int gp_node_subscripts(GpSim *sim, const GpNode *element, double *subscripts)
{
    int rank = 0;
    for (const GpNode *node = element->first->next; node; node = node->next)
        subscripts[rank++] = number_of(sim, node);
    return rank;
}

/* What the SNA of an entity would be if it were created now. */
static GpValue attribute_of_new(GpSim *sim, GpSna sna)
{
    GpEntity *entity = gp_blank_entity(sim, gp_snas[sna].class);
    bool was_noting = sim->is_noting;
    sim->is_noting = false;
    GpValue value = gp_entity_attribute(sim, sna, entity);
    sim->is_noting = was_noting;
    return value;
}

static bool is_made_by_use(const GpSim *sim, const GpSnaInfo *info)
{
    if (info->class == GP_STORAGE)
        return gp_has(sim, GP_HAS_DEFAULTS);
    return info->form != GP_FORM_SPECIAL && !gp_classes[info->class].needs_definition;
}

static GpValue attribute(GpSim *sim, const GpNode *node)
{
    GpSna sna = (GpSna)node->index;
    const GpSnaInfo *info = &gp_snas[sna];
    const GpNode *entity = node->first;
    if (!entity)
        return gp_attribute(sim, sim->active, sna, 0);
    if (info->form == GP_FORM_CELL) {
        double subscripts[GP_MAX_DIMENSIONS];
        GpMatrix *matrix = gp_node_entity(sim, entity, info->class, false);
        int rank = gp_node_subscripts(sim, node, subscripts);
        return gp_element(sim, matrix, rank, subscripts);
    }
    double number = gp_entity_number(sim, entity);
    bool is_unnumbered = entity->kind == GP_NODE_NAME && number == 0;
    if (is_made_by_use(sim, info) &&
        (is_unnumbered ||
         (number >= 1 && !gp_find_entity(sim, info->class, gp_whole(sim, number)))))
        return attribute_of_new(sim, sna);
    if (is_unnumbered)
        gp_stop(sim, "there is no %s %s", gp_classes[info->class].noun,
                sim->names[entity->index].text);
    if (info->form != GP_FORM_SPECIAL)
        return gp_entity_attribute(sim, sna, gp_entity(sim, info->class, number));
    if (info->class == GP_PARAMETER && info->family != sim->model->default_family &&
        number < (double)GP_NUMBER_RANGE)
        number += (double)(info->family * GP_NUMBER_RANGE);
    return gp_attribute(sim, sim->active, sna, number);
}

/* May be UNSPECIFIED. */
static GpValue any_value(GpSim *sim, const GpNode *node)
{
    if (node->kind == GP_NODE_NAME)
        return sim->names[node->index].value;
    if (node->kind == GP_NODE_SNA && node->index == GP_SNA_X) {
        void *held =
            gp_find_entity(sim, GP_SAVEVALUE, gp_whole(sim, gp_entity_number(sim, node->first)));
        return held ? gp_held_value(sim, held) : gp_integer(0);
    }
    return node->kind == GP_NODE_SNA ? attribute(sim, node) : gp_node_value(sim, node);
}

static GpValue call(GpSim *sim, const GpNode *node)
{
    GpValue values[node->child_count + 1];
    GpMatrix *matrices[GP_MAX_FIXED_ARGUMENTS] = {0};
    const char *signature = node->kind == GP_NODE_LIBRARY ? gp_calls[node->index].signature : "L";
    bool takes_names =
        node->kind != GP_NODE_LIBRARY || gp_calls[node->index].effects & GP_NAMES_PARAMETER;
    int count = 0;
    for (const GpNode *argument = node->first; argument; argument = argument->next, count++) {
        int letter = signature[0] == 'L' ? 'v' : signature[count];
        if (letter == 'm')
            matrices[count] = gp_node_entity(sim, argument, GP_MATRIX, false);
        else if (letter == 'u')
            values[count] = any_value(sim, argument);
        else if (takes_names || letter == 'r')
            values[count] = gp_operand_value(sim, argument);
        else
            values[count] = gp_node_value(sim, argument);
    }
    values[count] = gp_unspecified();
    if (node->kind == GP_NODE_LIBRARY)
        return gp_call(sim, node->index, count, values, matrices);
    return gp_call_procedure(sim, sim->is_running ? sim->active : NULL, node->index, values);
}

static GpValue combine(GpSim *sim, GpValue left, const GpNode *operand)
{
    GpValue right = gp_numeric(sim, gp_node_value(sim, operand));
    int row = 0;
#define AS_INTEGER gp_integer
#define AS_REAL gp_real
#define RING(sign, function) function(left, right)
#define CALLS(type, function) AS_##type(function(sim, left.number, right.number))
#define COMPARES(sign) gp_integer(left.number sign right.number)
#define JOINS(sign) gp_integer((left.number != 0) sign(right.number != 0))
#define GP_OPERATOR(id, spellings, level, meaning) \
    if (operand->operator== row++)                 \
        return meaning;
#include "language/operators.def"
    return gp_unspecified();
}

static GpValue chain(GpSim *sim, const GpNode *node)
{
    GpValue value = gp_numeric(sim, gp_node_value(sim, node->first));
    for (const GpNode *operand = node->first->next; operand; operand = operand->next) {
        value = combine(sim, value, operand);
        gp_finite(sim, value.number);
    }
    return value;
}

static GpValue capacity(GpSim *sim, const GpNode *name)
{
    const GpStorage *storage = gp_node_entity(sim, name, GP_STORAGE, false);
    return gp_integer((double)(storage->capacity - storage->surplus));
}

GpValue gp_node_value(GpSim *sim, const GpNode *node)
{
    switch (node->kind) {
    case GP_NODE_NUMBER:
        return node->number;
    case GP_NODE_STRING:
        return gp_make_string(sim, node->text, strlen(node->text));
    case GP_NODE_NAME:
        return gp_names_capacity(sim->model, node) ? capacity(sim, node)
                                                   : gp_user_variable(sim, node->index);
    case GP_NODE_SNA:
        return gp_specified(sim, attribute(sim, node), "the matrix element");
    case GP_NODE_QUANTILE:
    case GP_NODE_SHARE:
        return gp_sample_value(sim, node);
    case GP_NODE_NEGATE:
        return gp_difference(gp_integer(0), gp_numeric(sim, gp_node_value(sim, node->first)));
    case GP_NODE_NOT:
        return gp_integer(number_of(sim, node->first) == 0);
    case GP_NODE_CHAIN:
        return chain(sim, node);
    default:
        return call(sim, node);
    }
}
