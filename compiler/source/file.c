/* Gives a text uniform line ends, and finds the line and column of a place in it. */
#include "source/file.h"

#include <string.h>

enum { MILESTONE_STEP = 256, LONGEST_CHARACTER = 4, DOS_END_OF_FILE = 0x1a };

int wide_character_length(const char *text)
{
    if (!g_unichar_validate(g_utf8_get_char_validated(text, -1)))
        return 1;
    return (int)(g_utf8_next_char(text) - text);
}

int character_start(const SourceFile *file, int offset)
{
    for (int start = MAX(0, offset - LONGEST_CHARACTER + 1); start < offset; start++)
        if (start + character_length(file->text + start) > offset)
            return start;
    return offset;
}

static int count_characters(const SourceFile *file, int from, int to)
{
    int count = 0;
    to = character_start(file, to);
    for (int at = character_start(file, from); at < to; at += character_length(file->text + at))
        count++;
    return count;
}

static int characters_before(const SourceFile *file, int offset)
{
    int milestone = offset / MILESTONE_STEP;
    return file->milestones[milestone] + count_characters(file, milestone * MILESTONE_STEP, offset);
}

int line_index(const SourceFile *file, int offset)
{
    int low = 0;
    for (int high = file->line_count; high - low > 1;) {
        int middle = low + (high - low) / 2;
        if (file->line_starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Position span_position(Span span)
{
    const SourceFile *file = span.file;
    int offset = CLAMP(span.offset, 0, MAX(0, file->length - 1));
    int line = line_index(file, offset);
    int column = characters_before(file, offset) - characters_before(file, file->line_starts[line]);
    return (Position){.line = line + 1, .column = column + 1};
}

const char *span_text(Arena *arena, Span span)
{
    return arena_copy(arena, span.file->text + span.offset, (size_t)span.length);
}

/* Only at the end: elsewhere the same byte stands for a character that some conversion lost. */
static size_t length_before_dos_end(const char *text, size_t length)
{
    for (size_t at = length; at-- > 0;) {
        if (text[at] == DOS_END_OF_FILE || text[at] == '\0')
            length = at;
        else if (!g_ascii_isspace(text[at]))
            break;
    }
    return length;
}

static void copy_text(Arena *arena, SourceFile *file, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + sizeof "\n");
    int used = 0;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '\r') {
            if (at + 1 == length || text[at + 1] != '\n')
                copy[used++] = '\n';
        } else if (text[at] != '\0') {
            copy[used++] = text[at];
        }
    }
    file->gained_line_end = used > 0 && copy[used - 1] != '\n';
    if (file->gained_line_end)
        copy[used++] = '\n';
    file->text = copy;
    file->length = used;
    file->code = arena_alloc(arena, (size_t)used + 1);
    for (int at = 0; at < used; at++)
        file->code[at] = (char)(copy[at] == '\t' || copy[at] == '\n' ? copy[at] : ' ');
}

static void index_lines(Arena *arena, SourceFile *file)
{
    file->line_count = 1;
    for (int at = 1; at < file->length; at++)
        file->line_count += file->text[at - 1] == '\n';
    int *starts = arena_alloc(arena, (size_t)file->line_count * sizeof *starts);
    for (int at = 1, line = 1; at < file->length; at++)
        if (file->text[at - 1] == '\n')
            starts[line++] = at;
    file->line_starts = starts;
}

static void index_characters(Arena *arena, SourceFile *file)
{
    int last = file->length / MILESTONE_STEP;
    int *counts = arena_alloc(arena, (size_t)(last + 1) * sizeof *counts);
    for (int i = 0; i < last; i++)
        counts[i + 1] =
            counts[i] + count_characters(file, i * MILESTONE_STEP, (i + 1) * MILESTONE_STEP);
    file->milestones = counts;
}

SourceFile *source_from_text(Arena *arena, const char *path, const char *text, size_t length)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0) {
        text += mark;
        length -= mark;
    }
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    file->path = arena_copy(arena, path, strlen(path));
    copy_text(arena, file, text, length_before_dos_end(text, length));
    index_lines(arena, file);
    index_characters(arena, file);
    return file;
}
