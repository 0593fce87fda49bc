/* Writes a file whole or not at all: into a temporary beside it, which then takes its name. */
#ifndef GP_OS_REPLACEMENT_H
#define GP_OS_REPLACEMENT_H

#include <stdbool.h>
#include <stdio.h>

#define GP_TAG_FORMAT ".%06x"

typedef struct {
    FILE *file;      /* a temporary can be read too. NULL once the replacement has ended */
    char *path;      /* with links resolved */
    char *temporary; /* NULL for a device or a pipe, which is written in place */
    unsigned tag;    /* the temporary's name is the path followed by this, in GP_TAG_FORMAT */
    bool is_hasty;   /* set it to finish without waiting for the disk */
} GpReplacement;

/* Each leaves the cause in errno, if it returns false. */
bool gp_can_replace(const char *path);
bool gp_begin_replacement(GpReplacement *replacement, const char *path);
bool gp_finish_replacement(GpReplacement *replacement);

/* Before finishing: keeps the earlier file under another name, in place of any that has it. */
bool gp_keep_replaced(const GpReplacement *replacement, const char *name);

/* Leaves the earlier file, and errno, as they were. */
void gp_abandon_replacement(GpReplacement *replacement);

/* The same, but the temporary stays, for another process to go on with. */
void gp_suspend_replacement(GpReplacement *replacement);
bool gp_resume_replacement(GpReplacement *replacement, const char *path, unsigned tag);

#endif
