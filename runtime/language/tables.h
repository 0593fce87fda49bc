/* The .def files as tables, and the look-up of a word in them. Words are in upper case. */
#ifndef GP_LANGUAGE_TABLES_H
#define GP_LANGUAGE_TABLES_H

#include <stdbool.h>
#include <stddef.h>

#include "language/vocabulary.h"

typedef struct {
    const char *name;
    GpTraits rules;
} GpDialectInfo;

typedef struct {
    const char *id, *role, *noun, *c_type;
    GpTraits watch;
    bool needs_definition;
} GpClassInfo;

typedef enum {
    GP_FORM_ALONE,
    GP_FORM_OWN,
    GP_FORM_ENTITY,
    GP_FORM_STATE,
    GP_FORM_SPECIAL,
    GP_FORM_CELL
} GpSnaForm;

typedef enum { GP_TYPE_ANY, GP_TYPE_INTEGER, GP_TYPE_REAL, GP_TYPE_STRING } GpType;

/* The flags of an SNA. */
enum {
    GP_GATHERS = 1 << 0,  /* what has happened, so that a window or a RESET changes it */
    GP_DRIFTS = 1 << 1,   /* may change though no entity does, as the clock makes it */
    GP_PERSONAL = 1 << 2, /* may differ for two transactions that read it at one moment */
};

typedef struct {
    const char *spelling;
    unsigned dialects, flags;
    GpSnaForm form;
    GpClass class;
    GpFamily family;
    GpType type;
    const char *function, *help;
} GpSnaInfo;

/* Blocks, then commands. */
typedef enum {
#define GP_BLOCK(verb, ...) GP_VERB_##verb,
#include "language/blocks.def"
#define GP_COMMAND(verb, ...) GP_VERB_##verb,
#include "language/commands.def"
    GP_VERB_TOTAL
} GpVerb;

/* The flags of a verb. */
enum {
    GP_IS_BLOCK = 1 << 0,
    GP_OWN = 1 << 1,         /* acts on the entering transaction */
    GP_REFUSES = 1 << 2,     /* may refuse it, unless it has another way to send it */
    GP_PARKS = 1 << 3,       /* may keep it for a while */
    GP_JOINS = 1 << 4,       /* gives it a place in an entity */
    GP_WAKES = 1 << 5,       /* may put a more urgent transaction on the current chain */
    GP_REDIRECTS = 1 << 6,   /* may send any transaction elsewhere, even the entering one */
    GP_CHANGES = 1 << 7,     /* changes an entity that others may be watching */
    GP_REACHES_ANY = 1 << 8, /* goes through entities by their numbers */
    GP_HAS_BODY = 1 << 9,    /* runs control statements */
    GP_RUNS = 1 << 10,       /* starts a run */
    GP_HALTS = 1 << 11,      /* may halt one between any two blocks */

    GP_FREES = 1 << 14,   /* a facility, or units of a storage */
    GP_ASSIGNS = 1 << 15, /* the parameter in operand A, unless it has another exit */

    /* How a line with it is read. */
    GP_MAY_STAND_ALONE = 1 << 12, /* so a word after it may be a comment */
    GP_TAKES_FORMULA = 1 << 13,   /* which may have blanks in it */
};

/* The effects of a procedure of the library. */
enum {
    GP_READS_RUN = 1 << 0,       /* its value depends on the run */
    GP_DRAWS = 1 << 1,           /* a random number */
    GP_ACTS = 1 << 2,            /* changes the run, or what it writes */
    GP_USES_FILES = 1 << 3,      /* may open one */
    GP_FINDS_XACT = 1 << 4,      /* by its number */
    GP_NAMES_PARAMETER = 1 << 5, /* by its number, or by a name that stands for that */
    GP_NAMES_CLASS = 1 << 6,     /* by a mnemonic, in its first argument */
    GP_COMMANDS = 1 << 7,        /* runs its argument as a command */
    GP_ENDS = 1 << 8,            /* the program */
    GP_READS_LINE = 1 << 9,      /* of a data stream */
    GP_CUTS = 1 << 10,           /* its last string, by position */

    GP_IMPURE = GP_READS_RUN | GP_DRAWS | GP_ACTS,
};

typedef struct {
    const char *name;
    unsigned dialects, flags;
    const char *label, *operators, *operands, *help;
} GpVerbInfo;

extern const GpDialectInfo gp_dialects[GP_DIALECT_COUNT];
extern const GpClassInfo gp_classes[GP_CLASS_COUNT];
extern const GpSnaInfo gp_snas[GP_SNA_COUNT];
extern const GpVerbInfo gp_verbs[GP_VERB_TOTAL];

/* Each returns false if the dialect has no such word. */
bool gp_find_dialect(const char *name, GpDialect *dialect);
bool gp_find_verb(const char *word, GpDialect dialect, GpVerb *verb);
bool gp_find_sna(const char *word, size_t length, GpDialect dialect, GpSna *sna);
bool gp_find_state(const char *word, GpSna *sna);
bool gp_find_relation(const char *word, GpRelation *relation);

#endif
