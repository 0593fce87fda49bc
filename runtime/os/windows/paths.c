#include "os/paths.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "os/files.h"
#include "os/windows/system.h"

/* These begin a path that Windows takes as it stands, on a drive, a share or any volume. */
static const wchar_t verbatim[] = L"\\\\?\\", verbatim_share[] = L"\\\\?\\UNC\\",
                     verbatim_root[] = L"\\\\?\\GLOBALROOT";

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

static bool has_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

static const wchar_t *after(const wchar_t *path, const wchar_t *prefix)
{
    return wcsncmp(path, prefix, wcslen(prefix)) == 0 ? path + wcslen(prefix) : NULL;
}

/* Returns the number of wide characters, or 0. */
static int widen(const char *text, size_t length, GpWidePath *wide)
{
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, (int)length, wide->chars,
                                    GP_MAX_PATH - 1);
    wide->chars[count] = L'\0';
    return count;
}

static bool narrow(const wchar_t *wide, char path[static GP_MAX_PATH])
{
    const wchar_t *share = after(wide, verbatim_share);
    const wchar_t *rest = share ? share : after(wide, verbatim_root) ? NULL : after(wide, verbatim);
    int start = snprintf(path, GP_MAX_PATH, "%s", share ? "//" : "");
    if (!WideCharToMultiByte(CP_UTF8, 0, rest ? rest : wide, -1, path + start, GP_MAX_PATH - start,
                             NULL, NULL)) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

/* Windows itself drops "..", and the dots and blanks at the end of a name, before it looks. */
const wchar_t *gp_widen_path(const char *path, GpWidePath *wide)
{
    GpWidePath full;
    DWORD room = GP_MAX_PATH - wcslen(verbatim_share);
    DWORD length =
        widen(path, strlen(path), wide) ? GetFullPathNameW(wide->chars, room, full.chars, NULL) : 0;
    if (length == 0 || length >= room)
        return wcscpy(wide->chars, L"");
    if (length < MAX_PATH || after(full.chars, verbatim))
        return wcscpy(wide->chars, full.chars);
    const wchar_t *share = after(full.chars, L"\\\\");
    return wcscat(wcscpy(wide->chars, share ? verbatim_share : verbatim),
                  share ? share : full.chars);
}

bool gp_names_device(const wchar_t *path)
{
    return after(path, L"\\\\.\\");
}

static bool ask_for_path(HANDLE handle, DWORD form, const wchar_t *prefix, GpWidePath *wide)
{
    DWORD start = (DWORD)wcslen(wcscpy(wide->chars, prefix));
    DWORD length =
        GetFinalPathNameByHandleW(handle, wide->chars + start, GP_MAX_PATH - start, form);
    errno = ENAMETOOLONG;
    return gp_succeeds(length > 0) && length < GP_MAX_PATH - start;
}

/* A share does not spell out a path if the user may not list a folder above it, as with many home
 * folders. A RAM disk may have no letter that the system knows of. */
bool gp_path_of_handle(HANDLE handle, char path[static GP_MAX_PATH])
{
    GpWidePath wide;
    if (ask_for_path(handle, FILE_NAME_NORMALIZED, L"", &wide))
        return narrow(wide.chars, path);
    if (!ask_for_path(handle, FILE_NAME_OPENED, L"", &wide) &&
        !ask_for_path(handle, FILE_NAME_OPENED | VOLUME_NAME_NT, verbatim_root, &wide))
        return false;
    GpWidePath in_full;
    DWORD length = GetLongPathNameW(wide.chars, in_full.chars, GP_MAX_PATH);
    return narrow(length > 0 && length < GP_MAX_PATH ? in_full.chars : wide.chars, path);
}

const char *gp_standard_input_path(void)
{
    static _Thread_local char path[GP_MAX_PATH];
    return gp_path_of_handle(gp_handle_of(stdin), path) ? path : "CON";
}

bool gp_is_absolute(const char *path)
{
    return is_slash(path[0]) || has_drive(path);
}

char *gp_explicit_path(const char *path)
{
    GpWidePath wide;
    char whole[GP_MAX_PATH];
    return strdup(*gp_widen_path(path, &wide) && narrow(wide.chars, whole) ? whole : path);
}

/* The two cases of a letter may differ in length in UTF-8, but do not in UTF-16. */
static bool are_alike(const char *a, size_t a_length, const char *b, size_t b_length)
{
    GpWidePath wide_a;
    GpWidePath wide_b;
    return widen(a, a_length, &wide_a) && widen(b, b_length, &wide_b) &&
           CompareStringOrdinal(wide_a.chars, -1, wide_b.chars, -1, TRUE) == CSTR_EQUAL;
}

bool gp_is_same_name(const char *name, const char *other)
{
    return are_alike(name, strlen(name), other, strlen(other));
}

/* A device's name is taken in every folder, and with any extension. */
static bool is_device(const char *part)
{
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    size_t length = strcspn(part, ".:/\\");
    while (length > 0 && part[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < ARRAYSIZE(devices); i++)
        if (length == strlen(devices[i]) && strncasecmp(part, devices[i], length) == 0)
            return true;
    bool is_port = strncasecmp(part, "COM", 3) == 0 || strncasecmp(part, "LPT", 3) == 0;
    bool has_raised_digit = length == 5 && part[3] == '\xC2' && strchr("\xB9\xB2\xB3", part[4]);
    return is_port && (has_raised_digit || (length == 4 && isdigit((unsigned char)part[3])));
}

const char *gp_special_name(const char *name)
{
    /* As in \\.\pipe\x, \\?\C:\x and \??\C:\x. */
    if (is_slash(name[0]) && (is_slash(name[1]) || name[1] == '?') && name[2] &&
        strchr(".?", name[2]) && is_slash(name[3]))
        return "a device";
    name += has_drive(name) ? 2 : 0;
    for (const char *part = name; *part; part++)
        if ((part == name || is_slash(part[-1])) && is_device(part))
            return "a device";
    return strchr(name, ':') ? "an alternate stream" : NULL;
}

/* The length of //SERVER/SHARE at the start of a path, or 0. */
static size_t share_length(const char *path)
{
    if (path[0] != '/' || path[1] != '/')
        return 0;
    size_t server = 2 + strcspn(path + 2, "/");
    return path[server] ? server + 1 + strcspn(path + server + 1, "/") : server;
}

static bool are_on_one_share(const char *path, const char *other)
{
    return are_alike(path, share_length(path), other, share_length(other));
}

/* A share may have two names: the one that the user wrote, and the one that it resolves to. */
bool gp_leaves_share(const char *name, const char *folder)
{
    if (!is_slash(name[0]) || !is_slash(name[1]))
        return false;
    char real[GP_MAX_PATH];
    char *path = gp_explicit_path(name);
    char *home = gp_explicit_path(folder);
    bool stays = path && home &&
                 (are_on_one_share(path, home) ||
                  (gp_resolve_path(folder, real) && are_on_one_share(path, real)));
    free(path);
    free(home);
    return !stays;
}

/* AppData is such a folder, and holds the programs that start with Windows. */
bool gp_is_hidden(const char *path, const char *inner)
{
    for (const char *end = inner; *end;) {
        end += 1 + strcspn(end + 1, "/");
        char part[GP_MAX_PATH];
        GpWidePath wide;
        snprintf(part, sizeof part, "%.*s", (int)(end - path), path);
        DWORD attributes = GetFileAttributesW(gp_widen_path(part, &wide));
        if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_HIDDEN)
            return true;
    }
    return strstr(inner, "/.");
}

/* cmd.exe looks for a command in the working directory first, so gpssc.bat would take the place of
 * gpssc. Explorer follows a shortcut as soon as it shows the folder. */
bool gp_is_active_name(const char *path)
{
    static const char *const extensions[] = {".bat", ".cmd", ".com", ".cpl", ".dll",
                                             ".exe", ".hta", ".js",  ".jse", ".library-ms",
                                             ".lnk", ".msc", ".msi", ".pif", ".ps1",
                                             ".py",  ".pyw", ".scf", ".scr", ".searchconnector-ms",
                                             ".url", ".vbe", ".vbs", ".wsf", ".wsh"};
    const char *name = gp_base_name(path);
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < ARRAYSIZE(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return strcasecmp(name, "desktop.ini") == 0;
}

const char *gp_base_name(const char *path)
{
    const char *name = path + (has_drive(path) ? 2 : 0);
    for (const char *next = name; *next; next++)
        if (is_slash(*next))
            name = next + 1;
    return name;
}

/* A folder that is not here is one of the computer on which the model was written. */
const char *gp_native_name(char *name)
{
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *base = gp_base_name(name);
    if (!has_drive(name) || gp_special_name(name))
        return name;
    char folder[GP_MAX_PATH];
    snprintf(folder, sizeof folder, "%.*s.", (int)(base - name), name);
    return gp_file_status(folder).kind == GP_FOLDER ? name : base;
}

/* A drive alone stands for its root here, and not for its working directory. */
bool gp_resolve_path(const char *path, char real[static GP_MAX_PATH])
{
    char root[] = {path[0], ':', '/', '\0'};
    GpWidePath wide;
    gp_widen_path(has_drive(path) && !path[2] ? root : path, &wide);
    errno = ENOENT;
    HANDLE handle = gp_names_device(wide.chars)
                        ? NULL
                        : gp_open_handle(wide.chars, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!handle)
        return false;
    bool is_resolved = gp_path_of_handle(handle, real);
    CloseHandle(handle);
    return is_resolved;
}

const char *gp_path_within(const char *path, const char *folder)
{
    size_t length = strlen(folder) - !*gp_base_name(folder);
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        if (are_alike(path, (size_t)(end - path), folder, length))
            return end;
    }
    return NULL;
}

/* The file system does it. */
bool gp_match_case(char *path) // NOLINT(readability-non-const-parameter)
{
    (void)path;
    return false;
}
