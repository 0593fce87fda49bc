/* Text from elsewhere: included files and macros. */
#ifndef SYNTAX_INSERT_H
#define SYNTAX_INSERT_H

#include "syntax/layout.h"

/* Each gives the text to read in place of the line, or returns false after reporting an error. */
bool include_file(Reader *reader, Text name, Text *inserted);
bool expand_macro(Reader *reader, const Card *card, Text field, Text *inserted);

/* Takes the body from `lines`. */
void define_macro(Reader *reader, const Card *card, Text *lines);

/* The index of the argument that #A to #Z stands for at `index` of a macro's body, or -1. */
int argument_at(Text body, int index);

#endif
