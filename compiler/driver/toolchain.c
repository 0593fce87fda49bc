/* Finds the C compiler and the runtime, and builds a model with them. */
#include "driver/toolchain.h"

#include <inttypes.h>
#include <string.h>

#include "driver/failure.h"
#include "driver/platform.h"
#include "emit/emit.h"
#include "os/files.h"
#include "os/process.h"
#include "os/program.h"

/* The Makefile supplies MODEL_LIBS, and SANITIZER_FLAGS: an instrumented runtime needs
 * instrumented models.
 * A tail call would turn a formula that reads itself into an endless loop. Paired stores are
 * slower than single ones, and a few comparisons are predicted better than a table of jumps. */
static const char *const compiler_flags[] = {
    "-std=c11",
    "-O2",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-optimize-sibling-calls",
    "-fno-tree-slp-vectorize",
    ("--param=case-values-threshold=" G_STRINGIFY(COMPARED_CASES)),
    "-w",
    "-pipe",
    SANITIZER_FLAGS NULL};
static const char *const libraries[] = {MODEL_LIBS NULL};

typedef struct {
    const char *variable, *command, *noun, *package;
    const char *source; /* to compile with the model, or NULL */
    bool edits_lines;
} Compiler;

static const Compiler compilers[] = {
    [PLAIN_EXECUTABLE] = {"CC", "cc", "C compiler", "build-essential", NULL, false},
    [WITH_MPI] = {"MPICC", "mpicc", "MPI compiler", "libopenmpi-dev openmpi-bin",
                  "#include \"experiment/network_mpi.inc\"\n", false},
    [WITH_CONSOLE] = {"CC", "cc", "C compiler", "build-essential",
                      "#include \"console/console.h\"\n"
                      "int main(int argc, char **argv) { return gp_console_main(argc, argv); }\n",
                      true},
};

struct Toolchain {
    Arena *arena;
    const Compiler *kind;
    char **compiler; /* the words of its command */
    const char *runtime_folder, *runtime_digest;
};

static bool find_own_compiler(Toolchain *toolchain)
{
    if (toolchain->kind == &compilers[WITH_MPI]) {
        complain("this system's gpssc has no MPI; share the work with --jobs or --shard");
        return false;
    }
    char *program = toolchain_runtime_file(platform.own_compiler);
    if (!program)
        return false;
    toolchain->compiler = g_new0(char *, 2);
    toolchain->compiler[0] = program;
    arena_adopt(toolchain->arena, toolchain->compiler, (GDestroyNotify)g_strfreev);
    if (gp_file_status(program).kind != GP_REGULAR_FILE)
        complain("its C compiler, %s, is missing; install gpssc again", program);
    return gp_file_status(program).kind == GP_REGULAR_FILE;
}

static bool find_compiler(Toolchain *toolchain)
{
    if (platform.own_compiler)
        return find_own_compiler(toolchain);
    const Compiler *kind = toolchain->kind;
    const char *command = g_getenv(kind->variable);
    if (!command || !*command)
        command = kind->command;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(command, NULL, &toolchain->compiler, &error)) {
        complain("cannot make sense of %s: %s", kind->variable, error->message);
        return false;
    }
    arena_adopt(toolchain->arena, toolchain->compiler, (GDestroyNotify)g_strfreev);
    g_autofree char *program = g_find_program_in_path(toolchain->compiler[0]);
    if (!program)
        complain("cannot find the %s '%s'. Install one (on Debian: sudo apt install %s), or name "
                 "yours in %s",
                 kind->noun, toolchain->compiler[0], kind->package, kind->variable);
    return program != NULL;
}

/* The program is PREFIX/bin/gpssc and its runtime PREFIX/lib/gpssc, wherever PREFIX is moved. */
char *toolchain_runtime_file(const char *name)
{
    g_autofree char *route = g_build_filename("..", "lib", "gpssc", name, NULL);
    if (gp_is_absolute(gp_own_folder()))
        return g_canonicalize_filename(route, gp_own_folder());
    complain(
        "cannot find the runtime that belongs to gpssc: the system does not say where gpssc is");
    return NULL;
}

static bool find_runtime(Toolchain *toolchain)
{
    Arena *arena = toolchain->arena;
    g_autoptr(GError) error = NULL;
    char *digest = NULL;
    toolchain->runtime_folder = arena_adopt(arena, toolchain_runtime_file("."), g_free);
    if (!toolchain->runtime_folder)
        return false;
    g_file_get_contents(arena_printf(arena, "%s/digest", toolchain->runtime_folder), &digest, NULL,
                        &error);
    if (error)
        complain("cannot find the runtime that belongs to gpssc: %s", error->message);
    toolchain->runtime_digest = arena_adopt(arena, digest, g_free);
    return !error;
}

const Toolchain *toolchain_find(Arena *arena, ExecutableKind kind)
{
    Toolchain *toolchain = ARENA_NEW(arena, Toolchain);
    toolchain->arena = arena;
    toolchain->kind = &compilers[kind];
    return find_compiler(toolchain) && find_runtime(toolchain) ? toolchain : NULL;
}

/* With its NUL, so that two texts cannot run together. */
static void digest_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* Asking a compiler for its version would cost more than the rest of a cached run. */
static void digest_program(GChecksum *checksum, const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (path) {
        GpFileStatus status = gp_file_status(path);
        g_autofree char *identity =
            g_strdup_printf("%s %" PRId64 " %" PRIu64, path, status.size, status.changed_at);
        digest_text(checksum, identity);
    }
}

const char *toolchain_key(const Toolchain *toolchain, Units units)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    /* Any word may be a program, as in "ccache gcc". */
    for (char **word = toolchain->compiler; *word; word++) {
        digest_text(checksum, *word);
        digest_program(checksum, *word);
    }
    for (const char *const *flag = compiler_flags; *flag; flag++)
        digest_text(checksum, *flag);
    for (const char *const *library = libraries; *library; library++)
        digest_text(checksum, *library);
    digest_text(checksum, toolchain->kind->source ? toolchain->kind->source : "");
    digest_text(checksum, toolchain->runtime_digest);
    FOR_EACH (char, unit, units)
        digest_text(checksum, unit);
    return arena_printf(toolchain->arena, "%s%s", g_checksum_get_string(checksum),
                        gp_program_suffix);
}

const char *toolchain_compile(const Toolchain *toolchain, Units units, const char *folder)
{
    Arena *arena = toolchain->arena;
    const char *runtime = toolchain->runtime_folder;
    const char *executable = arena_printf(arena, "%s/model%s", folder, gp_program_suffix);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)toolchain->compiler);
    g_strv_builder_addv(command, (const char **)compiler_flags);
    g_strv_builder_add_many(command, arena_printf(arena, "-I%s/include", runtime), "-o", executable,
                            NULL);
    for (int i = 0; i < units.count + (toolchain->kind->source != NULL); i++) {
        const char *text = i < units.count ? units.items[i] : toolchain->kind->source;
        const char *path = arena_printf(arena, "%s/model%d.c", folder, i + 1);
        g_autoptr(GError) error = NULL;
        if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error)) {
            complain("%s", error->message);
            return NULL;
        }
        g_strv_builder_add(command, path);
    }
    g_strv_builder_add(command, arena_printf(arena, "%s/libgpssc.a", runtime));
    g_strv_builder_addv(command, (const char **)libraries);
    const char *role = "the C compiler";
    if (toolchain->kind->edits_lines && platform.editing_library) {
        g_strv_builder_add(command, platform.editing_library);
        role = arena_printf(arena, "this needs %s (on Debian: sudo apt install libedit-dev); %s",
                            platform.editing_library, role);
    }
    g_auto(GStrv) words = g_strv_builder_end(command);
    return platform_run(role, words) ? executable : NULL;
}
