/* Reads the operands of blocks and commands. */
#include "syntax/verbs.h"

#include <string.h>

#include "syntax/words.h"

Stmt *verb_new(Reader *reader, const Card *card)
{
    Stmt *stmt = stmt_new(reader->arena, STMT_VERB, text_span(card->verb));
    stmt->verb = card->operation.verb;
    if (card->label.length) {
        stmt->label = read_label(reader, card->label);
        stmt->is_broken = !stmt->label;
    }
    if (card->operator.length)
        stmt->operator= read_name(reader, card->operator);
    return stmt;
}

void add_verb(Reader *reader, Stmt *stmt, bool is_sound)
{
    if (is_block_statement(stmt))
        note_block_label(reader, stmt->label);
    else
        note_role(reader, stmt->label, defines_label(stmt) ? SPACE_VALUES : SPACE_PLACES, true);
    if (!is_sound || stmt->is_broken) {
        stmt->is_broken = true;
        stmt->operands = stmt->points = (ExprList){0};
        stmt->body = (StmtList){0};
        if (!is_block_statement(stmt) && !stmt->label)
            return;
    }
    while (stmt->operands.count > 0 && !stmt->operands.items[stmt->operands.count - 1])
        stmt->operands.count--;
    /* Blocks belong to the model even where they stand inside a DO or an IF. */
    StmtList *list = is_block_statement(stmt) ? &reader->job->statements : reader->statements;
    LIST_PUSH(reader->arena, *list, stmt);
}

void add_empty_block(Reader *reader, Card card, bool is_sound)
{
    card.operation.verb = GP_VERB_ADVANCE;
    add_verb(reader, verb_new(reader, &card), is_sound);
}

static bool lacks_parentheses(const Expr *expr)
{
    if (expr->parenthesised)
        return false;
    if (expr->kind == EXPR_BINARY)
        return expr->args.items[0]->kind != EXPR_HERE;
    return expr->kind == EXPR_UNARY || expr->kind == EXPR_CALL;
}

Expr *read_operand(Reader *reader, Text text, Goal goal)
{
    Expr *expr = parse_operand(reader, text, goal);
    if (!expr || reads(reader, GP_IN_H) || goal == GOAL_TARGET || !lacks_parentheses(expr))
        return expr;
    offer_text(reader, text, text, arena_printf(reader->arena, "(%.*s)", text.length, text.chars));
    COMPLAIN(reader, text, "an expression in an operand takes parentheses: (" TEXT_FORMAT "%s)",
             TEXT_ARGS(text), text_shown_length(text) < text.length ? "..." : "");
    return NULL;
}

bool may_be_range(GpVerb verb, int index)
{
    const char *word = gp_verbs[verb].operands;
    for (; index > 0 && strchr(word, ' '); index--)
        word = strchr(word, ' ') + 1;
    size_t length = strcspn(word, " ");
    return memchr(word, '~', length) && (index == 0 || memchr(word, '*', length));
}

/* BACK+2, which IBM's GPSS takes wherever it takes a block. */
static bool is_relative_address(const Reader *reader, GpVerb verb, int index, Text text)
{
    int sign = text_find(text, "+-", "");
    return reads(reader, GP_IBM) && operand_may_be(verb, index, "block") &&
           text_is_name(text_head(text, sign)) && text_is_digits(text_from(text, sign + 1));
}

/* The point in TRANSFER .XH1 only announces thousandths, as any whole number there is. */
static Text without_point(const Reader *reader, GpVerb verb, int index, Text text)
{
    bool has_point = verb == GP_VERB_TRANSFER && index == 0 && reads(reader, GP_OLDER) &&
                     text.length > 1 && text.chars[0] == '.' && !g_ascii_isdigit(text.chars[1]);
    return text_from(text, has_point);
}

bool read_operands(Reader *reader, Stmt *stmt, TextList operands)
{
    FOR_EACH (Text, operand, operands) {
        Text text = without_point(reader, stmt->verb, operand_index, *operand);
        Expr *expr = NULL;
        if (is_relative_address(reader, stmt->verb, operand_index, text)) {
            expr = parse_expression(reader, text, GOAL_VALUE);
            if (!expr)
                return false;
        } else if (text.length > 0) {
            bool is_target = reads(reader, GP_IBM) && may_be_range(stmt->verb, operand_index);
            bool is_signed =
                operand_index == 0 && text.length > 1 && text_has(text, text.length - 1, "+-");
            expr = read_operand(reader, text_trim(text_head(text, text.length - is_signed)),
                                is_target ? GOAL_TARGET : GOAL_VALUE);
            if (!expr)
                return false;
            if (is_signed)
                expr->sign = text.chars[text.length - 1];
        }
        LIST_PUSH(reader->arena, stmt->operands, expr);
    }
    return true;
}

static bool read_formula(Reader *reader, Stmt *stmt, Text field)
{
    while (text_has(field, field.length - 1, ","))
        field.length--;
    if (field.length == 0)
        return true;
    bool is_condition = stmt->verb == GP_VERB_BVARIABLE && reads(reader, GP_IBM);
    Expr *formula = parse_expression(reader, field, is_condition ? GOAL_CONDITION : GOAL_VALUE);
    LIST_PUSH(reader->arena, stmt->operands, formula);
    return formula;
}

/* TRANSFER 0,25,Here,There has a block numbered 25 only by a slip. */
static bool check_fraction(Reader *reader, const Stmt *stmt, TextList operands)
{
    if (stmt->verb != GP_VERB_TRANSFER || operands.count != 4 ||
        !text_is(*operands.items[0], "0") || !text_is_digits(*operands.items[1]))
        return true;
    return REFUSE(reader, *operands.items[0],
                  "a fraction takes a point, not a comma: 0." TEXT_FORMAT,
                  TEXT_ARGS(*operands.items[1]));
}

void read_verb(Reader *reader, const Card *card, Text field)
{
    Stmt *stmt = verb_new(reader, card);
    if (card->operation.needs == NEEDS_FORMULA) {
        add_verb(reader, stmt, read_formula(reader, stmt, field));
        return;
    }
    TextList operands = split_operands(reader, field);
    /* GPSS/PC writes the name of a report's file without quotes. */
    if (stmt->verb == GP_VERB_REPORT && reads(reader, GP_IN_PC) && operands.count > 0 &&
        operands.items[0]->length > 0 && !text_has(*operands.items[0], 0, "\"")) {
        Text *name = operands.items[0];
        *name = text_pinned(arena_printf(reader->arena, "\"%.*s\"", name->length, name->chars),
                            text_span(*name));
    }
    add_verb(reader, stmt,
             check_fraction(reader, stmt, operands) && read_operands(reader, stmt, operands));
}
