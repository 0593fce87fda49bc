/* Reads each line loosely, before the dialect is known, and keeps the first mark of each kind. */
#include "syntax/marks.h"

#include "syntax/layout.h"
#include "syntax/words.h"

static void mark(Mark *first, const char *what, Text where)
{
    if (!first->what)
        *first = (Mark){what, where};
}

static bool is_only_ibm_sna(Text word)
{
    GpSna sna;
    return find_sna_class(word, GP_DIALECT_CLASSIC, &sna) && gp_snas[sna].family != GP_PLAIN &&
           !find_sna_class(word, GP_DIALECT_WORLD, &sna);
}

static bool is_of_world_library(Text word)
{
    static const struct {
        const char *name;
        bool is_only_worlds;
    } routines[] = {
#define GP_PROCEDURE(name, function, dialects, ...) {name, (dialects) == GP_IN_WORLD},
#include "language/procedures.def"
#define GP_DISTRIBUTION(NAME, name, dialects, ...) {#NAME, ((dialects)&GP_IN_WORLD) != 0},
#include "language/distributions.def"
    };
    for (size_t i = 0; i < G_N_ELEMENTS(routines); i++)
        if (text_is(word, routines[i].name))
            return routines[i].is_only_worlds;
    return false;
}

/* A blank ends the operands, unless it stands beside an operator or before a call's bracket. */
static void survey_calls(Marks *marks, Text rest)
{
    static const char joints[] = "+-/#\\@^,(";
    int end = text_find(rest, " ;", "\"");
    while (text_has(rest, end, " ") &&
           (text_has(rest, end - 1, joints) || text_has(rest, end + 1, joints)))
        end += 1 + text_find(text_from(rest, end + 1), " ;", "\"");
    for (int at = 0; at < end && rest.chars[at] != '"'; at++) {
        int start = at;
        while (is_name_character(text_at(rest, at)))
            at++;
        Text word = text_from(text_head(rest, at), start);
        if (word.length &&
            text_has(text_skip_blanks(text_from(text_head(rest, end), at)), 0, "(") &&
            !text_has(rest, start - 1, "$&") && is_of_world_library(word))
            mark(&marks->library, "a call of GPSS World's library", word);
    }
}

static void survey_word(Marks *marks, Text word, char before, char after)
{
    GpSna sna;
    if (before == '&')
        mark(&marks->h, "an ampervariable", word);
    else if (after == '(' && before != '$' && before != '*' &&
             find_sna_class(word, GP_DIALECT_H, &sna))
        mark(&marks->h, "an SNA with its entity in parentheses", word);
    else if (after == '(' &&
             (text_is(word, "RVEXPO") || text_is(word, "RVNORM") || text_is(word, "RVTRI")))
        mark(&marks->h, "a distribution of GPSS/H", word);
    else if (after == '$' && is_only_ibm_sna(word))
        mark(&marks->ibm, "a typed SNA", word);
    else if (text_is_digits(text_head(word, word.length - 2)) &&
             find_family(text_from(word, word.length - 2), 'P'))
        mark(&marks->ibm, "a typed parameter", word);
}

static void survey_words(Marks *marks, Text field)
{
    for (int at = 0; at < field.length && field.chars[at] != '"'; at++) {
        int start = at;
        while (is_name_character(text_at(field, at)))
            at++;
        if (at == start)
            continue;
        /* After a value, World reads & as `and`. */
        char before = text_at(field, start - 1);
        if (before == '&' && start > 1 && !text_has(field, start - 2, ",(+-*/=<>"))
            before = '\0';
        survey_word(marks, text_from(text_head(field, at), start), before, text_at(field, at));
    }
}

static bool has_fraction(Text text)
{
    for (int at = 0; at < text.length; at++) {
        if (text.chars[at] != '.')
            continue;
        while (text_has(text, at + 1, "0"))
            at++;
        if (g_ascii_isdigit(text_at(text, at + 1)))
            return true;
    }
    return false;
}

/* As in 2+P1, P1/2 or 80*P1; not the sign of TOTAL+, the block BACK+2 or the SNA FN*3. */
static bool is_bare_arithmetic(Text operand)
{
    int at = text_find(operand, "+/*", "\"'");
    if (at == 0 || at + 1 >= operand.length)
        return false;
    if (operand.chars[at] == '*')
        return text_is_digits(text_head(operand, at));
    return operand.chars[at] == '/' || !text_is_digits(text_from(operand, at + 1));
}

static void survey_verb(Marks *marks, const Card *card, Text field, TextList operands)
{
    Text last = *operands.items[operands.count - 1];
    switch (card->operation.verb) {
    case GP_VERB_GENERATE:
    case GP_VERB_ADVANCE:
        marks->has_fractions |= has_fraction(field);
        break;
    case GP_VERB_STORAGE:
        if (!card->label.length && operands.count > 1 && text_starts(field, "S"))
            mark(&marks->ibm, "STORAGE with the storage in its operands", card->verb);
        break;
    case GP_VERB_FUNCTION:
        if (text_is(card->label, "EXP"))
            mark(&marks->weak, "a FUNCTION labelled EXP", card->label);
        break;
    case GP_VERB_INITIAL:
        if (operands.count > 2 && text_find(field, "/", "\"") < field.length)
            mark(&marks->ibm, "a list in INITIAL", card->verb);
        break;
    case GP_VERB_SAVEVALUE:
        if (operands.count == 3 && (find_family(last, 'X') || text_is(last, "H")))
            mark(&marks->ibm, "a savevalue's type", last);
        break;
    case GP_VERB_ASSIGN:
        if (operands.count > 2 && find_family(last, 'P'))
            mark(&marks->ibm, "a parameter's type", last);
        break;
    default:
        break;
    }
    if (is_block(card->operation)) {
        marks->blocks++;
        marks->numbered_blocks += card->number.length > 0;
        FOR_EACH (Text, operand, operands) {
            marks->has_parentheses |= text_has(*operand, 0, "(");
            if (is_bare_arithmetic(*operand) && !card->number.length)
                mark(&marks->newer, "an expression with no parentheses", *operand);
        }
    }
    if (is_definition(card->operation) && card->number.length && !card->label.length &&
        card->operation.verb != GP_VERB_STORAGE)
        mark(&marks->ibm, "a number as a label", card->number);
}

/* What follows the operands. Words of another alphabet can only be a comment. */
static void survey_comment(Marks *marks, const Card *card, Text field)
{
    Text rest = text_from(card->rest, field.length);
    Text word = take_word(&rest, ";");
    if (starts_foreign(word) && card->operation.needs != NEEDS_FORMULA &&
        !text_has(field, field.length - 1, ",")) {
        mark(&marks->hint, "", word);
        if (card->number.length)
            mark(&marks->weak, "line numbers, and a comment with no semicolon", word);
    } else if (text_is_name(word) && !is_comment_line(rest) &&
               column_of(card->line, field) == IBM_OPERAND_COLUMN) {
        mark(&marks->hint, "", word);
    }
}

/* World takes END for a label if its comment opens with a verb, as in END  RETURN TO THE SYSTEM.
 * No model of World's ends with such a block. */
static bool is_commented_end(const Card *card, Text field)
{
    GpVerb verb = card->operation.verb;
    bool ends_path =
        verb == GP_VERB_TRANSFER || verb == GP_VERB_LINK ||
        (verb == GP_VERB_TERMINATE && is_comment_line(text_from(card->rest, field.length)));
    return text_is(card->label, "END") && is_block(card->operation) && !ends_path;
}

/* Words such as IF or LIST may be a misspelt line of World's, so they only hint. */
static void survey_operation(Marks *marks, Text line)
{
    Card card = split_card(line, GP_IN_H);
    Operation operation = control_form(card.operation);
    if (!operation.action)
        return;
    bool is_exact = text_is(card.verb, card.operation.name);
    switch (operation.action) {
    case ACTION_PUTPIC:
    case ACTION_PUTSTRING:
    case ACTION_GETLIST:
    case ACTION_GETSTRING:
    case ACTION_FILEDEF:
    case ACTION_OPERCOL:
        if (is_exact)
            mark(&marks->h, "a statement of GPSS/H", card.verb);
        break;
    case ACTION_LET:
        if (is_exact && text_find(card.rest, "=", "") < card.rest.length)
            mark(&marks->h, "a statement of GPSS/H", card.verb);
        break;
    case ACTION_STARTMACRO:
        mark(&marks->ibm, "a macro", card.verb);
        break;
    default:
        if (text_starts(card.verb, "REALLO") && column_of(line, card.rest) != IBM_OPERAND_COLUMN)
            mark(&marks->h, "a REALLOCATE in free format", card.verb);
        else if (text_starts(card.verb, "REALLO"))
            mark(&marks->ibm, "REALLOCATE", card.verb);
        else if (is_exact)
            mark(&marks->hint, "", card.verb);
    }
    Text rest = card.rest;
    if (is_exact)
        survey_words(marks, take_word(&rest, ";"));
}

Marks find_marks(Arena *arena, const SourceFile *file)
{
    Marks marks = {0};
    for (Text lines = text_of_file(file); lines.length > 0 && !marks.has_procedure;) {
        int comment = block_comment_length(text_skip_blanks(lines));
        if (comment < 0)
            break;
        if (comment > 0)
            lines = text_from(text_skip_blanks(lines), comment);
        Text line = take_line(&lines);
        Card card = split_card(line, GP_IN_WORLD);
        if (card.verb.length == 0)
            continue;
        if (card.operation.action == ACTION_VERB) {
            Text field = text_head(card.rest, text_find(card.rest, " ;", "\""));
            survey_verb(&marks, &card, field, text_split(arena, field, ",", "\""));
            survey_words(&marks, field);
            survey_comment(&marks, &card, field);
            survey_calls(&marks, card.rest);
            marks.end = (Mark){is_commented_end(&card, field) ? "a final END" : NULL, card.label};
        } else if (card.operation.action == ACTION_PROCEDURE) {
            marks.has_procedure = true;
        } else if (text_is(card.verb, "END")) {
            mark(&marks.end, "a final END", card.verb);
        } else if (text_has(card.verb, 0, "@")) {
            mark(&marks.hint, "", card.verb);
        } else {
            survey_operation(&marks, line);
        }
    }
    return marks;
}
