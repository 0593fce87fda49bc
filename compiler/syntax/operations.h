/* The words that may stand in a line's operation field: verbs and directives. */
#ifndef SYNTAX_OPERATIONS_H
#define SYNTAX_OPERATIONS_H

#include "language/spelling.h"
#include "language/tables.h"
#include "syntax/text.h"

typedef enum {
    ACTION_UNKNOWN,
    ACTION_VERB,
    ACTION_PROCEDURE,
    ACTION_DECLARE,
    ACTION_LET,
    ACTION_DO,
    ACTION_ENDDO,
    ACTION_IF,
    ACTION_ELSEIF,
    ACTION_ELSE,
    ACTION_ENDIF,
    ACTION_GOTO,
    ACTION_HERE,
    ACTION_FILEDEF,
    ACTION_CLOSE,
    ACTION_PUTPIC,
    ACTION_PICTURE,
    ACTION_PUTSTRING,
    ACTION_GETLIST,
    ACTION_GETSTRING,
    ACTION_OPERCOL,
    ACTION_SYN,
    ACTION_STARTMACRO,
    ACTION_ENDMACRO,
    ACTION_MACRO,
    ACTION_IGNORE,
    ACTION_DISPLAY,
    ACTION_SCREEN,
    ACTION_FOREIGN,
    ACTION_REFUSE,
} Action;

/* What follows the operation. It decides where a comment without a semicolon starts. */
typedef enum { NEEDS_NONE, NEEDS_OPTIONAL, NEEDS_SOME, NEEDS_FORMULA } Needs;

typedef struct {
    const char *name;
    unsigned dialects;
    Action action;
    Needs needs;
    GpVerb verb; /* of ACTION_VERB */
} Operation;

/* Each looks among a set of dialects, and may find ACTION_UNKNOWN. */
Operation find_operation(Text word, unsigned dialects);
/* Goes through the operations of a dialect, from an `index` of 0 until it finds none. */
Operation next_operation(int *index, GpDialect dialect);
/* By the first four letters or more, as the IBM systems do. */
Operation find_abbreviation(Text word, unsigned dialects);
Operation find_misspelling(GpSpelling *spelling, unsigned dialects);

/* The control statement that a block such as BLET performs; any other operation as it is. */
Operation control_form(Operation operation);

bool is_verb(Operation operation, GpVerb verb);
bool is_block(Operation operation);
/* A command whose label names what it defines. */
bool is_definition(Operation operation);
int operand_limit(GpVerb verb);
/* Whether the verb's table offers `choice`, such as "parameter", for an operand. */
bool operand_may_be(GpVerb verb, int index, const char *choice);

#endif
