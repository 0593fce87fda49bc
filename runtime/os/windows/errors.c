#include <errno.h>
#include <string.h>

#include "os/files.h"
#include "os/windows/system.h"

/* MinGW's headers lack these. The last is Smart App Control's. */
enum { VIRUS_INFECTED = 225, VIRUS_DELETED = 226, BLOCKED_BY_INTEGRITY_POLICY = 4551 };

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return ENXIO;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case VIRUS_INFECTED:
    case VIRUS_DELETED:
    case ERROR_ACCESS_DISABLED_BY_POLICY:
    case BLOCKED_BY_INTEGRITY_POLICY:
        return EPERM;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

bool gp_succeeds(BOOL result)
{
    if (!result)
        errno = errno_of(GetLastError());
    return result;
}

const char *gp_cause(void)
{
    if (errno == EBUSY)
        return "another program, such as a spreadsheet, has it open; close it there";
    if (errno == EPERM)
        return "Windows has blocked it";
    if (errno == ENXIO)
        return "Windows does not allow that name for a file";
    return strerror(errno);
}
