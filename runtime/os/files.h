/* Files, as plain bytes. Whatever fails leaves the cause in errno. */
#ifndef GP_OS_FILES_H
#define GP_OS_FILES_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "os/paths.h"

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
bool gp_is_writable(const char *path);

typedef enum {
    GP_TO_READ,
    GP_TO_OVERWRITE,
    GP_TO_APPEND,
    GP_TO_CREATE, /* a new file, to write and read */
    GP_TO_UPDATE, /* one that exists, likewise */
    GP_TO_FEED    /* a device or a pipe */
} GpOpening;

/* Only a regular file is opened to read, since a pipe could keep the program waiting. A link is not
 * followed to write a file. No child process inherits the file. */
FILE *gp_open_file(const char *path, GpOpening opening);

/* To write and read. It goes when it is closed. */
FILE *gp_open_scratch_file(void);

/* Makes a new folder among the temporary files, which only this user may read. */
bool gp_make_scratch_folder(char path[static GP_MAX_PATH]);

/* Puts errno into words. It is EBUSY if another program keeps a file to itself. */
const char *gp_cause(void);

/* The same, after a failure to open a file to read. */
static inline const char *gp_why_unreadable(void)
{
    return errno == EINVAL ? "it is not a regular file" : gp_cause();
}

/* Of the file that was opened, even if another has taken its name since. */
int64_t gp_file_size(FILE *file);

/* Negative for a terminal or a pipe. */
int64_t gp_file_position(FILE *file);
void gp_set_file_position(FILE *file, int64_t position);

bool gp_cut_file(const char *path, int64_t size);

/* These wait until the contents, or a new name, would survive a power cut. */
bool gp_sync_file(const char *path);
bool gp_sync_stream(FILE *file);
bool gp_sync_name(const char *path);

/* Sets the disk to work on what has been written, so that a later wait is short. */
void gp_begin_syncing(FILE *file);

/* The first takes the place of any file that has the name. The second gives a file another name. */
bool gp_rename_file(const char *from, const char *to);
bool gp_link_file(const char *from, const char *to);

void gp_copy_permissions(const char *from, const char *to);
void gp_remove_file(const char *path);

#endif
