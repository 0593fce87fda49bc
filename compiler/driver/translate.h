/* The passes of the compiler, from a file's text to C. */
#ifndef DRIVER_TRANSLATE_H
#define DRIVER_TRANSLATE_H

#include "analysis/facts.h"
#include "syntax/parse.h"

typedef enum { MAKE_NOTHING, MAKE_C, MAKE_GRAPH, MAKE_FACTS } Product;

typedef struct {
    ParseOptions parse;
    WarningOptions warnings;
    FactOptions facts;
    Product product;
    bool is_built; /* for `gpssc build` */
    bool embeds_source;
} TranslateOptions;

/* One for each job of the deck. In C, each is a translation unit that includes "gpssc.h". */
typedef LIST(char) Units;

typedef struct {
    /* These are there even after errors, with all that could be resolved. */
    const Deck *deck;
    Models models;
    Diagnostics *diagnostics;

    Units units;        /* none if there were errors */
    const char *digest; /* of the first job's C */
} Translation;

Translation translate(Arena *arena, const SourceFile *file, const TranslateOptions *options);

#endif
