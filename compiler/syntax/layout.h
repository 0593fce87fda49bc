/* Splits lines into fields, by each dialect's rules, before the scanner sees any of them. */
#ifndef SYNTAX_LAYOUT_H
#define SYNTAX_LAYOUT_H

#include "syntax/operations.h"
#include "syntax/reader.h"

/* One line. A field that is absent is empty. */
typedef struct {
    Text line;
    Text number, label, verb, operator;
    Text rest; /* the operands and the comment */
    Operation operation;
} Card;

enum { LAST_LABEL_COLUMN = 2, IBM_OPERAND_COLUMN = 19, H_OPERAND_COLUMN = 25 };

bool is_comment_line(Text line);
/* With a character outside ASCII. */
bool starts_foreign(Text text);
/* From 1, with tab stops. */
int column_of(Text line, Text field);

/* With an unknown operation, `verb` is the line's first word. `dialects` is a set. */
Card split_card(Text line, unsigned dialects);

/* The card's operands without the comment. Takes continuation lines from `lines`. */
Text operand_field(Reader *reader, const Card *card, Text *lines);
/* The same for a line of a FUNCTION's points. */
Text follower_field(const Reader *reader, Text line);
/* An operand that is left out is empty. The last is never empty. */
TextList split_operands(const Reader *reader, Text field);

/* Takes a procedure from `lines`, which start at its first word, with the rest of its last line. */
Text take_procedure(Reader *reader, Text *lines);
/* The length of the bracketed comment that opens the text: -1 if it never closes, 0 if none. */
int block_comment_length(Text text);

#endif
