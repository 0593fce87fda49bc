#include "writers/outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "archive/checkpoint_file.h"
#include "base/format.h"
#include "files/ledger.h"
#include "files/paths.h"
#include "files/sources.h"
#include "os/browser.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/replacement.h"
#include "results/complaint.h"
#include "results/summary.h"
#include "writers/csv.h"
#include "writers/html/page.h"
#include "writers/json.h"
#include "writers/log_file.h"
#include "writers/study_writers.h"
#include "writers/text.h"

enum { ANNOUNCED_FAILURES = 10 };

static const GpFormat formats[] = {
#define GP_FORMAT(...) {__VA_ARGS__},
#include "writers/formats.def"
};

typedef struct {
    char text[80];
} Choices;

static Choices choices(bool of_extensions)
{
    Choices list;
    int length = 0;
    for (size_t i = 0; i < GP_COUNT_OF(formats); i++)
        length += sprintf(list.text + length, "%s%s", i ? ", " : "",
                          of_extensions ? formats[i].extension : formats[i].name);
    return list;
}

bool gp_choose_format(GpOutputs *outputs, const char *name)
{
    for (const GpFormat *format = formats; format < formats + GP_COUNT_OF(formats); format++) {
        if (strcasecmp(name, format->name) == 0) {
            outputs->format = format;
            return true;
        }
    }
    return gp_complain("unknown format '%s'; the formats are %s", name, choices(false).text);
}

bool gp_add_output(GpOutputs *outputs, const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < GP_COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i].extension) == 0) {
            GP_PUSH(outputs->files, (GpOutput){path, &formats[i]});
            return true;
        }
    }
    return gp_complain("cannot tell the format of '%s'; end its name in one of %s", path,
                       choices(true).text);
}

static bool refuse(const char *path, const char *what)
{
    return gp_complain("will not overwrite '%s', which is %s", path, what);
}

static bool spares_checkpoint(const char *path)
{
    return !gp_holds_unfinished_run(path) || refuse(path, "the checkpoint of an unfinished run");
}

/* Of each file of results in turn, then of any log; NULL after the last. */
static const char *path_at(const GpOutputs *outputs, size_t i)
{
    if (i < outputs->files.count)
        return outputs->files.items[i].path;
    return i == outputs->files.count ? outputs->log_path : NULL;
}

bool gp_outputs_spare(const GpOutputs *outputs, const char *input)
{
    const char *path = NULL;
    for (size_t i = 0; (path = path_at(outputs, i)); i++) {
        if (gp_is_same_file(path, input))
            return refuse(path, "an input");
        if (!spares_checkpoint(path))
            return false;
    }
    return true;
}

/* Most files are named by a constant, so that the refusal can come before the run. Any name that
 * leads to an output has a dot in it, unless it is a link's. */
static bool is_named_by(const GpModel *model, const char *path)
{
    bool is_named = false;
    for (int i = 0; model->opens_files && i < model->string_count && !is_named; i++) {
        char *named =
            strchr(model->strings[i], '.') ? gp_locate(model, NULL, model->strings[i]) : NULL;
        is_named = named && gp_is_same_file(path, named);
        free(named);
    }
    return is_named;
}

bool gp_outputs_spare_model(const GpOutputs *outputs, const GpModel *model)
{
    const char *path = NULL;
    for (size_t i = 0; (path = path_at(outputs, i)); i++) {
        if (gp_is_source(model, path) || gp_is_same_file(path, gp_program_path()))
            return refuse(path, "an input");
        if (i < outputs->files.count && outputs->log_path &&
            gp_is_same_file(path, outputs->log_path))
            return gp_complain("--log and --output both name %s", path);
        if (is_named_by(model, path))
            return refuse(path, "a data file of the model");
        if (!spares_checkpoint(path))
            return false;
    }
    return true;
}

bool gp_outputs_spare_data(const GpOutputs *outputs)
{
    const char *path = NULL;
    for (size_t i = 0; (path = path_at(outputs, i)); i++)
        if (gp_run_uses(outputs->ledger, path))
            return refuse(path, "an input");
    return true;
}

bool gp_outputs_are_writable(const GpOutputs *outputs)
{
    const char *path = NULL;
    for (size_t i = 0; (path = path_at(outputs, i)); i++)
        if (!gp_can_replace(path))
            return gp_complain_of_writing(path);
    return true;
}

bool gp_prints_text(const GpOutputs *outputs)
{
    return !outputs->format || outputs->format == formats;
}

static bool uses(const GpOutputs *outputs, GpWriter *writer)
{
    for (size_t i = 0; i < outputs->files.count; i++)
        if (outputs->files.items[i].format->write_run == writer)
            return true;
    return outputs->format && outputs->format->write_run == writer;
}

bool gp_writes_json(const GpOutputs *outputs)
{
    return uses(outputs, gp_write_json);
}

bool gp_writes_csv(const GpOutputs *outputs)
{
    return uses(outputs, gp_write_csv);
}

static const GpFormat *page_format(void)
{
    const GpFormat *format = formats;
    while (format->write_run != gp_write_html)
        format++;
    return format;
}

static void write_result(FILE *out, const GpFormat *format, const GpResult *result)
{
    (result->study ? format->write_study : format->write_run)(out, result);
}

static bool write_file(const GpOutput *output, const GpResult *result)
{
    GpReplacement replacement;
    if (!gp_begin_replacement(&replacement, output->path))
        return gp_complain_of_writing(output->path);
    write_result(replacement.file, output->format, result);
    return gp_finish_replacement(&replacement) || gp_complain_of_writing(output->path);
}

/* The first of NAME.1.EXT, NAME.2.EXT... that is free. */
static char *free_name_beside(const char *path)
{
    const char *dot = strrchr(gp_base_name(path), '.');
    const char *extension = dot ? dot : strchr(path, '\0');
    for (int number = 1;; number++) {
        char *name = gp_format("%.*s.%d%s", (int)(extension - path), path, number, extension);
        if (!gp_name_is_taken(name))
            return name;
        free(name);
    }
}

/* NULL if the path itself may be written. Otherwise it complains, and the caller frees the name. */
static char *name_instead_of(const GpOutputs *outputs, const char *path)
{
    bool is_free = gp_run_uses(outputs->ledger, path) ? refuse(path, "a data file of the model")
                                                      : spares_checkpoint(path);
    if (is_free && gp_file_status(path).kind && !gp_is_writable(path) && errno == EBUSY)
        is_free = gp_complain_of_writing(path);
    return is_free ? NULL : free_name_beside(path);
}

/* Frees `instead`, and returns whether the file is where it was asked for. */
static bool conclude(bool is_written, const char *what, char *instead)
{
    if (!instead)
        return is_written;
    char *note = gp_format("%s in '%s' instead", what, instead);
    if (is_written)
        gp_remark("note", note);
    free(note);
    free(instead);
    return false;
}

static void show(const char *path)
{
    char real[GP_MAX_PATH];
    bool is_shown = gp_resolve_path(path, real) && gp_show_in_browser(real);
    char *note =
        gp_format("%sthe report is in '%s'", is_shown ? "" : "no browser would start; ", path);
    gp_remark(is_shown ? "note" : "warning", note);
    free(note);
}

/* The first page that is written is the one to show. */
static bool deliver_file(const GpOutputs *outputs, GpOutput output, const GpResult *result,
                         bool *owes_page)
{
    char *instead = name_instead_of(outputs, output.path);
    output.path = instead ? instead : output.path;
    bool is_written = write_file(&output, result);
    if (is_written && *owes_page && output.format == page_format()) {
        show(output.path);
        *owes_page = false;
    }
    return conclude(is_written, "the results are", instead);
}

/* The page is named after the model, and takes the place of no file. The model's folder may be one
 * that the user can only read. */
static bool deliver_page(const GpResult *result)
{
    const char *model = gp_base_name(result->origin.model);
    const char *dot = strrchr(model, '.');
    int stem = (int)(dot && dot > model ? (size_t)(dot - model) : strlen(model));
    char *name = gp_format("%.*s%s", stem, model, page_format()->extension);
    char *path = gp_name_is_taken(name) ? free_name_beside(name) : gp_format("%s", name);
    char folder[GP_MAX_PATH];
    if (!gp_can_replace(path) && gp_make_scratch_folder(folder)) {
        free(path);
        path = gp_format("%s/%s", folder, name);
    }
    bool is_written = write_file(&(GpOutput){path, page_format()}, result);
    if (is_written)
        show(path);
    free(path);
    free(name);
    return is_written;
}

bool gp_deliver_log(const GpOutputs *outputs)
{
    char *instead = name_instead_of(outputs, outputs->log_path);
    return conclude(gp_finish_log_file(outputs->log, instead), "the log is", instead);
}

bool gp_deliver(const GpOutputs *outputs, const GpResult *result, bool is_printed)
{
    bool is_whole = true;
    bool owes_page = outputs->shows_page;
    for (size_t i = 0; i < outputs->files.count; i++)
        is_whole &= deliver_file(outputs, outputs->files.items[i], result, &owes_page);
    gp_gather_output(true);
    if (!is_printed)
        write_result(stdout, outputs->format ? outputs->format : formats, result);
    gp_gather_output(false);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        is_whole = gp_complain_of_writing("the output");
        clearerr(stdout);
    }
    if (owes_page)
        is_whole &= deliver_page(result);
    return is_whole;
}

static void announce_failures(const GpStudy *study, const char *program)
{
    int left = ANNOUNCED_FAILURES;
    GpTexts scratch = {0};
    for (size_t at = 0; at < study->point_count; at++) {
        const GpPoint *point = &study->points[at];
        for (size_t i = 0; i < point->failures.count && left > 0; i++, left--) {
            GpRemark failure = point->failures.items[i];
            fprintf(stderr, "%s\n  to replay replication %" PRId64 ": %s %s\n", failure.text,
                    failure.replication + 1, program,
                    gp_replay_options(&scratch, study, at, failure.replication));
        }
    }
    gp_free_texts(&scratch);
}

void gp_announce(const GpResult *result, const GpOutputs *outputs, const char *program)
{
    bool are_on_screen =
        gp_prints_text(outputs) && gp_is_terminal(stdout) && gp_is_terminal(stderr);
    for (size_t i = 0; i < result->warnings.count && !are_on_screen; i++)
        gp_remark("warning", result->warnings.items[i]);
    if (!result->error)
        return;
    announce_failures(result->study, program);
    gp_complain("%s", result->error);
}
