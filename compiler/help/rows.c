/* TOPIC(name)                     starts a table of the manual
 *
 * VERB(ID, text)                  a block or a command; the text adds to its help in language/
 * DIRECTIVE(word, dialects, form, summary, text)
 * PROCEDURE(name, text)           the text adds to its help in language/procedures.def
 * DISTRIBUTION(name, summary)
 * SNA(ID, text)                   the text adds to its help in language/snas.def
 *
 * NOTE(dialects, text)            more text for the entry above
 * OPERAND(A, name, text)          its operand A; OP is its operator word
 * CASE(A, condition, name, text)  replaces that where the condition of language/blocks.def holds
 * IN(A, dialects, name, text)     replaces it in some dialects. The last row that fits is used
 * KEYWORD(A, word, text)          a word that operand A may be
 * PART(name, text)                the next argument, or the next part of a directive's form */
#include "help/rows.h"

#include "language/operands.h"

enum { A, B, C, D, E, F, G, H, OP = GP_OPERATOR_WORD };

#define TOPIC(name) {ROW_TOPIC, GP_ALL, 0, "", name, NULL, NULL, NULL},
#define VERB(id, text) {ROW_STATEMENT, GP_ALL, GP_VERB_##id, "", #id, NULL, NULL, text},
#define DIRECTIVE(word, dialects, form, summary, text) \
    {ROW_STATEMENT, dialects, GP_VERB_TOTAL, "", word, form, summary, text},
#define PROCEDURE(name, text) {ROW_ROUTINE, GP_ALL, 0, "", name, NULL, NULL, text},
#define DISTRIBUTION(name, summary) {ROW_ROUTINE, GP_ALL, 0, "", name, NULL, summary, ""},
#define SNA(id, text) {ROW_SNA, GP_ALL, GP_SNA_##id, "", #id, NULL, NULL, text},
#define NOTE(dialects, text) {ROW_NOTE, dialects, 0, "", NULL, NULL, NULL, text},
#define OPERAND(index, name, text) IN(index, GP_ALL, name, text)
#define CASE(index, condition, name, text) \
    {ROW_PART, GP_ALL, index, condition, name, NULL, NULL, text},
#define IN(index, dialects, name, text) {ROW_PART, dialects, index, "", name, NULL, NULL, text},
#define KEYWORD(index, word, text) {ROW_KEYWORD, GP_ALL, index, "", word, NULL, NULL, text},
#define PART(name, text) OPERAND(UNLETTERED, name, text)

const Row help_rows[] = {
#include "help/blocks.def"
    {ROW_END}};

const Row *find_entry(RowKind kind, const char *name, GpDialect dialect)
{
    for (const Row *row = help_rows; row->kind; row++) {
        bool is_verb = row->kind == ROW_STATEMENT && row->index < GP_VERB_TOTAL;
        unsigned dialects = is_verb ? gp_verbs[row->index].dialects : row->dialects;
        if (row->kind == kind && dialects & 1U << dialect && !g_ascii_strcasecmp(row->name, name))
            return row;
    }
    return NULL;
}
