/* Works out what a line with no known operation was meant to be. */
#include <string.h>

#include "syntax/stray_characters.h"
#include "syntax/verbs.h"

typedef struct {
    Operation operation;
    double doubt; /* the edits for each of its letters */
} Guess;

static Guess guess_operation(Reader *reader, Text word)
{
    const char *latin = latin_spelling(reader->arena, text_head(word, text_shown_length(word)));
    GpSpelling spelling = {.typed = latin};
    Operation meant = latin ? find_misspelling(&spelling, 1U << reader->dialect) : (Operation){0};
    return (Guess){meant, meant.action ? spelling.distance / (double)strlen(meant.name) : 1};
}

static bool has_later_verb(const Reader *reader, Text rest)
{
    take_word(&rest, ",;(");
    return find_operation(take_word(&rest, ",;("), 1U << reader->dialect).action;
}

static void explain_unknown(Reader *reader, const Card *card, Operation meant)
{
    Text verb = card->verb;
    Operation elsewhere = find_operation(verb, GP_ALL);
    Text name = text_head(verb, verb.length - text_has(verb, verb.length - 1, ":"));
    if (report_foreign_character(reader, verb))
        return;
    bool is_misspelt = !elsewhere.action && meant.action && !text_has(card->rest, 0, "=");
    if (is_misspelt)
        offer_text(reader, verb, verb, meant.name);
    if (elsewhere.action)
        COMPLAIN(reader, verb, "%s is not part of the dialect %s", elsewhere.name,
                 gp_dialects[reader->dialect].name);
    else if (is_misspelt)
        COMPLAIN(reader, verb, "unknown verb '" TEXT_FORMAT "'; did you mean %s?", TEXT_ARGS(verb),
                 meant.name);
    else if (text_is_name(name) && text_has(card->rest, 0, "="))
        COMPLAIN(reader, verb, "a name gets its value from EQU, as in: " TEXT_FORMAT " EQU 5",
                 TEXT_ARGS(name));
    else if (!text_is_name(name))
        COMPLAIN(reader, verb, "expected a label or a verb; a comment starts with ';'");
    else if (!card->label.length && is_comment_line(card->rest))
        COMPLAIN(reader, verb,
                 "'" TEXT_FORMAT "' is no verb; a label needs its block on the same line",
                 TEXT_ARGS(name));
    else if (!card->label.length && has_later_verb(reader, card->rest))
        COMPLAIN(reader, verb, "a label is one word, with no blank in it");
    else
        COMPLAIN(reader, verb, "unknown verb '" TEXT_FORMAT "'", TEXT_ARGS(verb));
}

/* Either of the first two words may be the verb that was meant. */
static bool has_label(Reader *reader, const Card *card, Text second, Text rest)
{
    Text first = card->verb;
    bool has_more = text_blank(rest, 0) && !is_comment_line(rest);
    Guess early = guess_operation(reader, first);
    bool may_be_verb = early.operation.action;
    if (find_operation(first, GP_ALL).action || (may_be_verb && !has_more))
        return false;
    int column = column_of(card->line, first);
    if (may_be_verb && reads(reader, GP_IBM) && column > LAST_LABEL_COLUMN)
        return false;
    if (find_operation(second, GP_ALL).action)
        return true;
    Guess late = guess_operation(reader, second);
    if (!may_be_verb)
        return late.operation.action || (has_more && text_is_name(first) && text_is_name(second));
    return late.doubt < early.doubt || (late.doubt == early.doubt && column == 1);
}

Card guess_card(Reader *reader, Card card)
{
    Text rest = card.rest;
    Text second = take_word(&rest, ",;(");
    if (has_label(reader, &card, second, rest)) {
        card.label = card.verb;
        card.verb = second;
        card.rest = text_skip_blanks(rest);
    }
    card.operation = guess_operation(reader, card.verb).operation;
    return card;
}

void report_unknown(Reader *reader, Card card, Text *lines)
{
    card = guess_card(reader, card);
    explain_unknown(reader, &card, card.operation);
    if (!card.operation.action && text_is_name(card.verb) && !card.label.length &&
        is_comment_line(card.rest))
        card.label = card.verb;
    if (is_verb(card.operation, GP_VERB_FUNCTION))
        read_function(reader, &card, operand_field(reader, &card, lines), lines);
    else if (card.operation.action == ACTION_VERB)
        add_verb(reader, verb_new(reader, &card), false);
    else if (card.label.length)
        add_empty_block(reader, card, false);
}
