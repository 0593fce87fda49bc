#include "base/confinement.h"

#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "os/paths.h"

char *gp_real_path(const char *path)
{
    char real[GP_MAX_PATH];
    char *whole = gp_explicit_path(path);
    if (!whole)
        gp_out_of_memory();
    size_t length = strlen(whole);
    for (size_t end = length; end > 0; end = length < GP_MAX_PATH ? end - 1 : 0) {
        char next = whole[end];
        if (next && (next != '/' || whole[end - 1] == '/'))
            continue;
        whole[end] = '\0';
        bool exists = gp_resolve_path(whole, real);
        whole[end] = next;
        if (exists) {
            bool has_two_slashes = next && !*gp_base_name(real);
            char *joined = gp_format("%s%s", real, whole + end + has_two_slashes);
            free(whole);
            return joined;
        }
    }
    return whole;
}

/* Shortens `inner` to what follows the folder, if the path lies in it. */
static const char *narrow(const char *inner, const char *path, const char *folder)
{
    char real[GP_MAX_PATH];
    const char *rest = folder && gp_resolve_path(folder, real) ? gp_path_within(path, real) : NULL;
    return !rest || (inner && inner > rest) ? inner : rest;
}

const char *gp_confine(const char *path, const char *home, const char *const *others)
{
    const char *inner = narrow(narrow(NULL, path, "."), path, home);
    for (; others && *others; others++)
        inner = narrow(inner, path, *others);
    return inner;
}

const char *gp_forbidden_name(const char *name, const char *home, const char *const *others)
{
    const char *special = gp_special_name(name);
    bool is_foreign = gp_leaves_share(name, ".") && (!home || gp_leaves_share(name, home));
    for (; is_foreign && others && *others; others++)
        is_foreign = gp_leaves_share(name, *others);
    return special || !is_foreign ? special
                                  : "a network share that --allow-folder has not admitted";
}
