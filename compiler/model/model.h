/* A job with its names resolved and its operands checked. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "language/operands.h"
#include "model/behaviour.h"
#include "source/diagnostics.h"

/* A name may be many things at once: a label, a queue and a facility, say. */
struct Symbol {
    const char *text;
    int index;       /* among the model's names, or among its procedure's locals */
    int references;  /* in operands and expressions */
    bool is_local;   /* a procedure's argument or temporary */
    Expr *array;     /* the declarator of a temporary matrix or an ampervariable array */
    Stmt *block;     /* that it labels */
    Stmt *procedure; /* the last of this name */
    Stmt *declaration;
    bool is_equated;
    bool is_assigned;    /* so it may change while transactions move */
    unsigned defined_as; /* a bit for each GpClass in which a command defines it */
    /* Where names are numbered at translation: its number in each class, and as a bare value. */
    int64_t numbers[GP_CLASS_COUNT], value;
};

/* An expression that is evaluated on demand. `expr` is NULL for one that is left out. */
typedef struct {
    Stmt *stmt;
    Expr *expr;
} Formula;

typedef LIST(Formula) FormulaList;
typedef LIST(Symbol) SymbolList;

typedef struct {
    Stmt *stmt;
    SymbolList locals; /* the arguments first */
} Procedure;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const SourceFile *file;
    GpDialect dialect;
    GpTraits rules;

    StmtList top_level; /* the blocks, commands and procedures, in order */
    StmtList blocks;    /* block n is item n - 1 */
    StmtList replacements;
    StmtList commands; /* the top level, in order; a replacement stands where it takes effect */
    LIST(Procedure) procedures;
    FormulaList formulas;
    SymbolList names;
    const Stmt *sole_experiment; /* that a bare CONDUCT runs, or NULL */
    GpFamily default_family;     /* of a parameter that is written without one */

    /* Every one in the model, at any depth. */
    StmtList statements;
    StmtList capacity_changes; /* the STORAGEs that a BSTORAGE performs */
    ExprList attributes, calls;
    ExprList designators; /* the global names and the numbers that stand for entities */
    ExprList undefined;   /* the designators that lack the definition which they need */
    ExprList readings;    /* the global names within expressions */

    GHashTable *symbols, *numbered_blocks, *command_strings, *definitions;
    unsigned computed_classes; /* a bit for each GpClass that an expression designates */
    bool has_computed_commands;
} Model;

typedef LIST(Model) Models;

Model *model_build(Arena *arena, Diagnostics *diagnostics, const Deck *deck, const Job *job);

/* Makes the symbol if there is none. */
Symbol *model_symbol(Model *model, const char *text);

/* "; did you mean X?", which is also the fix of the next message at the name; or else "". */
const char *offer_spelling(const Model *model, const Expr *name, const GpSpelling *spelling);

/* The same, among the keywords that the pattern allows. */
const char *suggest_keyword(const Model *model, const Expr *word, const GpPattern *pattern);

/* Whether an entity of the class must be defined, or a block labelled, before its name is used. */
bool needs_definition(const Model *model, GpClass class);

/* The role's class, or GP_NO_CLASS. */
GpClass class_of_role(const char *role);

/* What an operand may be, in a statement that is half written and has not been resolved. The role
 * is NULL where only keywords fit. False if the verb takes no such operand. */
bool expect_operand(Stmt *stmt, int index, GpPattern *pattern, const char **role);

/* What is wrong with one of `undefined`, and how to mend it. */
const char *describe_undefined(Model *model, const Expr *designator);

/* NULL if there is no such block. */
Stmt *model_block(const Model *model, int number);

/* The block that an operand names at translation; 0 if it is computed. */
int fixed_block(const Expr *expr);

/* The statements of a DoCommand with a constant argument, or NULL. */
const StmtList *model_command_string(const Model *model, const Expr *call);

/* Whether a designator stands for one entity for as long as transactions move. */
bool is_direct(const Expr *designator);

/* The formulas whose label is written as the designator is; NULL if there are none. */
const FormulaList *model_definitions(const Model *model, const Expr *designator);
void model_add_definition(Model *model, const Expr *label, Formula *formula);

bool is_keyword(const Expr *expr, const char *word);
bool is_attribute(const Expr *expr, GpSna sna);
bool is_random_function(const Stmt *stmt);
bool is_formula_class(GpClass class);
bool is_ampervariable(const Symbol *symbol);

/* Whether the expression calls a procedure of the library that has one of these effects. */
bool has_effect(const Expr *expr, unsigned effects);

/* Whether any statement has the verb, or one of the flags; or any call one of the effects. */
bool uses_verb(const Model *model, GpVerb verb);
bool uses_flag(const Model *model, unsigned flags);
bool uses_effect(const Model *model, unsigned effects);

/* The row of a block, or of a replacement, in tables that list both. */
int row_of(const Model *model, const Stmt *block);

#endif
