/* The .def files of this folder, as one list of rows. An entry's rows follow it. */
#ifndef HELP_ROWS_H
#define HELP_ROWS_H

#include "help/help.h"

typedef enum {
    ROW_END,
    ROW_TOPIC,
    ROW_STATEMENT,
    ROW_ROUTINE,
    ROW_SNA,
    ROW_NOTE,
    ROW_PART,
    ROW_KEYWORD
} RowKind;

typedef struct {
    RowKind kind;
    unsigned dialects;
    int index;             /* of an SNA, or of the operand that the row is about */
    const char *condition; /* as in language/blocks.def */
    const char *name, *form, *summary, *text;
} Row;

/* The index of a part that has no letter. */
enum { UNLETTERED = -1 };

extern const Row help_rows[];

/* Whether the row belongs to the entry above it. */
static inline bool is_detail(const Row *row)
{
    return row->kind >= ROW_NOTE;
}

/* NULL if the dialect has none. */
const Row *find_entry(RowKind kind, const char *name, GpDialect dialect);

#endif
