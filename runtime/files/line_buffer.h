/* The lines of a data stream, with all that is needed to write them back as they were read. */
#ifndef GP_FILES_LINE_BUFFER_H
#define GP_FILES_LINE_BUFFER_H

#include "files/inputs.h"
#include "os/files.h"

enum { GP_MAX_LINES = 100000000 };

typedef struct {
    size_t length;
    uint32_t number; /* in the file that the run found, or 0 if the model wrote it */
    uint8_t end;     /* a GpLineEnd; GP_NO_END takes the buffer's */
    bool is_unsaved;
    bool is_plain; /* it has been read, and has a value and no flaw */
    double value;
    char text[]; /* ends in NUL, and may hold others */
} GpLine;

/* A gap buffer, so that a run of insertions anywhere costs O(1) each. NULL is an empty line of the
 * model's. Streams share a file's buffer with the cache, and with each other until one changes
 * it. */
typedef struct {
    GpLine **items;
    size_t count, capacity, gap; /* `gap` lines stand before the unused items */
    GpDataFile *input;           /* unless the run found no such file */
    GpMark mark;
    GpLineEnd end;
    GpLine *tail; /* from DOS's end-of-file mark on, if anything follows that; or NULL */
    bool is_missing;

    int holders;                /* streams, and the cache */
    struct GpCachedFile *cache; /* that holds it, or NULL */
    bool is_edited;             /* since the file had `status` */
    GpFileStatus status;
    size_t written; /* lines that the file accounts for, unless one has changed; otherwise 0 */
} GpLineBuffer;

/* Each has one holder. */
GpLineBuffer *gp_new_buffer(void);
GpLineBuffer *gp_copy_buffer(const GpLineBuffer *buffer, bool only_saved);

/* Reads one line too many from a file that is too long. */
GpLineBuffer *gp_read_buffer(GpLineReader *reader);

void gp_release_buffer(GpLineBuffer **holder);

const GpLine *gp_line_at(const GpLineBuffer *buffer, size_t index);

/* Unless it `inserts`, the text replaces a line, and empty ones are added to reach that. */
void gp_edit_buffer(GpLineBuffer *buffer, size_t index, const char *text, size_t length,
                    bool inserts);

/* Whether the file is as it was when the buffer was read or written. */
bool gp_is_current(const GpLineBuffer *buffer, const char *path);

/* A replication's file leaves out the lines that the run found there and has not read. */
void gp_write_buffer(GpSim *sim, GpLineBuffer *buffer, const char *path);

void gp_archive_buffer(GpArchive *a, GpLineBuffer *buffer);

#endif
