#include "os/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GpFileStatus gp_file_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (GpFileStatus){0};
    GpFileKind kind = S_ISREG(status.st_mode)   ? GP_REGULAR_FILE
                      : S_ISDIR(status.st_mode) ? GP_FOLDER
                                                : GP_DEVICE_OR_PIPE;
    uint64_t changed_at =
        (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec;
    return (GpFileStatus){kind, status.st_size, changed_at, status.st_dev, status.st_ino};
}

bool gp_name_is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool gp_is_readable(const char *path)
{
    return access(path, R_OK) == 0;
}

bool gp_is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

FILE *gp_open_file(const char *path, GpOpening opening)
{
    static const struct {
        int flags;
        const char *mode;
    } ways[] = {[GP_TO_READ] = {O_RDONLY, "r"},
                [GP_TO_OVERWRITE] = {O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, "w"},
                [GP_TO_APPEND] = {O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW, "w"},
                [GP_TO_CREATE] = {O_RDWR | O_CREAT | O_EXCL, "r+"},
                [GP_TO_UPDATE] = {O_RDWR | O_NOFOLLOW, "r+"},
                [GP_TO_FEED] = {O_WRONLY, "w"}};
    if (opening == GP_TO_READ && gp_file_status(path).kind > GP_REGULAR_FILE) {
        errno = EINVAL;
        return NULL;
    }
    int descriptor = open(path, ways[opening].flags | O_CLOEXEC, DEFFILEMODE);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, ways[opening].mode);
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

FILE *gp_open_scratch_file(void)
{
    return tmpfile();
}

bool gp_make_scratch_folder(char path[static GP_MAX_PATH])
{
    const char *parent = getenv("TMPDIR");
    snprintf(path, GP_MAX_PATH, "%s/gpssc-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(path);
}

const char *gp_cause(void)
{
    return strerror(errno);
}

int64_t gp_file_size(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? status.st_size : 0;
}

int64_t gp_file_position(FILE *file)
{
    return ftello(file);
}

void gp_set_file_position(FILE *file, int64_t position)
{
    fseeko(file, position, SEEK_SET);
}

bool gp_cut_file(const char *path, int64_t size)
{
    return truncate(path, size) == 0;
}

bool gp_sync_file(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool is_synced = fsync(descriptor) == 0;
    close(descriptor);
    return is_synced;
}

bool gp_sync_stream(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

/* Some file systems cannot sync a folder, and one that may be written need not be readable. */
bool gp_sync_name(const char *path)
{
    char name[GP_MAX_PATH];
    snprintf(name, sizeof name, "%.*s.", (int)(gp_base_name(path) - path), path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return true;
    bool is_synced = fsync(folder) == 0 || errno == EINVAL;
    close(folder);
    return is_synced;
}

bool gp_rename_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool gp_link_file(const char *from, const char *to)
{
    return link(from, to) == 0;
}

void gp_copy_permissions(const char *from, const char *to)
{
    struct stat status;
    if (stat(from, &status) == 0)
        fchmodat(AT_FDCWD, to, status.st_mode & ACCESSPERMS, 0);
}

void gp_remove_file(const char *path)
{
    unlink(path);
}
