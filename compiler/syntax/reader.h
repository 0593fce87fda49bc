/* The state that the stages of reading a deck share. */
#ifndef SYNTAX_READER_H
#define SYNTAX_READER_H

#include "syntax/notes.h"
#include "syntax/parse.h"

enum { NESTING_LIMIT = 200, HEIGHT_LIMIT = 2000, JOB_LIMIT = 100 };

typedef struct Control Control;

struct Reader {
    Arena *arena;
    Diagnostics *diagnostics;
    const ParseOptions *options;
    Notes *notes;           /* may be NULL */
    const SourceFile *file; /* the model's own; NULL in a command string */
    GpDialect dialect;
    int operand_column; /* GPSS/H's OPERCOL */
    bool has_ended;
    Passage *passage; /* being read */

    Job *job;
    StmtList *statements; /* where the next statement goes */
    StmtList prologue;    /* what goes before all others in the job */
    Control *control;     /* the innermost open DO or IF */
    int hidden_count;     /* ampervariables of the parser's own */

    GHashTable *strings; /* the ampervariables that hold text */
    GHashTable *pictures;
    ExprList picture_uses; /* strings that hold a picture's name until its text is known */

    GHashTable *macros;
    int depth;           /* of included files and macro calls */
    size_t inserted;     /* the bytes that they have added */
    bool has_overflowed; /* either went past its limit, so no more are read */
};

static inline bool reads(const Reader *reader, unsigned dialects)
{
    return dialects & 1U << reader->dialect;
}

/* The characters that enclose a string. */
static inline const char *quotes_of(const Reader *reader)
{
    return reads(reader, GP_IN_H) ? "\"'" : "\"";
}

static inline void add_statement(Reader *reader, Stmt *stmt)
{
    LIST_PUSH(reader->arena, *reader->statements, stmt);
}

/* Gives the message that is about to be reported at `place` a replacement for `text`. */
static inline void offer_text(Reader *reader, Text place, Text text, const char *replacement)
{
    offer_fix(reader->diagnostics, text_span(place), (Fix){text_spelling(text), replacement});
}

/* Reports an error at a text, and is false. */
#define REFUSE(reader, text, ...) \
    (report_error((reader)->diagnostics, text_span(text), __VA_ARGS__), false)
#define COMPLAIN(reader, text, ...) \
    report_error((reader)->diagnostics, text_span(text), __VA_ARGS__)

#endif
