#include "os/replacement.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"
#include "os/program.h"

static bool end(GpReplacement *replacement, bool has_succeeded)
{
    int cause = errno;
    if (!has_succeeded && replacement->temporary)
        gp_remove_file(replacement->temporary);
    free(replacement->temporary);
    free(replacement->path);
    *replacement = (GpReplacement){0};
    errno = cause;
    return has_succeeded;
}

static bool open_temporary(GpReplacement *replacement, GpOpening opening)
{
    size_t size = strlen(replacement->path) + sizeof ".ffffffff";
    char *name = malloc(size);
    if (!name)
        return false;
    snprintf(name, size, "%s" GP_TAG_FORMAT, replacement->path, replacement->tag);
    replacement->file = gp_open_file(name, opening);
    if (replacement->file)
        replacement->temporary = name;
    else
        free(name);
    return replacement->file;
}

static bool take_path(GpReplacement *replacement, const char *path)
{
    char real[GP_MAX_PATH];
    bool exists = gp_file_status(path).kind != GP_ABSENT;
    if (exists ? !gp_is_writable(path) : errno != ENOENT)
        return false;
    if (exists && gp_resolve_path(path, real))
        path = real;
    size_t size = strlen(path) + 1;
    replacement->path = malloc(size);
    return replacement->path && memcpy(replacement->path, path, size);
}

/* Not by mkstemp: the usual permissions would then need the umask, which cannot be read without
 * changing it for every thread. */
bool gp_begin_replacement(GpReplacement *replacement, const char *path)
{
    GpFileKind kind = gp_file_status(path).kind;
    *replacement = (GpReplacement){0};
    if (kind > GP_REGULAR_FILE)
        return (replacement->file = gp_open_file(path, GP_TO_FEED)) != NULL;
    if (!take_path(replacement, path))
        return false;
    /* A name that has just been removed may not be free yet, on Windows. */
    static atomic_uint count;
    replacement->tag = (unsigned)gp_process_number() + count++;
    for (; !open_temporary(replacement, GP_TO_CREATE); replacement->tag++)
        if (errno != EEXIST)
            return end(replacement, false);
    if (kind == GP_REGULAR_FILE)
        gp_copy_permissions(replacement->path, replacement->temporary);
    return true;
}

bool gp_resume_replacement(GpReplacement *replacement, const char *path, unsigned tag)
{
    *replacement = (GpReplacement){.tag = tag};
    return (take_path(replacement, path) && open_temporary(replacement, GP_TO_UPDATE)) ||
           end(replacement, false);
}

/* A link leaves no moment at which the path has no file, but not every file system has them. */
bool gp_keep_replaced(const GpReplacement *replacement, const char *name)
{
    gp_remove_file(name);
    return (gp_link_file(replacement->path, name) || gp_rename_file(replacement->path, name)) &&
           gp_sync_name(name);
}

/* What is whole is not thrown away because another program is in the way. */
static bool take_name(GpReplacement *replacement)
{
    if (gp_rename_file(replacement->temporary, replacement->path))
        return replacement->is_hasty || gp_sync_name(replacement->path);
    if (errno == EBUSY) {
        fprintf(stderr, "%s: note: what was to replace %s is kept as %s\n", gp_program_name(),
                replacement->path, replacement->temporary);
        free(replacement->temporary);
        replacement->temporary = NULL;
        errno = EBUSY;
    }
    return false;
}

void gp_abandon_replacement(GpReplacement *replacement)
{
    int cause = errno;
    fclose(replacement->file);
    errno = cause;
    end(replacement, false);
}

void gp_suspend_replacement(GpReplacement *replacement)
{
    fclose(replacement->file);
    end(replacement, true);
}

bool gp_finish_replacement(GpReplacement *replacement)
{
    FILE *file = replacement->file;
    const char *temporary = replacement->temporary;
    bool is_written = fflush(file) == 0 && !ferror(file) &&
                      (!temporary || replacement->is_hasty || gp_sync_stream(file));
    is_written &= fclose(file) == 0;
    return end(replacement, is_written && (!temporary || take_name(replacement)));
}

bool gp_can_replace(const char *path)
{
    GpReplacement trial;
    /* Opening a pipe and closing it again would end its reader. */
    if (gp_file_status(path).kind == GP_DEVICE_OR_PIPE)
        return gp_is_writable(path);
    if (!gp_begin_replacement(&trial, path))
        return false;
    gp_abandon_replacement(&trial);
    return true;
}
