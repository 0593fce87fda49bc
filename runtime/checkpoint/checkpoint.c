#include "checkpoint/checkpoint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "checkpoint/saved.h"
#include "files/ledger.h"
#include "files/sources.h"
#include "language/tables.h"
#include "os/files.h"
#include "os/replacement.h"
#include "os/signals.h"
#include "os/threads.h"
#include "results/complaint.h"
#include "writers/log_file.h"

enum { RUNNING_PER_EARLY_SAVING = 20 };

typedef struct {
    const GpOptions *options;
    GpArchiver *archiver; /* of the state, or NULL to pass over it */
    void *data;
    bool is_finished, has_log;
    GP_ARRAY(GpGiven) saved;
} Body;

static bool decides(const char *name, bool has_log)
{
    return gp_option_has(name, GP_DECIDES | (has_log ? GP_FILTERS : 0));
}

int32_t gp_count_jobs_of_deck(void)
{
    int32_t count = 0;
    while (gp_jobs[count])
        count++;
    return count;
}

static void archive_identity(GpArchive *a)
{
    const char *title = gp_archive_text(a, gp_jobs[0]->title);
    int32_t count = gp_count_jobs_of_deck();
    bool is_same = gp_archive_small(a, count, 0, INT32_MAX) == count;
    const char *digest = "";
    for (int32_t job = 0; is_same && job < count; job++) {
        digest = gp_archive_text(a, gp_jobs[job]->digest);
        is_same = strcmp(digest, gp_jobs[job]->digest) == 0;
    }
    if (is_same)
        return;
    for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++)
        if (strcmp(digest, gp_jobs[0]->digests[dialect]) == 0)
            gp_refuse(a, "its run read the model in another dialect; build it with --dialect %s",
                      gp_dialects[dialect].name);
    if (strcmp(title, gp_jobs[0]->title) != 0)
        gp_refuse(a, "it belongs to another model, %.200s", title);
    gp_refuse(a, "it belongs to %.200s with another text, dialect or --compat", title);
}

static void archive_body(GpArchive *a, void *data)
{
    Body *body = data;
    body->is_finished = gp_archive_is_finished(a, body->is_finished);
    archive_identity(a);
    for (size_t i = 0; !a->is_reading && i < body->options->given.count; i++)
        if (decides(body->options->given.items[i].name, body->options->log_file))
            GP_PUSH(body->saved, body->options->given.items[i]);
    GP_ARCHIVE_EACH (a, i, body->saved) {
        GpGiven *option = &body->saved.items[i];
        option->name = gp_archive_text(a, option->name);
        option->value = gp_archive_text(a, option->value);
        gp_require(a, decides(option->name, true));
        body->has_log |= strcmp(option->name, "--log") == 0;
    }
    if (!body->archiver) {
        a->unread.size = 0;
        return;
    }
    gp_archive_ledger(a, body->options->outputs.ledger, gp_jobs, body->options->folders.items);
    body->archiver(a, body->data);
    /* The log comes last, so that it has every row from before the states above. */
    if (body->options->outputs.log)
        gp_archive_log_file(a, body->options->outputs.log, body->is_finished);
}

static bool refuse(const GpOptions *options, const char *reason)
{
    return gp_complain("cannot resume from %s: %s", options->resume, reason);
}

static bool read_body(Body *body)
{
    const GpOptions *options = body->options;
    GpFault fault;
    return gp_read_archive((GpSlice){options->resumed.body, options->resumed.size},
                           options->resumed.version, archive_body, body, &fault) ||
           refuse(options, fault.text);
}

static bool was_given(const Body *body, GpGiven option)
{
    for (size_t i = 0; i < body->saved.count; i++)
        if (strcmp(body->saved.items[i].name, option.name) == 0 &&
            strcmp(body->saved.items[i].value, option.value) == 0)
            return true;
    return false;
}

static void add_words(GpWords *words, GpGiven option)
{
    GP_PUSH(*words, option.name);
    if (*option.value)
        GP_PUSH(*words, option.value);
}

/* The saved options, and then those given now that decide nothing. */
static bool adopt_options(GpOptions *options, const Body *body)
{
    for (size_t i = 0; i < options->given.count; i++) {
        GpGiven option = options->given.items[i];
        if (decides(option.name, body->has_log) && !was_given(body, option))
            return gp_complain("cannot resume from %s: its run had no %s %s; leave that out, as "
                               "the checkpoint holds the options of its run",
                               options->resume, option.name, option.value);
    }
    GpWords words = {0};
    for (size_t i = 0; i < body->saved.count; i++)
        add_words(&words, body->saved.items[i]);
    for (size_t i = 0; i < options->given.count; i++)
        if (!decides(options->given.items[i].name, body->has_log))
            add_words(&words, options->given.items[i]);
    GP_PUSH(words, NULL);
    GpOptions given = *options;
    bool is_parsed = gp_parse_options(options, (char **)words.items);
    options->resumed = given.resumed;
    given.resumed.body = NULL;
    is_parsed = is_parsed || refuse(&given, "the options in it are not valid");
    gp_free_options(&given);
    free(words.items);
    return is_parsed;
}

bool gp_open_resumed(GpOptions *options)
{
    if (!options->resume)
        return true;
    const char *reason = gp_load_checkpoint(options->resume, &options->resumed);
    if (reason)
        return refuse(options, reason);
    Body body = {.options = options};
    bool is_open = read_body(&body) && adopt_options(options, &body);
    free(body.saved.items);
    return is_open;
}

bool gp_read_resumed(const GpOptions *options, GpArchiver *archiver, void *data)
{
    Body body = {.options = options, .archiver = archiver, .data = data};
    bool is_read = read_body(&body);
    free(body.saved.items);
    return is_read;
}

static bool has_contents(const char *path)
{
    GpFileStatus status = gp_file_status(path);
    return status.kind == GP_REGULAR_FILE && status.size > 0;
}

static bool overwrites_nothing(const GpOptions *options)
{
    const char *path = options->checkpoint;
    if (has_contents(path) && !gp_is_checkpoint(path))
        return gp_complain("will not overwrite '%s', which is not a checkpoint", path);
    for (size_t i = 0; i < options->outputs.files.count; i++)
        if (gp_is_same_file(options->outputs.files.items[i].path, path))
            return gp_complain("--checkpoint and --output both name %s", path);
    if (options->log_file && gp_is_same_file(options->log_file, path))
        return gp_complain("--checkpoint and --log both name %s", path);
    if (options->log_file && gp_file_status(options->log_file).kind == GP_DEVICE_OR_PIPE)
        return gp_complain("--checkpoint needs a --log that is a file, since a resumed run cannot "
                           "take rows back from %s",
                           options->log_file);
    return true;
}

GpExitStatus gp_prepare_checkpoint(const GpOptions *options)
{
    if (options->resume && !gp_outputs_spare(&options->outputs, options->resume))
        return GP_EXIT_USAGE;
    if (options->resume && options->resumed.version == 1)
        gp_remark("note", "the checkpoint is from an earlier gpssc, and the run goes on under the "
                          "present rules; the changelog lists those that have changed");
    if (!options->checkpoint && options->has_checkpoint_interval) {
        gp_complain("--checkpoint-every needs --checkpoint, to name the file");
        return GP_EXIT_USAGE;
    }
    if (!options->checkpoint)
        return GP_EXIT_DONE;
    if (!overwrites_nothing(options))
        return GP_EXIT_USAGE;
    if (!gp_can_replace(options->checkpoint)) {
        gp_complain_of_writing(options->checkpoint);
        return GP_EXIT_ENVIRONMENT;
    }
    bool conducts = false;
    for (const GpModel *const *job = gp_jobs; *job; job++)
        conducts |= (*job)->conducts;
    if (conducts)
        gp_remark("note", "a PLUS experiment cannot be saved: no checkpoint is written between a "
                          "CONDUCT and its end");
    if (options->finds_warmup && !options->resume)
        gp_remark("note", "the pilot runs of --warmup auto cannot be saved: checkpoints begin "
                          "after them");
    return GP_EXIT_DONE;
}

GpCheckpointer gp_new_checkpointer(const GpOptions *options)
{
    bool resumes_in_place = options->resume && options->checkpoint &&
                            gp_is_same_file(options->resume, options->checkpoint);
    return (GpCheckpointer){options, gp_seconds(), .has_written = resumes_in_place};
}

bool gp_checkpoint_is_due(const GpCheckpointer *checkpointer, bool is_wanted_early)
{
    if (!checkpointer->options->checkpoint)
        return false;
    double elapsed = gp_seconds() - checkpointer->written_at;
    return elapsed >= checkpointer->options->checkpoint_interval ||
           (is_wanted_early && (checkpointer->has_written || checkpointer->options->resume) &&
            elapsed >= RUNNING_PER_EARLY_SAVING * checkpointer->cost);
}

/* The first of FILE.old, FILE.old2 and so on that is free, or holds only a finished run. */
static char *name_for_former(const char *path)
{
    for (int number = 1;; number++) {
        char *name = number == 1 ? gp_format("%s.old", path) : gp_format("%s.old%d", path, number);
        if (!gp_name_is_taken(name) || (gp_is_checkpoint(name) && !gp_holds_unfinished_run(name)))
            return name;
        free(name);
    }
}

/* To repeat a command and forget --resume must not cost the week that the file holds. */
static bool keep_former(const char *path, const GpReplacement *replacement)
{
    if (!has_contents(path))
        return true;
    char *copy = name_for_former(path);
    bool is_kept = gp_keep_replaced(replacement, copy);
    int cause = errno;
    char *note = gp_format("%s is not being resumed, so it is kept as %s", path, copy);
    if (is_kept)
        gp_remark("note", note);
    free(note);
    free(copy);
    errno = cause;
    return is_kept;
}

static bool write_file(const GpCheckpointer *checkpointer, GpSlice body)
{
    const char *path = checkpointer->options->checkpoint;
    GpReplacement replacement;
    if (!gp_begin_replacement(&replacement, path))
        return false;
    gp_put_checkpoint(replacement.file, body);
    if (fflush(replacement.file) == 0 && !ferror(replacement.file) &&
        (checkpointer->has_written || keep_former(path, &replacement)))
        return gp_finish_replacement(&replacement);
    gp_abandon_replacement(&replacement);
    return false;
}

bool gp_write_checkpoint(GpCheckpointer *checkpointer, GpArchiver *archiver, void *data)
{
    double began = gp_seconds();
    Body body = {.options = checkpointer->options,
                 .archiver = archiver,
                 .data = data,
                 .is_finished = checkpointer->is_finished};
    size_t length = 0;
    char *bytes = gp_write_archive(archive_body, &body, &length);
    GpLogFile *log = checkpointer->options->outputs.log;
    bool is_written = gp_sync_log_file(log) && write_file(checkpointer, (GpSlice){bytes, length});
    int cause = errno;
    if (is_written)
        gp_pin_log_file(log);
    free(bytes);
    free(body.saved.items);
    checkpointer->written_at = gp_seconds();
    checkpointer->cost = checkpointer->written_at - began;
    checkpointer->has_written |= is_written;
    /* A backup that is reading the last checkpoint must not end a week's run. */
    bool can_wait = !is_written && cause == EBUSY && checkpointer->has_written &&
                    !checkpointer->is_finished && !gp_interruption();
    if (can_wait)
        gp_remark("warning",
                  "another program has the checkpoint open, so it is not saved this time");
    errno = cause;
    return is_written || can_wait;
}

bool gp_write_checkpoint_or_complain(GpCheckpointer *checkpointer, GpArchiver *archiver, void *data)
{
    const char *path = checkpointer->options->checkpoint;
    return !path || gp_write_checkpoint(checkpointer, archiver, data) ||
           gp_complain_of_writing(path);
}
