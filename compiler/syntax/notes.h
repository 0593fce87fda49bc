/* What an editor needs and the tree leaves out: where each statement and each name is written,
 * even in statements that have errors. */
#ifndef SYNTAX_NOTES_H
#define SYNTAX_NOTES_H

#include "syntax/operations.h"
#include "syntax/tree.h"

typedef struct Reader Reader;

/* One statement with all its lines, or one line that holds none. */
typedef struct {
    Text text;
    Operation operation;
    const Job *job;
    int operand_column;
    bool has_error;             /* of syntax */
    const char *macro;          /* in whose definition it stands, or NULL */
    const SourceFile *included; /* by it, or NULL */
    const Stmt *procedure;      /* that it defines, or NULL */
} Passage;

/* A word may name a different thing in each of these. */
typedef enum {
    SPACE_VALUES, /* entities, blocks, named values, ampervariables and locals */
    SPACE_PLACES, /* the targets of GOTO */
    SPACE_PROCEDURES,
    SPACE_MACROS,
    SPACE_PICTURES,
    SPACE_FILES,
} Space;

/* One occurrence of a name. */
typedef struct {
    const char *text; /* in upper case */
    Span span;
    bool is_spelt; /* the span is just the name: no macro put it together, and no string holds it */
    Space space;
    bool defines, is_local;
    GpClass class;    /* as far as the syntax tells */
    const Expr *expr; /* to which model/ adds what it finds; may be NULL */
    const Passage *passage;
} Mention;

typedef LIST(Mention) MentionList;

struct Notes {
    Arena *arena;
    LIST(Passage) passages; /* each before those that it includes, expands or encloses */
    MentionList mentions;
    GHashTable *by_expr;
};

Notes *notes_new(Arena *arena);

/* These do nothing if the reader has no notes. */

/* Returns the passage to fill in, which without notes is the one that was given. */
Passage *note_passage(Reader *reader, Passage *passage);
void note_name(Reader *reader, Text word, const Expr *name);
/* A name that has no node in the tree. */
void note_word(Reader *reader, Text word, Space space, bool defines);
/* Says more of a name that has been noted. Any other expression, and NULL, is passed over. */
void note_role(Reader *reader, const Expr *name, Space space, bool defines);
void note_block_label(Reader *reader, const Expr *label);

#endif
