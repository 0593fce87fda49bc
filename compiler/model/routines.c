#include "model/routines.h"

#include <glib.h>
#include <string.h>

#define SIGNATURE_1 "rn"
#define SIGNATURE_2 "rnn"
#define SIGNATURE_3 "rnnn"
#define SIGNATURE_4 "rnnnn"

static const Routine routines[] = {
#define GP_PROCEDURE(name, function, dialects, type, signature, effects, help) \
    {name, #function, dialects, effects, GP_TYPE_##type, #signature, NULL},
#include "language/procedures.def"
#define GP_DISTRIBUTION(NAME, name, dialects, type, arity, known, condition, arguments, demand) \
    {#NAME,                                                                                     \
     "gp_variate_" #name,                                                                       \
     dialects,                                                                                  \
     GP_DRAWS,                                                                                  \
     GP_TYPE_##type,                                                                            \
     SIGNATURE_##arity,                                                                         \
     "stream, " arguments},
#include "language/distributions.def"
};

const Routine *find_routine(const char *name, GpDialect dialect)
{
    for (size_t i = 0; i < G_N_ELEMENTS(routines); i++)
        if (routines[i].dialects & 1U << dialect && strcmp(routines[i].name, name) == 0)
            return &routines[i];
    return NULL;
}

const Routine *next_routine(const Routine *routine, GpDialect dialect)
{
    for (routine = routine ? routine + 1 : routines; routine < routines + G_N_ELEMENTS(routines);
         routine++)
        if (routine->dialects & 1U << dialect && routine->name[0] != '#')
            return routine;
    return NULL;
}

int routine_arity(const Routine *routine)
{
    char first = routine->signature[0];
    return first == 'L' ? -1 : first == '_' ? 0 : (int)strlen(routine->signature);
}

char routine_parameter(const Routine *routine, int index)
{
    if (!routine || routine->signature[0] == 'L')
        return 'v';
    return routine->signature[MIN((size_t)index, strlen(routine->signature))];
}

GpClass routine_class(const Routine *routine, int index)
{
    char kind = routine_parameter(routine, index);
    return kind == 'r' ? GP_STREAM : kind == 'm' ? GP_MATRIX : GP_NO_CLASS;
}
