/* The command line. */
#ifndef DRIVER_ARGUMENTS_H
#define DRIVER_ARGUMENTS_H

#include "driver/translate.h"

typedef enum {
    DO_RUN,
    DO_BUILD,
    DO_DEBUG,
    DO_CHECK,
    DO_EMIT,
    DO_GRAPH,
    DO_FACTS,
    DO_TEXT,
    DO_MERGE,
    DO_LSP,
    DO_HELP,
    DO_VERSION
} Action;

typedef LIST(char) Words;

typedef struct {
    Action action;
    const char *model;
    const char *executable; /* -o; may be NULL */
    const char *resume;     /* may be NULL */
    TranslateOptions translation;
    bool uses_mpi, asks;
    Words folders;       /* --allow-folder */
    Words build_options; /* these two as they were typed */
    Words run_options;

    /* Of `merge`. */
    Words shards, outputs;
    const char *format; /* may be NULL */
    bool per_replication, opens_report;
} Arguments;

/* `words` ends in NULL and leaves out the program's name. Complains, if it returns false. */
bool parse_arguments(Arena *arena, char **words, Arguments *arguments);

void print_help(FILE *out);

#endif
