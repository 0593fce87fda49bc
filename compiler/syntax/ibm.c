/* The operands of GPSS V and GPSS/H: typed cells, ranges, and lists with slashes. */
#include "syntax/verbs.h"
#include "syntax/words.h"

enum { GENERATE_OPERANDS = 5 };

static Expr *range_new(Reader *reader, Expr *first, Expr *last)
{
    Expr *range = expr_binary(reader->arena, OP_SUBTRACT, first, last);
    range->kind = EXPR_RANGE;
    return range;
}

static bool is_difference(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op == OP_SUBTRACT && !expr->parenthesised;
}

/* Reads 2-5 as a range. GPSS/H has expressions too, so there &I-1 stays a difference. */
static void mark_range(const Reader *reader, Expr *expr)
{
    if (!expr || !is_difference(expr))
        return;
    bool is_constant = true;
    FOR_EACH (Expr, end, expr->args)
        is_constant &= end->kind == EXPR_NUMBER || (end->kind == EXPR_NAME && end->text[0] != '&');
    if (!is_constant && reads(reader, GP_IN_H))
        return;
    expr->kind = EXPR_RANGE;
    expr->family = expr->args.items[1]->family;
    expr->args.items[1]->family = GP_PLAIN;
}

/* Turns XH1-XH4 and XH1-4 into XH of 1-4, and finds the ranges in MH1(1-2,3). */
static Expr *shape_target(Reader *reader, Expr *target)
{
    if (!target)
        return NULL;
    if (is_difference(target) && target->args.items[0]->kind == EXPR_SNA &&
        target->args.items[0]->args.count == 1) {
        Expr *first = target->args.items[0];
        Expr *last = target->args.items[1];
        if (last->kind == EXPR_NUMBER)
            last = sna_new(reader, first->sna, last, last->span);
        if (last->kind == EXPR_SNA && last->sna == first->sna) {
            last->args.items[0] = range_new(reader, first->args.items[0], last->args.items[0]);
            last->span = target->span;
            target = last;
        }
    }
    if (target->kind == EXPR_SNA)
        FOR_EACH (Expr, arg, target->args)
            mark_range(reader, arg);
    return target;
}

/* PH, XH or MH; GPSS/360 writes H alone, and F or X for a fullword. */
static GpFamily type_operand(Text word, char initial)
{
    if (text_is(word, "H"))
        return GP_HALF;
    if (text_is(word, "F") || text_is(word, "X"))
        return GP_FULL;
    return find_family(word, initial);
}

/* Removes the last operand if it is a type, and stands at `first` or later. */
static GpFamily take_type(TextList *operands, int first, char initial)
{
    if (operands->count <= first)
        return GP_PLAIN;
    Text word = *operands->items[operands->count - 1];
    GpFamily family = initial == 'P' ? find_family(word, initial) : type_operand(word, initial);
    operands->count -= family != GP_PLAIN;
    return family;
}

static bool read_parameter_counts(Reader *reader, Stmt *generate, TextList *operands)
{
    bool has_plain_count = false;
    for (int i = GENERATE_OPERANDS; i < operands->count; i++) {
        Text text = *operands->items[i];
        GpFamily family = type_operand(text, 'P');
        if (text.length > 0 && !family) {
            const Expr *count = read_operand(reader, text, GOAL_VALUE);
            if (!count)
                return false;
            family = count->family;
            has_plain_count |= !family;
        }
        if (family)
            generate->families |= 1U << family;
    }
    if (has_plain_count && !generate->families)
        generate->families = 1U << GP_HALF;
    operands->count = MIN(operands->count, GENERATE_OPERANDS);
    return true;
}

/* Removes the operands that give a type. Returns the family of the cell in operand A. */
static GpFamily take_types(Stmt *stmt, TextList *operands)
{
    switch (stmt->verb) {
    case GP_VERB_ASSIGN:
        return take_type(operands, 2, 'P');
    case GP_VERB_SAVEVALUE:
        return take_type(operands, 2, 'X');
    case GP_VERB_MSAVEVALUE:
        return take_type(operands, 4, 'M');
    case GP_VERB_MATRIX:
        if (operands->count > 0 && stmt->label) {
            stmt->label->family = type_operand(*operands->items[0], 'M');
            if (stmt->label->family)
                operands->items[0]->length = 0;
        }
        return GP_PLAIN;
    case GP_VERB_TABLE:
        if (operands->count > 3 && text_has(*operands->items[3], 0, "Ww") &&
            text_is_digits(text_from(*operands->items[3], 1))) {
            stmt->is_weighted = true;
            *operands->items[3] = text_from(*operands->items[3], 1);
        }
        return GP_PLAIN;
    default:
        return GP_PLAIN;
    }
}

static bool shape_operands(Reader *reader, Stmt *stmt)
{
    FOR_EACH (Expr, operand, stmt->operands) {
        if (!operand)
            continue;

        if (!is_block_statement(stmt) && may_be_range(stmt->verb, operand_index))
            stmt->operands.items[operand_index] = shape_target(reader, operand);
        else if (may_be_range(stmt->verb, operand_index))
            mark_range(reader, operand);
        bool has_suffix =
            operand->family && !(operand->kind == EXPR_SNA && operand->sna == GP_SNA_MP);
        bool is_order = stmt->verb == GP_VERB_LINK && operand_index == 1;
        if (has_suffix && !is_order && !operand_may_be(stmt->verb, operand_index, "parameter")) {
            report_error(reader->diagnostics, operand->span,
                         "only an operand that designates a parameter takes a type suffix");
            return false;
        }
    }
    return true;
}

static void read_typed(Reader *reader, Stmt *stmt, TextList operands)
{
    GpFamily family = take_types(stmt, &operands);
    bool is_sound =
        (stmt->verb != GP_VERB_GENERATE || read_parameter_counts(reader, stmt, &operands)) &&
        read_operands(reader, stmt, operands) && shape_operands(reader, stmt);
    if (family && stmt_operand(stmt, 0))
        stmt->operands.items[0]->family = family;
    add_verb(reader, stmt, is_sound);
}

/* A slash starts the next item only where a target and a comma follow, or a switch: in GPSS/H it
 * may also divide. */
static TextList split_items(Reader *reader, Text field)
{
    TextList parts = text_split(reader->arena, field, "/", quotes_of(reader));
    TextList items = {0};
    FOR_EACH (Text, part, parts) {
        bool is_item = text_find(*part, ",", quotes_of(reader)) < part->length ||
                       text_starts(*part, "LS") || !reads(reader, GP_IN_H);
        if (part->length == 0)
            continue;
        if (is_item || items.count == 0) {
            LIST_PUSH(reader->arena, items, part);
        } else {
            Text *last = items.items[items.count - 1];
            last->length = (int)(part->chars - last->chars) + part->length;
        }
    }
    return items;
}

/* S$Name,capacity. A block may also name its storage as ENTER does. */
static void read_capacity(Reader *reader, Stmt *stmt, Text item, bool is_block)
{
    TextList operands = split_operands(reader, item);
    Expr *storage = NULL;
    if (operands.count == 2) {
        Goal goal = reads(reader, GP_IBM) ? GOAL_TARGET : GOAL_VALUE;
        storage = shape_target(reader, read_operand(reader, *operands.items[0], goal));
        if (!storage)
            return;
    }
    bool is_sna = storage && storage->kind == EXPR_SNA && storage->sna == GP_SNA_S;
    if (!storage || !(is_sna || is_block)) {
        COMPLAIN(reader, item, "write %s",
                 is_block ? "`BSTORAGE S$Name,capacity`"
                          : "`Name STORAGE capacity`, or `STORAGE S$Name,capacity`");
        return;
    }
    stmt->label = is_sna ? storage->args.items[0] : storage;
    add_verb(reader, stmt, read_operands(reader, stmt, (TextList){operands.items + 1, 1}));
}

void read_capacities(Reader *reader, const Card *card, Text field)
{
    TextList items = split_items(reader, field);
    if (!items.count)
        COMPLAIN(reader, card->verb, "BSTORAGE needs a storage and its capacity: S$Name,3");
    FOR_EACH (Text, item, items)
        read_capacity(reader, verb_new(reader, card), *item, true);
}

static void read_list(Reader *reader, const Card *card, Text field)
{
    TextList items = split_items(reader, field);
    FOR_EACH (Text, item, items) {
        Stmt *stmt = verb_new(reader, card);
        if (item_index > 0)
            stmt->label = NULL;
        if (stmt->verb == GP_VERB_STORAGE)
            read_capacity(reader, stmt, *item, false);
        else
            read_typed(reader, stmt, split_operands(reader, *item));
    }
}

static unsigned classes_of(const Reader *reader, Text word)
{
    static const struct {
        const char *letters;
        GpClass class;
    } others[] = {{"T", GP_TABLE},    {"C", GP_USER_CHAIN}, {"L", GP_SWITCH},
                  {"Z", GP_FUNCTION}, {"B", GP_BVARIABLE},  {"H", GP_HALF_SAVEVALUE},
                  {"M", GP_MATRIX},   {"Y", GP_HALF_MATRIX}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (text_is(word, others[i].letters))
            return 1U << others[i].class;
    GpSna sna;
    return find_sna_class(word, reader->dialect, &sna) ? 1U << gp_snas[sna].class : 0;
}

/* Name EQU number(count),class,class... Numbers need no reserving, so the count is dropped. */
static bool read_equivalence(Reader *reader, Stmt *stmt, Text field)
{
    TextList operands = text_split(reader->arena, field, ",", quotes_of(reader));
    Text value = *operands.items[0];
    Text number = value;
    number = take_word(&number, "(");
    if (text_is_digits(number) && text_has(value, number.length, "("))
        value = number;
    for (int i = 1; i < operands.count; i++) {
        Text word = *operands.items[i];
        if (word.length > 0 && !classes_of(reader, word))
            return REFUSE(reader, word, "'" TEXT_FORMAT "' is no class of entity, as F, S or Q is",
                          TEXT_ARGS(word));
        stmt->classes |= classes_of(reader, word);
    }
    Expr *expr = parse_expression(reader, value, GOAL_VALUE);
    LIST_PUSH(reader->arena, stmt->operands, expr);
    return expr;
}

void read_ibm_verb(Reader *reader, const Card *card, Text field)
{
    GpVerb verb = card->operation.verb;
    bool is_list = verb == GP_VERB_INITIAL || (verb == GP_VERB_STORAGE && !card->label.length);
    if (is_list && field.length > 0) {
        read_list(reader, card, field);
    } else if (verb == GP_VERB_EQU) {
        Stmt *stmt = verb_new(reader, card);
        add_verb(reader, stmt, read_equivalence(reader, stmt, field));
    } else if (card->operation.needs == NEEDS_FORMULA) {
        read_verb(reader, card, field);
    } else {
        read_typed(reader, verb_new(reader, card), split_operands(reader, field));
    }
}
