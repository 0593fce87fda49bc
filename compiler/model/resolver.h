/* What the passes of model/ share. */
#ifndef MODEL_RESOLVER_H
#define MODEL_RESOLVER_H

#include "model/model.h"

typedef struct {
    Model *model;
    Procedure *procedure; /* NULL at the top level */
    GHashTable *locals;   /* the procedure's, by name */
    GHashTable *labels;   /* the targets of GOTO */
    const Stmt *block;    /* being resolved, or NULL */
} Scope;

#define reject(scope, span, ...) report_error((scope)->model->diagnostics, span, __VA_ARGS__)

/* expressions.c */

/* A whole operand, where a name with no value stands for its system number. */
void resolve_operand(Scope *scope, Expr *expr);
void resolve_expression(Scope *scope, Expr *expr);

/* An operand that says which entity of a class is meant. */
void resolve_designator(Scope *scope, Expr *expr, GpClass class);

/* operands.c */

void resolve_operands(Scope *scope, Stmt *stmt);

/* points.c */

void check_points(Scope *scope, const Stmt *function);

/* verbs.c: what the tables cannot say of a verb. */

/* Before the operands are resolved: brings a verb's several spellings to one. */
void normalise_verb(Scope *scope, Stmt *stmt);

/* Where the role of an operand depends on the others. */
const char *refine_role(const Stmt *stmt, int index, const char *role);
void check_verb(Scope *scope, const Stmt *stmt);

/* statements.c */

void resolve_statements(Scope *scope, StmtList statements);
void resolve_procedure(Model *model, Procedure *procedure);

/* Collects the targets of GOTO, and the ampervariables. */
void declare_statements(Scope *scope, StmtList statements);

/* numbering.c */

void number_names(Model *model);

/* undefined.c */

void find_undefined(Model *model);

/* As offer_spelling(). `accepts` picks the candidates among the model's names. */
const char *suggest_name(Model *model, const Expr *name,
                         bool (*accepts)(const Symbol *symbol, GpClass class), GpClass class);

#endif
