/* What the rows of blocks.def and commands.def say of a statement's behaviour. */
#ifndef MODEL_BEHAVIOUR_H
#define MODEL_BEHAVIOUR_H

#include "language/operands.h"
#include "syntax/tree.h"

enum { A, B, C, D, E, F, G, H }; /* the operands, by index */

typedef enum {
    EXIT_END, /* of the list */
    EXIT_NEXT,
    EXIT_MOVES,
    EXIT_SENDS,
    EXIT_COPIES,
    EXIT_PERFORMS,
    EXIT_NAMES,
    EXIT_IN_BODY,
    EXIT_BY_MODE,
} ExitKind;

typedef struct {
    ExitKind kind;
    int operand;
    const char *why;
} Exit;

const Exit *exits_of(GpVerb verb);

/* NULL if the verb has none of that kind. */
const Exit *find_exit(GpVerb verb, ExitKind kind);

/* The operand that may take the entering transaction out of its line. NULL if it is left out. */
const Expr *alternate_exit(const Stmt *block);

/* What a COUNT or a SELECT reads of each entity. */
GpSna searched_sna(const Stmt *block);

/* Whether a block can turn a transaction away. */
bool can_refuse(const Stmt *block);

/* The statement may be NULL. */
bool has_flag(const Stmt *stmt, unsigned flags);

/* Needs a sound operator word, and resolved operands. */
bool rule_holds(const GpRule *rule, const Stmt *stmt, GpDialect dialect);

/* What the rule's first term is about, or NULL. */
const Expr *rule_subject(const GpRule *rule, const Stmt *stmt);

#endif
