/* GPSS World's data streams. */
#include "files/streams.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "core/arithmetic.h"
#include "core/strings.h"
#include "files/line_buffer.h"
#include "files/paths.h"

enum {
    NAME_TOO_LONG = 10,
    UNREADABLE = 11,
    NO_ROOM_TO_OPEN = 12,
    READ_NOT_OPEN = 22,
    NO_ROOM_TO_WRITE = 31,
    WRITE_NOT_OPEN = 32,
    CLOSE_NOT_OPEN = 43,
    SEEK_NOT_OPEN = 51,
};

enum { MAX_NAME = 255 };

typedef struct GpCachedFile {
    const char *path;
    char *name;          /* by which the model first used it */
    GpLineBuffer *lines; /* NULL until it is read */
    int64_t checked_in;  /* the period in which the file was last compared with its lines */
} CachedFile;

typedef struct {
    int64_t number;
    GpLineBuffer *lines; /* NULL while it is closed */
    char *name;          /* NULL if it has no file */
    /* Where that name led, or NULL. Some models open and close their file for every line. */
    CachedFile *file;
    size_t written_count; /* of the run's files, then */
    size_t position;      /* from 0 */
    int error;            /* the first */
    bool is_changed;
    bool has_just_read; /* the line before its position, by Read */
} Stream;

typedef struct GpDataStreams {
    GpMap by_number;
    Stream *recent; /* or NULL */
    GP_ARRAY(Stream *) all;
    GpDictionary cache;
    size_t finished; /* of the cached files, at the end of a replication */
    bool has_noted_closed;
} GpDataStreams;

/* A control character other than a tab cuts a line short. */
static size_t printable_length(const char *text)
{
    size_t length = 0;
    while ((unsigned char)text[length] >= ' ' || text[length] == '\t')
        length++;
    return length;
}

static void forget(CachedFile *file)
{
    if (file->lines)
        file->lines->cache = NULL;
    gp_release_buffer(&file->lines);
}

static CachedFile *cached_file(GpSim *sim, const char *name)
{
    CachedFile *file =
        gp_record_for(&sim->files->streams->cache, gp_path_to_read(sim, name), sizeof *file);
    if (!file->name)
        file->name = gp_format("%s", name);
    return file;
}

static void keep_in_cache(CachedFile *file, GpLineBuffer *lines)
{
    lines->holders++;
    if (lines->cache)
        forget(lines->cache);
    forget(file);
    file->lines = lines;
    lines->cache = file;
}

/* The cache can take back an insertion, but not a replacement. */
static GpLineBuffer *own_lines(Stream *stream, bool inserts)
{
    GpLineBuffer *shared = stream->lines;
    if (shared->holders > (shared->cache && (inserts || !shared->input) ? 2 : 1)) {
        shared->holders--;
        stream->lines = gp_copy_buffer(shared, false);
    }
    return stream->lines;
}

static GpDataStreams *streams_of(GpSim *sim)
{
    GpFiles *files = gp_files(sim);
    if (!files->streams)
        files->streams = gp_allocate(sizeof *files->streams);
    return files->streams;
}

static __attribute__((noinline)) Stream *find_stream(GpSim *sim, double number)
{
    if (!(number >= 1))
        gp_stop(sim, "a data stream's number must be positive, and %.15g is not", number);
    GpDataStreams *streams = streams_of(sim);
    Stream *stream = gp_map_find(&streams->by_number, gp_whole(sim, number));
    if (!stream) {
        stream = gp_allocate(sizeof *stream);
        stream->number = (int64_t)number;
        gp_map_put(&streams->by_number, stream->number, stream);
        GP_PUSH(streams->all, stream);
    }
    return streams->recent = stream;
}

GP_INLINE Stream *stream_numbered(GpSim *sim, double number)
{
    Stream *recent = sim->files && sim->files->streams ? sim->files->streams->recent : NULL;
    return recent && (double)recent->number == number ? recent : find_stream(sim, number);
}

static int remember(Stream *stream, int error)
{
    if (!stream->error)
        stream->error = error;
    return error;
}

/* NULL if it is closed. Few models look at the error codes, so the first such use is remarked. */
static Stream *open_stream(GpSim *sim, double number, int error_if_closed)
{
    Stream *stream = stream_numbered(sim, number);
    if (stream->lines)
        return stream;
    remember(stream, error_if_closed);
    if (!sim->files->streams->has_noted_closed)
        gp_notice(sim, "data stream %.0f is used while it is not open", gp_truncate(number));
    sim->files->streams->has_noted_closed = true;
    return NULL;
}

/* A file that is not the text which it should be stops the run. */
static int fail_to_open(GpSim *sim, const char *name, const char *fault)
{
    if (errno == EPROTO)
        gp_reject_flaw(sim, gp_data_file(sim, name), 0, "", GP_IS_UTF16);
    else if (errno == EILSEQ)
        gp_stop(sim, "cannot read %s: %s", name, fault);
    else
        gp_notice(sim, "cannot read %s: %s", name, fault);
    return UNREADABLE;
}

/* Brings the cache up to date, or gives an error code. */
static int load(GpSim *sim, CachedFile *file, const char *name)
{
    int64_t period = sim->files->period;
    bool is_current =
        file->lines && (file->checked_in == period || gp_is_current(file->lines, file->path));
    file->checked_in = period;
    if (is_current && file->lines->is_edited && file->lines->input) {
        GpLineBuffer *saved = gp_copy_buffer(file->lines, true);
        saved->status = file->lines->status;
        keep_in_cache(file, saved);
        gp_release_buffer(&saved);
    }
    if (is_current && !file->lines->is_edited)
        return 0;
    forget(file);
    GpFileStatus status = gp_file_status(file->path);
    GpLineReader reader;
    bool is_open = gp_open_lines(&reader, file->path, sim->model->encoding);
    if (!is_open && errno != ENOENT)
        return fail_to_open(sim, name, reader.fault);
    GpLineBuffer *lines = file->lines = is_open ? gp_read_buffer(&reader) : gp_new_buffer();
    lines->cache = file;
    lines->status = status;
    lines->is_missing = !is_open;
    int error = is_open && ferror(reader.file) ? UNREADABLE
                : lines->count > GP_MAX_LINES  ? NO_ROOM_TO_OPEN
                                               : 0;
    gp_close_lines(&reader);
    if (lines->count && !gp_has_written(sim, name))
        lines->input = gp_data_file(sim, name);
    if (error)
        forget(file);
    return error;
}

static void name_file(Stream *stream, const char *name)
{
    free(stream->name);
    stream->name = name ? gp_format("%s", name) : NULL;
    stream->file = NULL;
}

static int attach_file(GpSim *sim, Stream *stream, const GpString *name)
{
    if (name->length > MAX_NAME)
        return NAME_TOO_LONG;
    if (!stream->name || strcmp(stream->name, name->text) != 0)
        name_file(stream, name->text);
    if (!stream->file || stream->written_count != sim->files->written.count)
        stream->file = cached_file(sim, name->text);
    stream->written_count = sim->files->written.count;
    int error = load(sim, stream->file, name->text);
    if (!error) {
        stream->lines = stream->file->lines;
        stream->lines->holders++;
    }
    return error;
}

double gp_open(GpSim *sim, double stream, const GpString *name)
{
    Stream *opened = stream_numbered(sim, stream);
    if (opened->lines)
        return 0;
    opened->error = 0;
    if (name->length && (*name->text != ' ' || strspn(name->text, " ") < name->length))
        return remember(opened, attach_file(sim, opened, name));
    name_file(opened, NULL);
    opened->lines = gp_new_buffer();
    return 0;
}

/* The lines stay in the cache, so that to open, append and close again costs only what is new. */
static void save(GpSim *sim, Stream *stream)
{
    if (!stream->lines || !stream->is_changed || !stream->name)
        return;
    stream->is_changed = false;
    gp_doubt_files(sim);
    gp_write_buffer(sim, stream->lines, gp_path_to_write(sim, stream->name, true));
    keep_in_cache(cached_file(sim, stream->name), stream->lines);
}

static bool is_empty_row(const GpLine *line)
{
    return line->number && !line->is_plain && strspn(line->text, GP_GAPS ",") == line->length;
}

/* Editors and spreadsheets leave empty rows below a table of numbers. */
static bool is_at_end(GpSim *sim, const Stream *stream)
{
    const GpLineBuffer *lines = stream->lines;
    if (stream->position >= lines->count)
        return true;
    if (!lines->input || gp_has(sim, GP_IMITATES) ||
        !is_empty_row(gp_line_at(lines, stream->position)) ||
        !gp_shows(sim, lines->input, GP_HAS_ONLY_NUMBERS))
        return false;
    size_t next = stream->position;
    while (next < lines->count && is_empty_row(gp_line_at(lines, next)))
        next++;
    return next == lines->count;
}

/* Read gives the same for an empty line as for the end. A model that leaves off at one, with more
 * numbers to come, has taken it for the end. */
static void check_leaving_off(GpSim *sim, const Stream *stream)
{
    const GpLineBuffer *lines = stream->lines;
    if (!lines || !lines->input || !stream->has_just_read)
        return;
    const GpLine *last = gp_line_at(lines, stream->position - 1);
    if (is_empty_row(last) && !is_at_end(sim, stream) &&
        gp_shows(sim, lines->input, GP_HAS_ONLY_NUMBERS))
        gp_reject_flaw(sim, lines->input, last->number, "", GP_EMPTY_CELL);
}

static void discard(Stream *stream)
{
    gp_release_buffer(&stream->lines);
    *stream = (Stream){.number = stream->number,
                       .name = stream->name,
                       .file = stream->file,
                       .written_count = stream->written_count};
}

double gp_close(GpSim *sim, double stream)
{
    Stream *closed = stream_numbered(sim, stream);
    if (!closed->lines)
        remember(closed, CLOSE_NOT_OPEN);
    save(sim, closed);
    check_leaving_off(sim, closed);
    int error = closed->error;
    discard(closed);
    return error;
}

/* A line that is read again is not parsed again. */
static GpValue take_line(GpSim *sim, const GpLineBuffer *lines, GpLine *line)
{
    if (!lines->input || !line->number)
        return gp_make_string(sim, line->text, printable_length(line->text));
    if (sim->options.file_tag)
        gp_mark_read(lines->input, line->number);
    if (line->is_plain) {
        GpString *string = gp_new_string(sim, line->length);
        memcpy(string->text, line->text, line->length + 1);
        string->file = lines->input;
        string->line = line->number;
        return (GpValue){line->value, (uintptr_t)string};
    }
    GpValue value = gp_make_string(sim, line->text, printable_length(line->text));
    value = gp_as_datum(sim, value, lines->input, line->number);
    const GpString *string = gp_string_of(value);
    line->is_plain = !string->flaw && string->length == line->length && !is_empty_row(line);
    line->value = value.number;
    return value;
}

bool gp_read_line(GpSim *sim, double stream, GpValue *line)
{
    Stream *source = stream_numbered(sim, stream);
    bool has_failed = source->error == UNREADABLE || source->error == NO_ROOM_TO_OPEN;
    if (!source->lines && has_failed && !gp_has(sim, GP_IMITATES))
        gp_stop(sim, "data stream %" PRId64 " is read, but its file could not be opened",
                source->number);
    source = open_stream(sim, stream, READ_NOT_OPEN);
    if (!source)
        return false;
    const GpLineBuffer *lines = source->lines;
    if (lines->is_missing && !lines->count && source->name)
        gp_reject_flaw(sim, gp_data_file(sim, source->name), 0, "", GP_NO_FILE);
    if (lines->input)
        gp_depend_on(sim, lines->input);
    source->has_just_read = false;
    if (is_at_end(sim, source))
        return false;
    *line = take_line(sim, lines, (GpLine *)gp_line_at(lines, source->position++));
    return true;
}

GpValue gp_read(GpSim *sim, double stream)
{
    GpValue line;
    if (!gp_read_line(sim, stream, &line))
        return gp_make_string(sim, "", 0);
    stream_numbered(sim, stream)->has_just_read = true;
    return line;
}

double gp_write_line(GpSim *sim, double stream, const GpString *line, bool inserts)
{
    Stream *target = open_stream(sim, stream, WRITE_NOT_OPEN);
    if (!target)
        return WRITE_NOT_OPEN;
    GpLineBuffer *lines = own_lines(target, inserts || target->position == target->lines->count);
    if (inserts && target->position > lines->count)
        target->position = lines->count;
    if ((inserts ? lines->count : target->position) >= GP_MAX_LINES)
        return remember(target, NO_ROOM_TO_WRITE);
    gp_edit_buffer(lines, target->position++, line->text, printable_length(line->text), inserts);
    target->is_changed = true;
    target->has_just_read = false;
    return 0;
}

double gp_write(GpSim *sim, double stream, const GpString *line)
{
    return gp_write_line(sim, stream, line, true);
}

double gp_seek(GpSim *sim, double stream, double position)
{
    Stream *moved = open_stream(sim, stream, SEEK_NOT_OPEN);
    if (!moved)
        return 0;
    check_leaving_off(sim, moved);
    moved->has_just_read = false;
    size_t former = moved->position;
    moved->position = position >= 1 ? (size_t)gp_whole(sim, position) - 1 : 0;
    return (double)former + 1;
}

/* A replication's file lacks any lines that were read only after it had been written. One that it
 * has neither read nor written may still stand from an earlier experiment, and is emptied. */
static void finish_own_file(GpSim *sim, CachedFile *file)
{
    GpLineBuffer *lines = file->lines;
    bool has_read = lines->input && lines->input->was_read.count;
    if (has_read ? !gp_has_written(sim, file->name) : !gp_has_stale_file(sim, file->name))
        return;
    if (strcmp(file->path, gp_path_to_read(sim, file->name)) != 0)
        return;
    lines->written = 0;
    gp_write_buffer(sim, lines, gp_path_to_write(sim, file->name, true));
}

void gp_save_streams(GpSim *sim)
{
    GpDataStreams *streams = sim->files->streams;
    for (size_t i = 0; i < streams->all.count; i++)
        save(sim, streams->all.items[i]);
    while (sim->options.file_tag && streams->finished < streams->cache.records.count) {
        CachedFile *file = streams->cache.records.items[streams->finished++];
        if (file->lines)
            finish_own_file(sim, file);
    }
}

void gp_check_streams(GpSim *sim)
{
    const GpDataStreams *streams = sim->files->streams;
    for (size_t i = 0; i < streams->all.count; i++)
        check_leaving_off(sim, streams->all.items[i]);
}

static void archive_stream(GpArchive *a, Stream *stream)
{
    GP_ARCHIVE_SMALL(a, stream->error, 0, SEEK_NOT_OPEN);
    if (!gp_archive_flag(a, stream->lines))
        return;
    if (!stream->lines)
        stream->lines = gp_new_buffer();
    stream->name = gp_archive_copy(a, stream->name);
    stream->position = (size_t)gp_archive_whole(a, (int64_t)stream->position, 0, GP_LARGEST_TALLY);
    GP_ARCHIVE(a, stream->is_changed);
    gp_archive_buffer(a, stream->lines);
    stream->has_just_read = a->version >= 2 && gp_archive_flag(a, stream->has_just_read);
    gp_require(a, !stream->has_just_read || stream->position - 1 < stream->lines->count);
}

/* The file alone does not tell which of its lines the run found, nor hold those that it hides. */
static bool is_more_than_its_file(GpSim *sim, const CachedFile *file)
{
    return file->lines && file->lines->input && gp_has_written(sim, file->name) &&
           strcmp(file->path, gp_path_to_read(sim, file->name)) == 0;
}

static void archive_cache(GpArchive *a, const GpDictionary *cache)
{
    for (size_t i = 0; !a->is_reading && i < cache->records.count; i++) {
        const CachedFile *file = cache->records.items[i];
        if (!is_more_than_its_file(a->sim, file))
            continue;
        gp_archive_text(a, file->name);
        gp_archive_flag(a, file->lines->is_edited);
        gp_archive_buffer(a, file->lines);
    }
    for (const char *name; (name = gp_archive_optional_text(a, NULL));) {
        CachedFile *file = cached_file(a->sim, name);
        forget(file);
        file->lines = gp_new_buffer();
        file->lines->cache = file;
        file->lines->status = gp_file_status(file->path);
        GP_ARCHIVE(a, file->lines->is_edited);
        gp_archive_buffer(a, file->lines);
    }
}

void gp_archive_streams(GpArchive *a)
{
    GpDataStreams *streams = streams_of(a->sim);
    GP_ARCHIVE(a, streams->has_noted_closed);
    size_t count = gp_archive_count(a, streams->all.count);
    for (size_t i = 0; i < count; i++) {
        int64_t number = gp_archive_signed(a, a->is_reading ? 0 : streams->all.items[i]->number);
        archive_stream(a, stream_numbered(a->sim, (double)number));
    }
    if (a->version >= 2)
        archive_cache(a, &streams->cache);
}

void gp_free_streams(GpDataStreams *streams)
{
    for (size_t i = 0; i < streams->all.count; i++) {
        discard(streams->all.items[i]);
        free(streams->all.items[i]->name);
        free(streams->all.items[i]);
    }
    for (size_t i = 0; i < streams->cache.records.count; i++) {
        CachedFile *file = streams->cache.records.items[i];
        gp_release_buffer(&file->lines);
        free(file->name);
    }
    gp_free_dictionary(&streams->cache);
    gp_map_clear(&streams->by_number);
    free(streams->all.items);
    free(streams);
}
