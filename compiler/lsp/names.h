/* Each name of a program, with every place where it is written. A name that is a label, a queue and
 * a facility at once is one name, as it has one value. */
#ifndef LSP_NAMES_H
#define LSP_NAMES_H

#include "lsp/program.h"
#include "syntax/notes.h"

typedef struct Name Name;

typedef struct {
    Mention mention; /* with all that the passes have found out */
    Name *name;
    const Part *part;
    int rank;       /* in the order of finding, among those that are written at one place */
    bool is_quoted; /* in the string of a DoCommand */
} Occurrence;

typedef LIST(Occurrence) OccurrenceList;

struct Name {
    const char *text; /* in upper case */
    Space space;
    const Job *job;
    const Passage *procedure;   /* that it is local to, or NULL */
    OccurrenceList occurrences; /* in the order of the text; one for each use of a macro's body */
};

struct Names {
    LIST(Name) all;
    OccurrenceList occurrences; /* in the same order */
};

const Names *names_of(Program *program);

/* The one that the cursor is in or just after, or whose SNA it is in; or NULL. */
const Occurrence *occurrence_at(Arena *arena, Program *program, Span cursor);

/* Whether it is written where the one before it in its name's list is. */
bool is_repeated(const Name *name, int index);

/* Where the thing that it stands for is defined, or else first used; none if it is undefined. */
OccurrenceList definitions_of(Arena *arena, const Program *program, const Occurrence *occurrence);

/* A name in any scope with this text, or NULL. */
const Name *find_spelt(Program *program, const char *text);

/* As the model writes it. */
const char *spelling_of(Arena *arena, const Name *name);

/* "storage", "label", "procedure"... NULL if the occurrence does not tell. */
const char *occurrence_noun(const Occurrence *occurrence);

static inline bool is_procedure(const Passage *passage)
{
    return passage->operation.action == ACTION_PROCEDURE;
}

#endif
