/* Files, as plain bytes. Whatever fails leaves the cause in errno. */
#ifndef GP_OS_FILES_H
#define GP_OS_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { GP_ABSENT, GP_REGULAR_FILE, GP_FOLDER, GP_DEVICE_OR_PIPE } GpFileKind;

/* All zeros if the path leads nowhere. */
typedef struct {
    GpFileKind kind;
    int64_t size;
    uint64_t changed_at;     /* in nanoseconds since 1970 */
    uint64_t volume, number; /* together they tell one file from all others */
} GpFileStatus;

GpFileStatus gp_file_status(const char *path);

/* Even by a link that leads nowhere. */
bool gp_name_is_taken(const char *path);
bool gp_is_readable(const char *path);

typedef enum { GP_TO_READ, GP_TO_OVERWRITE, GP_TO_APPEND } GpOpening;

/* Only a regular file is opened to read, since a pipe could keep the program waiting. A link is not
 * followed to write. No child process inherits the file. */
FILE *gp_open_file(const char *path, GpOpening opening);

/* Puts errno into words, after a failure to open a file to read. */
const char *gp_why_unreadable(void);

/* Of the file that was opened, even if another has taken its name since. */
int64_t gp_file_size(FILE *file);

/* Negative for a terminal or a pipe. */
int64_t gp_file_position(FILE *file);
void gp_set_file_position(FILE *file, int64_t position);

bool gp_cut_file(const char *path, int64_t size);

/* Waits until its contents are on the disk. */
bool gp_sync_file(const char *path);

/* Sets the disk to work on what has been written, so that a later wait is short. */
void gp_begin_syncing(FILE *file);

void gp_remove_file(const char *path);

#endif
