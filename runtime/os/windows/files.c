#include "os/files.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

#include "os/windows/system.h"

/* Windows counts tenths of a microsecond since 1601. */
static const uint64_t ticks_before_1970 = 116444736000000000, nanoseconds_in_tick = 100;

enum { LONGEST_PAUSE_MS = 1024 };

/* Virus scanners and OneDrive hold a file for a moment after it is written. The pauses between
 * tries double, and add up to two seconds. */
static bool has_paused(DWORD *pause)
{
    *pause = *pause ? 2 * *pause : 1;
    if (*pause <= LONGEST_PAUSE_MS)
        Sleep(*pause);
    return *pause <= LONGEST_PAUSE_MS;
}

HANDLE gp_open_handle(const wchar_t *path, DWORD access, DWORD disposition, DWORD flags)
{
    DWORD pause = 0;
    do {
        HANDLE handle =
            CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                        disposition, flags, NULL);
        if (gp_succeeds(handle != INVALID_HANDLE_VALUE))
            return handle;
    } while (errno == EBUSY && has_paused(&pause));
    return NULL;
}

static HANDLE open_existing(const char *path, DWORD access)
{
    GpWidePath wide;
    return gp_open_handle(gp_widen_path(path, &wide), access, OPEN_EXISTING,
                          FILE_FLAG_BACKUP_SEMANTICS);
}

HANDLE gp_handle_of(FILE *file)
{
    return (HANDLE)_get_osfhandle(_fileno(file));
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* Some shared folders give every file the number 0. The path must then tell them apart. */
static uint64_t number_from(const wchar_t *path)
{
    uint64_t number = 0;
    for (; *path; path++)
        number = (number ^ towupper(*path)) * 0x100000001B3;
    return number;
}

/* To open a pipe, even for a look, would use it up. */
GpFileStatus gp_file_status(const char *path)
{
    GpWidePath wide;
    if (gp_names_device(gp_widen_path(path, &wide)))
        return (GpFileStatus){GP_DEVICE_OR_PIPE, .number = number_from(wide.chars)};
    HANDLE handle = gp_open_handle(wide.chars, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!handle)
        return (GpFileStatus){0};
    BY_HANDLE_FILE_INFORMATION file = {0};
    bool is_on_disk =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &file);
    CloseHandle(handle);
    GpFileKind kind = !is_on_disk                                        ? GP_DEVICE_OR_PIPE
                      : file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? GP_FOLDER
                                                                         : GP_REGULAR_FILE;
    uint64_t ticks =
        joined(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime);
    uint64_t number = joined(file.nFileIndexHigh, file.nFileIndexLow);
    return (GpFileStatus){kind, (int64_t)joined(file.nFileSizeHigh, file.nFileSizeLow),
                          (ticks - ticks_before_1970) * nanoseconds_in_tick,
                          file.dwVolumeSerialNumber, number ? number : number_from(wide.chars)};
}

bool gp_name_is_taken(const char *path)
{
    GpWidePath wide;
    return GetFileAttributesW(gp_widen_path(path, &wide)) != INVALID_FILE_ATTRIBUTES;
}

static bool allows(const char *path, DWORD access)
{
    HANDLE handle = open_existing(path, access);
    return handle && CloseHandle(handle);
}

bool gp_is_readable(const char *path)
{
    return allows(path, GENERIC_READ);
}

/* A program that has the file open seldom lets it be removed, and so replaced. */
bool gp_is_writable(const char *path)
{
    return gp_file_status(path).kind == GP_DEVICE_OR_PIPE || allows(path, GENERIC_WRITE | DELETE);
}

static FILE *stream_of(HANDLE handle, int flags, const char *mode)
{
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, flags | _O_NOINHERIT) : -1;
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor >= 0 && !file)
        _close(descriptor);
    else if (handle && !file)
        CloseHandle(handle);
    return file;
}

/* Returns the cause, or 0. The paths that are written have been resolved, and so a link in one
 * leads nowhere. Not every reparse point is a link: OneDrive's files are such points too. */
static int objection(const char *path, GpOpening opening)
{
    if (opening == GP_TO_CREATE)
        return gp_name_is_taken(path) ? EEXIST : 0;
    GpFileKind kind = gp_file_status(path).kind;
    if (opening == GP_TO_READ)
        return kind > GP_REGULAR_FILE ? EINVAL : 0;
    return kind == GP_FOLDER ? EISDIR : kind == GP_ABSENT && gp_name_is_taken(path) ? EACCES : 0;
}

FILE *gp_open_file(const char *path, GpOpening opening)
{
    static const struct {
        DWORD access, disposition;
        int flags;
        const char *mode;
    } ways[] = {[GP_TO_READ] = {GENERIC_READ, OPEN_EXISTING, _O_RDONLY, "rb"},
                [GP_TO_OVERWRITE] = {GENERIC_WRITE, CREATE_ALWAYS, 0, "wb"},
                [GP_TO_APPEND] = {GENERIC_WRITE, OPEN_ALWAYS, _O_APPEND, "wb"},
                [GP_TO_CREATE] = {GENERIC_READ | GENERIC_WRITE, CREATE_NEW, 0, "r+b"},
                [GP_TO_UPDATE] = {GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, 0, "r+b"},
                [GP_TO_FEED] = {GENERIC_WRITE, OPEN_EXISTING, 0, "wb"}};
    if ((errno = objection(path, opening)))
        return NULL;
    GpWidePath wide;
    HANDLE handle = gp_open_handle(gp_widen_path(path, &wide), ways[opening].access,
                                   ways[opening].disposition, FILE_ATTRIBUTE_NORMAL);
    return stream_of(handle, ways[opening].flags, ways[opening].mode);
}

/* Another name each time, in the user's own folder of temporary files. */
static void next_temporary_name(char path[static GP_MAX_PATH])
{
    static LONG count;
    char folder[MAX_PATH * 3] = "";
    GetTempPathA(sizeof folder, folder);
    snprintf(path, GP_MAX_PATH, "%sgpssc-%lx-%lx", folder, GetCurrentProcessId(),
             (unsigned long)InterlockedIncrement(&count));
}

/* The C library's tmpfile writes in the root of the drive, which only an administrator may. */
FILE *gp_open_scratch_file(void)
{
    HANDLE handle = NULL;
    do {
        char path[GP_MAX_PATH];
        GpWidePath wide;
        next_temporary_name(path);
        handle = gp_open_handle(gp_widen_path(path, &wide), GENERIC_READ | GENERIC_WRITE,
                                CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    } while (!handle && errno == EEXIST);
    return stream_of(handle, 0, "r+b");
}

bool gp_make_scratch_folder(char path[static GP_MAX_PATH])
{
    do {
        GpWidePath wide;
        next_temporary_name(path);
        if (gp_succeeds(CreateDirectoryW(gp_widen_path(path, &wide), NULL)))
            return true;
    } while (errno == EEXIST);
    return false;
}

int64_t gp_file_size(FILE *file)
{
    LARGE_INTEGER size;
    return GetFileSizeEx(gp_handle_of(file), &size) ? size.QuadPart : 0;
}

int64_t gp_file_position(FILE *file)
{
    return GetFileType(gp_handle_of(file)) == FILE_TYPE_DISK ? ftello64(file) : -1;
}

void gp_set_file_position(FILE *file, int64_t position)
{
    fseeko64(file, position, SEEK_SET);
}

bool gp_cut_file(const char *path, int64_t size)
{
    HANDLE handle = open_existing(path, GENERIC_WRITE);
    if (!handle)
        return false;
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = size};
    bool is_cut =
        gp_succeeds(SetFileInformationByHandle(handle, FileEndOfFileInfo, &end, sizeof end));
    CloseHandle(handle);
    return is_cut;
}

bool gp_sync_file(const char *path)
{
    HANDLE handle = open_existing(path, GENERIC_WRITE);
    if (!handle)
        return false;
    bool is_synced = gp_succeeds(FlushFileBuffers(handle));
    CloseHandle(handle);
    return is_synced;
}

bool gp_sync_stream(FILE *file)
{
    return gp_succeeds(FlushFileBuffers(gp_handle_of(file)));
}

/* NTFS writes out its journal, and so the name, with the file. A virus scanner may be holding the
 * file just then, which is no reason to fail. */
bool gp_sync_name(const char *path)
{
    gp_sync_file(path);
    return true;
}

/* Windows starts to write by itself, within a second. */
void gp_begin_syncing(FILE *file)
{
    (void)file;
}

static bool move(const char *from, const char *to, DWORD flags)
{
    GpWidePath wide_from;
    GpWidePath wide_to;
    return gp_succeeds(
        MoveFileExW(gp_widen_path(from, &wide_from), gp_widen_path(to, &wide_to), flags));
}

/* Windows replaces no file that is open, even by this process. But one that its readers let be
 * removed can be moved out of the way. */
static bool displace(const char *from, const char *to)
{
    char aside[GP_MAX_PATH];
    snprintf(aside, sizeof aside, "%s.old", from);
    if (!move(to, aside, 0))
        return false;
    if (move(from, to, 0)) {
        gp_remove_file(aside);
        return true;
    }
    int cause = errno;
    move(aside, to, 0);
    errno = cause;
    return false;
}

bool gp_rename_file(const char *from, const char *to)
{
    DWORD pause = 0;
    do {
        if (move(from, to, MOVEFILE_REPLACE_EXISTING) || (errno == EACCES && displace(from, to)))
            return true;
    } while ((errno == EBUSY || errno == EACCES) && has_paused(&pause));
    return false;
}

bool gp_link_file(const char *from, const char *to)
{
    GpWidePath wide_from;
    GpWidePath wide_to;
    return gp_succeeds(
        CreateHardLinkW(gp_widen_path(to, &wide_to), gp_widen_path(from, &wide_from), NULL));
}

void gp_copy_permissions(const char *from, const char *to)
{
    GpWidePath wide;
    DWORD size = 0;
    GetFileSecurityW(gp_widen_path(from, &wide), DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = size ? malloc(size) : NULL;
    if (permissions &&
        GetFileSecurityW(wide.chars, DACL_SECURITY_INFORMATION, permissions, size, &size))
        SetFileSecurityW(gp_widen_path(to, &wide), DACL_SECURITY_INFORMATION, permissions);
    free(permissions);
}

void gp_remove_file(const char *path)
{
    GpWidePath wide;
    DeleteFileW(gp_widen_path(path, &wide));
}
