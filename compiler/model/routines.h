/* The procedures that come with the language: the library and the distributions. */
#ifndef MODEL_ROUTINES_H
#define MODEL_ROUTINES_H

#include "language/tables.h"

typedef struct Routine {
    const char *name, *function;
    unsigned dialects, effects;
    GpType type;
    const char *signature; /* as in procedures.def, with `r` for a random stream */
    const char *arguments; /* a distribution's, in words; otherwise NULL */
} Routine;

/* NULL if the dialect has none of that name. */
const Routine *find_routine(const char *name, GpDialect dialect);
/* Goes through those that a model may call, from NULL to NULL. */
const Routine *next_routine(const Routine *routine, GpDialect dialect);

/* Negative if it takes any number of arguments. */
int routine_arity(const Routine *routine);

/* The letter of the signature that describes an argument. NULL is a procedure of the model. */
char routine_parameter(const Routine *routine, int index);
/* The class of entity that the argument designates, or GP_NO_CLASS. */
GpClass routine_class(const Routine *routine, int index);

#endif
