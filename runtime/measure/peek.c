#include "measure/peek.h"

#include "core/steady.h"
#include "entities/all.h"
#include "language/tables.h"
#include "reader/expression.h"

static const GpCell missing = {.number = NAN};

typedef struct {
    const GpQuery *query; /* or else */
    GpEvaluate *code;
    GpValue value;
} Reading;

static void evaluate(GpSim *sim, void *data)
{
    Reading *reading = data;
    reading->value = reading->query ? gp_ask(sim, reading->query) : reading->code(sim, sim->active);
}

/* The transaction stands in its new block meanwhile, and all else that is touched is put back. */
static GpValue peek(const GpEntering *entering, Reading *reading)
{
    static const GpHost silent = {0};
    GpSim *sim = entering->sim;
    GpXact *x = entering->x;
    const GpHost *host = sim->options.host;
    GpXact *active = sim->active;
    int32_t block = x->block, site = sim->site, plus_site = sim->plus_site;
    size_t temporaries = sim->temporaries.count;
    bool was_noting = sim->is_noting, had_divided = gp_lower_division_flag(sim),
         had_wrapped = sim->has_wrapped;
    sim->options.host = &silent;
    sim->active = x;
    sim->is_noting = false;
    sim->is_peeked = true;
    x->block = entering->block;
    if (!block) /* as its GENERATE is about to do */
        x->mark = sim->now;

    bool has_value = gp_protect(sim, evaluate, reading) == GP_FAILED_NOT &&
                     !(reading->query && sim->has_divided_by_zero);

    if (!has_value)
        gp_drop_temporaries(sim, temporaries);
    x->block = block;
    sim->is_peeked = false;
    sim->failure = GP_FAILED_NOT;
    sim->options.host = host;
    sim->active = active;
    sim->site = site;
    sim->plus_site = plus_site;
    sim->is_noting = was_noting;
    sim->has_divided_by_zero = had_divided;
    sim->has_wrapped = had_wrapped;
    return has_value ? reading->value : gp_unspecified();
}

/* 0 if no entity can have it. */
static int64_t entity_number(double number)
{
    return number >= 1 && number <= INT32_MAX ? (int64_t)number : 0;
}

/* A lone parameter is often missing, and the error that would say so is slow. */
static bool lacks_parameter(const GpEntering *entering, const GpNode *node)
{
    GpSim *sim = entering->sim;
    if (node->kind != GP_NODE_SNA || gp_snas[node->index].class != GP_PARAMETER ||
        (node->first->kind != GP_NODE_NAME && node->first->kind != GP_NODE_NUMBER) ||
        gp_has(sim, GP_HAS_DEFAULTS | GP_NUMBERS_PER_CLASS))
        return false;
    double number = node->first->kind == GP_NODE_NAME ? gp_peek_name(sim, node->first->index)
                                                      : node->first->number.number;
    const GpParameter *parameter = gp_find_entity(sim, GP_PARAMETER, entity_number(number));
    return !parameter || gp_peek_parameter(sim, entering->x, parameter).tag == GP_UNSPECIFIED;
}

/* As in a metric, an SNA keeps its fraction in the dialects with whole numbers. */
GpCell gp_peek_value(const GpEntering *entering, const GpQuery *query)
{
    if (lacks_parameter(entering, query->root))
        return missing;
    GpTraits traits = entering->sim->traits;
    entering->sim->traits &= ~(GpTraits)GP_WHOLE_NUMBERS;
    GpValue value = peek(entering, &(Reading){.query = query});
    entering->sim->traits = traits;
    if (gp_string_of(value))
        return (GpCell){.text = gp_string_of(value)->text};
    return value.tag == GP_UNSPECIFIED ? missing : (GpCell){.number = value.number};
}

static bool awaits(const GpXact *x, const GpEntity *entity)
{
    const GpFacility *facility = (const GpFacility *)entity;
    return entity->class == GP_STORAGE
               ? x->holder == &((const GpStorage *)entity)->delay
               : x->holder == &facility->delay || x->holder == &facility->pending;
}

/* A waiter enters when the entity is handed to it, and its operand may have changed by then. */
static int64_t awaited_number(const GpEntering *entering, GpClass class, int64_t computed)
{
    const GpRegistry *registry = &entering->sim->registries[class];
    const GpEntity *likely = gp_find_entity(entering->sim, class, computed);
    if (entering->x == entering->sim->active || (likely && awaits(entering->x, likely)))
        return computed;
    for (size_t i = 0; i < registry->all.count; i++)
        if (awaits(entering->x, registry->all.items[i]))
            return registry->all.items[i]->number;
    return computed;
}

/* An entity that the run has reached only by number may have a name in the model all the same. */
static const char *name_in_model(const GpSim *sim, GpClass class, int64_t number)
{
    const GpModel *model = sim->model;
    for (const GpSlotInfo *slot = model->slots; slot < model->slots + model->slot_count; slot++)
        if (slot->class == class && slot->name != GP_NO_NAME &&
            (slot->number ? slot->number == number
                          : gp_peek_name(sim, slot->name) == (double)number))
            return model->names[slot->name].text;
    return NULL;
}

GpCell gp_peek_entity(const GpEntering *entering)
{
    GpSim *sim = entering->sim;
    const GpBlockInfo *info = gp_block_info(sim, entering->block);
    double computed = peek(entering, &(Reading){.code = info->entity_number}).number;
    GpEntity unmade = {.number = entity_number(computed), .name = GP_NO_NAME};
    if (entering->x->place == GP_DELAYED &&
        (info->class == GP_FACILITY || info->class == GP_STORAGE))
        unmade.number = awaited_number(entering, info->class, unmade.number);
    if (!unmade.number)
        return missing;
    const GpEntity *entity = gp_find_entity(sim, info->class, unmade.number);
    const char *name = gp_entity_name(sim, entity ? entity : &unmade);
    return (GpCell){.text = name ? name : name_in_model(sim, info->class, unmade.number),
                    .number = (double)unmade.number};
}
