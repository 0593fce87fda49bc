/* All that analysis knows of a model, for the emitter to print. No fact rests on the value of an
 * EQU, a capacity or an INITIAL, since a run may replace those. */
#ifndef ANALYSIS_FACTS_H
#define ANALYSIS_FACTS_H

#include "analysis/code.h"
#include "analysis/flow.h"

/* What bears on a --metric or a --plot. See GpMeasurability. */
typedef struct {
    GpClass class;
    const Symbol *symbol;
    int64_t number;
    const char *obstacle, *personal, *keeps_past, *skips_reset;
    bool is_constant;
} Measurability;

typedef LIST(Measurability) MeasurabilityList;

typedef struct {
    bool holds_arrivals;   /* a GENERATE whose next block can refuse, where that holds it back */
    bool may_be_outranked; /* it may ready a transaction that is more urgent than its own */
    bool refuses_alike;    /* whoever waits here waits for the same change */
} BlockFacts;

typedef struct {
    bool assumes_nothing;   /* -O0 */
    bool pauses_everywhere; /* for the console */
} FactOptions;

typedef struct {
    const Model *model;
    const Flow *flow;
    GpTraits traits;
    bool assumes_nothing;
    bool pauses_everywhere; /* transactions go back to the dispatcher after every block */

    BlockFacts *blocks;   /* by row_of */
    bool *is_entry;       /* by node of the flow: the dispatcher may be asked for it */
    bool *resumes;        /* likewise: an entry at which transactions often come off a chain */
    bool *begins_stretch; /* likewise: it begins a step of a path, such as a visit to a station */
    uint64_t *sure_parameters; /* likewise: a bit for each of `parameters` that all there have */
    ExprList parameters;
    GHashTable *steady; /* the expressions, other than names, that no transaction can change */
    CodeFacts *formulas, *procedures;

    bool has_homes;
    unsigned aliased_classes; /* a bit for each in which a number may come before its name */
    int parameter_slots;
    bool makes_strings, opens_files, resets, conducts, reports_again;

    enum { START_WRITTEN, START_OTHERWISE, START_TIMER, START_MISSING } start; /* see GpStartKind */
    const Stmt *last_start; /* outside any procedure, or NULL */
    MeasurabilityList measurabilities;
} Facts;

/* Needs a model without errors. */
const Facts *find_facts(const Model *model, FactOptions options);

/* As text, for people and for tests. */
char *describe_facts(const Facts *facts);

const BlockFacts *facts_of(const Facts *facts, const Stmt *block);

/* Whether every transaction that comes to the block has the parameter. */
bool is_surely_set(const Facts *facts, const Stmt *block, const Expr *parameter, GpFamily family);

/* Whether the entity of a class that a name alone stands for has a fixed address. */
bool has_named_home(const Facts *facts, GpClass class, const Symbol *name);

#endif
