/* GPSS/H's input and output, as calls of the hidden procedures in procedures.def. */
#ifndef SYNTAX_INPUT_OUTPUT_H
#define SYNTAX_INPUT_OUTPUT_H

#include "syntax/layout.h"

/* Takes a picture's lines from `lines`. */
void read_input_output(Reader *reader, const Card *card, Text field, Text *lines);
/* Gives each PICTURE=name its text, which may be defined further down. */
void resolve_pictures(Reader *reader);

/* What a name after `key`= stands for. False if the statement has no such option. */
bool find_option_space(Action action, Text key, Space *space);

#endif
