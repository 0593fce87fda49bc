#include "files/paths.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "archive/checkpoint_file.h"
#include "base/confinement.h"
#include "base/format.h"
#include "files/ledger.h"
#include "files/sources.h"
#include "os/files.h"
#include "os/paths.h"

typedef struct {
    const char *text;
    bool is_written;
} Path;

/* Where a name led. Writing a new file may change that. */
typedef struct {
    const char *name;
    const Path *original, *path;
    size_t written_count;
} Name;

typedef struct {
    GpDictionary *paths; /* owns each that is made */
    const char *folder;  /* the model's, or NULL */
    const char *tag;     /* or NULL */
} Search;

/* Takes over the text. */
static Path *keep(Search search, char *text)
{
    Path *path = gp_record_for(search.paths, text, sizeof(Path));
    free(text);
    return path;
}

static GP_PRINTF(2, 3) Path *resolve(Search search, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = gp_format_list(format, arguments);
    va_end(arguments);
    Path *path = keep(search, gp_real_path(text));
    free(text);
    return path;
}

static bool exists(const Path *path)
{
    return gp_file_status(path->text).kind != GP_ABSENT;
}

static const char *native_name(Search search, const char *name)
{
    char *text = gp_format("%s", name);
    name = keep(search, gp_format("%s", gp_native_name(text)))->text;
    free(text);
    return name;
}

static Path *in_folder(Search search, const char *folder, const char *name)
{
    return gp_is_absolute(name) ? resolve(search, "%s", name)
                                : resolve(search, "%s/%s", folder, name);
}

static Path *in_any_case(Search search, Path *path)
{
    char *text = gp_format("%s", path->text);
    if (gp_match_case(text))
        path = resolve(search, "%s", text);
    free(text);
    return path;
}

static Path *tagged(Search search, Path *path)
{
    if (!search.tag)
        return path;
    const char *extension = strrchr(gp_base_name(path->text), '.');
    if (!extension)
        extension = strchr(path->text, '\0');
    int stem = (int)(extension - path->text);
    return resolve(search, "%.*s.%s%s", stem, path->text, search.tag, extension);
}

static Path *locate(Search search, const char *name)
{
    const char *folders[] = {".", search.folder};
    for (size_t i = 0; i < GP_COUNT_OF(folders) && folders[i]; i++) {
        Path *path = in_folder(search, folders[i], name);
        if (tagged(search, path)->is_written)
            return path;
        path = in_any_case(search, path);
        if (exists(path))
            return path;
    }
    return in_folder(search, ".", name);
}

char *gp_locate(const GpModel *model, const char *const *allowed, const char *name)
{
    if (gp_forbidden_name(name, gp_model_folder(model), allowed))
        return NULL;
    GpDictionary paths = {0};
    Search search = {.paths = &paths, .folder = gp_model_folder(model)};
    char *path = gp_format("%s", locate(search, native_name(search, name))->text);
    gp_free_dictionary(&paths);
    return path;
}

static Search search_of(GpSim *sim)
{
    return (Search){&gp_files(sim)->paths, gp_model_folder(sim->model), sim->options.file_tag};
}

/* Returns what follows the innermost allowed folder. */
static const char *confine(GpSim *sim, const Path *path)
{
    if (strlen(path->text) >= GP_MAX_PATH)
        gp_stop(sim, "the path that begins %.60s is too long", path->text);
    if (!gp_is_absolute(path->text))
        gp_fail(sim, GP_FAILED_ENVIRONMENT, "the working directory cannot be reached");
    const char *inner =
        gp_confine(path->text, gp_model_folder(sim->model), sim->options.allowed_folders);
    if (!inner)
        gp_stop(sim,
                "the file %.300s lies outside the model's folder and the working directory; "
                "--allow-folder admits another folder",
                path->text);
    if (gp_is_reserved(sim->options.ledger, path->text))
        gp_stop(sim, "the model uses the file %.300s, so it cannot also be the checkpoint",
                path->text);
    return inner;
}

static const char *admit(GpSim *sim, const char *name)
{
    Search search = search_of(sim);
    const char *what = gp_forbidden_name(name, search.folder, sim->options.allowed_folders);
    if (what)
        gp_stop(sim, "a model may not use %.300s, which names %s", name, what);
    return native_name(search, name);
}

static const Name *look_up(GpSim *sim, const char *name)
{
    GpFiles *files = gp_files(sim);
    Name *known = gp_record_for(&files->names, name, sizeof *known);
    if (!known->path || known->written_count != files->written.count) {
        Search search = search_of(sim);
        Path *original = locate(search, admit(sim, name));
        const Path *own = tagged(search, original);
        confine(sim, original);
        gp_enter_opening(sim->options.ledger, original->text, name);
        *known =
            (Name){known->name, original, own->is_written ? own : original, files->written.count};
    }
    return known;
}

const char *gp_path_to_read(GpSim *sim, const char *name)
{
    return look_up(sim, name)->path->text;
}

const char *gp_original_path(GpSim *sim, const char *name)
{
    return look_up(sim, name)->original->text;
}

bool gp_has_written(GpSim *sim, const char *name)
{
    return look_up(sim, name)->path->is_written;
}

bool gp_has_stale_file(GpSim *sim, const char *name)
{
    const Path *own = tagged(search_of(sim), (Path *)look_up(sim, name)->original);
    return sim->options.file_tag && !own->is_written && exists(own);
}

const char *gp_path_to_write(GpSim *sim, const char *name, bool in_place)
{
    Search search = search_of(sim);
    GpLedger *ledger = sim->options.ledger;
    name = admit(sim, name);
    Path *path = tagged(search, in_place ? locate(search, name) : in_folder(search, ".", name));
    if (path->is_written)
        return path->text;
    if (gp_is_hidden(path->text, confine(sim, path)))
        gp_stop(sim, "a model may not write the hidden file %.300s", path->text);
    if (gp_is_active_name(path->text))
        gp_stop(sim, "a model may not write %.300s, which the system could run as a program",
                path->text);
    if (gp_is_source(sim->model, path->text))
        gp_stop(sim, "a model may not overwrite its own source, %.300s", path->text);
    if (gp_holds_unfinished_run(path->text))
        gp_stop(sim, "a model may not overwrite %.300s, the checkpoint of an unfinished run",
                path->text);
    if (search.tag && gp_run_reads(ledger, path->text))
        gp_stop(sim, "this replication's file would replace %.300s, which the run reads",
                path->text);
    path->is_written = true;
    gp_enter_writing(ledger, path->text);
    GP_PUSH(sim->files->written, (GpWritten){path->text, name, in_place});
    return path->text;
}
