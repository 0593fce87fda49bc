/* A model's file as text, and places in it. */
#ifndef SOURCE_FILE_H
#define SOURCE_FILE_H

#include <stdbool.h>

#include "base/digest.h"
#include "source/arena.h"

typedef struct {
    const char *path;
    /* Ends in NUL and holds no other. Lines end in "\n" alone, and there is no byte order mark.
     * It is UTF-8, except that a plain file read without an encoding keeps its stray bytes. */
    const char *text;
    int length;
    /* The text with a blank for each byte of a comment. It starts out blank, and the parser copies
     * in what it reads, so that no kind of comment can be overlooked. */
    char *code;
    GpDigest digest;      /* of the bytes on the disk */
    bool gained_line_end; /* the last line had none */
    bool is_unwrapped;    /* from GPSS World's container, so the file itself has other lines */
    const int *line_starts;
    int line_count;
    const int *milestones; /* character counts at even steps, for columns in very long lines */
} SourceFile;

typedef struct {
    const SourceFile *file;
    int offset, length;
} Span;

typedef struct {
    int line, column; /* from 1; the column counts characters */
} Position;

enum { SOURCE_LIMIT_MIB = 64 };

/* Reads plain text or a file that GPSS World saved. `encoding` may be NULL.
 * On failure returns NULL, with the cause in `*problem`. */
const SourceFile *source_read(Arena *arena, const char *path, const char *encoding,
                              const char **problem);
SourceFile *source_from_text(Arena *arena, const char *path, const char *text, size_t length);
/* Whether the bytes are those of a file that GPSS World saved. */
bool source_is_container(const GString *bytes);
bool source_is_binary(const GString *bytes);
bool source_knows_encoding(const char *name);
bool source_is_report(const SourceFile *file);

/* In UTF-8. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* From 0. */
int line_index(const SourceFile *file, int offset);
Position span_position(Span span);
const char *span_text(Arena *arena, Span span);

int wide_character_length(const char *text);

/* In bytes. A character is a UTF-8 sequence, or else one stray byte. */
static inline int character_length(const char *text)
{
    return (unsigned char)*text < 0x80 ? 1 : wide_character_length(text);
}

/* The offset of the character that holds the byte at `offset`. */
int character_start(const SourceFile *file, int offset);

#endif
