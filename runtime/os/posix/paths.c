#include "os/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Static_assert(GP_MAX_PATH >= PATH_MAX, "realpath may fill PATH_MAX bytes");

const char *gp_standard_input_path(void)
{
    return "/dev/stdin";
}

bool gp_is_absolute(const char *path)
{
    return path[0] == '/';
}

char *gp_explicit_path(const char *path)
{
    char *whole = NULL;
    return asprintf(&whole, "%s%s", gp_is_absolute(path) ? "" : "./", path) < 0 ? NULL : whole;
}

bool gp_is_same_name(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

/* Devices and other computers have places in the one tree of folders, like any file. */

const char *gp_special_name(const char *name)
{
    (void)name;
    return NULL;
}

bool gp_leaves_share(const char *name, const char *folder)
{
    (void)name;
    (void)folder;
    return false;
}

bool gp_is_hidden(const char *path, const char *inner)
{
    (void)path;
    return strstr(inner, "/.");
}

/* A program needs a permission, which no file gets by being written. */
bool gp_is_active_name(const char *path)
{
    (void)path;
    return false;
}

const char *gp_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A drive and its folders mean nothing here. */
const char *gp_native_name(char *name)
{
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return isalpha((unsigned char)name[0]) && name[1] == ':' ? gp_base_name(name + 2) : name;
}

bool gp_resolve_path(const char *path, char real[static GP_MAX_PATH])
{
    return realpath(path, real);
}

const char *gp_path_within(const char *path, const char *folder)
{
    size_t length = folder[1] ? strlen(folder) : 0;
    bool is_within = strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
    return is_within ? path + length : NULL;
}

bool gp_match_case(char *path)
{
    char *name = (char *)gp_base_name(path);
    char folder[GP_MAX_PATH];
    if (access(path, F_OK) == 0 || strlen(path) >= GP_MAX_PATH - 1)
        return false;
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *directory = opendir(folder);
    if (!directory)
        return false;
    bool is_found = false;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (strcasecmp(entry->d_name, name) == 0 &&
            (!is_found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            is_found = true;
        }
    }
    closedir(directory);
    return is_found;
}
