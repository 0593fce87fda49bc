/* Where in a statement the cursor is, and what the language wants there. */
#ifndef LSP_PLACE_H
#define LSP_PLACE_H

#include "help/help.h"
#include "lsp/program.h"
#include "syntax/sketch.h"

typedef struct {
    enum { NOWHERE, AT_OPERATION, AT_OPERATOR, AT_TOKEN } kind; /* a comment is nowhere */
    const Passage *passage;
    Sketch sketch;
    const Token *token; /* of AT_TOKEN */
    Span span;          /* of the word that is there */
} Place;

typedef struct {
    bool takes_names;
    Space space;
    GpClass class;     /* of the entity that is wanted, or GP_NO_CLASS for a value */
    bool takes_any;    /* an entity or a label of whatever class, for the sake of its number */
    const char *role;  /* as in blocks.def, where a whole operand stands; otherwise NULL */
    GpPattern pattern; /* likewise, or all zeros */
} Wish;

/* The innermost, or NULL in a bracketed comment and after the model's end. */
const Passage *passage_at(const Program *program, Span cursor);

/* What is written at the cursor. */
Place place_written(Arena *arena, const Program *program, Span cursor);

/* What a word would be that was typed at the cursor. Its span ends at the cursor. */
Place place_typed(Arena *arena, const Program *program, Span cursor);

/* In a block, END= and ERR= name a block, and not a control statement. */
void settle_jump(Operation operation, Space *space, GpClass *class);

Wish wish_at(const Sketch *sketch, const Token *token, GpDialect dialect);
bool is_keyword_token(Arena *arena, const Wish *wish, const Token *token);

/* The words for the statement as it is written, or NULL. */
const Help *help_on_place(Arena *arena, const Place *place, GpDialect dialect);

/* The part of `help` that describes the operator or the operand at the place, or NULL. */
const HelpPart *part_at_place(Arena *arena, const Place *place, const Help *help);

#endif
