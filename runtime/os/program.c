#include "os/program.h"

#include <string.h>

#include "os/libc.h"
#include "os/paths.h"
#include "os/process.h"

static const char *path = "", *name = "gpssc";
static char folder[GP_MAX_PATH] = ".";

bool gp_has_program_suffix(const char *file)
{
    size_t length = strlen(file);
    size_t suffix = strlen(gp_program_suffix);
    return length >= suffix && strcasecmp(file + length - suffix, gp_program_suffix) == 0;
}

int gp_begin_program(int count, char **words)
{
    static char bare[GP_MAX_PATH];
    if (count > 0) {
        path = words[0];
        name = gp_base_name(path);
        size_t length = strlen(name) - gp_has_program_suffix(name) * strlen(gp_program_suffix);
        snprintf(bare, sizeof bare, "%.*s", (int)length, name);
        name = bare;
    }
    char own[GP_MAX_PATH];
    if (gp_find_own_path(own)) {
        int length = (int)(gp_base_name(own) - own);
        snprintf(folder, sizeof folder, "%.*s", length > 1 ? length - 1 : length, own);
    }
    return gp_adapt_process(count, words);
}

const char *gp_program_path(void)
{
    return path;
}

const char *gp_program_name(void)
{
    return name;
}

void gp_rename_program(const char *new_name)
{
    name = new_name;
}

const char *gp_own_folder(void)
{
    return folder;
}
