#include "writers/log_file.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/replacement.h"
#include "os/threads.h"
#include "results/complaint.h"

enum { TAIL_SIZE = 256, BUFFER_SIZE = 1 << 16, SYNC_SIZE = 1 << 23 };

typedef struct {
    GpLogPlace place;
    int64_t offset, size; /* in the spool */
} Piece;

struct GpLogFile {
    const char *path;
    const GpStudy *study;
    GpLock lock;
    GpReplacement spool; /* it has no file before the beginning, and after the end */
    int64_t size;
    GP_ARRAY(Piece) pieces;
    char tail[TAIL_SIZE]; /* the spool's last bytes, by which a checkpoint knows it */
    size_t tail_size;
    atomic_int error;
    bool is_pinned;
    char spool_buffer[BUFFER_SIZE], copy_buffer[BUFFER_SIZE];
};

GpLogFile *gp_new_log_file(const char *path, const GpStudy *study)
{
    GpLogFile *log = gp_allocate(sizeof *log);
    log->path = path;
    log->study = study;
    gp_init_lock(&log->lock);
    return log;
}

/* The rows of a single run come in order, so a pipe can take them at once. */
bool gp_begin_log_file(GpLogFile *log)
{
    if (log->study && gp_file_status(log->path).kind == GP_DEVICE_OR_PIPE)
        log->spool.file = gp_open_scratch_file();
    else
        gp_begin_replacement(&log->spool, log->path);
    return log->spool.file && !setvbuf(log->spool.file, log->spool_buffer, _IOFBF, BUFFER_SIZE);
}

/* Has the disk keep up, if the file is to last. */
static bool write_on(FILE *file, int64_t written, GpSlice more, bool lasts)
{
    if (lasts && written % SYNC_SIZE + (int64_t)more.size >= SYNC_SIZE)
        gp_begin_syncing(file);
    return fwrite(more.bytes, 1, more.size, file) == more.size;
}

static bool is_same_replication(GpLogPlace a, GpLogPlace b)
{
    return a.point == b.point && a.replication == b.replication;
}

static bool leads_to(const Piece *piece, GpLogPlace place)
{
    return is_same_replication(piece->place, place) &&
           piece->place.position + piece->size == place.position;
}

static void add_piece(GpLogFile *log, GpLogPlace place, GpSlice rows)
{
    size_t count = log->pieces.count;
    if (count && leads_to(&log->pieces.items[count - 1], place))
        log->pieces.items[count - 1].size += (int64_t)rows.size;
    else
        GP_PUSH(log->pieces, (Piece){place, log->size, (int64_t)rows.size});
    log->size += (int64_t)rows.size;
    log->tail_size = rows.size < TAIL_SIZE ? rows.size : TAIL_SIZE;
    memcpy(log->tail, rows.bytes + rows.size - log->tail_size, log->tail_size);
}

void gp_put_in_log_file(void *file, GpLogPlace place, GpSlice rows)
{
    GpLogFile *log = file;
    if (!log->spool.file)
        return;
    gp_lock(&log->lock);
    if (!log->error && write_on(log->spool.file, log->size, rows, !log->study))
        add_piece(log, place, rows);
    else if (!log->error)
        log->error = errno;
    gp_unlock(&log->lock);
}

bool gp_log_has_failed(const GpLogFile *log)
{
    if (!log || !log->error)
        return false;
    errno = log->error;
    return true;
}

bool gp_sync_log_file(GpLogFile *log)
{
    if (!log || !log->spool.file)
        return true;
    gp_lock(&log->lock);
    if (!log->error && (fflush(log->spool.file) != 0 || !gp_sync_file(log->spool.temporary)))
        log->error = errno;
    gp_unlock(&log->lock);
    return !gp_log_has_failed(log);
}

void gp_pin_log_file(GpLogFile *log)
{
    if (log)
        log->is_pinned = true;
}

const char *gp_pinned_spool(const GpLogFile *log)
{
    return log->is_pinned ? log->spool.temporary : NULL;
}

static bool has_tail(const GpLogFile *log)
{
    char tail[TAIL_SIZE];
    gp_set_file_position(log->spool.file, log->size - (int64_t)log->tail_size);
    return fread(tail, 1, log->tail_size, log->spool.file) == log->tail_size &&
           memcmp(tail, log->tail, log->tail_size) == 0;
}

/* A run that has finished has given its spool the file's name, unless it was stopped just before.
 */
static void reopen(GpArchive *a, GpLogFile *log, unsigned tag, bool is_finished)
{
    if (!gp_resume_replacement(&log->spool, log->path, tag)) {
        if (errno == ENOENT && is_finished && gp_file_status(log->path).kind)
            return;
        gp_refuse(a, "its log so far, %.300s" GP_TAG_FORMAT ", cannot be opened: %s", log->path,
                  tag, gp_cause());
    }
    setvbuf(log->spool.file, log->spool_buffer, _IOFBF, BUFFER_SIZE);
    log->is_pinned = true;
    if (!has_tail(log))
        gp_refuse(a, "%.300s no longer holds its log so far", log->spool.temporary);
    gp_set_file_position(log->spool.file, log->size);
    if (!gp_cut_file(log->spool.temporary, log->size))
        log->error = errno;
}

static void archive_piece(GpArchive *a, GpLogFile *log, Piece *piece)
{
    int64_t points = log->study ? (int64_t)log->study->point_count : 1;
    piece->place.point = gp_archive_whole(a, piece->place.point, GP_HEADING_POINT, points - 1);
    GP_ARCHIVE_TALLY(a, piece->place.replication);
    GP_ARCHIVE_TALLY(a, piece->place.position);
    piece->size = gp_archive_whole(a, piece->size, 0, GP_LARGEST_TALLY);
    if (a->is_reading) {
        piece->offset = log->size;
        log->size += piece->size;
        gp_require(a, log->size <= GP_LARGEST_TALLY);
    }
}

/* Reading comes before any thread starts, and may end in a refusal, so it takes no lock. */
void gp_archive_log_file(GpArchive *a, GpLogFile *log, bool is_finished)
{
    if (!a->is_reading)
        gp_lock(&log->lock);
    unsigned tag = (unsigned)gp_archive_whole(a, log->spool.tag, 0, UINT32_MAX);
    GP_ARCHIVE_EACH (a, i, log->pieces)
        archive_piece(a, log, &log->pieces.items[i]);
    GpSlice tail = gp_archive_slice(a, (GpSlice){log->tail, log->tail_size});
    if (!a->is_reading) {
        gp_unlock(&log->lock);
        return;
    }
    gp_require(a, tail.bytes && tail.size && tail.size <= TAIL_SIZE);
    memcpy(log->tail, tail.bytes, log->tail_size = tail.size);
    reopen(a, log, tag, is_finished);
}

static int by_place(const void *left, const void *right)
{
    const GpLogPlace *a = left;
    const GpLogPlace *b = right;
    int64_t difference = a->point != b->point               ? a->point - b->point
                         : a->replication != b->replication ? a->replication - b->replication
                                                            : a->position - b->position;
    return (difference > 0) - (difference < 0);
}

/* How many are run past the end of --precision, or are cut short by Ctrl-C, is down to chance. */
static bool has_ended(const GpLogFile *log, GpLogPlace place)
{
    return !log->study || place.point == GP_HEADING_POINT ||
           gp_outcome(&log->study->points[place.point], place.replication) != GP_UNFINISHED;
}

/* Leaves the stretches of the spool that make up the file, in their order. */
static void arrange(GpLogFile *log)
{
    Piece *pieces = log->pieces.items;
    qsort(pieces, log->pieces.count, sizeof *pieces, by_place);
    GpLogPlace next = {0};
    size_t kept = 0;
    for (size_t i = 0; i < log->pieces.count; i++) {
        Piece piece = pieces[i];
        int64_t repeated =
            is_same_replication(next, piece.place) ? next.position - piece.place.position : 0;
        if (repeated >= piece.size || !has_ended(log, piece.place))
            continue;
        next = piece.place;
        next.position += piece.size;
        piece.offset += repeated;
        piece.size -= repeated;
        if (kept && pieces[kept - 1].offset + pieces[kept - 1].size == piece.offset)
            pieces[kept - 1].size += piece.size;
        else
            pieces[kept++] = piece;
    }
    log->pieces.count = kept;
}

static bool copy_pieces(const GpLogFile *log, FILE *out)
{
    char bytes[BUFFER_SIZE];
    int64_t written = 0;
    for (const Piece *it = log->pieces.items; it < log->pieces.items + log->pieces.count; it++) {
        gp_set_file_position(log->spool.file, it->offset);
        for (int64_t left = it->size; left > 0; left -= BUFFER_SIZE) {
            size_t size = left < BUFFER_SIZE ? (size_t)left : BUFFER_SIZE;
            errno = EIO; /* for a spool that has been cut short */
            if (fread(bytes, 1, size, log->spool.file) != size ||
                !write_on(out, written, (GpSlice){bytes, size}, true))
                return false;
            written += (int64_t)size;
        }
    }
    return true;
}

static bool copy_to(GpLogFile *log, const char *path)
{
    GpReplacement copy;
    if (!gp_begin_replacement(&copy, path))
        return false;
    setvbuf(copy.file, log->copy_buffer, _IOFBF, BUFFER_SIZE);
    if (copy_pieces(log, copy.file))
        return gp_finish_replacement(&copy);
    gp_abandon_replacement(&copy);
    return false;
}

bool gp_finish_log_file(GpLogFile *log, const char *instead)
{
    const char *path = instead ? instead : log->path;
    if (!log->spool.file)
        return true;
    if (gp_log_has_failed(log) || fflush(log->spool.file) != 0)
        return gp_complain_of_writing(path);
    arrange(log);
    bool is_in_order = log->pieces.count == 1 && log->pieces.items[0].size == log->size;
    if (is_in_order && !instead && (log->spool.temporary || !log->study))
        return gp_finish_replacement(&log->spool) || gp_complain_of_writing(path);
    if (!copy_to(log, path))
        return gp_complain_of_writing(path);
    log->is_pinned = false;
    return true;
}

void gp_free_log_file(GpLogFile *log)
{
    if (!log)
        return;
    if (log->spool.file)
        (log->is_pinned ? gp_suspend_replacement : gp_abandon_replacement)(&log->spool);
    gp_destroy_lock(&log->lock);
    free(log->pieces.items);
    free(log);
}
