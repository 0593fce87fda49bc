/* gpssc: what each subcommand does. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/farewell.h"
#include "base/quoting.h"
#include "driver/arguments.h"
#include "driver/cache.h"
#include "driver/failure.h"
#include "driver/merge.h"
#include "driver/platform.h"
#include "driver/resuming.h"
#include "language/tables.h"
#include "language/version.h"
#include "language/vocabulary.h"
#include "lsp/server.h"
#include "os/files.h"
#include "os/process.h"
#include "os/program.h"

static const char *quoted(Arena *arena, const char *word)
{
    return arena_adopt(arena, gp_quoted(word), free);
}

/* So that the model can say how to replay a replication. */
static void publish_command(Arena *arena, const Arguments *arguments)
{
    const char *command =
        arena_printf(arena, "gpssc run %s%s", *arguments->model == '-' ? "./" : "",
                     quoted(arena, arguments->model));
    FOR_EACH (char, word, arguments->build_options)
        command = arena_printf(arena, "%s %s", command, quoted(arena, word));
    g_setenv(GP_COMMAND_VARIABLE, command, TRUE);
}

static ExecutableKind executable_kind(const Arguments *arguments)
{
    if (arguments->action == DO_DEBUG)
        return WITH_CONSOLE;
    return arguments->uses_mpi ? WITH_MPI : PLAIN_EXECUTABLE;
}

/* Returns only on failure: the model takes over the process, with its signals and exit status. */
static GpExitStatus run(Arena *arena, const Arguments *arguments, Units units)
{
    const Toolchain *toolchain = toolchain_find(arena, executable_kind(arguments));
    if (!toolchain)
        return GP_EXIT_ENVIRONMENT;
    Words words = {0};
    LIST_PUSH(arena, words, "gpssc");
    FOR_EACH (char, word, arguments->run_options)
        LIST_PUSH(arena, words, word);
    LIST_PUSH(arena, words, NULL);
    publish_command(arena, arguments);

    const char *key = toolchain_key(toolchain, units);
    FILE *executable = cache_find(key);
    if (executable)
        platform_become(executable, words.items);
    /* An entry that will not start is as good as none. */
    executable = cache_build(key, toolchain, units);
    if (executable) {
        platform_become(executable, words.items);
        complain("cannot start the model: %s; %s", gp_cause(), platform.unstartable_hint);
    }
    return GP_EXIT_ENVIRONMENT;
}

static const char *bare_name(Arena *arena, const char *path)
{
    char *name = arena_adopt(arena, g_path_get_basename(path), g_free);
    char *extension = strrchr(name, '.');
    if (extension && extension > name)
        *extension = '\0';
    return name;
}

/* Anything but an earlier executable may be someone's work: the model, or a file it includes. */
static bool may_replace(const char *path)
{
    GpFileStatus status = gp_file_status(path);
    if (status.kind != GP_REGULAR_FILE)
        return status.kind == GP_ABSENT;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return status.size == 0 || (file && platform_is_executable(g_mapped_file_get_contents(file),
                                                               g_mapped_file_get_length(file)));
}

static GpExitStatus copy_executable(FILE *executable, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = platform_map(executable, &error);
    if (file) {
        gp_remove_file(path); /* or the old file's permissions would stay */
        if (gp_name_is_taken(path) && !gp_is_writable(path)) {
            complain("cannot write %s: %s", path, gp_cause());
            return GP_EXIT_ENVIRONMENT;
        }
        g_file_set_contents_full(path, g_mapped_file_get_contents(file),
                                 (gssize)(g_mapped_file_get_length(file) - CACHE_SEAL_SIZE),
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0777, &error);
    }
    if (error)
        complain("cannot write %s: %s", path, error->message);
    return error ? GP_EXIT_ENVIRONMENT : GP_EXIT_DONE;
}

static GpExitStatus build(Arena *arena, const Arguments *arguments, Units units)
{
    const char *path =
        arguments->executable ? arguments->executable : bare_name(arena, arguments->model);
    if (!gp_has_program_suffix(path))
        path = arena_printf(arena, "%s%s", path, gp_program_suffix);
    if (!may_replace(path)) {
        complain("will not overwrite '%s', which is not an executable; choose a name with -o",
                 path);
        return GP_EXIT_USAGE;
    }
    const Toolchain *toolchain = toolchain_find(arena, executable_kind(arguments));
    if (!toolchain)
        return GP_EXIT_ENVIRONMENT;
    const char *key = toolchain_key(toolchain, units);
    FILE *executable = cache_find(key);
    if (!executable)
        executable = cache_build(key, toolchain, units);
    return executable ? copy_executable(executable, path) : GP_EXIT_ENVIRONMENT;
}

static void keep_saved_dialect(Arena *arena, Arguments *arguments, const SourceFile *file)
{
    ParseOptions *parse = &arguments->translation.parse;
    GpDialect dialect;
    if (!find_saved_dialect(arguments->resume, file, arguments->translation, &dialect))
        return;
    parse->has_dialect = true;
    parse->dialect = dialect;
    const char *name = gp_dialects[dialect].name;
    LIST_PUSH(arena, arguments->build_options, arena_printf(arena, "--dialect=%s", name));
    fprintf(stderr, "gpssc: note: reading the model as dialect %s, as the run in %s did\n", name,
            arguments->resume);
}

static GpExitStatus compile(Arena *arena, Arguments *arguments, const SourceFile *file)
{
    if (source_is_report(file)) {
        complain("%s: this is a simulation's report, not a model", file->path);
        return GP_EXIT_REJECTED;
    }
    if (arguments->resume)
        keep_saved_dialect(arena, arguments, file);
    Translation translation = translate(arena, file, &arguments->translation);
    Units units = translation.units;
    diagnostics_print(translation.diagnostics, stderr);
    if (diagnostics_error_count(translation.diagnostics) > 0)
        return GP_EXIT_REJECTED;
    if (arguments->action == DO_RUN || arguments->action == DO_DEBUG)
        return run(arena, arguments, units);
    if (arguments->action == DO_BUILD)
        return build(arena, arguments, units);
    FOR_EACH (char, unit, units)
        fputs(unit, stdout);
    return GP_EXIT_DONE;
}

static GpExitStatus print_text(const SourceFile *file)
{
    const char *stray = NULL;
    if (g_utf8_validate(file->text, file->length, &stray)) {
        fwrite(file->text, 1, (size_t)(file->length - file->gained_line_end), stdout);
        return GP_EXIT_DONE;
    }
    Position position = span_position((Span){file, (int)(stray - file->text), 1});
    complain("%s: line %d is not UTF-8; name the file's encoding, as in --encoding CP1251",
             file->path, position.line);
    return GP_EXIT_REJECTED;
}

static GpExitStatus act(Arena *arena, Arguments *arguments)
{
    if (arguments->action == DO_HELP) {
        print_help(stdout);
        return GP_EXIT_DONE;
    }
    if (arguments->action == DO_VERSION) {
        puts("gpssc " GP_VERSION);
        return GP_EXIT_DONE;
    }
    if (arguments->action == DO_MERGE)
        return merge(arguments);
    const TranslateOptions *options = &arguments->translation;
    if (arguments->action == DO_LSP) /* The protocol asks for 1 if there was no shutdown. */
        return lsp_serve(stdin, stdout, options->parse, options->warnings) ? GP_EXIT_DONE
                                                                           : GP_EXIT_REJECTED;
    const char *path = arguments->model;
    const char *problem = NULL;
    const SourceFile *file = source_read(arena, path, options->parse.encoding, &problem);
    if (!file) {
        complain("%s: %s", path, problem);
        bool is_readable = gp_is_readable(path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
        return is_readable ? GP_EXIT_REJECTED : GP_EXIT_USAGE;
    }
    return arguments->action == DO_TEXT ? print_text(file) : compile(arena, arguments, file);
}

int main(int argc, char **argv)
{
    argc = gp_begin_program(argc, argv);
    catch_exhaustion();
    Arena *arena = arena_new();
    Arguments arguments;
    GpExitStatus status = parse_arguments(arena, argv + MIN(argc, 1), &arguments)
                              ? act(arena, &arguments)
                              : GP_EXIT_USAGE;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write the output: %s", g_strerror(errno));
        status = GP_EXIT_ENVIRONMENT;
    }
    if (arguments.asks && status != GP_EXIT_DONE)
        gp_wait_for_enter();
    arena_free(arena);
    return (int)status;
}
