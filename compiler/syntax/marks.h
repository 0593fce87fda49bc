/* The marks in a file's text that tell of its dialect. */
#ifndef SYNTAX_MARKS_H
#define SYNTAX_MARKS_H

#include "syntax/text.h"

typedef struct {
    const char *what; /* NULL if there is none */
    Text where;
} Mark;

typedef struct {
    Mark h;       /* only GPSS/H has it */
    Mark ibm;     /* GPSS V and GPSS/H have it */
    Mark weak;    /* any older dialect, unless it is a slip among fractions or expressions */
    Mark hint;    /* no proof, but World would not have it */
    Mark newer;   /* of the older dialects only GPSS/H has it, though it proves nothing alone */
    Mark end;     /* any older dialect, but people also write it in models of World's */
    Mark library; /* a call that only GPSS World has */
    bool has_procedure, has_fractions, has_parentheses;
    int blocks, numbered_blocks;
} Marks;

Marks find_marks(Arena *arena, const SourceFile *file);

#endif
