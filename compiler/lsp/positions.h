/* The protocol's positions, which count lines from 0, and characters in units of UTF-16. */
#ifndef LSP_POSITIONS_H
#define LSP_POSITIONS_H

#include <jansson.h>

#include "source/file.h"

typedef struct {
    int line, character;
} Point;

/* False if it is malformed, or if a range is reversed. */
bool read_point(const json_t *position, Point *point);
bool read_range(const json_t *range, Point *from, Point *to);

/* Stops at the end of the line, and before a character that the units do not cover. */
const char *skip_units(const char *at, const char *end, int units);

/* `has_mark` says that the editor counts a byte order mark, which the file's text lacks. */
int offset_of_point(const SourceFile *file, bool has_mark, Point point);
json_t *json_range(Span span, bool has_mark);

#endif
