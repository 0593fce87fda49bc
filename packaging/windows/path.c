/* `path add FOLDER` and `path remove FOLDER` edit the user's PATH for the installer, whose own
 * strings are too short for a long one. The other entries and the value's type stay as they are.
 */
#include <stdbool.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

/* The exit status. */
enum { CHANGED, UNCHANGED, FAILED };

/* The most characters that Windows allows in a variable, with its NUL. */
enum { LONGEST = 32767 };

/* Quotes, variables, the case of letters and a last backslash make no difference. */
static bool names(const wchar_t *entry, size_t length, const wchar_t *folder)
{
    static wchar_t plain[LONGEST], expanded[LONGEST];
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        if (entry[i] != L'"')
            plain[count++] = entry[i];
    if (count > 0 && plain[count - 1] == L'\\')
        count--;
    plain[count] = 0;
    DWORD size = ExpandEnvironmentStringsW(plain, expanded, LONGEST);
    return size > 0 && size <= LONGEST &&
           CompareStringOrdinal(expanded, -1, folder, -1, TRUE) == CSTR_EQUAL;
}

static wchar_t *find(wchar_t *path, const wchar_t *folder)
{
    for (wchar_t *entry = path;; entry++) {
        size_t length = wcscspn(entry, L";");
        if (names(entry, length, folder))
            return entry;
        entry += length;
        if (!*entry)
            return NULL;
    }
}

/* A semicolon at the end stays there, so that taking the folder out gives the old text. */
static int add(wchar_t *path, const wchar_t *folder)
{
    size_t length = wcslen(path);
    if (find(path, folder))
        return UNCHANGED;
    if (length + wcslen(folder) + 2 > LONGEST || wcschr(folder, L';'))
        return FAILED;
    bool is_closed = length > 0 && path[length - 1] == L';';
    if (length > 0 && !is_closed)
        wcscat(path, L";");
    wcscat(path, folder);
    if (is_closed)
        wcscat(path, L";");
    return CHANGED;
}

static int take_out(wchar_t *path, const wchar_t *folder)
{
    wchar_t *entry = find(path, folder);
    if (!entry)
        return UNCHANGED;
    const wchar_t *rest = entry + wcscspn(entry, L";");
    if (*rest)
        rest++;
    else if (entry > path)
        entry--;
    wmemmove(entry, rest, wcslen(rest) + 1);
    return CHANGED;
}

int WINAPI wWinMain(HINSTANCE hInstance, HINSTANCE hPrevInstance, wchar_t *lpCmdLine, int nShowCmd)
{
    (void)hInstance, (void)hPrevInstance, (void)lpCmdLine, (void)nShowCmd;
    static wchar_t path[LONGEST];
    DWORD type = REG_EXPAND_SZ, size = sizeof path - sizeof *path;
    HKEY key;
    if (__argc != 3 || RegCreateKeyW(HKEY_CURRENT_USER, L"Environment", &key))
        return FAILED;
    LSTATUS error = RegQueryValueExW(key, L"Path", NULL, &type, (BYTE *)path, &size);
    if (error == ERROR_FILE_NOT_FOUND)
        type = REG_EXPAND_SZ;
    else if (error || (type != REG_SZ && type != REG_EXPAND_SZ))
        return FAILED;

    int outcome = (wcscmp(__wargv[1], L"add") == 0 ? add : take_out)(path, __wargv[2]);
    if (outcome != CHANGED)
        return outcome;
    size = (DWORD)((wcslen(path) + 1) * sizeof *path);
    error = *path ? RegSetValueExW(key, L"Path", 0, type, (BYTE *)path, size)
                  : RegDeleteValueW(key, L"Path");
    /* Explorer then gives the new PATH to the programs that it starts. */
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, (LPARAM)L"Environment",
                        SMTO_ABORTIFHUNG, 2000, NULL);
    return error ? FAILED : CHANGED;
}
