/* What is known of the formulas and procedures. */
#ifndef ANALYSIS_CODE_H
#define ANALYSIS_CODE_H

#include "model/model.h"

/* What a local or a result may hold: GP_TYPE_INTEGER, GP_TYPE_REAL or GP_TYPE_ANY. */
typedef struct {
    GpType type;
    bool is_bounded; /* an integer that stays where doubles are exact */
} Typing;

typedef struct {
    bool calls_model; /* it evaluates a formula or a procedure */
    bool is_shallow;  /* with all that it calls it is short, so it cannot call itself */
    bool looks_ahead; /* a random function that is looked up before it is drawn from */
    bool is_scripted; /* it is emitted as data, which is quick to compile and slower to run */

    /* The arguments' types are those of the model's own calls, and all else rests on them. */
    Typing result, *locals;
    GHashTable *bounded; /* the operations that integer arithmetic does exactly; or NULL */
} CodeFacts;

/* Each by its `definition`. */
void find_code_facts(const Model *model, bool assumes_nothing, CodeFacts **formulas,
                     CodeFacts **procedures);

/* nesting.c */
void find_shallow(const Model *model, CodeFacts *formulas, CodeFacts *procedures);

/* types.c */
void find_types(const Model *model, CodeFacts *procedures);

/* `procedure` is NULL for a formula. */
void describe_code(GString *out, const Stmt *stmt, const Procedure *procedure, CodeFacts facts);

#endif
