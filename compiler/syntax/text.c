/* Cuts and joins source text. */
#include "syntax/text.h"

#include <string.h>

enum { LONGEST_SHOWN = 80, NO_BREAK_SPACE = 0xa0, ZERO_WIDTH_SPACE = 0x200b, ORDER_MARK = 0xfeff };

int text_shown_length(Text text)
{
    int length = 0;
    while (length < MIN(text.length, LONGEST_SHOWN) && text.chars[length] != '\n')
        length += character_length(text.chars + length);
    return length;
}

Text text_of_file(const SourceFile *file)
{
    return (Text){.chars = file->text, .length = file->length, .file = file};
}

Text text_pinned(const char *chars, Span span)
{
    return (Text){chars, (int)strlen(chars), span.file, span.offset, NULL, MAX(1, span.length)};
}

static int written_at(Text text, int index)
{
    if (text.origins)
        return text.origins[index].written;
    return text.pinned_length ? -1 : text.offset + index;
}

Span text_spelling(Text text)
{
    int start = written_at(text, 0);
    for (int at = 1; text.origins && at < text.length; at++)
        if (written_at(text, at) != start + at)
            return (Span){0};
    return start < 0 ? (Span){0} : (Span){text.file, start, text.length};
}

Span text_span(Text text)
{
    int start = text_origin(text, 0);
    if (text.pinned_length || text.length == 0)
        return (Span){text.file, start, text.pinned_length};
    return (Span){text.file, start, MAX(1, text_origin(text, text.length - 1) + 1 - start)};
}

void text_mark_code(Text text)
{
    for (int at = 0; at < text.length && !text.pinned_length; at++)
        text.file->code[text_origin(text, at)] = text.file->text[text_origin(text, at)];
}

int wide_blank_length(const char *character)
{
    int length = character_length(character);
    if (length == 1)
        return (unsigned char)*character == NO_BREAK_SPACE;
    gunichar wide = g_utf8_get_char(character);
    return g_unichar_isspace(wide) || wide == ZERO_WIDTH_SPACE || wide == ORDER_MARK ? length : 0;
}

Text text_skip_blanks(Text text)
{
    int at = 0;
    while (text_blank(text, at))
        at += text_blank(text, at);
    return text_from(text, at);
}

Text text_trim(Text text)
{
    text = text_skip_blanks(text);
    int end = 0;
    for (int at = 0; at < text.length;) {
        bool is_blank = text_blank(text, at);
        at += character_length(text.chars + at);
        if (!is_blank)
            end = at;
    }
    return text_head(text, end);
}

bool text_starts(Text text, const char *prefix)
{
    int at = 0;
    while (prefix[at] && g_ascii_toupper(text_at(text, at)) == prefix[at])
        at++;
    return !prefix[at];
}

bool text_is(Text text, const char *word)
{
    return text_starts(text, word) && (size_t)text.length == strlen(word);
}

bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

bool text_is_name(Text text)
{
    int at = 0;
    while (is_name_character(text_at(text, at)))
        at++;
    return at == text.length && g_ascii_isalpha(text_at(text, 0));
}

bool text_is_digits(Text text)
{
    int at = 0;
    while (g_ascii_isdigit(text_at(text, at)))
        at++;
    return at == text.length && at > 0;
}

const char *text_upper(Arena *arena, Text text)
{
    char *copy = arena_copy(arena, text.chars, (size_t)text.length);
    for (char *at = copy; *at; at++)
        *at = g_ascii_toupper(*at);
    return copy;
}

Text take_line(Text *rest)
{
    const char *end = memchr(rest->chars, '\n', (size_t)rest->length);
    Text line = end ? text_head(*rest, (int)(end - rest->chars)) : *rest;
    *rest = text_from(*rest, line.length + 1);
    return line;
}

Text take_word(Text *rest, const char *stops)
{
    Text text = text_skip_blanks(*rest);
    int at = 0;
    while (at < text.length && !text_blank(text, at) && !text_has(text, at, stops))
        at += character_length(text.chars + at);
    *rest = text_from(text, at);
    return text_head(text, at);
}

int text_find(Text text, const char *stops, const char *quotes)
{
    bool stops_at_blank = strchr(stops, ' ');
    int depth = 0;
    char quote = '\0';
    for (int at = 0; at < text.length; at += character_length(text.chars + at)) {
        char character = text.chars[at];
        if (g_ascii_isalnum(character))
            continue;
        if (quote) {
            if (character == quote)
                quote = '\0';
        } else if ((depth == 0 || character == ';') &&
                   (text_has(text, at, stops) || (stops_at_blank && text_blank(text, at)))) {
            return at;
        } else if (text_has(text, at, quotes)) {
            quote = character;
        } else if (character == '(' || character == '[') {
            depth++;
        } else if (character == ')' || character == ']') {
            depth = MAX(0, depth - 1);
        }
    }
    return text.length;
}

void text_list_add(Arena *arena, TextList *list, Text text)
{
    Text *item = ARENA_NEW(arena, Text);
    *item = text;
    LIST_PUSH(arena, *list, item);
}

TextList text_split(Arena *arena, Text text, const char *separators, const char *quotes)
{
    TextList parts = {0};
    for (;;) {
        int end = text_find(text, separators, quotes);
        text_list_add(arena, &parts, text_trim(text_head(text, end)));
        if (end == text.length)
            return parts;
        text = text_from(text, end + 1);
    }
}

void builder_add(TextBuilder *builder, Text text)
{
    if (!builder->chars)
        *builder = (TextBuilder){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Origin))};
    g_string_append_len(builder->chars, text.chars, text.length);
    for (int at = 0; at < text.length; at++) {
        Origin origin = {text_origin(text, at), written_at(text, at)};
        g_array_append_val(builder->origins, origin);
    }
}

void builder_add_as(TextBuilder *builder, Text text, Span place)
{
    builder_add(builder, text);
    GArray *origins = builder->origins;
    for (guint at = origins->len - (guint)text.length; at < origins->len; at++)
        g_array_index(origins, Origin, at).shown = place.offset;
}

Text builder_finish(Arena *arena, TextBuilder *builder, Text origin)
{
    /* One more origin, for the empty text at the end. */
    builder_add(builder, text_pinned(" ", text_span(origin)));
    int length = (int)builder->chars->len - 1;
    g_string_truncate(builder->chars, (gsize)length);
    return (Text){.chars = arena_adopt(arena, g_string_free(builder->chars, FALSE), g_free),
                  .length = length,
                  .file = origin.file,
                  .origins = arena_adopt(arena, g_array_free(builder->origins, FALSE), g_free)};
}
