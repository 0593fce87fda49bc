/* The program behind `gpssc merge`, which joins the shards of an experiment into the result that
 * one run would have given. It is apart from the library, so that models need no parser of JSON. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "merge/shard.h"
#include "os/paths.h"
#include "results/complaint.h"
#include "results/shell.h"
#include "results/summary.h"
#include "writers/outputs.h"

enum { LISTED_GAPS = 20 };

/* The first shard becomes the whole, as the others are added to it. */
typedef struct {
    const GpOutputs *outputs;
    GpShard whole;
    const char *first_path;
    const char **paths; /* by shard number, from 1 */
    bool has_noted_rules;
} Merger;

/* A source that has been edited since is known by its name. */
static bool is_input(const GpResult *result, const char *path)
{
    for (size_t i = 0; i < result->inputs.count; i++)
        if (gp_file_has_digest(path, result->inputs.items[i]))
            return true;
    return strcmp(gp_base_name(path), result->origin.model) == 0;
}

static bool read_shard(Merger *merger, const char *path, GpShard *shard)
{
    if (!gp_read_shard(path, shard))
        return false;
    for (size_t i = 0; i < merger->outputs->files.count; i++) {
        const char *output = merger->outputs->files.items[i].path;
        if (is_input(&shard->result, output))
            return gp_complain("will not overwrite '%s', which is an input", output);
    }
    if (shard->form == GP_FIRST_SHARD && !merger->has_noted_rules)
        gp_remark("note",
                  gp_keep(&shard->result.texts,
                          "%s is from an earlier gpssc, whose warm-up was a RESET. It keeps "
                          "its values and warm-ups, and is summarised by the present rules",
                          path));
    merger->has_noted_rules |= shard->form == GP_FIRST_SHARD;
    return true;
}

static void free_shard(GpShard *shard)
{
    gp_free_study(&shard->study);
    gp_free_result(&shard->result);
}

static bool differs(const Merger *merger, const char *path, const char *what, const char *ours,
                    const char *theirs)
{
    if (strcmp(ours, theirs) == 0)
        return false;
    gp_complain("%s is from another experiment than %s: it has %s '%s', and not '%s'", path,
                merger->first_path, what, theirs, ours);
    return true;
}

static bool has_other_data(const Merger *merger, const char *path, const GpOrigin *theirs)
{
    const GpOrigin *ours = &merger->whole.result.origin;
    for (size_t i = 0; i < ours->data.count; i++) {
        if (i < theirs->data.count &&
            gp_same_digest(ours->data.items[i].digest, theirs->data.items[i].digest))
            continue;
        gp_complain("%s is from another experiment than %s: the data in '%s' differed", path,
                    merger->first_path, ours->data.items[i].path);
        return true;
    }
    return false;
}

static bool is_foreign(const Merger *merger, const char *path, const GpShard *shard)
{
    const GpOrigin *ours = &merger->whole.result.origin;
    const GpOrigin *theirs = &shard->result.origin;
    const GpStudy *whole = &merger->whole.study;
    const GpStudy *part = &shard->study;
    if (differs(merger, path, "the version", ours->version, theirs->version) ||
        differs(merger, path, "the model hash", ours->digest, theirs->digest) ||
        differs(merger, path, "the options", whole->run_options, part->run_options) ||
        differs(merger, path, "the options", whole->options, part->options) ||
        has_other_data(merger, path, theirs))
        return true;
    if (part->shard_count == whole->shard_count && part->point_count == whole->point_count)
        return false;
    gp_complain("%s is from another experiment than %s: it is one of %" PRId64
                " shards, and not of %" PRId64,
                path, merger->first_path, part->shard_count, whole->shard_count);
    return true;
}

typedef struct {
    void *from, *to;
} Move;

/* To the same member of another record. An array changes places with the one that was there. */
static void move_field(const GpVisitor *v, GpField field)
{
    const Move *move = v->data;
    void *target = (char *)move->to + ((char *)field.address - (char *)move->from);
    GpNumbers spare;
    memcpy(&spare, target, field.size);
    memcpy(target, field.address, field.size);
    if (field.type == GP_FIELD_NUMBERS)
        *(GpNumbers *)field.address = spare;
    else if (field.type == GP_FIELD_TEXT)
        *(const char **)target = gp_keep(v->texts, "%s", *(const char **)target);
}

#define MOVER(study, from, to) \
    (&(GpVisitor){move_field, &(Move){from, to}, GP_TO_KEEP, GP_PRESENT_FORM, &(study)->texts})

static void add_point(GpStudy *study, GpPoint *whole, GpPoint *part)
{
    if (part->outcomes.count)
        gp_visit_point(MOVER(study, part, whole), part);
    for (int64_t i = part->first; i < gp_point_end(part); i++)
        gp_put_outcome(whole, i, gp_outcome(part, i));
    for (size_t i = 0; i < part->failures.count; i++)
        gp_put_failure(whole, part->failures.items[i].replication, part->failures.items[i].text);
    if (part->notice.text)
        gp_put_notice(whole, part->notice.replication, part->notice.text);
    for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++) {
        GP_EACH_SERIES (from, part, kind) {
            GpSeries *to = gp_period_series(whole, kind, from->name, from->period, 0, 0);
            bool was_constant = to->is_constant;
            gp_visit_series(MOVER(study, from, to), from);
            to->is_constant |= was_constant;
            for (int64_t i = part->first; i < gp_point_end(part); i++)
                gp_put_value(whole, to, i, gp_series_value(part, from, i));
        }
    }
}

static void add_points(GpStudy *whole, GpPoint *parts)
{
    for (size_t at = 0; at < whole->point_count; at++)
        add_point(whole, &whole->points[at], &parts[at]);
}

/* The first shard's points start at its own first replication, so they are made anew. */
static bool begin(Merger *merger, const char *path)
{
    if (!read_shard(merger, path, &merger->whole))
        return false;
    GpStudy *study = &merger->whole.study;
    GpStudy part = {.points = study->points, .point_count = study->point_count};
    study->points = NULL;
    study->point_count = study->point_room = 0;
    for (size_t at = 0; at < part.point_count; at++)
        gp_add_point(study, part.points[at].place);
    add_points(study, part.points);
    gp_free_study(&part);
    merger->paths = gp_allocate(((size_t)study->shard_count + 1) * sizeof *merger->paths);
    merger->paths[study->shard] = merger->first_path = path;
    return true;
}

static bool shares_warmups(const Merger *merger, const char *path, const GpStudy *part)
{
    for (size_t at = 0; at < part->point_count; at++) {
        const GpPoint *ours = &merger->whole.study.points[at];
        const GpPoint *theirs = &part->points[at];
        if (ours->outcomes.count && theirs->outcomes.count && ours->warmup != theirs->warmup)
            return gp_complain("%s has a warm-up of %.15g where the shards before it have %.15g; "
                               "run all shards with the same gpssc",
                               path, theirs->warmup, ours->warmup);
    }
    return true;
}

static bool add_shard(Merger *merger, const char *path, GpShard *shard)
{
    if (!read_shard(merger, path, shard) || is_foreign(merger, path, shard) ||
        !shares_warmups(merger, path, &shard->study))
        return false;
    const char **giver = &merger->paths[shard->study.shard];
    if (*giver)
        return gp_complain("%s repeats shard %" PRId64 ", which %s has already given", path,
                           shard->study.shard, *giver);
    *giver = path;
    add_points(&merger->whole.study, shard->study.points);
    return true;
}

static bool has_every_shard(Merger *merger)
{
    int64_t count = merger->whole.study.shard_count;
    GpTexts *texts = &merger->whole.result.texts;
    const char *list = "";
    int gaps = 0;
    for (int64_t i = 1; i <= count; i++)
        if (!merger->paths[i] && ++gaps <= LISTED_GAPS)
            list = gp_keep(texts, "%s%s%" PRId64 "/%" PRId64, list, *list ? ", " : "", i, count);
    if (gaps > LISTED_GAPS)
        list = gp_keep(texts, "%s and %d more", list, gaps - LISTED_GAPS);
    return !gaps || gp_complain(gaps == 1 ? "shard %s is missing" : "shards %s are missing", list);
}

static GpExitStatus conclude(GpResult *result, const GpOutputs *outputs)
{
    result->study->shard = result->study->shard_count = 0;
    gp_summarise(result);
    bool is_delivered = gp_deliver(outputs, result, false);
    gp_announce(result, outputs,
                gp_keep(&result->texts, "gpssc run %s --dialect %s%s",
                        gp_quote_word(&result->texts, result->origin.model), result->origin.dialect,
                        result->origin.is_compatible ? " --compat" : ""));
    if (!is_delivered)
        return GP_EXIT_ENVIRONMENT;
    return result->error ? GP_EXIT_STOPPED : GP_EXIT_DONE;
}

static GpExitStatus merge(const GpOutputs *outputs, bool lists_replications, char *const *paths,
                          int count)
{
    for (int i = 0; i < count; i++)
        if (!gp_outputs_spare(outputs, paths[i]))
            return GP_EXIT_USAGE;
    if (!gp_outputs_are_writable(outputs))
        return GP_EXIT_ENVIRONMENT;
    Merger merger = {.outputs = outputs};
    bool is_good = begin(&merger, paths[0]);
    for (int i = 1; is_good && i < count; i++) {
        GpShard shard;
        is_good = add_shard(&merger, paths[i], &shard);
        free_shard(&shard);
    }
    merger.whole.study.lists_replications |= lists_replications;
    GpExitStatus status = is_good && has_every_shard(&merger)
                              ? conclude(&merger.whole.result, outputs)
                              : GP_EXIT_USAGE;
    free_shard(&merger.whole);
    free(merger.paths);
    return status;
}

/* gpssc has checked the command line. It passes any --per-replication and --open, pairs of --format
 * or --output and a value, then "--", and at least one shard. */
int main(int argc, char **argv)
{
    argc = gp_begin_program(argc, argv);
    GpOutputs outputs = {0};
    bool is_good = true;
    bool lists_replications = argc > 1 && strcmp(argv[1], "--per-replication") == 0;
    int at = 1 + lists_replications;
    outputs.shows_page = at < argc && strcmp(argv[at], "--open") == 0;
    at += outputs.shows_page;
    for (; is_good && at + 1 < argc && strcmp(argv[at], "--") != 0; at += 2)
        is_good = strcmp(argv[at], "--format") == 0 ? gp_choose_format(&outputs, argv[at + 1])
                                                    : gp_add_output(&outputs, argv[at + 1]);
    at++;
    GpExitStatus status = is_good && at < argc
                              ? merge(&outputs, lists_replications, argv + at, argc - at)
                              : GP_EXIT_USAGE;
    free(outputs.files.items);
    return (int)status;
}
