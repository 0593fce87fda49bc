#include "lsp/place.h"

#include <string.h>

#include "model/routines.h"

/* Stands for the word that is still to be typed. It makes no name a keyword or an SNA. */
#define PLACEHOLDER "ZZ"

const Passage *passage_at(const Program *program, Span cursor)
{
    const Passage *found = NULL;
    FOR_EACH (Passage, passage, program->deck->notes->passages) {
        Text text = passage->text;
        if (text.file == cursor.file && !text.origins && text.offset <= cursor.offset &&
            cursor.offset < text.offset + text.length)
            found = passage;
    }
    return found;
}

static bool touches(Text text, Span cursor)
{
    Span span = text_span(text);
    return text.length && span.offset <= cursor.offset &&
           cursor.offset <= span.offset + span.length;
}

static Place locate(Arena *arena, GpDialect dialect, const Passage *passage, Text text, Span cursor)
{
    Place place = {.passage = passage, .sketch = sketch_passage(arena, dialect, passage, text)};
    const Card *card = &place.sketch.card;
    /* Between two tokens, a word counts before a sign. */
    FOR_EACH (Token, token, place.sketch.tokens)
        if (touches(token->text, cursor) && !(place.token && place.token->expr))
            place.token = token;
    place.kind = touches(card->verb, cursor)       ? AT_OPERATION
                 : touches(card->operator, cursor) ? AT_OPERATOR
                 : place.token                     ? AT_TOKEN
                                                   : NOWHERE;
    place.span = place.kind == AT_TOKEN ? text_span(place.token->text)
                                        : text_span(place.kind == AT_OPERATOR ? card->operator : card->verb);
    return place;
}

Place place_written(Arena *arena, const Program *program, Span cursor)
{
    const Passage *passage = passage_at(program, cursor);
    return passage ? locate(arena, program->deck->dialect, passage, passage->text, cursor)
                   : (Place){.kind = NOWHERE};
}

/* The line after the last line end has no passage, unless an unfinished procedure reaches it. */
static const Passage *last_passage(Arena *arena, const Program *program, Span cursor)
{
    const Passage *before = passage_at(program, (Span){cursor.file, cursor.offset - 1, 0});
    if (before && before->operation.action == ACTION_PROCEDURE && before->has_error)
        return before;
    Passage *passage = ARENA_NEW(arena, Passage);
    *passage = (Passage){.text = text_from(text_of_file(cursor.file), cursor.offset),
                         .job = before ? before->job : program->deck->jobs.items[0],
                         .operand_column = before ? before->operand_column : H_OPERAND_COLUMN};
    return passage;
}

/* The layout cannot tell these from operands until they are spelt out. */
static void correct_kind(Place *place)
{
    const Sketch *sketch = &place->sketch;
    const Card *card = &sketch->card;
    if (place->kind != AT_TOKEN || sketch->tokens.count > 1 || place->token->operand != 0)
        return;
    const char *operators = sketch->stmt ? gp_verbs[sketch->stmt->verb].operators : "";
    bool needs_operator = operators[0] && operators[0] != '[';
    if (needs_operator && card->operator.length == 0)
        place->kind = AT_OPERATOR;
    if (sketch->is_guess && !card->label.length)
        place->kind = AT_OPERATION;
}

Place place_typed(Arena *arena, const Program *program, Span cursor)
{
    const SourceFile *file = cursor.file;
    const Passage *passage = cursor.offset < file->length ? passage_at(program, cursor)
                                                          : last_passage(arena, program, cursor);
    if (!passage)
        return (Place){.kind = NOWHERE};
    Text text = passage->text;
    int length = cursor.offset - text.offset;
    text.chars = arena_printf(arena, "%.*s" PLACEHOLDER, length, text.chars);
    text.length = length + (int)strlen(PLACEHOLDER);
    Span end = {file, text.offset + text.length, 0};
    Place place = locate(arena, program->deck->dialect, passage, text, end);
    correct_kind(&place);
    /* What follows the cursor may show that a word which spells a verb is a label. */
    Text lines = passage->text;
    Card card = split_card(take_line(&lines), 1U << program->deck->dialect);
    if (card.operation.action && touches(card.verb, cursor))
        place.kind = AT_OPERATION;
    int start = cursor.offset;
    while (start > 0 && is_name_character(file->text[start - 1]))
        start--;
    if (place.token && text_has(place.token->text, 0, "&") && start > 0 &&
        file->text[start - 1] == '&')
        start--;
    place.span = (Span){file, start, cursor.offset - start};
    return place;
}

static bool reads_names(Operation operation)
{
    switch (operation.action) {
    case ACTION_IGNORE:
    case ACTION_DISPLAY:
    case ACTION_SCREEN:
    case ACTION_FOREIGN:
    case ACTION_REFUSE:
    case ACTION_OPERCOL:
        return false;
    default:
        return !is_verb(operation, GP_VERB_INCLUDE);
    }
}

static bool stands_alone(const Sketch *sketch, const Token *token)
{
    return !token->is_nested && token->expr && token->expr->kind == EXPR_NAME &&
           text_span(token->text).offset ==
               text_span(*sketch->operands.items[token->operand]).offset;
}

void settle_jump(Operation operation, Space *space, GpClass *class)
{
    if (!is_block(operation) || *space != SPACE_PLACES)
        return;
    *space = SPACE_VALUES;
    *class = GP_BLOCK;
}

Wish wish_at(const Sketch *sketch, const Token *token, GpDialect dialect)
{
    const Mention *mention = token->mention;
    Operation operation = sketch->card.operation;
    Wish wish = {.takes_names = mention && reads_names(operation), .class = GP_NO_CLASS};
    if (!wish.takes_names)
        return wish;
    wish.space = operation.action == ACTION_GOTO ? SPACE_PLACES : mention->space;
    wish.class = mention->class;
    settle_jump(operation, &wish.space, &wish.class);
    if (wish.class != GP_NO_CLASS)
        return wish;
    if (token->head && token->head->kind == EXPR_CALL && wish.space == SPACE_VALUES)
        wish.class = routine_class(find_routine(token->head->text, dialect), token->argument);
    if (!sketch->stmt || token->operand == NO_OPERAND || has_flag(sketch->stmt, GP_HAS_BODY))
        return wish;
    GpPattern pattern;
    const char *role = NULL;
    if (!expect_operand(sketch->stmt, token->operand, &pattern, &role))
        return (Wish){.class = GP_NO_CLASS};
    wish.takes_names = role && !g_str_equal(role, "ignored") && !g_str_equal(role, "sna");
    if (stands_alone(sketch, token)) {
        wish.pattern = pattern;
        wish.role = role;
        wish.class = role ? class_of_role(role) : GP_NO_CLASS;
    }
    return wish;
}

bool is_keyword_token(Arena *arena, const Wish *wish, const Token *token)
{
    return gp_offers(&wish->pattern, text_upper(arena, token->text));
}

static const char *copy_text(Arena *arena, Text text)
{
    return arena_copy(arena, text.chars, (size_t)text.length);
}

const Help *help_on_place(Arena *arena, const Place *place, GpDialect dialect)
{
    const Sketch *sketch = &place->sketch;
    const Card *card = &sketch->card;
    if (!card->operation.action)
        return NULL;
    const char **operands = ARENA_ARRAY(arena, const char *, sketch->operands.count);
    FOR_EACH (Text, operand, sketch->operands)
        operands[operand_index] = copy_text(arena, *operand);
    Written written = {card->operator.length ? copy_text(arena, card->operator) : NULL, operands,
                       sketch->operands.count};
    return help_on_statement(arena, card->operation.name, dialect, written);
}

const HelpPart *part_at_place(Arena *arena, const Place *place, const Help *help)
{
    if (!help || place->kind == AT_OPERATOR)
        return help ? help->operator: NULL;
    if (place->kind != AT_TOKEN || place->token->operand == NO_OPERAND)
        return NULL;
    int index = place->token->operand;
    return help_part_at(help, index, copy_text(arena, *place->sketch.operands.items[index]));
}
