/* What the compiler says of a model: constant tables, and its code. */
#ifndef GP_CORE_MODEL_H
#define GP_CORE_MODEL_H

#include "base/digest.h"
#include "core/value.h"
#include "language/vocabulary.h"

typedef struct GpSim GpSim;
typedef struct GpXact GpXact;

enum { GP_NO_NAME = -1 };

/* An expression, for a transaction that may be NULL. */
typedef GpValue GpEvaluate(GpSim *sim, GpXact *x);

/* A statement's place in the source. The first sites are those of the rows of `blocks`. */
typedef struct {
    int file, line, column;
    const char *text; /* the statement's line, without its comment */
} GpSite;

/* Rows past the last block's hold the end of the model, and then any replacements. */
typedef struct {
    const char *verb;
    int label;                                           /* a name, or GP_NO_NAME */
    void (*generate)(GpSim *sim, int block, bool first); /* schedules a GENERATE's next arrival */
    bool holds_arrivals; /* a GENERATE whose next block can refuse */
    /* The entity of operand A. It has a name or number as written, or is computed by code that
     * changes nothing, or else both are NULL. */
    GpClass class;
    const char *entity;
    GpEvaluate *entity_number;
} GpBlockInfo;

typedef struct {
    const char *text;
    int64_t number; /* fixed at translation, as a block label's is; otherwise 0 */
    bool is_label;
    bool has_value; /* the model may give it one */
} GpNameInfo;

/* An entity that the code names directly. It has a number, or a name that gives one, or (in the
 * dialects that number names at translation) both. */
typedef struct {
    GpClass class;
    int name;
    int64_t number;
    /* Where no other operand can claim the entity first, it has a home at a fixed distance from
     * the simulation, and a parameter also has a fixed cell. Otherwise 0. */
    size_t home;
    int cell;
} GpSlotInfo;

typedef struct {
    int name;
    int arity;
    bool is_experiment;
    GpValue (*call)(GpSim *sim, GpXact *x, const GpValue *arguments); /* or NULL */
} GpProcedureInfo;

/* What --set can override. */
typedef enum { GP_SET_EQU, GP_SET_CAPACITY, GP_SET_INITIAL, GP_SET_LET } GpSettingKind;

typedef struct {
    GpSettingKind kind;
    const char *name;  /* of the name, storage or savevalue, or its number as text */
    const char *value; /* as the model's first definition writes it */
} GpSettingInfo;

/* What --data can replace: one definition of a matrix or a function. */
typedef struct {
    const char *name; /* or its number as text */
    GpSlotInfo entity;
    const char *obstacle; /* why no file can stand for it, or NULL */
    /* A matrix's rows and columns: 0 where only the run can tell. --set may change the name that
     * one is written as. */
    int32_t extents[2];
    const char *extent_names[2];
    int definition; /* a function's formula */
    bool is_random, is_continuous;
} GpDataTarget;

/* What bears on measuring an entity, or (with GP_NO_CLASS) a name or a procedure. A row with
 * neither name nor number holds for every entity of its class that is reached by number. */
typedef struct {
    GpClass class;
    int name;
    int64_t number;
    /* Each of these three says why, or is NULL. */
    const char *obstacle;    /* it does what an observer may not */
    const char *keeps_past;  /* it holds what happened before any window */
    const char *skips_reset; /* it holds what happened before the model's own RESET */
    bool is_constant;        /* it is the same in every replication */
    const char *personal;    /* why it needs a transaction, or NULL */
} GpMeasurability;

typedef enum {
    GP_START_WRITTEN,   /* the model has a START among its commands */
    GP_START_OTHERWISE, /* it runs by STEP or CONDUCT, which --start does not reach */
    GP_START_TIMER,     /* it has none, and only a timer segment counts terminations */
    GP_START_MISSING,
} GpStartKind;

/* A long text, in pieces that end with a NULL. */
typedef const char *const *GpPieces;

typedef struct {
    const char *title;    /* the file's name */
    const char *folder;   /* of the source, or NULL; ask gp_model_folder */
    const char *encoding; /* of its data files, as --encoding names it; or NULL */
    const char *digest;   /* of the source and dialect; the same at every optimisation level */
    const char *const *digests; /* what that would be in each dialect */
    GpDialect dialect;
    GpTraits traits;
    bool pauses_everywhere; /* a transaction can be halted between any two blocks */
    bool resets;            /* it has a RESET of its own */
    bool conducts;
    bool reports_again; /* more than one START prints a report */
    bool opens_files;
    bool is_built; /* by `gpssc build`, so that it may run anywhere */
    GpStartKind start;

    const char *const *files; /* the model's own, then the included ones; ends in NULL */
    const GpDigest *sources;  /* of the bytes of every file that was read; ends in an empty one */
    const GpPieces *texts;    /* of each file; empty if it is too long to show */
    GpPieces warnings;        /* as the compiler printed them; the first job has all */
    const GpSite *sites;
    const GpBlockInfo *blocks; /* from 1 */
    const GpNameInfo *names;
    const GpSlotInfo *slots;
    const char *const *strings;
    GpEvaluate *const *formulas; /* NULL for one that is left out, or is in the script */
    const struct GpScript *script;
    const GpProcedureInfo *procedures;
    const GpSettingInfo *settings;
    const GpDataTarget *targets; /* ends in one without a name */
    const GpMeasurability *measurabilities;
    int block_count, name_count, slot_count, string_count, formula_count, procedure_count,
        setting_count, measurability_count;
    int shortcut_count; /* see gp_by_shortcut */

    size_t homes_size;
    int fixed_cells;         /* how many parameters have homes */
    int parameter_slots;     /* how many parameters a transaction holds in itself */
    GpFamily default_family; /* the type of parameter that shares the plain numbers */

    void (*move)(GpSim *sim,
                 GpXact *x);      /* moves it and its successors, until the run needs attention */
    void (*commands)(GpSim *sim); /* runs the commands that follow sim->position */
} GpModel;

/* The jobs of the deck, ending in NULL. Generated code defines it. */
extern const GpModel *const gp_jobs[];

#endif
