#include "files/line_buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "files/files.h"
#include "os/replacement.h"

static GpLine *new_line(const char *text, size_t length, size_t number, GpLineEnd end)
{
    GpLine *line = gp_allocate(sizeof *line + length + 1);
    *line = (GpLine){.length = length, .number = (uint32_t)number, .end = (uint8_t)end};
    memcpy(line->text, text, length);
    return line;
}

static GpLine *copy_line(const GpLine *line)
{
    size_t size = line ? sizeof *line + line->length + 1 : 0;
    return line ? memcpy(gp_allocate(size), line, size) : NULL;
}

static GpLine **place_of(const GpLineBuffer *buffer, size_t index)
{
    size_t width = buffer->capacity - buffer->count;
    return &buffer->items[index < buffer->gap ? index : index + width];
}

const GpLine *gp_line_at(const GpLineBuffer *buffer, size_t index)
{
    static const union {
        GpLine line;
        char bytes[sizeof(GpLine) + 1];
    } empty;
    const GpLine *line = *place_of(buffer, index);
    return line ? line : &empty.line;
}

static void move_gap(GpLineBuffer *buffer, size_t index)
{
    GpLine **items = buffer->items;
    size_t gap = buffer->gap;
    size_t width = buffer->capacity - buffer->count;
    if (index < gap)
        memmove(items + index + width, items + index, (gap - index) * sizeof(GpLine *));
    else if (index > gap)
        memmove(items + gap, items + gap + width, (index - gap) * sizeof(GpLine *));
    buffer->gap = index;
}

static void insert(GpLineBuffer *buffer, size_t index, GpLine *line)
{
    if (buffer->count == buffer->capacity) {
        buffer->gap = buffer->count;
        buffer->items = gp_grow(buffer->items, &buffer->capacity, sizeof(GpLine *));
    }
    move_gap(buffer, index);
    buffer->items[buffer->gap++] = line;
    buffer->count++;
}

GpLineBuffer *gp_new_buffer(void)
{
    GpLineBuffer *buffer = gp_allocate(sizeof *buffer);
    buffer->holders = 1;
    buffer->end = GP_LF;
    return buffer;
}

GpLineBuffer *gp_copy_buffer(const GpLineBuffer *buffer, bool only_saved)
{
    GpLineBuffer *copy = gp_new_buffer();
    copy->input = buffer->input;
    copy->mark = buffer->mark;
    copy->end = buffer->end;
    copy->tail = copy_line(buffer->tail);
    for (size_t i = 0; i < buffer->count; i++)
        if (!only_saved || !gp_line_at(buffer, i)->is_unsaved)
            insert(copy, copy->count, copy_line(*place_of(buffer, i)));
    return copy;
}

static GpLine *read_tail(FILE *file)
{
    GP_ARRAY(char) bytes = {0};
    for (int byte; (byte = getc(file)) != EOF;)
        GP_PUSH(bytes, (char)byte);
    GpLine *tail = bytes.count > 1 ? new_line(bytes.items, bytes.count, 0, GP_NO_END) : NULL;
    free(bytes.items);
    return tail;
}

GpLineBuffer *gp_read_buffer(GpLineReader *reader)
{
    GpLineBuffer *buffer = gp_new_buffer();
    buffer->mark = reader->mark;
    while (buffer->count <= GP_MAX_LINES && gp_next_line(reader)) {
        insert(buffer, buffer->count,
               new_line(reader->line.items, reader->line.count, buffer->count + 1, reader->end));
        buffer->end = reader->end ? reader->end : buffer->end;
    }
    if (buffer->count <= GP_MAX_LINES)
        buffer->tail = read_tail(reader->file);
    return buffer;
}

void gp_release_buffer(GpLineBuffer **holder)
{
    GpLineBuffer *buffer = *holder;
    *holder = NULL;
    if (!buffer || --buffer->holders > 0)
        return;
    for (size_t i = 0; i < buffer->count; i++)
        free(*place_of(buffer, i));
    free(buffer->items);
    free(buffer->tail);
    free(buffer);
}

void gp_edit_buffer(GpLineBuffer *buffer, size_t index, const char *text, size_t length,
                    bool inserts)
{
    buffer->is_edited = true;
    if (index < buffer->written)
        buffer->written = 0;
    while (buffer->count < index)
        insert(buffer, buffer->count, NULL);
    if (inserts || index == buffer->count)
        insert(buffer, index, NULL);
    GpLineEnd end = gp_line_at(buffer, index)->end;
    free(*place_of(buffer, index));
    *place_of(buffer, index) = new_line(text, length, 0, end);
    (*place_of(buffer, index))->is_unsaved = true;
}

bool gp_is_current(const GpLineBuffer *buffer, const char *path)
{
    GpFileStatus old = buffer->status;
    GpFileStatus now = gp_file_status(path);
    return old.number == now.number && old.size == now.size && old.changed_at == now.changed_at;
}

static bool put_lines(GpSim *sim, FILE *file, const GpLineBuffer *buffer, size_t first)
{
    const GpDataFile *inherited = sim->options.file_tag ? buffer->input : NULL;
    GpLineWriter writer;
    bool is_written = gp_begin_lines(&writer, file, sim->model->encoding, buffer->mark,
                                     !first && !buffer->input && !buffer->mark) &&
                      (first || !buffer->mark || gp_put_mark(&writer));
    GpLineEnd end = GP_NO_END;
    for (size_t i = first; is_written && i < buffer->count; i++) {
        const GpLine *line = gp_line_at(buffer, i);
        if (inherited && line->number && !gp_was_read(inherited, line->number))
            continue;
        /* An LF straight after a CR would be read as a part of it. */
        bool would_join = end == GP_CR && !line->length;
        end = line->end ? line->end : buffer->end;
        end = would_join && end == GP_LF ? GP_CR : end;
        is_written = gp_put_line(&writer, line->text, line->length, end);
    }
    if (is_written && buffer->tail && !inherited)
        is_written = gp_put_line(&writer, buffer->tail->text, buffer->tail->length, GP_NO_END);
    gp_end_lines(&writer);
    return is_written;
}

/* Sets errno on failure. A model may close a file for each transaction, so this is not synced. */
static bool replace_file(GpSim *sim, const GpLineBuffer *buffer, const char *path)
{
    GpReplacement replacement;
    if (!gp_begin_replacement(&replacement, path))
        return false;
    replacement.is_hasty = true;
    if (put_lines(sim, replacement.file, buffer, 0))
        return gp_finish_replacement(&replacement);
    gp_abandon_replacement(&replacement);
    return false;
}

/* A failure cuts the file back to what it held. */
static bool extend_file(GpSim *sim, const GpLineBuffer *buffer, const char *path)
{
    FILE *file = gp_open_file(path, GP_TO_APPEND);
    if (!file)
        return false;
    bool is_written = put_lines(sim, file, buffer, buffer->written);
    if (fclose(file) == 0 && is_written)
        return true;
    int cause = errno;
    if (gp_cut_file(path, buffer->status.size))
        errno = cause;
    return false;
}

void gp_write_buffer(GpSim *sim, GpLineBuffer *buffer, const char *path)
{
    bool extends = buffer->written && !buffer->tail && gp_is_current(buffer, path);
    if (!(extends ? extend_file : replace_file)(sim, buffer, path))
        gp_fail_to_write(sim, path);
    buffer->status = gp_file_status(path);
    for (size_t i = extends ? buffer->written : 0; i < buffer->count; i++)
        if (*place_of(buffer, i))
            (*place_of(buffer, i))->is_unsaved = false;
    buffer->written = buffer->count;
    buffer->is_edited = buffer->is_missing = false;
}

/* Returns NULL in writing. */
static GpLine *archive_line(GpArchive *a, const GpLine *line)
{
    GpSlice text = gp_archive_slice(a, line ? (GpSlice){line->text, line->length} : (GpSlice){0});
    if (!text.bytes)
        return NULL;
    int64_t number = 0;
    GpLineEnd end = GP_NO_END;
    bool is_unsaved = false;
    if (a->version >= 2) {
        number = gp_archive_whole(a, line ? line->number : 0, 0, GP_MAX_LINES);
        end = (GpLineEnd)gp_archive_small(a, line ? line->end : 0, GP_NO_END, GP_CR);
        is_unsaved = gp_archive_flag(a, line && line->is_unsaved);
    }
    if (!a->is_reading)
        return NULL;
    GpLine *read = new_line(text.bytes, text.size, (size_t)number, end);
    read->is_unsaved = is_unsaved;
    return read;
}

void gp_archive_buffer(GpArchive *a, GpLineBuffer *buffer)
{
    if (a->version >= 2) {
        buffer->input = gp_archive_data_file(a, buffer->input);
        buffer->mark = (GpMark)gp_archive_small(a, (int)buffer->mark, GP_NO_MARK, GP_UTF16BE);
        buffer->end = (GpLineEnd)gp_archive_small(a, (int)buffer->end, GP_LF, GP_CR);
        GP_ARCHIVE(a, buffer->is_missing);
        GpLine *tail = archive_line(a, buffer->tail);
        buffer->tail = a->is_reading ? tail : buffer->tail;
    } else if (gp_archive_flag(a, false)) {
        buffer->end = GP_CR_LF;
    }
    size_t count = gp_archive_count(a, buffer->count);
    for (size_t i = 0; i < count; i++) {
        GpLine *line = archive_line(a, a->is_reading ? NULL : *place_of(buffer, i));
        if (a->is_reading)
            insert(buffer, i, line);
    }
}
