/* The plain words for each statement, operand, SNA and procedure, for editors and the manual.
 * Every text is whole sentences of Markdown on one line. Words may come in any letter case. */
#ifndef HELP_HELP_H
#define HELP_HELP_H

#include "language/tables.h"
#include "source/arena.h"

/* A word that the language gives a meaning in one place, such as BOTH or GE. */
typedef struct {
    const char *word, *text;
} HelpKeyword;

/* An operand, an argument, or the operator word of a block. */
typedef struct {
    char letter;      /* 'A' for operand A; 0 for any other part */
    const char *name; /* "limit" */
    const char *text;
    bool is_optional, repeats;
    int start, end; /* its bytes in the form, which is ASCII */
    LIST(HelpKeyword) keywords;
} HelpPart;

typedef struct {
    unsigned dialects;   /* those that have it */
    const char *name;    /* "QUEUE" */
    const char *kind;    /* "block", "command", "control statement", "SNA", "procedure"... */
    const char *form;    /* "QUEUE A:queue,[B:units]" */
    const char *summary; /* one short sentence */
    const char *details; /* what there is to add to it, or "" */
    HelpPart *operator;  /* NULL if it takes no operator word */
    LIST(HelpPart) parts;
} Help;

/* What has been typed after a statement's operation. All zeros is nothing. */
typedef struct {
    const char *operator;        /* or NULL */
    const char *const *operands; /* from A; one that is left out is NULL or "" */
    int count;
} Written;

/* Each returns NULL if the dialect has no such word. The words for a statement are those that fit
 * its dialect and what is written: operand C of `TRANSFER SBR` is a parameter. */
const Help *help_on_statement(Arena *arena, const char *operation, GpDialect dialect,
                              Written written);
const Help *help_on_routine(Arena *arena, const char *name, GpDialect dialect);
const Help *help_on_plus(Arena *arena, const char *keyword); /* within a procedure */
const Help *help_on_sna(Arena *arena, GpSna sna, GpDialect dialect);

/* The part that describes the operand or argument at `index`, or NULL if there is one too many.
 * Its `text` may be NULL; it tells FILE= from LINES=, which have no fixed places. */
const HelpPart *help_part_at(const Help *help, int index, const char *text);

/* NULL if the word is no keyword of the part, or the part is NULL. */
const char *help_on_keyword(const HelpPart *part, const char *word);

#endif
