/* Reads single words: names, constants and the spellings of SNAs. */
#include "syntax/words.h"

#include <math.h>

#include "syntax/stray_characters.h"

enum { NAME_LIMIT = 250, LONGEST_SNA = 4 };

Expr *read_name(Reader *reader, Text word)
{
    if (word.length > NAME_LIMIT) {
        COMPLAIN(reader, word, "this name is longer than the limit of %d characters", NAME_LIMIT);
        return NULL;
    }
    Expr *name =
        expr_text(reader->arena, EXPR_NAME, text_upper(reader->arena, word), text_span(word));
    name->spelling = text_spelling(word);
    note_name(reader, word, name);
    return name;
}

Expr *read_number(Reader *reader, Text word)
{
    g_autofree char *digits = g_strndup(word.chars, (gsize)word.length);
    Expr *number = expr_number(reader->arena, g_ascii_strtod(digits, NULL), text_span(word));
    number->is_integer = text_is_digits(word);
    if (isfinite(number->number))
        return number;
    COMPLAIN(reader, word, "this number is too large");
    return NULL;
}

bool check_encoding(Reader *reader, const char *bytes, Text where)
{
    return g_utf8_validate(bytes, -1, NULL) ||
           REFUSE(reader, where,
                  "this text is not UTF-8; name the file's encoding, as in --encoding CP1251");
}

Expr *read_string(Reader *reader, Text word)
{
    char *bytes = arena_alloc(reader->arena, (size_t)word.length);
    for (int at = 1, used = 0; at < word.length - 1; at += word.chars[at] == word.chars[0] ? 2 : 1)
        bytes[used++] = word.chars[at];
    if (!check_encoding(reader, bytes, word))
        return NULL;
    return expr_text(reader->arena, EXPR_STRING, bytes, text_span(word));
}

Expr *sna_new(Reader *reader, GpSna sna, Expr *entity, Span span)
{
    Expr *expr = expr_new(reader->arena, EXPR_SNA, span);
    expr->sna = sna;
    if (entity)
        expr_add(reader->arena, expr, entity);
    return expr;
}

static bool find_sna(Text word, GpDialect dialect, GpSna *sna)
{
    char upper[LONGEST_SNA + 1] = "";
    for (int i = 0; i < MIN(word.length, LONGEST_SNA); i++)
        upper[i] = g_ascii_toupper(word.chars[i]);
    return word.length <= LONGEST_SNA && gp_find_sna(upper, (size_t)word.length, dialect, sna);
}

bool find_sna_class(Text word, GpDialect dialect, GpSna *sna)
{
    return find_sna(word, dialect, sna) && gp_snas[*sna].class != GP_NO_CLASS;
}

GpFamily find_family(Text word, char initial)
{
    if (word.length != 2 || g_ascii_toupper(word.chars[0]) != initial)
        return GP_PLAIN;
    switch (g_ascii_toupper(word.chars[1])) {
    case 'H':
        return GP_HALF;
    case 'B':
        return GP_BYTE;
    case 'L':
        return GP_FLOAT;
    case 'F':
        return initial == 'M' ? GP_PLAIN : GP_FULL;
    case 'X':
        return initial == 'M' ? GP_FULL : GP_PLAIN;
    default:
        return GP_PLAIN;
    }
}

static Expr *read_entity(Reader *reader, Text word)
{
    if (text_is_digits(word))
        return read_number(reader, word);
    if (text_is_name(word))
        return read_name(reader, word);
    COMPLAIN(reader, word, "'" TEXT_FORMAT "' is no name: a name starts with a letter",
             TEXT_ARGS(word));
    return NULL;
}

/* What follows the star of Q*2, Q*Name, Q*$Name or Q*PH2. */
static Expr *read_indirection(Reader *reader, Text word)
{
    Expr *inner = text_has(word, 0, "$") || !g_ascii_isalpha(word.chars[0])
                      ? read_entity(reader, text_from(word, text_has(word, 0, "$")))
                      : read_word(reader, word);
    if (!inner || inner->kind == EXPR_SNA)
        return inner;
    return sna_new(reader, GP_SNA_P, inner, inner->span);
}

static Expr *read_sna(Reader *reader, GpSna sna, Text word, Text tail)
{
    GpFamily family = GP_PLAIN;
    if (sna == GP_SNA_MP && reads(reader, GP_IBM) &&
        g_ascii_isdigit(text_at(tail, tail.length - 3)))
        family = find_family(text_from(tail, tail.length - 2), 'P');
    if (family)
        tail.length -= 2;
    Expr *entity = text_has(tail, 0, "*")
                       ? read_indirection(reader, text_from(tail, 1))
                       : read_entity(reader, text_from(tail, text_has(tail, 0, "$")));
    if (!entity)
        return NULL;
    Expr *expr = sna_new(reader, sna, entity, text_span(word));
    expr->family = family;
    return expr;
}

Expr *read_word(Reader *reader, Text word)
{
    GpSna sna;
    if (find_sna(word, reader->dialect, &sna) && gp_snas[sna].class == GP_NO_CLASS)
        return sna_new(reader, sna, NULL, text_span(word));
    int letters = 0;
    while (g_ascii_isalpha(text_at(word, letters)))
        letters++;
    Text head = text_head(word, letters);
    Text tail = text_from(word, letters);
    if (reads(reader, GP_IBM) && text_is(head, "K") && text_is_digits(tail))
        return read_number(reader, tail);
    bool is_typed_mark = reads(reader, GP_IBM) && text_is(head, "MP") &&
                         text_is_digits(text_head(tail, tail.length - 2)) &&
                         find_family(text_from(tail, tail.length - 2), 'P');
    if ((text_is_digits(tail) || text_has(tail, 0, "$*") || is_typed_mark) &&
        find_sna_class(head, reader->dialect, &sna))
        return read_sna(reader, sna, word, tail);
    head = text_head(word, text_find(word, "$", ""));
    if (head.length == word.length)
        return read_name(reader, word);
    COMPLAIN(reader, head, "'" TEXT_FORMAT "' is no class of SNA in the dialect %s",
             TEXT_ARGS(head), gp_dialects[reader->dialect].name);
    return NULL;
}

Expr *read_label(Reader *reader, Text word)
{
    if (text_is_digits(word) && reads(reader, GP_IBM))
        return read_number(reader, word);
    if (text_has(word, word.length - 1, ":") && text_is_name(text_head(word, word.length - 1))) {
        Text colon = text_from(word, word.length - 1);
        word.length--;
        offer_text(reader, text_from(word, word.length), colon, "");
        COMPLAIN(reader, text_from(word, word.length), "a label takes no colon");
    }
    if (!text_is_name(word)) {
        if (!report_foreign_character(reader, word))
            COMPLAIN(reader, word,
                     "'" TEXT_FORMAT "' is no label: a name is a letter, then letters, digits or _",
                     TEXT_ARGS(word));
        return NULL;
    }
    Expr *label = read_word(reader, word);
    if (!label || label->kind == EXPR_NAME)
        return label;
    COMPLAIN(reader, word,
             "'" TEXT_FORMAT "' spells %s, so it cannot be a label; " TEXT_FORMAT "_ can",
             TEXT_ARGS(word), label->kind == EXPR_SNA ? "an SNA" : "a constant", TEXT_ARGS(word));
    return read_name(reader, word);
}
