/* Reads an expression into a tree, by precedence climbing. */
#include "reader/expression.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "entities/cells.h"
#include "language/tables.h"

#define DIGITS "0123456789"

enum { MAX_NESTING = 200, MAX_ARGUMENTS = 250 };

static GpNode *new_node(GpScanner *scanner, GpNodeKind kind, int index)
{
    GpNode *node = gp_allocate(sizeof *node);
    *node = (GpNode){.kind = kind, .index = index, .slot = GP_NO_SLOT};
    GP_PUSH(scanner->trees->nodes, node);
    return node;
}

static GpNode *adopt(GpNode *parent, GpNode *child)
{
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->child_count++;
    return parent;
}

static void expect(GpScanner *scanner, const char *sign)
{
    if (!gp_scan_sign(scanner, sign))
        gp_reject_text(scanner, "a '%s' is missing", sign);
}

static void descend(GpScanner *scanner)
{
    if (++scanner->depth > MAX_NESTING)
        gp_reject_text(scanner, "an expression may be nested at most %d deep", MAX_NESTING);
}

static GpNode *read_list(GpScanner *scanner, GpNode *parent, const char *closing)
{
    do
        adopt(parent, gp_read_expression(scanner));
    while (gp_scan_sign(scanner, ","));
    expect(scanner, closing);
    return parent;
}

static GpNode *read_number(GpScanner *scanner)
{
    const char *start = scanner->at;
    char *end = NULL;
    double number = strtod(start, &end);
    size_t length = (size_t)(end - start);
    if (!length || strspn(start, DIGITS ".eE+-") < length || !isfinite(number))
        gp_reject_text(scanner, "a number is malformed, or too large");
    scanner->at = end;
    GpNode *node = new_node(scanner, GP_NODE_NUMBER, 0);
    node->number = strspn(start, DIGITS) == length ? gp_integer(number) : gp_real(number);
    return node;
}

/* The opening quote has been read. */
static GpNode *read_string(GpScanner *scanner, char quote)
{
    const char *end = scanner->at;
    for (; *end != quote || end[1] == quote; end += *end == quote ? 2 : 1)
        if (!*end || *end == '\n')
            gp_reject_text(scanner, "a string has no closing quote");
    GpNode *node = new_node(scanner, GP_NODE_STRING, 0);
    char *copy = node->text = gp_allocate((size_t)(end - scanner->at) + 1);
    for (const char *byte = scanner->at; byte < end; byte += *byte == quote ? 2 : 1)
        *copy++ = *byte;
    scanner->at = end + 1;
    return node;
}

static GpNode *name_node(GpScanner *scanner, const char *word)
{
    return new_node(scanner, GP_NODE_NAME, gp_known_name(scanner, word));
}

static int find_slot(const GpModel *model, const GpNode *name, GpClass class)
{
    for (int slot = model->slot_count; name->kind == GP_NODE_NAME && slot-- > 0;)
        if (model->slots[slot].name == name->index && model->slots[slot].class == class)
            return slot;
    return GP_NO_SLOT;
}

GpNode *gp_designate(GpScanner *scanner, GpNode *node, GpClass class)
{
    const GpSim *sim = scanner->sim;
    if (node->kind != GP_NODE_NAME)
        return node;
    node->slot = find_slot(sim->model, node, class);
    const GpName *name = &sim->names[node->index];
    if (node->slot == GP_NO_SLOT && gp_has(sim, GP_NUMBERS_PER_CLASS) &&
        name->value.tag == GP_UNSPECIFIED && !scanner->adds_names)
        gp_reject_text(scanner, "%s is not the name of a %s", name->text, gp_classes[class].noun);
    return node;
}

/* What follows $ or *. */
static GpNode *read_name_or_number(GpScanner *scanner)
{
    if (isdigit((unsigned char)*scanner->at))
        return read_number(scanner);
    GpWord word = gp_scan_word(scanner);
    if (!*word.text)
        gp_reject_text(scanner, "a name or a number must follow '$' and '*'");
    return name_node(scanner, word.text);
}

/* The * has been read. */
static GpNode *read_indirection(GpScanner *scanner)
{
    gp_scan_sign(scanner, "$");
    return adopt(new_node(scanner, GP_NODE_SNA, GP_SNA_P),
                 gp_designate(scanner, read_name_or_number(scanner), GP_PARAMETER));
}

static void check_draw(GpScanner *scanner, const char *word)
{
    if (scanner->is_query)
        gp_reject_text(scanner, "%s draws a random number, which would change the run", word);
}

static GpNode *check_subscripts(GpScanner *scanner, GpNode *element)
{
    if (element->child_count < 2 || element->child_count > 1 + GP_MAX_DIMENSIONS)
        gp_reject_text(scanner, "an element needs from 1 to %d subscripts", GP_MAX_DIMENSIONS);
    return element;
}

/* `digits` is what the word had after the SNA's letters. */
static GpNode *read_sna(GpScanner *scanner, GpSna sna, const char *digits)
{
    const GpSnaInfo *info = &gp_snas[sna];
    GpNode *node = new_node(scanner, GP_NODE_SNA, (int)sna);
    if (info->class == GP_STREAM)
        check_draw(scanner, info->spelling);
    if (*digits) {
        scanner->at -= strlen(digits);
        adopt(node, read_number(scanner));
    } else if (gp_scan_sign(scanner, "$")) {
        adopt(node, read_name_or_number(scanner));
    } else if (gp_scan_sign(scanner, "*")) {
        adopt(node, read_indirection(scanner));
    } else if (gp_scan_sign(scanner, "(")) {
        read_list(scanner, node, ")");
    } else {
        gp_reject_text(scanner, "%s needs a %s, as in %s$NAME or %s1%s", info->spelling,
                       gp_classes[info->class].noun, info->spelling, info->spelling,
                       scanner->is_query && !strchr(scanner->line, '$')
                           ? " (in a shell, a $ needs quotes: 'QT$Line')"
                           : "");
    }
    gp_designate(scanner, node->first, info->class);
    if (info->form == GP_FORM_CELL) {
        if (node->child_count == 1 && gp_scan_sign(scanner, "("))
            read_list(scanner, node, ")");
        return check_subscripts(scanner, node);
    }
    if (node->child_count > 1)
        gp_reject_text(scanner, "%s takes no subscripts", info->spelling);
    return node;
}

static GpNode *read_element(GpScanner *scanner, const char *word, const char *closing)
{
    GpNode *node = new_node(scanner, GP_NODE_SNA, GP_SNA_MX);
    adopt(node, gp_designate(scanner, name_node(scanner, word), GP_MATRIX));
    return check_subscripts(scanner, read_list(scanner, node, closing));
}

static GpNode *check_arity(GpScanner *scanner, GpNode *call, const char *word, int arity)
{
    if (call->child_count != arity)
        gp_reject_text(scanner, "%s takes %d argument%s, not %d", word, arity,
                       arity == 1 ? "" : "s", call->child_count);
    return call;
}

static GpNode *read_arguments(GpScanner *scanner, GpNodeKind kind, int index)
{
    GpNode *call = new_node(scanner, kind, index);
    if (!gp_scan_sign(scanner, ")"))
        read_list(scanner, call, ")");
    if (call->child_count > MAX_ARGUMENTS)
        gp_reject_text(scanner, "a call may have at most %d arguments", MAX_ARGUMENTS);
    return call;
}

static GpNode *read_library_call(GpScanner *scanner, int index)
{
    const GpCallInfo *info = &gp_calls[index];
    if (info->effects & GP_DRAWS)
        check_draw(scanner, info->name);
    GpNode *call = read_arguments(scanner, GP_NODE_LIBRARY, index);
    if (info->signature[0] == 'L')
        return call;
    check_arity(scanner, call, info->name, (int)strlen(info->signature));
    const char *letter = info->signature;
    for (GpNode *argument = call->first; argument; argument = argument->next)
        if (*letter++ == 'm')
            gp_designate(scanner, argument, GP_MATRIX);
    return call;
}

/* Only the run can tell whether a number, or a name that the model passes around, is a table. */
static GpNode *read_sample_call(GpScanner *scanner, GpNodeKind kind, const char *word)
{
    const GpModel *model = scanner->sim->model;
    GpNode *call = check_arity(scanner, read_arguments(scanner, kind, GP_NO_CLASS), word, 2);
    GpNode *subject = call->first;
    if (subject->kind != GP_NODE_NAME && subject->kind != GP_NODE_NUMBER)
        gp_reject_text(scanner, "%s needs the bare name or number of a table or a queue first",
                       word);
    if (find_slot(model, subject, GP_TABLE) != GP_NO_SLOT)
        call->index = GP_TABLE;
    else if (find_slot(model, subject, GP_QUEUE) != GP_NO_SLOT)
        call->index = GP_QUEUE;
    subject->slot = find_slot(model, subject, (GpClass)call->index);
    return call;
}

/* The ( has been read. World's procedures serve in every dialect. */
static GpNode *read_call(GpScanner *scanner, const char *word, bool is_conducted)
{
    const GpModel *model = scanner->sim->model;
    GpSpelling spelling = {.typed = word};
    for (int i = 0; i < model->procedure_count; i++) {
        const GpProcedureInfo *info = &model->procedures[i];
        const char *name = model->names[info->name].text;
        if (strcmp(name, word) == 0 && info->is_experiment && !is_conducted)
            gp_reject_text(scanner, "%s is an EXPERIMENT, which only CONDUCT can start", word);
        if (info->is_experiment != is_conducted)
            continue;
        if (strcmp(name, word) == 0)
            return check_arity(scanner, read_arguments(scanner, GP_NODE_PROCEDURE, i), word,
                               info->arity);
        gp_spelling_offer(&spelling, name);
    }
    for (int i = 0; !is_conducted && i < gp_call_count; i++) {
        const GpCallInfo *info = &gp_calls[i];
        if (!(info->dialects & (GP_IN_WORLD | 1U << model->dialect)) || info->name[0] == '#')
            continue;
        if (strcmp(info->name, word) == 0)
            return read_library_call(scanner, i);
        gp_spelling_offer(&spelling, info->name);
    }
    static const char *const samplers[] = {"QUANTILE", "SHARE"};
    for (size_t i = 0; scanner->is_query && i < GP_COUNT_OF(samplers); i++) {
        if (strcmp(samplers[i], word) == 0)
            return read_sample_call(scanner, i ? GP_NODE_SHARE : GP_NODE_QUANTILE, word);
        gp_spelling_offer(&spelling, samplers[i]);
    }
    gp_reject_word(scanner, is_conducted ? "EXPERIMENT" : "procedure", &spelling);
}

GpNode *gp_read_experiment(GpScanner *scanner)
{
    const GpModel *model = scanner->sim->model;
    if (!gp_scan_is_done(scanner)) {
        GpWord word = gp_scan_word(scanner);
        expect(scanner, "(");
        return read_call(scanner, word.text, true);
    }
    int count = 0;
    int only = 0;
    for (int i = 0; i < model->procedure_count; i++) {
        if (model->procedures[i].is_experiment) {
            count++;
            only = i;
        }
    }
    if (count != 1)
        gp_reject_text(scanner, "CONDUCT needs an operand, as the model has %d experiments", count);
    const GpProcedureInfo *info = &model->procedures[only];
    return check_arity(scanner, new_node(scanner, GP_NODE_PROCEDURE, only),
                       model->names[info->name].text, info->arity);
}

static bool find_sna(const GpScanner *scanner, const char *word, size_t length, GpSna *sna)
{
    return gp_find_sna(word, length, scanner->sim->model->dialect, sna) ||
           gp_find_sna(word, length, GP_DIALECT_WORLD, sna);
}

/* The IBM dialects let a name look like an SNA, as in QA(Q1), and then the name comes first. */
static GpNode *read_word(GpScanner *scanner, const char *word)
{
    GpSna sna;
    bool is_name = gp_find_name(scanner->sim, word) != GP_NO_NAME && *scanner->at != '$' &&
                   *scanner->at != '(';
    if (!is_name && find_sna(scanner, word, strlen(word), &sna) &&
        gp_snas[sna].class == GP_NO_CLASS)
        return new_node(scanner, GP_NODE_SNA, (int)sna);
    size_t letters = strcspn(word, DIGITS);
    if (!is_name && !word[letters + strspn(word + letters, DIGITS)] &&
        find_sna(scanner, word, letters, &sna) && gp_snas[sna].class != GP_NO_CLASS)
        return read_sna(scanner, sna, word + letters);
    if (*scanner->at == '$') {
        GpSpelling spelling = {.typed = word};
        for (sna = 0; sna < GP_SNA_COUNT; sna++)
            if (gp_snas[sna].dialects & 1U << scanner->sim->model->dialect)
                gp_spelling_offer(&spelling, gp_snas[sna].spelling);
        gp_reject_word(scanner, "SNA", &spelling);
    }
    if (gp_scan_sign(scanner, "["))
        return read_element(scanner, word, "]");
    if (gp_scan_sign(scanner, "("))
        return word[0] == '&' ? read_element(scanner, word, ")") : read_call(scanner, word, false);
    GpNode *name = name_node(scanner, word);
    if (scanner->is_query && !scanner->sim->model->names[name->index].has_value)
        name->slot = find_slot(scanner->sim->model, name, GP_STORAGE);
    return name;
}

static GpNode *read_operations(GpScanner *scanner, GpLevel least);

/* The rules of commands.def take -1 for a number. */
static GpNode *negated(GpScanner *scanner, GpNode *operand)
{
    if (operand->kind != GP_NODE_NUMBER)
        return adopt(new_node(scanner, GP_NODE_NEGATE, 0), operand);
    operand->number.number = 0 - operand->number.number;
    return operand;
}

static GpNode *read_bare_factor(GpScanner *scanner)
{
    GpWord word = gp_scan_word(scanner);
    if (*word.text)
        return read_word(scanner, word.text);
    if (isdigit((unsigned char)*scanner->at) || *scanner->at == '.')
        return read_number(scanner);
    if (gp_scan_sign(scanner, "-"))
        return negated(scanner, gp_read_factor(scanner));
    if (gp_scan_sign(scanner, "+"))
        return gp_read_factor(scanner);
    if (gp_scan_sign(scanner, "'NOT'") || gp_scan_sign(scanner, "~"))
        return adopt(new_node(scanner, GP_NODE_NOT, 0), read_operations(scanner, GP_LEVEL_POWER));
    if (gp_scan_sign(scanner, "\"") || gp_scan_sign(scanner, "'"))
        return read_string(scanner, scanner->at[-1]);
    if (gp_scan_sign(scanner, "*"))
        return read_indirection(scanner);
    if (!gp_scan_sign(scanner, "(")) {
        gp_scan_end(scanner);
        gp_reject_text(scanner, "a value is missing at the end");
    }
    GpNode *inner = gp_read_expression(scanner);
    expect(scanner, ")");
    return inner;
}

GpNode *gp_read_factor(GpScanner *scanner)
{
    descend(scanner);
    GpNode *factor = read_bare_factor(scanner);
    scanner->depth--;
    return factor;
}

/* A run of operators makes one chain, so a long sum is no deeper than a short one. */
static GpNode *read_operations(GpScanner *scanner, GpLevel least)
{
    GpNode *first = gp_read_factor(scanner);
    GpNode *chain = NULL;
    while (!gp_scan_is_done(scanner)) {
        GpOperator found = gp_operator_at(scanner->at);
        if (!found.length || found.level < least)
            break;
        scanner->at += found.length;
        if (!chain)
            chain = adopt(new_node(scanner, GP_NODE_CHAIN, 0), first);
        descend(scanner);
        GpNode *right = read_operations(scanner, found.level + (found.level != GP_LEVEL_POWER));
        scanner->depth--;
        right->operator= found.row;
        adopt(chain, right);
    }
    return chain ? chain : first;
}

GpNode *gp_read_expression(GpScanner *scanner)
{
    return read_operations(scanner, GP_LEVEL_OR);
}
