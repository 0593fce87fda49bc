#include "driver/merge.h"

#include <string.h>

#include "driver/failure.h"
#include "driver/platform.h"
#include "driver/toolchain.h"
#include "os/files.h"
#include "os/process.h"

/* The shells of Windows leave a pattern such as part*.json to the program. */
static void add_shards(GStrvBuilder *command, const char *path)
{
    const char *pattern = gp_base_name(path);
    g_autofree char *folder = g_strdup_printf("%.*s.", (int)(pattern - path), path);
    bool is_pattern = strpbrk(pattern, "*?") && !gp_name_is_taken(path);
    g_autoptr(GDir) listing = is_pattern ? g_dir_open(folder, 0, NULL) : NULL;
    bool has_match = false;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_pattern_match_simple(pattern, name)) {
            g_autofree char *shard = g_strdup_printf("%.*s%s", (int)(pattern - path), path, name);
            g_strv_builder_add(command, shard);
            has_match = true;
        }
    }
    if (!has_match)
        g_strv_builder_add(command, path);
}

GpExitStatus merge(const Arguments *arguments)
{
    g_autofree char *name = g_strconcat("merge", gp_program_suffix, NULL);
    g_autofree char *program = toolchain_runtime_file(name);
    if (!program)
        return GP_EXIT_ENVIRONMENT;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, "gpssc");
    if (arguments->per_replication)
        g_strv_builder_add(command, "--per-replication");
    if (arguments->opens_report)
        g_strv_builder_add(command, "--open");
    if (arguments->format)
        g_strv_builder_add_many(command, "--format", arguments->format, NULL);
    FOR_EACH (char, path, arguments->outputs)
        g_strv_builder_add_many(command, "--output", path, NULL);
    g_strv_builder_add(command, "--");
    FOR_EACH (char, path, arguments->shards)
        add_shards(command, path);
    g_auto(GStrv) words = g_strv_builder_end(command);
    FILE *executable = gp_open_file(program, GP_TO_READ);
    if (executable)
        platform_become(executable, words);
    complain("cannot start %s: %s", program, gp_cause());
    return GP_EXIT_ENVIRONMENT;
}
