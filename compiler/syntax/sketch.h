/* A statement that may be half written, as far as the layout and the scanner can make it out. An
 * editor asks for one where the tree has nothing to say. */
#ifndef SYNTAX_SKETCH_H
#define SYNTAX_SKETCH_H

#include "syntax/layout.h"

enum { NO_OPERAND = -1 };

typedef struct {
    Text text;
    const Expr *expr; /* a name or an SNA; NULL for any other token */
    Mention *mention; /* the name in it, or NULL */
    int operand;      /* NO_OPERAND in a procedure, and among a FUNCTION's points */
    bool is_nested;   /* in brackets */
    /* The innermost procedure, SNA or array whose brackets hold it, or NULL; and as what. */
    const Expr *head;
    int argument;
} Token;

typedef struct {
    Card card;      /* for an unknown operation, with the one that was probably meant */
    bool is_guess;  /* of that kind */
    Mention *label; /* or NULL */
    Stmt *stmt;     /* of a verb, with the operands that can be read; otherwise NULL */
    TextList operands;
    LIST(Token) tokens; /* of all that follows the operator, up to the comment */
} Sketch;

/* Reads `text` in place of the passage's own, and reports nothing. Letters of any alphabet pass for
 * those of a name, so that such names can be found; their mentions' texts are not to be trusted. */
Sketch sketch_passage(Arena *arena, GpDialect dialect, const Passage *passage, Text text);

#endif
