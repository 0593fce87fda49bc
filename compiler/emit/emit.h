/* A model as C. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "analysis/facts.h"

/* From this many cases on, the C compiler is told to make a switch a table of jumps. */
#define COMPARED_CASES 10

typedef struct {
    const Deck *deck;
    int job;               /* from 1 */
    bool is_built;         /* the executable will leave this folder, and perhaps this machine */
    GHashTable *stand_ins; /* for each file of the deck, the name and text to show */
    const char *encoding;  /* may be NULL */
    const char *warnings;  /* to embed; may be NULL */
} EmitOptions;

typedef struct {
    char *code;
    const char *digest; /* by which a checkpoint knows the model */
} Emitted;

Emitted emit_model(const Facts *facts, const EmitOptions *options);

#endif
