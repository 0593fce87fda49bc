/* What the compiler asks of the operating system beyond GLib and the runtime's os/. */
#ifndef DRIVER_PLATFORM_H
#define DRIVER_PLATFORM_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *own_compiler;    /* in the runtime's folder; NULL if the system's is used */
    const char *editing_library; /* that the console links with, or NULL */
    const char *help;            /* where the C compiler and the cache are */
    const char *unstartable_hint;
    bool starts_removed_files;
} Platform;

extern const Platform platform;

/* The caller frees it. */
char *platform_cache_folder(void);

/* Of a file's contents. */
bool platform_is_executable(const char *bytes, size_t size);

/* Dates it now. */
void platform_touch(FILE *file);

GMappedFile *platform_map(FILE *file, GError **error);

/* Replaces the process by an open executable. Returns only on failure, with errno set. */
void platform_become(FILE *executable, char **words);

/* Between these two calls, a signal to stop ends only the child. The second then obeys it. */
void platform_defer_signals(void);
void platform_obey_signals(void);

/* Runs a command to its end, with no input and with its output on standard error. Returns false
 * after a complaint about `role`, or an interruption. */
bool platform_run(const char *role, char **words);

#endif
