/* A member that is missing or of the wrong type reads as nothing, and the checksum then fails.
 * Only what could do harm before that is checked as it is read. */
#include "merge/shard.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "os/files.h"
#include "results/complaint.h"
#include "writers/json.h"
#include "writers/study_writers.h"

#define FOR_EACH_ITEM(item, object, key)                                                         \
    for (size_t item##_at = 0; item##_at < json_array_size(json_object_get(object, key));        \
         item##_at++)                                                                            \
        for (const json_t *item = json_array_get(json_object_get(object, key), item##_at); item; \
             item = NULL)

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static double number_of(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static int64_t whole_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void read_field(const GpVisitor *v, GpField field)
{
    const json_t *value = json_object_get(v->data, field.key);
    switch (field.type) {
    case GP_FIELD_FLAG:
        *(bool *)field.address = json_is_true(value);
        break;
    case GP_FIELD_SMALL:
        *(int *)field.address = (int)(json_integer_value(value) & INT_MAX);
        break;
    case GP_FIELD_WHOLE:
        *(int64_t *)field.address = json_integer_value(value);
        break;
    case GP_FIELD_NUMBER:
        *(double *)field.address = value ? number_of(value) : 0;
        break;
    case GP_FIELD_TEXT:
        *(const char **)field.address = gp_keep(v->texts, "%s", text_of(value));
        break;
    case GP_FIELD_NUMBERS:
        FOR_EACH_ITEM (item, v->data, field.key)
            GP_PUSH(*(GpNumbers *)field.address, number_of(item));
        break;
    }
}

#define READER(shard, object) \
    (&(GpVisitor){read_field, (void *)(object), GP_TO_KEEP, (shard)->form, &(shard)->study.texts})

static GpDigest digest_of(const json_t *file)
{
    return (GpDigest){whole_at(file, "size"), (uint32_t)whole_at(file, "crc32")};
}

static const char *kept_text(GpShard *shard, const json_t *object, const char *key)
{
    return gp_keep(&shard->result.texts, "%s", text_of(json_object_get(object, key)));
}

static bool read_sweep(GpShard *shard, const json_t *object)
{
    GpSweep sweep = {.unlisted = whole_at(object, "unlisted"),
                     .step = json_number_value(json_object_get(object, "step"))};
    gp_visit_sweep(READER(shard, object), &sweep);
    for (GpSweepKind kind = 0; kind < GP_SWEEP_KINDS; kind++)
        if (strcmp(text_of(json_object_get(object, "kind")), gp_sweep_kinds[kind]) == 0)
            sweep.kind = kind;
    FOR_EACH_ITEM (text, object, "texts")
        gp_keep(&sweep.texts, "%s", text_of(text));
    GP_PUSH(shard->study.sweeps, sweep);
    return sweep.values.count && sweep.unlisted >= 0 && sweep.unlisted < INT64_MAX / 2 &&
           (!sweep.texts.count || (int64_t)sweep.texts.count == gp_count_values(&sweep));
}

static bool read_design(GpShard *shard, const json_t *root)
{
    GpStudy *study = &shard->study;
    gp_visit_design(READER(shard, root), &shard->result.origin, study);
    FOR_EACH_ITEM (setting, root, "settings")
        gp_keep(&shard->result.origin.settings, "%s", text_of(setting));
    FOR_EACH_ITEM (input, root, "inputs")
        GP_PUSH(shard->result.inputs, digest_of(input));
    FOR_EACH_ITEM (file, root, "data") {
        GpDataOrigin it = {kept_text(shard, file, "name"), kept_text(shard, file, "file"),
                           digest_of(file)};
        GP_PUSH(shard->result.origin.data, it);
    }
    const char *label = NULL;
    json_t *expression = NULL;
    json_object_foreach(json_object_get(root, "labels"), label, expression)
        GP_PUSH(study->labels, (GpLabelled){gp_keep(&study->texts, "%s", label),
                                            gp_keep(&study->texts, "%s", text_of(expression))});
    FOR_EACH_ITEM (item, root, "sweeps")
        if (!read_sweep(shard, item))
            return false;
    size_t points = json_array_size(json_object_get(root, "points"));
    if (!points || points > GP_MAX_POINTS)
        return false;
    FOR_EACH_ITEM (point, root, "points") {
        bool has_moved = json_object_get(point, "place");
        if (gp_add_point(study, has_moved ? whole_at(point, "place") : (int64_t)point_at)->place <
            0)
            return false;
    }
    return study->shard >= 1 && study->shard <= study->shard_count &&
           study->shard_count <= GP_MAX_SHARDS && study->replications >= 1 &&
           study->replications <= GP_MAX_REPLICATIONS / (int64_t)points;
}

static bool read_replication(const GpPoint *point, const json_t *number, int64_t *replication)
{
    int64_t ordinal = json_integer_value(number);
    *replication = ordinal > 0 ? ordinal - 1 : -1;
    return gp_outcome(point, *replication) != GP_UNFINISHED;
}

static bool read_remarks(GpPoint *point, const json_t *object, const char *key,
                         void (*put)(GpPoint *point, int64_t replication, const char *text))
{
    int64_t replication = 0;
    FOR_EACH_ITEM (remark, object, key) {
        if (!read_replication(point, json_object_get(remark, "replication"), &replication))
            return false;
        put(point, replication, text_of(json_object_get(remark, "text")));
    }
    return true;
}

static bool read_series(GpShard *shard, GpPoint *point, const json_t *object, GpSeriesKind kind)
{
    FOR_EACH_ITEM (item, object, gp_series_keys[kind]) {
        int64_t period = whole_at(item, "period");
        if (period < 0 || (period > 0) != (kind == GP_SERIES_METRIC && shard->study.every > 0))
            return false;
        GpSeries *series =
            gp_period_series(point, kind, text_of(json_object_get(item, "metric")), period, 0, 0);
        gp_visit_series(READER(shard, item), series);
        if (json_array_size(json_object_get(item, "values")) != point->outcomes.count)
            return false;
        FOR_EACH_ITEM (value, item, "values")
            gp_put_value(point, series, point->first + (int64_t)value_at, number_of(value));
    }
    return true;
}

static bool read_point(GpShard *shard, size_t at, const json_t *object)
{
    GpPoint *point = &shard->study.points[at];
    int64_t end = 0;
    gp_share_of(&shard->study, at, &point->first, &end);
    for (int64_t i = point->first; i < end; i++)
        gp_put_outcome(point, i, GP_FINISHED);
    gp_visit_point(READER(shard, object), point);
    FOR_EACH_ITEM (number, object, "failed") {
        int64_t replication = 0;
        if (!read_replication(point, number, &replication))
            return false;
        gp_put_outcome(point, replication, GP_STOPPED);
    }
    for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++)
        if (!read_series(shard, point, object, kind))
            return false;
    return read_remarks(point, object, "errors", gp_put_failure) &&
           read_remarks(point, object, "notices", gp_put_notice);
}

static bool read_whole(GpShard *shard, const json_t *root)
{
    const json_t *first = json_array_get(json_object_get(root, "points"), 0);
    shard->form = json_object_get(first, "warmup_subject") ? GP_PRESENT_FORM : GP_FIRST_SHARD;
    if (!read_design(shard, root))
        return false;
    FOR_EACH_ITEM (point, root, "points")
        if (!read_point(shard, point_at, point))
            return false;
    return strcmp(gp_shard_checksum(&shard->result, shard->form).text,
                  text_of(json_object_get(root, "checksum"))) == 0;
}

/* NULL if there is none. */
static const char *fault_of(GpShard *shard, const json_t *root)
{
    if (!json_object_get(root, "shard"))
        return "is not a shard: it was not written with --shard";
    if (whole_at(root, "format") != GP_JSON_FORMAT)
        return "is in a format that this version does not know";
    if (json_is_true(json_object_get(root, "partial")))
        return "is partial, since it was interrupted; run that shard again";
    return read_whole(shard, root) ? NULL : "is damaged: its contents do not match its checksum";
}

static json_t *load(const char *path)
{
    FILE *file = fopen(path, "rb");
    json_error_t error;
    json_t *root = file ? json_loadf(file, JSON_REJECT_DUPLICATES, &error) : NULL;
    if (!file || ferror(file))
        gp_complain("%s: %s", path, gp_cause());
    else if (!root)
        gp_complain("%s is damaged, or is not JSON: line %d: %s", path, error.line, error.text);
    if (file)
        fclose(file);
    return root;
}

bool gp_read_shard(const char *path, GpShard *shard)
{
    *shard = (GpShard){.result.study = &shard->study};
    json_t *root = load(path);
    if (!root)
        return false;
    const char *fault = fault_of(shard, root);
    json_decref(root);
    if (fault)
        gp_complain("%s %s", path, fault);
    return !fault;
}
