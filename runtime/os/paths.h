/* How the system names files. In every path that these give, a slash parts the folders. */
#ifndef GP_OS_PATHS_H
#define GP_OS_PATHS_H

#include <stdbool.h>

/* In bytes, with the NUL. */
enum { GP_MAX_PATH = 4096 };

/* Leads to the standard input, if that is a file. */
const char *gp_standard_input_path(void);

/* False if it goes on from whatever folder is put before it. */
bool gp_is_absolute(const char *path);

/* The same path with a folder at its start, found without looking at any file. The caller frees
 * it. NULL if there is no room. */
char *gp_explicit_path(const char *path);

bool gp_is_same_name(const char *name, const char *other);

/* NULL if a file could have the name. Otherwise what it names instead, such as "a device". */
const char *gp_special_name(const char *name);

/* Whether the name leads to another computer, and not to the share that the folder is on. */
bool gp_leaves_share(const char *name, const char *folder);

/* Whether a resolved path is hidden by any of its parts from `inner` on, which points into it. */
bool gp_is_hidden(const char *path, const char *inner);

/* Whether the system would run or obey a file of that name, just for its being there. */
bool gp_is_active_name(const char *path);

/* What follows the last folder. */
const char *gp_base_name(const char *path);

/* Most models were written on Windows. Rewrites such a name for this system, and returns the part
 * of it that counts here. */
const char *gp_native_name(char *name);

/* Makes it absolute and free of links. False, with the cause in errno, if there is no such file. */
bool gp_resolve_path(const char *path, char real[static GP_MAX_PATH]);

/* Of two resolved paths: the end of the first, from the slash that follows the folder. NULL if it
 * lies elsewhere. */
const char *gp_path_within(const char *path, const char *folder);

/* Windows and DOS ignore letter case. If the file exists only in another case, respells its base
 * name in place and returns true. Of several such files the first by name is taken. */
bool gp_match_case(char *path);

#endif
