/* The enumerations that the compiler and the runtime share. */
#ifndef GP_LANGUAGE_VOCABULARY_H
#define GP_LANGUAGE_VOCABULARY_H

#include <stdbool.h>

#include "language/traits.h"

typedef enum {
#define GP_DIALECT(id, ...) GP_DIALECT_##id,
#include "language/dialects.def"
    GP_DIALECT_COUNT
} GpDialect;

/* Sets of dialects. */
enum {
    GP_IN_WORLD = 1 << GP_DIALECT_WORLD,
    GP_IN_CLASSIC = 1 << GP_DIALECT_CLASSIC,
    GP_IN_PC = 1 << GP_DIALECT_PC,
    GP_IN_H = 1 << GP_DIALECT_H,
    GP_MINUTEMAN = GP_IN_WORLD | GP_IN_PC,
    GP_IBM = GP_IN_CLASSIC | GP_IN_H,
    GP_OLDER = GP_IBM | GP_IN_PC,
    GP_ALL = GP_MINUTEMAN | GP_IBM,
};

typedef enum {
#define GP_CLASS(id, ...) GP_##id,
#include "language/classes.def"
    GP_CLASS_COUNT,
    GP_NO_CLASS = GP_CLASS_COUNT
} GpClass;

static inline bool gp_is_savevalue(GpClass class)
{
    return class >= GP_SAVEVALUE && class <= GP_FLOAT_SAVEVALUE;
}

/* The storage types of GPSS V. A plain savevalue or matrix shares the fullword class. */
typedef enum { GP_PLAIN, GP_HALF, GP_BYTE, GP_FLOAT, GP_FULL, GP_FAMILY_COUNT } GpFamily;

/* GPSS World gives each name with no value a number, from this one up. */
enum { GP_FIRST_SYSTEM_NUMBER = 10000 };

/* The typed parameters and the ampervariable arrays are numbered in ranges of their own. */
#define GP_NUMBER_RANGE ((int64_t)1 << 32)

/* A function with no more points than this is looked up by comparing with each. */
enum { GP_COMPARED_POINTS = 5 };

/* How many of the entities that the code names get a place that the C compiler knows. */
enum { GP_MAX_HOMES = 200 };

typedef enum {
#define GP_SNA(id, ...) GP_SNA_##id,
#include "language/snas.def"
    GP_SNA_COUNT
} GpSna;

typedef enum { GP_E, GP_NE, GP_G, GP_GE, GP_L, GP_LE, GP_MIN, GP_MAX } GpRelation;

typedef enum {
    GP_EXIT_DONE,
    GP_EXIT_REJECTED,
    GP_EXIT_USAGE,
    GP_EXIT_STOPPED,
    GP_EXIT_ENVIRONMENT
} GpExitStatus;

/* Through this variable `gpssc run` tells the model how it was called, up to the run options. */
#define GP_COMMAND_VARIABLE "GPSSC_COMMAND"

#endif
