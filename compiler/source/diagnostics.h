/* Messages about a model. They are collected, so that one pass finds every error. */
#ifndef SOURCE_DIAGNOSTICS_H
#define SOURCE_DIAGNOSTICS_H

#include <stdio.h>

#include "language/spelling.h"
#include "source/file.h"

typedef struct Diagnostics Diagnostics;

typedef enum {
#define WARNING(id, ...) WARN_##id,
#include "source/warnings.def"
    WARNING_COUNT
} Warning;

typedef struct {
    const char *name, *help;
} WarningInfo;

extern const WarningInfo warning_infos[WARNING_COUNT];

/* A bit for each Warning. One that is off is never fatal. */
typedef struct {
    unsigned off, fatal;
} WarningOptions;

_Static_assert(WARNING_COUNT < 32, "WarningOptions needs wider sets");

/* Applies an option such as -Wno-unreachable; its -W may be left out. False if it names no warning,
 * with the nearest name in `spelling`. */
bool apply_warning_option(const char *word, WarningOptions *options, GpSpelling *spelling);

Diagnostics *diagnostics_new(Arena *arena);
void diagnostics_configure(Diagnostics *diagnostics, WarningOptions options);

/* Fatal warnings count as errors. */
int diagnostics_error_count(const Diagnostics *diagnostics);

/* False once there are so many messages that a search for a spelling would be slow and useless. */
bool diagnostics_want_hints(const Diagnostics *diagnostics);

/* What to write in place of a span. */
typedef struct {
    Span span;
    const char *text; /* NULL if there is no fix */
} Fix;

typedef struct {
    Span span;            /* its file is NULL if it is about none */
    const char *severity; /* "error", "warning" or "note" */
    const char *text;
    const WarningInfo *warning; /* or NULL */
    Fix fix;
    int file_rank, rank; /* in the order of reporting */
} Message;

typedef LIST(Message) MessageList;

/* In source order. */
MessageList diagnostics_messages(Diagnostics *diagnostics);

/* Prints in source order, each message with its line and a caret. */
void diagnostics_print(Diagnostics *diagnostics, FILE *out);
/* The same, but shows each file as the one that `stand_ins` has for it. */
void diagnostics_print_as(Diagnostics *diagnostics, GHashTable *stand_ins, FILE *out);

/* Gives the next message a fix, if that message is reported at `place`. A fix whose span has no
 * file is dropped. */
void offer_fix(Diagnostics *diagnostics, Span place, Fix fix);

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
