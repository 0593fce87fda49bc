/* The .def files of this folder, as one list of rows. An entry's details follow it. */
#ifndef HELP_ROWS_H
#define HELP_ROWS_H

#include "help/help.h"

typedef enum {
    ROW_END,
    ROW_TOPIC,
    ROW_COMMON_KEYWORD,

    /* Entries. */
    ROW_VERB,
    ROW_DIRECTIVE,
    ROW_PLUS,
    ROW_ROUTINE,
    ROW_SNA,

    /* Details. */
    ROW_NOTE,
    ROW_OPERAND,
    ROW_KEYWORD,
    ROW_PART
} RowKind;

typedef struct {
    RowKind kind;
    unsigned dialects;
    int index; /* of the verb, the SNA or the operand */
    const char *name, *text;
    const char *condition; /* as in language/blocks.def; NULL always holds */
    const char *form, *summary;
} Row;

extern const Row help_rows[];

static inline bool is_detail(const Row *row)
{
    return row->kind >= ROW_NOTE;
}

/* NULL if there is none. */
const Row *find_row(RowKind kind, const char *name, unsigned dialects);

/* The row's text with its notes. A note that holds in only some of the dialects names them. */
const char *row_text(Arena *arena, const Row *row, unsigned dialects);

/* "`classic` and `h`" */
const char *name_dialects(Arena *arena, unsigned dialects);

/* The words for an entry, or NULL if none of the dialects has it. */
const Help *help_on_entry(Arena *arena, const Row *entry, unsigned dialects, Written written);

/* NULL unless the word is a state, such as SNF, or a COMMON_KEYWORD. */
const char *help_on_common_keyword(Arena *arena, const char *word);

#endif
