/* Stretches of source text that know where each of their bytes came from. */
#ifndef SYNTAX_TEXT_H
#define SYNTAX_TEXT_H

#include "source/file.h"

/* Of one byte. A message about a macro's body points at the call, not at where it is written. */
typedef struct {
    int shown, written; /* the latter is negative for a byte that is not in the file */
} Origin;

/* Not terminated, though a NUL follows somewhere. */
typedef struct {
    const char *chars;
    int length;
    const SourceFile *file;
    int offset;            /* of the first byte */
    const Origin *origins; /* of each byte instead, in text that was pieced together */
    int pinned_length;     /* if not 0, every part has the span of this length at `offset` */
} Text;

typedef LIST(Text) TextList;

/* Formats a text, cut short if it is long. */
#define TEXT_FORMAT "%.*s"
#define TEXT_ARGS(text) text_shown_length(text), (text).chars
int text_shown_length(Text text);

Text text_of_file(const SourceFile *file);
Text text_pinned(const char *chars, Span span);
/* For a message. */
Span text_span(Text text);
/* Where just these bytes are written. It has no file if they stand nowhere in one piece. */
Span text_spelling(Text text);
/* Records that the text is no comment, in its file's `code`. */
void text_mark_code(Text text);

/* The layout asks these of every byte, and an editor waits for it. */

static inline int text_origin(Text text, int index)
{
    if (text.origins)
        return text.origins[index].shown;
    return text.pinned_length ? text.offset : text.offset + index;
}

static inline Text text_head(Text text, int length)
{
    text.length = CLAMP(length, 0, text.length);
    return text;
}

static inline Text text_from(Text text, int start)
{
    start = MIN(start, text.length);
    text.offset = text_origin(text, start);
    text.chars += start;
    text.length -= start;
    if (text.origins)
        text.origins += start;
    return text;
}

/* The byte at `index`, or NUL outside the text. */
static inline char text_at(Text text, int index)
{
    if (index < 0 || index >= text.length)
        return '\0';
    return text.chars[index];
}

static inline bool text_has(Text text, int index, const char *choices)
{
    char character = text_at(text, index);
    while (*choices && *choices != character)
        choices++;
    return *choices;
}

int wide_blank_length(const char *character);

/* The bytes in the blank character at `index`, or 0. A line end is no blank. */
static inline int text_blank(Text text, int index)
{
    unsigned char first = (unsigned char)text_at(text, index);
    if (first >= 0x80)
        return wide_blank_length(text.chars + index);
    return first == ' ' || first == '\t' || first == '\f' || first == '\v';
}

Text text_skip_blanks(Text text);
Text text_trim(Text text);

/* These ignore letter case. */
bool text_is(Text text, const char *word);
bool text_starts(Text text, const char *prefix);
bool text_is_name(Text text);
bool text_is_digits(Text text);
bool is_name_character(char character);
const char *text_upper(Arena *arena, Text text);

/* Each removes what it returns from the front of `rest`. */
Text take_line(Text *rest);
/* Skips blanks, and ends at a blank or one of `stops`. */
Text take_word(Text *rest, const char *stops);

/* Where the first of `stops` stands outside brackets and `quotes`, or else the text's length.
 * A space among the stops stands for any blank; a semicolon counts inside brackets too.
 * No stop is a letter or a digit. */
int text_find(Text text, const char *stops, const char *quotes);
/* The trimmed parts between the separators that text_find() sees. */
TextList text_split(Arena *arena, Text text, const char *separators, const char *quotes);
void text_list_add(Arena *arena, TextList *list, Text text);

/* Pieces texts of one file together. Start from all zeros. */
typedef struct {
    GString *chars;
    GArray *origins;
} TextBuilder;

void builder_add(TextBuilder *builder, Text text);
/* Messages about the added text point at `place`. */
void builder_add_as(TextBuilder *builder, Text text, Span place);
Text builder_finish(Arena *arena, TextBuilder *builder, Text origin);

#endif
