#include "files/filedef.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/confinement.h"
#include "base/format.h"
#include "core/strings.h"
#include "files/ledger.h"
#include "files/paths.h"
#include "files/put_get.h"
#include "files/sources.h"
#include "os/files.h"
#include "os/paths.h"

static GpDictionary *files_of(GpSim *sim)
{
    GpFiles *files = gp_files(sim);
    if (!files->logical)
        files->logical = gp_allocate(sizeof *files->logical);
    return &files->logical->files;
}

static GpLogicalFile *file_named(GpSim *sim, const GpString *name)
{
    return gp_record_for(files_of(sim), name->text, sizeof(GpLogicalFile));
}

/* False if its output could not be written. */
static bool shut(GpLogicalFile *file)
{
    gp_close_lines(&file->input);
    file->unread = NULL;
    file->blank_lines = 0;
    FILE *output = file->output.file;
    gp_end_lines(&file->output);
    file->output.file = NULL;
    return !output || fclose(output) == 0;
}

static void close_file(GpSim *sim, GpLogicalFile *file)
{
    if (!shut(file))
        gp_fail_to_write(sim, file->path);
}

double gp_close_logical(GpSim *sim, const GpString *name)
{
    close_file(sim, file_named(sim, name));
    return 0;
}

double gp_filedef(GpSim *sim, const GpString *name, const GpString *path)
{
    const char *start = path->text + strspn(path->text, " \t");
    int length = (int)strlen(start);
    while (length > 0 && strchr(" \t", start[length - 1]))
        length--;
    GpLogicalFile *file = file_named(sim, name);
    close_file(sim, file);
    free(file->definition);
    file->definition = gp_format("%.*s", length, start);
    return 0;
}

static const char *file_name(const GpLogicalFile *file)
{
    return file->definition ? file->definition : file->name;
}

/* The names that GPSS/H itself gives to the screen and the keyboard. */
static bool is_terminal(const GpLogicalFile *file)
{
    static const char *const names[] = {"", "CON", "SCREEN", "SERCOM", "SYSPRINT", "GUSER"};
    for (size_t i = 0; i < GP_COUNT_OF(names); i++)
        if (strcasecmp(file_name(file), names[i]) == 0)
            return true;
    return false;
}

static void spare_open_files(GpSim *sim, const char *path)
{
    const GpDictionary *files = &sim->files->logical->files;
    for (size_t i = 0; i < files->records.count; i++) {
        const GpLogicalFile *other = files->records.items[i];
        if ((other->input.file || other->output.file) && gp_is_same_file(path, other->path))
            gp_stop(sim,
                    "to write %.300s would erase it while it is open as %.100s; CLOSE that first",
                    path, other->name);
    }
}

static void open_output(GpSim *sim, GpLogicalFile *file, GpOpening opening)
{
    file->path = gp_path_to_write(sim, file_name(file), false);
    if (opening == GP_TO_OVERWRITE)
        spare_open_files(sim, file->path);
    FILE *output = gp_open_file(file->path, opening);
    if (!output || !gp_begin_lines(&file->output, output, sim->model->encoding, GP_NO_MARK,
                                   opening == GP_TO_OVERWRITE))
        gp_fail_to_write(sim, file->path);
}

GpLogicalFiles *gp_begin_output(GpSim *sim, const GpString *name)
{
    GpLogicalFile *file = file_named(sim, name);
    if (!file->output.file && !is_terminal(file)) {
        close_file(sim, file);
        open_output(sim, file, GP_TO_OVERWRITE);
    }
    GpLogicalFiles *logical = sim->files->logical;
    logical->target = file;
    logical->line.count = 0;
    return logical;
}

/* The ledger can follow the standard input too, if that is a file. */
static void open_terminal(GpSim *sim, GpLogicalFile *file)
{
    file->input.file = stdin;
    file->path = "the standard input";
    file->data = gp_data_file(sim, file->path);
    if (gp_file_position(stdin) < 0)
        return;
    const char *name = gp_standard_input_path();
    char *path = gp_real_path(name);
    gp_enter_opening(sim->options.ledger, path, name);
    gp_enter_reading(sim->options.ledger, path);
    free(path);
}

static void open_input(GpSim *sim, GpLogicalFile *file)
{
    close_file(sim, file);
    gp_flush_logical(sim);
    const char *name = file_name(file);
    file->path = gp_path_to_read(sim, name);
    file->data = gp_data_file(sim, name);
    if (!gp_open_lines(&file->input, file->path, sim->model->encoding))
        gp_stop(sim, "cannot read %s: %s%s", file->path, file->input.fault,
                errno == EPROTO ? "; save it as UTF-8, or give --encoding UTF-16" : "");
    if (gp_has_written(sim, name))
        file->data->findings = GP_SURVEYED | GP_COMMAS_SEPARATE;
    else
        gp_depend_on(sim, file->data);
}

double gp_begin_input(GpSim *sim, const GpString *name)
{
    GpLogicalFile *file = file_named(sim, name);
    if (!file->input.file)
        (is_terminal(file) ? open_terminal : open_input)(sim, file);
    if (file->is_line_used)
        file->unread = NULL;
    sim->files->logical->source = file;
    return 0;
}

void gp_flush_logical(GpSim *sim)
{
    const GpDictionary *files = &sim->files->logical->files;
    for (size_t i = 0; i < files->records.count; i++) {
        const GpLogicalFile *file = files->records.items[i];
        if (file->output.file && fflush(file->output.file) != 0)
            gp_fail_to_write(sim, file->path);
    }
}

/* A terminal or a pipe has no position, and is read on from wherever it stands. */
static void archive_input(GpArchive *a, GpLogicalFile *file)
{
    GpLineReader *input = &file->input;
    if (a->is_reading)
        gp_begin_input(a->sim,
                       gp_string_of(gp_make_string(a->sim, file->name, strlen(file->name))));
    int64_t position = gp_archive_signed(a, gp_file_position(input->file));
    if (a->is_reading && position >= 0)
        gp_set_file_position(input->file, position);
    GP_ARCHIVE_TALLY(a, input->line_number);
    GP_ARCHIVE_TALLY(a, file->blank_lines);
    GP_ARCHIVE(a, file->is_line_used);
    if (!gp_archive_flag(a, file->unread))
        return;
    int64_t used = file->unread ? file->unread - input->line.items : 0;
    char *line = input->line.items = gp_archive_copy(a, input->line.items);
    if (!line)
        gp_refuse_contents(a);
    size_t length = strlen(line);
    if (a->is_reading)
        input->line.capacity = length + 1;
    file->unread = line + gp_archive_whole(a, used, 0, (int64_t)length);
}

void gp_archive_logical(GpArchive *a)
{
    GpDictionary *dictionary = files_of(a->sim);
    size_t count = gp_archive_count(a, dictionary->records.count);
    for (size_t i = 0; i < count; i++) {
        GpLogicalFile *file = a->is_reading ? NULL : dictionary->records.items[i];
        const char *name = gp_archive_text(a, file ? file->name : NULL);
        gp_require(a, a->sim->model->opens_files && !gp_look_up(dictionary, name));
        file = gp_record_for(dictionary, name, sizeof *file);
        file->definition = gp_archive_copy(a, file->definition);
        bool is_output = gp_archive_flag(a, file->output.file);
        if (is_output && a->is_reading)
            open_output(a->sim, file, GP_TO_APPEND);
        if (!is_output && gp_archive_flag(a, file->input.file))
            archive_input(a, file);
    }
}

void gp_free_logical(GpLogicalFiles *logical)
{
    for (size_t i = 0; i < logical->files.records.count; i++) {
        GpLogicalFile *file = logical->files.records.items[i];
        shut(file);
        free(file->definition);
    }
    gp_free_dictionary(&logical->files);
    free(logical->line.items);
    free(logical);
}
