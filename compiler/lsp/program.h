/* A model with the files that it includes, as the compiler's passes have left it. */
#ifndef LSP_PROGRAM_H
#define LSP_PROGRAM_H

#include "lsp/documents.h"
#include "lsp/settings.h"
#include "model/model.h"
#include "os/files.h"

/* One of its files. */
typedef struct {
    const SourceFile *file;
    int index; /* among the parts */
    const char *key, *uri;
    bool is_open, has_mark; /* the latter as in positions.h */
    GpFileStatus status;    /* of one that is not open, when it was read */
} Part;

typedef struct Names Names;

typedef struct {
    Arena *arena;
    LIST(Part) parts; /* the model's own file first */
    GHashTable *parts_by_key, *parts_by_file;
    const Deck *deck;
    Models models;
    Diagnostics *diagnostics;
    bool is_stale;
    Names *names; /* names.c makes these when they are first needed */
} Program;

/* `documents` holds each Document by its key. NULL if the file is neither open nor readable. */
Program *program_check(const char *path, GHashTable *documents, const Settings *settings);
void program_free(Program *program);

/* NULL if the file is none of the program's. */
const Part *program_part(const Program *program, const char *key);
const Part *program_part_of(const Program *program, const SourceFile *file);

/* Whether a file that is not open has changed on the disk. */
bool program_is_outdated(const Program *program);

/* The protocol's Range and Location. */
json_t *program_range(const Program *program, Span span);
json_t *program_location(const Program *program, Span span);

#endif
