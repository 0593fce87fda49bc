/* What the files of this port share. */
#ifndef GP_OS_WINDOWS_SYSTEM_H
#define GP_OS_WINDOWS_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/paths.h"

typedef struct {
    wchar_t chars[GP_MAX_PATH];
} GpWidePath;

/* Absolute, and in a form that may pass MAX_PATH. It is empty, and so names no file, if the path is
 * too long or is not UTF-8. */
const wchar_t *gp_widen_path(const char *path, GpWidePath *wide);

/* Of a widened path. */
bool gp_names_device(const wchar_t *path);

/* Others may still read, write, rename and remove the file, as on Unix. NULL if it fails. */
HANDLE gp_open_handle(const wchar_t *path, DWORD access, DWORD disposition, DWORD flags);

HANDLE gp_handle_of(FILE *file);
bool gp_path_of_handle(HANDLE handle, char path[static GP_MAX_PATH]);

/* Passes on what a call of the system returned. If that failed, it puts the cause in errno. */
bool gp_succeeds(BOOL result);

#endif
