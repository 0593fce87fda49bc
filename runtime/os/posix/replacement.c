#include "os/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool end(GpReplacement *replacement, bool has_succeeded)
{
    int cause = errno;
    if (!has_succeeded && replacement->temporary)
        unlink(replacement->temporary);
    free(replacement->temporary);
    free(replacement->path);
    *replacement = (GpReplacement){0};
    errno = cause;
    return has_succeeded;
}

static int open_temporary(GpReplacement *replacement, int flags)
{
    char *name = NULL;
    if (asprintf(&name, "%s" GP_TAG_FORMAT, replacement->path, replacement->tag) < 0)
        return -1;
    int descriptor = open(name, flags | O_RDWR | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
    if (descriptor >= 0)
        replacement->temporary = name;
    else
        free(name);
    return descriptor;
}

/* Not by mkstemp: the usual permissions would then need the umask, which cannot be read without
 * changing it for every thread. */
static int create_temporary(GpReplacement *replacement)
{
    for (replacement->tag = (unsigned)gettid();; replacement->tag++) {
        int descriptor = open_temporary(replacement, O_CREAT | O_EXCL);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static bool take_path(GpReplacement *replacement, const char *path)
{
    bool exists = access(path, F_OK) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    return (replacement->path = exists ? realpath(path, NULL) : strdup(path)) != NULL;
}

static bool take_descriptor(GpReplacement *replacement, int descriptor)
{
    if (descriptor < 0)
        return end(replacement, false);
    replacement->file = fdopen(descriptor, "r+");
    if (replacement->file)
        return true;
    close(descriptor);
    return end(replacement, false);
}

bool gp_begin_replacement(GpReplacement *replacement, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *replacement = (GpReplacement){0};
    if (exists && !S_ISREG(status.st_mode))
        return (replacement->file = fopen(path, "w")) != NULL;
    if (!take_path(replacement, path))
        return false;
    int descriptor = create_temporary(replacement);
    if (descriptor >= 0 && exists)
        fchmod(descriptor, status.st_mode & ACCESSPERMS);
    return take_descriptor(replacement, descriptor);
}

bool gp_resume_replacement(GpReplacement *replacement, const char *path, unsigned tag)
{
    *replacement = (GpReplacement){.tag = tag};
    return take_path(replacement, path) &&
           take_descriptor(replacement, open_temporary(replacement, 0));
}

/* Makes a new name survive a power cut. Some file systems cannot sync a folder, and one that may be
 * written need not be readable. */
static bool sync_folder_of(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return true;
    bool is_synced = fsync(folder) == 0 || errno == EINVAL;
    close(folder);
    return is_synced;
}

/* A link leaves no moment at which the path has no file, but not every file system has them. */
bool gp_keep_replaced(const GpReplacement *replacement, const char *name)
{
    unlink(name);
    return (link(replacement->path, name) == 0 || rename(replacement->path, name) == 0) &&
           sync_folder_of(name);
}

static bool take_name(const GpReplacement *replacement)
{
    return rename(replacement->temporary, replacement->path) == 0 &&
           (replacement->is_hasty || sync_folder_of(replacement->path));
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
                      (!temporary || replacement->is_hasty || !fsync(fileno(file)));
    is_written &= fclose(file) == 0;
    return end(replacement, is_written && (!temporary || take_name(replacement)));
}

bool gp_can_replace(const char *path)
{
    struct stat status;
    GpReplacement trial;
    /* Opening a pipe and closing it again would end its reader. */
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return access(path, W_OK) == 0;
    if (!gp_begin_replacement(&trial, path))
        return false;
    gp_abandon_replacement(&trial);
    return true;
}
