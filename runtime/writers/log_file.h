/* The file of --log. Rows come in pieces, from any thread and in any order. They wait in a spool
 * beside the file, and take its place in the order of points and replications. */
#ifndef GP_WRITERS_LOG_FILE_H
#define GP_WRITERS_LOG_FILE_H

#include "archive/archive.h"
#include "results/study.h"

enum { GP_HEADING_POINT = -1 };

/* Where a piece belongs. A resumed replication repeats its bytes, so pieces may overlap. */
typedef struct {
    int64_t point, replication;
    int64_t position; /* among the bytes of that replication */
} GpLogPlace;

typedef void GpLogSink(void *target, GpLogPlace place, GpSlice rows);

typedef struct GpLogFile GpLogFile;

/* `study` is NULL for a single run. It gets its spool from one of the next two. */
GpLogFile *gp_new_log_file(const char *path, const GpStudy *study);

/* Leaves the cause in errno, if it returns false. */
bool gp_begin_log_file(GpLogFile *log);

/* Writing stores what has been put so far. Reading cuts the spool back to that. */
void gp_archive_log_file(GpArchive *a, GpLogFile *log, bool is_finished);

/* A GpLogSink. After a failure, or with no spool, it drops what it is given. */
void gp_put_in_log_file(void *file, GpLogPlace place, GpSlice rows);

/* For these two the log may be NULL. Each leaves the cause of any failure so far in errno. */
bool gp_log_has_failed(const GpLogFile *log);
bool gp_sync_log_file(GpLogFile *log);

/* Says that a checkpoint on the disk needs the spool. The log may be NULL. */
void gp_pin_log_file(GpLogFile *log);

/* Its path, or NULL if no checkpoint needs it. */
const char *gp_pinned_spool(const GpLogFile *log);

/* Gives the file, or any other `instead`, the rows of the replications that have ended. Complains,
 * if it returns false. */
bool gp_finish_log_file(GpLogFile *log, const char *instead);

/* A spool that has not been finished stays on the disk if it is pinned. */
void gp_free_log_file(GpLogFile *log);

#endif
