#include "measure/metrics.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/steady.h"
#include "language/tables.h"
#include "measure/scratch.h"
#include "reader/expression.h"
#include "results/complaint.h"

/* Whether the model's text uses the name for something else, and never for this class. */
static bool is_misnamed(const GpModel *model, const GpNode *name, GpClass class)
{
    if (name->kind != GP_NODE_NAME || name->slot != GP_NO_SLOT)
        return false;
    if (model->names[name->index].is_label)
        return class != GP_BLOCK;
    for (int slot = 0; slot < model->slot_count; slot++)
        if (model->slots[slot].name == name->index)
            return true;
    return false;
}

/* Blocks and the entities that need a command are known before the run; others are made by use. */
static bool may_exist(const GpModel *model, GpClass class, double number)
{
    if (number < 1 || class == GP_BLOCK)
        return number >= 1 && number <= model->block_count;
    if (!gp_classes[class].needs_definition ||
        (class == GP_STORAGE && model->traits & GP_HAS_DEFAULTS))
        return true;
    for (const GpSlotInfo *slot = model->slots; slot < model->slots + model->slot_count; slot++) {
        bool fits = slot->number
                        ? (double)slot->number == number
                        : number >= GP_FIRST_SYSTEM_NUMBER || model->names[slot->name].has_value;
        if (slot->class == class && fits)
            return true;
    }
    return false;
}

static bool check_attribute(const GpModel *model, const char *option, const char *text,
                            const GpNode *node)
{
    const GpSnaInfo *sna = &gp_snas[node->index];
    if (node->first && node->first->kind == GP_NODE_NUMBER &&
        !may_exist(model, sna->class, node->first->number.number))
        return gp_complain("%s %s: the model has no %s %.15g", option, text,
                           gp_classes[sna->class].noun, node->first->number.number);
    if (node->first && is_misnamed(model, node->first, sna->class))
        return gp_complain("%s %s: the model has no %s %s", option, text,
                           gp_classes[sna->class].noun, model->names[node->first->index].text);
    return true;
}

/* A name that stands for a value must be one that has a value. */
static bool check_name(const GpModel *model, const char *option, const char *text, int name)
{
    static const char *const usual_snas[GP_CLASS_COUNT] = {
        [GP_FACILITY] = "FR",       [GP_QUEUE] = "QT",          [GP_TABLE] = "TB",
        [GP_USER_CHAIN] = "CT",     [GP_SWITCH] = "LS",         [GP_SAVEVALUE] = "X",
        [GP_HALF_SAVEVALUE] = "XH", [GP_BYTE_SAVEVALUE] = "XB", [GP_FLOAT_SAVEVALUE] = "XL",
        [GP_FUNCTION] = "FN",       [GP_VARIABLE] = "V",        [GP_BVARIABLE] = "BV"};
    const GpNameInfo *info = &model->names[name];
    if (info->has_value)
        return true;
    const char *sna = info->is_label ? "N" : NULL;
    for (const GpSlotInfo *slot = model->slots; slot < model->slots + model->slot_count; slot++)
        if (slot->name == name && !sna)
            sna = usual_snas[slot->class];
    if (sna)
        return gp_complain("%s %s: the name %s has no value of its own; did you mean '%s$%s'?",
                           option, text, info->text, sna, info->text);
    return gp_complain("%s %s: the model never gives the name %s a value", option, text,
                       info->text);
}

static bool concerns(const GpModel *model, const GpMeasurability *measurability, const GpNode *node)
{
    if (measurability->class == GP_STORAGE)
        return gp_names_capacity(model, node) && node->index == measurability->name;
    if (measurability->class == GP_NO_CLASS)
        return node->kind == GP_NODE_PROCEDURE
                   ? model->procedures[node->index].name == measurability->name
                   : node->kind == GP_NODE_NAME && node->index == measurability->name &&
                         (node->slot == GP_NO_SLOT || model->names[node->index].text[0] == '&');
    if (node->kind != GP_NODE_SNA || gp_snas[node->index].class != measurability->class)
        return false;
    const GpNode *entity = node->first;
    if (entity->kind == GP_NODE_NAME)
        return entity->index == measurability->name;
    if (entity->kind != GP_NODE_NUMBER)
        return true;
    return measurability->number ? (double)measurability->number == entity->number.number
                                 : measurability->name == GP_NO_NAME;
}

static bool is_constant(const GpModel *model, const GpNode *node)
{
    bool has_row = node->kind == GP_NODE_NAME || node->kind == GP_NODE_PROCEDURE ||
                   (node->kind == GP_NODE_SNA && node->first &&
                    (node->first->kind == GP_NODE_NAME || node->first->kind == GP_NODE_NUMBER));
    bool holds = !has_row && node->kind != GP_NODE_SNA && node->kind != GP_NODE_LIBRARY &&
                 !gp_reads_sample(node);
    for (int row = 0; has_row && !holds && row < model->measurability_count; row++)
        holds = model->measurabilities[row].is_constant &&
                concerns(model, &model->measurabilities[row], node);
    for (const GpNode *child = node->first; holds && child; child = child->next)
        holds = (node->kind == GP_NODE_SNA && child == node->first) || is_constant(model, child);
    return holds;
}

/* A name may turn out to be fixed, and is checked again when it is measured. */
static bool may_be_fixed(const GpModel *model, const GpNode *node)
{
    if (node->kind == GP_NODE_SNA)
        return is_constant(model, node);
    bool holds = !gp_reads_sample(node);
    for (const GpNode *child = node->first; holds && child; child = child->next)
        holds = may_be_fixed(model, child);
    return holds;
}

static bool check_sample_call(const GpModel *model, const char *option, const char *text,
                              const GpNode *call)
{
    const GpNode *subject = call->first;
    double argument = call->last->number.number;
    if (subject->kind == GP_NODE_NUMBER && subject->number.number < 1)
        return gp_complain("%s %s: the model has no table or queue %.15g", option, text,
                           subject->number.number);
    if (is_misnamed(model, subject, GP_QUEUE))
        return gp_complain("%s %s: the model has no table or queue %s", option, text,
                           model->names[subject->index].text);
    if (call->kind == GP_NODE_QUANTILE && (argument < 0 || argument > 1))
        return gp_complain("%s %s: " GP_NOT_A_FRACTION, option, text, argument);
    if (call->kind == GP_NODE_SHARE && !may_be_fixed(model, call->last))
        return gp_complain("%s %s: " GP_UNFIXED_LIMIT, option, text);
    return true;
}

/* The first child of an SNA or a sample is its entity, and a library procedure may take a bare
 * name. */
static bool check_tree(const GpModel *model, const char *option, const char *text,
                       const GpNode *node)
{
    if (node->kind == GP_NODE_NAME)
        return gp_names_capacity(model, node) || check_name(model, option, text, node->index);
    if (node->kind == GP_NODE_SNA && !check_attribute(model, option, text, node))
        return false;
    if (gp_reads_sample(node) && !check_sample_call(model, option, text, node))
        return false;
    for (const GpNode *child = node->first; child; child = child->next) {
        bool designates =
            node->kind == GP_NODE_LIBRARY ||
            ((node->kind == GP_NODE_SNA || gp_reads_sample(node)) && child == node->first);
        if (!(designates && child->kind == GP_NODE_NAME) && !check_tree(model, option, text, child))
            return false;
    }
    return true;
}

GpMeasurability gp_measurability_of(const GpModel *model, const GpMetric *metric)
{
    GpMeasurability all = {.is_constant = is_constant(model, metric->query->root)};
    for (int row = 0; row < model->measurability_count; row++) {
        const GpMeasurability *measurability = &model->measurabilities[row];
        for (size_t i = 0; i < metric->query->nodes.count; i++) {
            if (!concerns(model, measurability, metric->query->nodes.items[i]))
                continue;
            all.obstacle = all.obstacle ? all.obstacle : measurability->obstacle;
            all.personal = all.personal ? all.personal : measurability->personal;
            all.keeps_past = all.keeps_past ? all.keeps_past : measurability->keeps_past;
            all.skips_reset = all.skips_reset ? all.skips_reset : measurability->skips_reset;
        }
    }
    return all;
}

/* The last colon outside quotes, or NULL. The search is from the end, as a label may be any text.
 */
static const char *end_of_label(const char *text)
{
    char quote = 0;
    for (size_t i = strlen(text); i-- > 0;) {
        if (text[i] == ':' && !quote)
            return text + i;
        if (text[i] == quote)
            quote = 0;
        else if (!quote && (text[i] == '"' || text[i] == '\''))
            quote = text[i];
    }
    return NULL;
}

static char *copy_of(const char *text, size_t length)
{
    return memcpy(gp_allocate(length + 1), text, length);
}

static char *in_upper_case(const char *expression)
{
    char *copy = copy_of(expression, strlen(expression));
    bool is_quoted = false;
    for (char *letter = copy; *letter; letter++) {
        is_quoted ^= *letter == '"';
        *letter = (char)(is_quoted ? *letter : toupper((unsigned char)*letter));
    }
    return copy;
}

static bool read_label(const char *option, const char *text, GpMetric *metric)
{
    const char *start = text + strspn(text, " \t");
    const char *end = end_of_label(text);
    while (end > start && isblank((unsigned char)end[-1]))
        end--;
    metric->name = copy_of(start, (size_t)(end - start));
    for (const char *letter = start; letter < end; letter++)
        if (iscntrl((unsigned char)*letter))
            return gp_complain("%s %s: a label must be one line of text", option, text);
    return end > start || gp_complain("%s %s: the label before the colon is empty", option, text);
}

static bool read_any(const GpModel *model, const char *option, const char *text, GpMetric *metric)
{
    const char *colon = end_of_label(text);
    const char *expression = colon ? colon + 1 + strspn(colon + 1, " \t") : text;
    *metric = (GpMetric){.expression = in_upper_case(expression), .has_label = colon};
    if (!colon)
        metric->name = in_upper_case(expression);
    else if (!read_label(option, text, metric))
        return false;
    GpSim *sim = gp_new_scratch_sim(model);
    metric->query = gp_read_query(sim, expression);
    bool is_good = metric->query != NULL;
    if (!is_good)
        gp_complain("%s %s: %s", option, text, sim->message);
    gp_free_sim(sim);
    is_good = is_good && check_tree(model, option, text, metric->query->root);
    const char *obstacle = is_good ? gp_measurability_of(model, metric).obstacle : NULL;
    if (obstacle)
        is_good = gp_complain("%s %s: it %s", option, text, obstacle);
    return is_good;
}

static bool needs_no_sample(const char *option, const char *text, const GpMetric *metric)
{
    for (size_t i = 0; i < metric->query->nodes.count; i++)
        if (gp_reads_sample(metric->query->nodes.items[i]))
            return gp_complain("%s %s: Quantile and Share are for --metric, and --every shows "
                               "them over time",
                               option, text);
    return true;
}

bool gp_read_metric(const GpModel *model, const char *option, const char *text, GpMetric *metric)
{
    if (!read_any(model, option, text, metric))
        return false;
    for (size_t i = 0; i < metric->query->nodes.count; i++) {
        const GpNode *node = metric->query->nodes.items[i];
        if (node->kind == GP_NODE_SNA && (gp_snas[node->index].form == GP_FORM_OWN ||
                                          gp_snas[node->index].class == GP_PARAMETER))
            return gp_complain("%s %s: %s belongs to one transaction; put it in a TABLE, and "
                               "measure TB$NAME",
                               option, text, gp_snas[node->index].spelling);
    }
    const char *personal = gp_measurability_of(model, metric).personal;
    return !personal || gp_complain("%s %s: it %s", option, text, personal);
}

bool gp_read_watched(const GpModel *model, const char *option, const char *text, GpMetric *metric)
{
    return gp_read_metric(model, option, text, metric) && needs_no_sample(option, text, metric);
}

bool gp_read_xact_metric(const GpModel *model, const char *option, const char *text,
                         GpMetric *metric)
{
    return read_any(model, option, text, metric) && needs_no_sample(option, text, metric);
}

void gp_free_metric(GpMetric *metric)
{
    free(metric->name);
    free(metric->expression);
    gp_free_query(metric->query);
}

/* The dialects with whole numbers would drop an SNA's fraction, and so bias its mean. */
bool gp_measure(GpSim *sim, const GpMetric *metric, double *value)
{
    GpTraits traits = sim->traits;
    GpValue answer;
    sim->traits &= ~(GpTraits)GP_WHOLE_NUMBERS;
    bool had_divided_by_zero = gp_lower_division_flag(sim);
    sim->is_observed = true;
    bool has_answer = gp_try_query(sim, metric->query, &answer);
    bool is_missing = sim->has_divided_by_zero;
    sim->has_divided_by_zero = had_divided_by_zero;
    sim->traits = traits;
    sim->is_observed = false;
    *value = is_missing ? NAN : answer.number;
    return has_answer || is_missing;
}

/* Only a formula that needs a name's number, or a storage's capacity, has them made early. */
bool gp_measure_midway(GpSim *sim, const GpMetric *metric, double *value)
{
    sim->is_peeked = true;
    bool has_answer = gp_measure(sim, metric, value);
    sim->is_peeked = false;
    return has_answer || gp_measure(sim, metric, value);
}
