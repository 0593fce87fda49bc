/* Turns the card of a block or a command into statements. */
#ifndef SYNTAX_VERBS_H
#define SYNTAX_VERBS_H

#include "syntax/grammar.h"
#include "syntax/layout.h"

/* The statement with its label, verb and operator, and no operands yet. */
Stmt *verb_new(Reader *reader, const Card *card);
/* Adds the statement; if it is not sound, only as far as later passes need its label. */
void add_verb(Reader *reader, Stmt *stmt, bool is_sound);
/* Keeps the card's place and label in the model, as a block that does nothing. */
void add_empty_block(Reader *reader, Card card, bool is_sound);

/* One operand, which outside GPSS/H takes parentheses if it is an expression. NULL on an error. */
Expr *read_operand(Reader *reader, Text text, Goal goal);
bool read_operands(Reader *reader, Stmt *stmt, TextList operands);
/* Whether an operand may stand for a range of entities, in the IBM dialects. */
bool may_be_range(GpVerb verb, int index);

/* Any verb but FUNCTION. */
void read_verb(Reader *reader, const Card *card, Text field);
/* Takes its points from `lines`. */
void read_function(Reader *reader, const Card *card, Text field, Text *lines);
/* The same as read_verb(), with the typed cells, lists and ranges of the IBM dialects. */
void read_ibm_verb(Reader *reader, const Card *card, Text field);
/* The operands of BSTORAGE, as a STORAGE for each pair. */
void read_capacities(Reader *reader, const Card *card, Text field);

/* For a card with no known operation: the label and the operation that were probably meant. */
Card guess_card(Reader *reader, Card card);
/* Reports such a card. Adds a broken statement if it can tell what was meant. */
void report_unknown(Reader *reader, Card card, Text *lines);

#endif
