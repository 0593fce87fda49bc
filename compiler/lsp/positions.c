#include "lsp/positions.h"

#include <limits.h>

enum { LONGEST_CHARACTER = 4 };

static bool read_count(const json_t *object, const char *key, int *count)
{
    const json_t *number = json_object_get(object, key);
    json_int_t value = json_integer_value(number);
    *count = (int)CLAMP(value, 0, INT_MAX);
    return json_is_integer(number) && value >= 0;
}

bool read_point(const json_t *position, Point *point)
{
    return read_count(position, "line", &point->line) &&
           read_count(position, "character", &point->character);
}

bool read_range(const json_t *range, Point *from, Point *to)
{
    return read_point(json_object_get(range, "start"), from) &&
           read_point(json_object_get(range, "end"), to) &&
           (from->line == to->line ? from->character <= to->character : from->line < to->line);
}

static int units_of(const char *character)
{
    return character_length(character) == LONGEST_CHARACTER ? 2 : 1;
}

const char *skip_units(const char *at, const char *end, int units)
{
    while (at < end && *at != '\n' && *at != '\r' && units >= units_of(at)) {
        units -= units_of(at);
        at += character_length(at);
    }
    return at;
}

int offset_of_point(const SourceFile *file, bool has_mark, Point point)
{
    if (point.line >= file->line_count)
        return file->length;
    const char *line = file->text + file->line_starts[point.line];
    int units = point.character - (has_mark && point.line == 0);
    return (int)(skip_units(line, file->text + file->length, units) - file->text);
}

static json_t *json_position(const SourceFile *file, int offset, bool has_mark)
{
    int line = line_index(file, offset);
    int units = has_mark && line == 0;
    for (const char *at = file->text + file->line_starts[line];
         at < file->text + MIN(offset, file->length) && *at != '\n'; at += character_length(at))
        units += units_of(at);
    return json_pack("{sisi}", "line", line, "character", units);
}

json_t *json_range(Span span, bool has_mark)
{
    return json_pack("{soso}", "start", json_position(span.file, span.offset, has_mark), "end",
                     json_position(span.file, span.offset + span.length, has_mark));
}
