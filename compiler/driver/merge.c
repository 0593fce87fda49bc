#include "driver/merge.h"

#include <errno.h>

#include "driver/failure.h"
#include "driver/platform.h"
#include "driver/toolchain.h"
#include "os/files.h"

GpExitStatus merge(const Arguments *arguments)
{
    g_autofree char *program = toolchain_runtime_file("merge");
    if (!program)
        return GP_EXIT_ENVIRONMENT;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, "gpssc");
    if (arguments->per_replication)
        g_strv_builder_add(command, "--per-replication");
    if (arguments->format)
        g_strv_builder_add_many(command, "--format", arguments->format, NULL);
    FOR_EACH (char, path, arguments->outputs)
        g_strv_builder_add_many(command, "--output", path, NULL);
    g_strv_builder_add(command, "--");
    FOR_EACH (char, path, arguments->shards)
        g_strv_builder_add(command, path);
    g_auto(GStrv) words = g_strv_builder_end(command);
    FILE *executable = gp_open_file(program, GP_TO_READ);
    if (executable)
        platform_become(executable, words);
    complain("cannot start %s: %s", program, g_strerror(errno));
    return GP_EXIT_ENVIRONMENT;
}
