/* TOPIC(name, dialects)            starts a table of the manual, which is about those dialects
 * COMMON_KEYWORD(word, text)       for any operand that takes the word and does not explain it
 *
 * An entry for a row of language/ adds its text to the short help that the row has there:
 *
 * VERB(ID, text)                   a block or a command
 * SNA(ID, text)
 * PROCEDURE(name, text)
 *
 * The other entries have their own summary:
 *
 * DISTRIBUTION(name, summary, text)
 * PLUS(keywords, form, summary, text)
 * DIRECTIVE(word, dialects, the start of its form, summary, text)
 * NOT_RUN(word, dialects, summary) a directive that gpssc ignores or refuses
 *
 * The details of an entry follow it:
 *
 * OPERAND(A, name, text)           an operand of the verb's pattern; OP is the operator word
 * CASE(A, condition, name, text)   replaces that where a condition of language/blocks.def holds
 * KEYWORD(A, word, text)           a word that the pattern offers for the operand
 * PART(name, text)                 the next operand or argument that no pattern covers. Its name is
 *                                  in [ ] if it may be left out, and ends in ... if it repeats
 * ARGUMENT(text)                   a distribution's next argument after the stream
 * NOTE(dialects, text)             adds to the text of the row above, in those dialects
 *
 * CASE_IN and PART_IN hold only in some dialects. */
#include "help/rows.h"

#include "language/operands.h"

enum { A, B, C, D, E, F, G, H, OP = GP_OPERATOR_WORD };

#define ROW(row_kind, row_dialects, ...) \
    {.kind = ROW_##row_kind, .dialects = (row_dialects), __VA_ARGS__},
#define TOPIC(word, dialects) ROW(TOPIC, dialects, .name = (word))
#define COMMON_KEYWORD(word, words) ROW(COMMON_KEYWORD, GP_ALL, .name = word, words)
#define VERB(id, words) ROW(VERB, GP_ALL, .index = GP_VERB_##id, #id, words)
#define SNA(id, words) ROW(SNA, GP_ALL, .index = GP_SNA_##id, #id, words)
#define PROCEDURE(word, words) ROW(ROUTINE, GP_ALL, .name = word, words)
#define DISTRIBUTION(word, first, words) ROW(ROUTINE, GP_ALL, .name = word, words, .summary = first)
#define DIRECTIVE(word, dialects, start, first, words) \
    ROW(DIRECTIVE, dialects, .name = word, words, .form = start, first)
#define PLUS(keywords, whole, first, words) \
    ROW(PLUS, GP_IN_WORLD, .name = keywords, words, .form = whole, first)
#define NOT_RUN(word, dialects, first) DIRECTIVE(word, dialects, word, first, "")
#define CASE_IN(letter, dialects, when, word, words) \
    ROW(OPERAND, dialects, .index = letter, word, words, when)
#define CASE(letter, when, word, words) CASE_IN(letter, GP_ALL, when, word, words)
#define OPERAND(letter, word, words) CASE(letter, NULL, word, words)
#define KEYWORD(letter, word, words) ROW(KEYWORD, GP_ALL, .index = letter, word, words)
#define PART_IN(dialects, when, word, words) ROW(PART, dialects, .name = word, words, when)
#define PART(word, words) PART_IN(GP_ALL, NULL, word, words)
#define ARGUMENT(words) PART(NULL, words)
#define NOTE(dialects, words) ROW(NOTE, dialects, .text = (words))

const Row help_rows[] = {
#include "help/blocks.def"
#include "help/commands.def"
#include "help/directives.def"
#include "help/plus.def"
#include "help/procedures.def"
#include "help/snas.def"
    {0}};

const Row *find_row(RowKind kind, const char *name, unsigned dialects)
{
    for (const Row *row = help_rows; row->kind; row++)
        if (row->kind == kind && row->dialects & dialects && !g_ascii_strcasecmp(row->name, name))
            return row;
    return NULL;
}

const char *row_text(Arena *arena, const Row *row, unsigned dialects)
{
    const char *text = row->text;
    while ((++row)->kind == ROW_NOTE) {
        if (!(row->dialects & dialects))
            continue;
        if (dialects & ~row->dialects)
            text = arena_printf(arena, "%s In %s:", text, name_dialects(arena, row->dialects));
        text = arena_printf(arena, "%s %s", text, row->text);
    }
    return text;
}

const char *name_dialects(Arena *arena, unsigned dialects)
{
    const char *text = "";
    for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++) {
        const char *separator = !*text ? "" : dialects >> (dialect + 1) ? ", " : " and ";
        if (dialects & 1U << dialect)
            text = arena_printf(arena, "%s%s`%s`", text, separator, gp_dialects[dialect].name);
    }
    return text;
}
