/* Finds the line number, label, verb, operator, operands and comment of a line. */
#include "syntax/layout.h"

#include <string.h>

#include "syntax/commas.h"
#include "syntax/grammar.h"

enum { TAB_WIDTH = 8, IBM_VERB_COLUMN = 8 };

static const char operator_marks[] = "+-*/#\\@^<>=!&|";

bool is_comment_line(Text line)
{
    line = text_skip_blanks(line);
    return line.length == 0 || text_has(line, 0, "*;");
}

int column_of(Text line, Text field)
{
    int column = 0;
    for (const char *at = line.chars; at < field.chars; at += character_length(at))
        column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    return column + 1;
}

static bool is_line_number(Text word)
{
    int point = text_find(word, ".", "");
    Text fraction = text_from(word, point + 1);
    return text_is_digits(text_head(word, point)) && (!fraction.length || text_is_digits(fraction));
}

static Text take_field(Text *rest)
{
    return take_word(rest, ",;(\"");
}

static bool is_operator_word(Text word)
{
    char upper[sizeof "SNF"] = "";
    if (word.length >= (int)sizeof upper)
        return false;
    for (int i = 0; i < word.length; i++)
        upper[i] = g_ascii_toupper(word.chars[i]);
    GpRelation relation;
    GpSna state;
    return gp_find_relation(upper, &relation) || gp_find_state(upper, &state);
}

/* A required operator is any name that operands follow, so that a wrong one is reported as such. */
static void split_operator(Card *card)
{
    const char *operators = gp_verbs[card->operation.verb].operators;
    Text rest = card->rest;
    Text word = take_field(&rest);
    if (!operators[0] || !text_is_name(word))
        return;
    Text next = text_skip_blanks(rest);
    bool precedes_operands = next.length > 0 && !text_has(next, 0, ",;");
    bool is_taken = operators[0] == '[' ? is_operator_word(word) && precedes_operands
                                        : is_operator_word(word) || word.length == 1 ||
                                              (precedes_operands && next.chars > rest.chars);
    if (is_taken) {
        card->operator= word;
        card->rest = text_from(next, text_at(next, 0) == ',');
    }
}

/* Both of a line's first words are operations: END TERMINATE 1, or QUEUE TABLE. */
static bool first_is_label(const Card *card, Operation second, Text after, unsigned dialects)
{
    if (!(dialects & GP_MINUTEMAN) && column_of(card->line, card->verb) > LAST_LABEL_COLUMN)
        return false;
    if (card->operation.action == ACTION_PROCEDURE)
        return false;
    Text next = text_skip_blanks(after);
    const char *operators = second.action == ACTION_VERB ? gp_verbs[second.verb].operators : "";
    Text rest = after;
    Text word = take_field(&rest);
    if (operators[0] && operators[0] != '[' && word.length > 1 && !is_operator_word(word))
        return false;
    return is_verb(second, GP_VERB_TERMINATE) || second.action == ACTION_MACRO ||
           second.action == ACTION_STARTMACRO ||
           (next.chars > after.chars && next.length > 0 && !text_has(next, 0, ";"));
}

/* GPSS World has no BSTORAGE, so its models may use the word as a name. */
static bool is_own_name(Operation operation, Text after, Operation neighbour, unsigned dialects)
{
    Text next = text_skip_blanks(after);
    if (!is_verb(operation, GP_VERB_BSTORAGE) || !(dialects & GP_IN_WORLD))
        return false;
    return neighbour.action ? !text_starts(next, "S$") : next.chars == after.chars && next.length;
}

static void split_operation(Card *card, unsigned dialects)
{
    card->verb = take_field(&card->rest);
    card->operation = find_operation(card->verb, dialects);
    Text after = card->rest;
    Text word = take_field(&after);
    Operation second = find_operation(word, dialects);
    if (is_own_name(card->operation, card->rest, second, dialects))
        card->operation = (Operation){0};
    else if (is_own_name(second, after, card->operation, dialects))
        second = (Operation){0};
    if (card->operation.action && second.action && !first_is_label(card, second, after, dialects))
        return;
    if (!card->operation.action && !second.action && !(dialects & GP_IN_WORLD)) {
        card->operation = find_abbreviation(card->verb, dialects);
        if (!card->operation.action || column_of(card->line, card->verb) <= LAST_LABEL_COLUMN)
            second = find_abbreviation(word, dialects);
    }
    if (second.action) {
        card->label = card->verb;
        card->verb = word;
        card->operation = second;
        card->rest = after;
    }
}

/* In an IBM deck, the number before a definition is the entity's. */
static bool number_is_label(const Card *card, unsigned dialects)
{
    if (dialects & GP_MINUTEMAN || card->label.length || !is_definition(card->operation))
        return false;
    Text rest = card->rest;
    return card->operation.verb != GP_VERB_STORAGE ||
           !text_has(rest, text_find(rest, ", ", ""), ",");
}

/* A comma straight after the verb is a mere delimiter, unless operand A is often left out. */
static bool comma_skips_operand(const Card *card)
{
    Text rest = text_skip_blanks(text_from(card->rest, 1));
    switch (card->operation.verb) {
    case GP_VERB_MATRIX:
    case GP_VERB_REPORT:
    case GP_VERB_STOP:
        return true;
    case GP_VERB_TRANSFER:
        return !text_has(rest, text_find(rest, ",; ", "\""), ",");
    default:
        return text_has(rest, 0, ",");
    }
}

Card split_card(Text line, unsigned dialects)
{
    Text none = text_head(line, 0);
    Card card = {line, none, none, none, none, line, {0}};
    Text rest = line;
    Text first = take_word(&rest, ";");
    if (is_line_number(first)) {
        card.number = first;
        card.rest = rest;
    }
    if (is_comment_line(card.rest))
        return card;
    split_operation(&card, dialects);
    if (card.operation.action == ACTION_VERB) {
        if (text_at(card.rest, 0) == ',' && !comma_skips_operand(&card))
            card.rest = text_from(card.rest, 1);
        split_operator(&card);
    }
    card.rest = text_skip_blanks(card.rest);
    if (card.number.length && number_is_label(&card, dialects)) {
        card.label = card.number;
        card.number = none;
    }
    return card;
}

bool starts_foreign(Text text)
{
    return (unsigned char)text_at(text, 0) >= 0x80;
}

static bool starts_number(Text text)
{
    return g_ascii_isdigit(text_at(text, text_has(text, 0, ".-")));
}

/* An operator with one blank on each side, as in `A + B`; not the `*` that opens a comment. */
static bool starts_spaced_operator(const Reader *reader, Text text)
{
    int length = 0;
    while (text_has(text, length, operator_marks))
        length++;
    Text operand = text_from(text, length + 1);
    if (length == 0 || text_at(text, length) != ' ' || text_starts(text, "//"))
        return false;
    if (!text_has(text, 0, "*-") || starts_number(operand) || text_has(operand, 0, "&("))
        return true;
    return !reads(reader, GP_IN_H) && g_ascii_isupper(text_at(operand, 0));
}

/* In the IBM layouts a blank ends the operands, unless they plainly go on. */
static Text cut_at_blank(const Reader *reader, Text text, bool is_formula)
{
    for (int end = 0;;) {
        end += text_find(text_from(text, end), " ;", quotes_of(reader));
        Text next = text_skip_blanks(text_from(text, end));
        int start = text.length - next.length;
        bool is_near = start == end + 1;
        bool goes_on = text_has(next, 0, ",");
        if (text_has(text, end - 1, ",/"))
            goes_on |= starts_number(next) || (is_near && !text_has(next, 0, "*/"));
        else if (is_formula && is_near)
            goes_on |=
                text_has(text, end - 1, operator_marks) || starts_spaced_operator(reader, next);
        if (!goes_on || next.length == 0 || text_has(next, 0, ";") || starts_foreign(next))
            return text_head(text, end);
        end = start;
    }
}

/* GPSS/PC lets blanks separate operands. Text is a comment once it cannot be one more of them. */
static Text cut_pc_comment(const Card *card, Text text)
{
    int room = card->operation.action == ACTION_VERB ? operand_limit(card->operation.verb) : 1;
    bool is_formula = card->operation.needs == NEEDS_FORMULA;
    for (int end = 0; end < text.length;) {
        Text next = text_skip_blanks(text_from(text, end));
        Text word = text_head(next, text_find(next, " ", "\""));
        bool is_joined = is_formula || text_has(text, end - 1, ",") || text_has(word, 0, ",");
        if (starts_foreign(word) || (!is_joined && room <= 0))
            return text_head(text, end);
        room = text_find(word, ",", "\"") < word.length ? 0 : room - 1;
        end = text.length - next.length + word.length;
    }
    return text;
}

/* Where the operands may be left out, the text that follows may be a comment. */
static bool is_only_comment(Reader *reader, const Card *card)
{
    Text rest = card->rest;
    Text word = take_word(&rest, ";");
    if (starts_foreign(word) || text_starts(word, "//") ||
        (text_has(word, 0, "*") && !g_ascii_isdigit(text_at(word, 1))))
        return true;
    if (column_of(card->line, word) <= reader->operand_column)
        return false;
    if (!reads(reader, GP_IN_H)) {
        /* In free format, operands too may stand far to the right. */
        bool is_fixed = column_of(card->line, card->verb) == IBM_VERB_COLUMN;
        bool is_phrase = !is_verb(card->operation, GP_VERB_ADVANCE) && !is_comment_line(rest);
        return (is_fixed || is_phrase) && text_is_name(word) &&
               !g_ascii_isdigit(text_at(word, word.length - 1));
    }
    if (starts_number(word) || text_has(word, 0, "&"))
        report_warning(reader->diagnostics, WARN_LATE_OPERAND, text_span(word),
                       "this is a comment, as it starts after column %d; OPERCOL moves that limit",
                       reader->operand_column);
    return true;
}

static Text join_continuations(Reader *reader, Text field, Text *lines, bool is_formula)
{
    if (!text_has(field, field.length - 1, "_"))
        return field;
    TextBuilder builder = {0};
    Text part = field;
    while (text_has(part, part.length - 1, "_") && lines->length > 0) {
        builder_add(&builder, text_head(part, part.length - 1));
        part = text_skip_blanks(take_line(lines));
        part = cut_at_blank(reader, part, is_formula);
    }
    builder_add(&builder, part);
    return builder_finish(reader->arena, &builder, field);
}

/* A continued line may leave a bracket open, and still have a comment. */
static Text cut_after_continuation(Text field)
{
    for (int at = 1; at < field.length; at++)
        if (field.chars[at] == '_' && text_has(field, at - 1, ",(") && text_blank(field, at + 1))
            return text_head(field, at + 1);
    return field;
}

static Text cut_at_semicolon(Text text)
{
    return text_trim(text_head(text, text_find(text, ";", "\"")));
}

Text operand_field(Reader *reader, const Card *card, Text *lines)
{
    Needs needs = control_form(card->operation).needs;
    if (reads(reader, GP_IN_WORLD)) {
        Text field = cut_at_semicolon(card->rest);
        return needs == NEEDS_FORMULA ? field : read_spaced_commas(reader, field);
    }
    if (reads(reader, GP_IN_PC))
        return cut_pc_comment(card, cut_at_semicolon(card->rest));
    if (needs == NEEDS_NONE || (needs == NEEDS_OPTIONAL && is_only_comment(reader, card)))
        return text_head(card->rest, 0);
    Text field = cut_at_blank(reader, card->rest, needs == NEEDS_FORMULA);
    if (!reads(reader, GP_IN_H))
        return field;
    return join_continuations(reader, cut_after_continuation(field), lines, needs == NEEDS_FORMULA);
}

Text follower_field(const Reader *reader, Text line)
{
    line = cut_at_semicolon(line);
    if (reads(reader, GP_IN_WORLD))
        return line;
    /* Without a comma, the points stand in columns. */
    Text field = cut_at_blank(reader, line, false);
    bool goes_on = text_has(text_skip_blanks(text_from(line, field.length)), 0, "/");
    return goes_on || text_find(field, ",/", "") == field.length ? line : field;
}

/* Blanks beside an operator are inside an expression, not between operands. */
static int operand_length(const Reader *reader, Text text)
{
    const char *separators = reads(reader, GP_IN_H) ? "," : ", ";
    for (int end = 0;;) {
        end += text_find(text_from(text, end), separators, quotes_of(reader));
        Text next = text_skip_blanks(text_from(text, end));
        bool is_prefix = text_has(next, 0, "+-*") && next.length > 1 && !text_blank(next, 1) &&
                         !text_has(next, 1, ",");
        bool is_joined = text_has(text, end - 1, "*/#\\@^$") ||
                         (text_has(text, end - 1, "+-") && text_blank(text, end - 2)) ||
                         (text_has(next, 0, operator_marks) && !is_prefix);
        if (!is_joined || next.length == 0 || text_has(next, 0, ","))
            return end;
        end = text.length - next.length;
    }
}

TextList split_operands(const Reader *reader, Text field)
{
    TextList operands = {0};
    int used = 0;
    for (field = text_skip_blanks(field); field.length > 0;) {
        Text operand = text_head(field, operand_length(reader, field));
        text_list_add(reader->arena, &operands, text_trim(operand));
        if (operand.length > 0)
            used = operands.count;
        field = text_skip_blanks(text_from(field, operand.length));
        field = text_skip_blanks(text_from(field, text_at(field, 0) == ','));
    }
    operands.count = used;
    return operands;
}

int block_comment_length(Text text)
{
    if (!text_starts(text, "/*"))
        return 0;
    const char *end = memmem(text.chars + 2, (size_t)text.length - 2, "*/", 2);
    return end ? (int)(end - text.chars) + 2 : -1;
}

/* Enough of a token to follow a procedure's structure: a word, a string, or one character. */
static Text take_token(Text *rest)
{
    for (;;) {
        *rest = text_skip_blanks(*rest);
        int skipped = text_has(*rest, 0, "\n") ? 1 : block_comment_length(*rest);
        if (skipped == 0)
            break;
        *rest = text_from(*rest, skipped < 0 ? rest->length : skipped);
    }
    int length = 0;
    while (is_name_character(text_at(*rest, length)) || text_has(*rest, length, "$"))
        length++;
    if (text_has(*rest, 0, "\"")) {
        do
            length++;
        while (length < rest->length && !text_has(*rest, length, "\"\n"));
        length++;
    }
    Text token = text_head(*rest, MAX(1, length));
    *rest = text_from(*rest, token.length);
    return token;
}

/* A procedure that never closes is taken to end before the first line that reads as a block or a
 * command, so that the rest of the model is still understood. */
static Text cut_unclosed(const Reader *reader, Text procedure)
{
    Text rest = procedure;
    for (take_line(&rest); rest.length > 0;) {
        int length = procedure.length - rest.length;
        Card card = split_card(take_line(&rest), 1U << reader->dialect);
        Text operands = text_trim(card.rest);
        if (card.operation.action == ACTION_VERB && !text_is(card.verb, "RETURN") &&
            !text_has(operands, 0, "=") && !text_has(operands, operands.length - 1, ";") &&
            !text_is(card.label, "TEMPORARY"))
            return text_head(procedure, length);
    }
    return procedure;
}

/* False if the text ends first, or another procedure starts. */
static bool skip_procedure(Text *lines, bool *has_sequence)
{
    take_token(lines);
    for (int depth = 0; lines->length > 0;) {
        Text before = *lines;
        Text token = take_token(lines);
        if ((text_is(token, "PROCEDURE") || text_is(token, "EXPERIMENT")) &&
            memchr(before.chars, '\n', (size_t)(token.chars - before.chars))) {
            *lines = before;
            return false;
        }
        depth += text_is(token, "BEGIN") - text_is(token, "END");
        *has_sequence |= depth > 0;
        if (depth > 0 || !(text_is(token, ";") || text_is(token, "END")))
            continue;
        Text ahead = *lines;
        if (text_is(token, "END") && text_is(take_token(&ahead), ";"))
            *lines = ahead;
        ahead = *lines;
        if (!text_is(take_token(&ahead), "ELSE"))
            return true;
    }
    return false;
}

static bool is_sound_procedure(Reader reader, Text text)
{
    reader.diagnostics = diagnostics_new(reader.arena);
    reader.notes = NULL;
    parse_procedure(&reader, text);
    return diagnostics_error_count(reader.diagnostics) == 0;
}

Text take_procedure(Reader *reader, Text *lines)
{
    Text start = *lines;
    bool has_sequence = false;
    bool is_closed = skip_procedure(lines, &has_sequence);
    Text procedure = text_head(start, start.length - lines->length);
    Text cut = is_closed && has_sequence ? procedure : cut_unclosed(reader, procedure);
    /* The semicolon that seems to close it may open a comment further down. */
    if (!is_closed || (cut.length < procedure.length && !is_sound_procedure(*reader, procedure))) {
        *lines = text_from(start, cut.length);
        return cut;
    }
    for (Text tokens = procedure; tokens.length > 0;)
        text_mark_code(take_token(&tokens));
    while (block_comment_length(text_skip_blanks(*lines)) > 0) {
        *lines = text_skip_blanks(*lines);
        *lines = text_from(*lines, block_comment_length(*lines));
    }
    /* The rest of the line is a comment, unless it reads as one more statement. */
    Text rest = text_trim(take_line(lines));
    if (text_has(rest, rest.length - 1, ";") && !text_has(rest, 0, ";"))
        COMPLAIN(reader, rest,
                 "the procedure has ended before this; BEGIN and END; enclose several statements");
    return procedure;
}
