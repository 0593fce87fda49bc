/* An experiment as JSON. A shard has a few members more, from which it can be read back. */
#include <inttypes.h>
#include <math.h>

#include "writers/json.h"
#include "writers/search_writers.h"
#include "writers/study_writers.h"

static const char *truth(bool holds)
{
    return holds ? "true" : "false";
}

static void put_numbers(FILE *out, const char *before, const GpNumbers *numbers)
{
    fprintf(out, "%s[", before);
    for (size_t i = 0; i < numbers->count; i++)
        gp_put_json_number(out, i ? ", " : "", numbers->items[i]);
    fputc(']', out);
}

typedef struct {
    FILE *out;
    const char *separator;
} Listing;

static void put_field(const GpVisitor *v, GpField field)
{
    const Listing *listing = v->data;
    FILE *out = listing->out;
    gp_put_json_string(out, listing->separator, field.key);
    if (field.type == GP_FIELD_FLAG)
        fprintf(out, ": %s", truth(*(bool *)field.address));
    else if (field.type == GP_FIELD_NUMBER)
        gp_put_json_number(out, ": ", *(double *)field.address);
    else if (field.type == GP_FIELD_TEXT)
        gp_put_json_string(out, ": ", *(const char **)field.address);
    else if (field.type == GP_FIELD_NUMBERS)
        put_numbers(out, ": ", field.address);
    else
        fprintf(out, ": %" PRId64, gp_whole_in(field));
}

#define LISTER(out, study, separator)                 \
    (&(GpVisitor){.visit = put_field,                 \
                  .data = &(Listing){out, separator}, \
                  .wants = (study)->shard ? GP_FOR_SHARD : GP_FOR_WHOLE})

static void put_interval(FILE *out, GpInterval interval)
{
    gp_put_json_number(out, ", \"mean\": ", interval.mean);
    gp_put_json_number(out, ", \"half_width\": ", interval.half_width);
    gp_put_json_number(out, ", \"deviation\": ", interval.deviation);
    gp_put_json_number(out, ", \"replications\": ", (double)interval.count);
}

static void put_differences(FILE *out, const GpStudy *study, size_t at, const GpSeries *series)
{
    fputs(",\n         \"differences\": [", out);
    for (size_t i = 0, before = 0, written = 0; i < study->sweeps.count; i++) {
        GpInterval difference = series->differences[i];
        if (!gp_point_before(study, at, i, &before))
            continue;
        gp_put_json_string(
            out, written++ ? ", {\"sweep\": " : "{\"sweep\": ", study->sweeps.items[i].name);
        gp_put_json_cell(out, ", \"from\": ", gp_swept_cell(study, before, i));
        put_interval(out, difference);
        gp_put_json_string(out, ", \"flags\": ", gp_doubts[difference.doubt].flag);
        fprintf(out, ", \"includes_zero\": %s}",
                difference.count > 1 ? truth(gp_includes_zero(difference)) : "null");
    }
    fputc(']', out);
}

static void put_series(FILE *out, const GpStudy *study, size_t at, GpSeriesKind kind)
{
    const GpPoint *point = &study->points[at];
    const char *separator = "";
    fprintf(out, ",\n      \"%s\": [", gp_series_keys[kind]);
    GP_EACH_SERIES (series, point, kind) {
        fputs(separator, out);
        separator = ",";
        gp_put_json_string(out, "\n        {\"metric\": ", series->name);
        const GpPeriod *period = gp_period_of(point, series);
        if (period) {
            gp_put_json_number(out, ", \"period\": ", (double)series->period);
            gp_put_json_number(out, ", \"from\": ", period->from);
            gp_put_json_number(out, ", \"to\": ", period->to);
        }
        put_interval(out, series->interval);
        if (kind == GP_SERIES_METRIC) {
            gp_put_json_string(out, ", \"flags\": ", gp_flags_of(study, point, series).text);
            put_differences(out, study, at, series);
        }
        gp_visit_series(LISTER(out, study, ", "), series);
        fputs(",\n         \"values\": [", out);
        for (int64_t i = point->first; i < gp_point_end(point); i++)
            gp_put_json_number(out, i > point->first ? ", " : "",
                               gp_series_value(point, series, i));
        fputs("]}", out);
    }
    fputc(']', out);
}

static void put_numbered(FILE *out, const char *key, const GpPoint *point, GpOutcome outcome)
{
    int64_t written = 0;
    fprintf(out, ",\n      \"%s\": [", key);
    for (int64_t i = point->first; i < gp_point_end(point); i++)
        if (gp_outcome(point, i) == outcome)
            gp_put_json_number(out, written++ ? ", " : "", (double)i + 1);
    fputc(']', out);
}

static void put_remark(FILE *out, const GpStudy *study, size_t at, GpRemark remark)
{
    GpTexts scratch = {0};
    gp_put_json_number(out, "{\"replication\": ", (double)remark.replication + 1);
    gp_put_json_string(out, ", \"text\": ", remark.text);
    gp_put_json_string(
        out, ", \"replay\": ", gp_replay_options(&scratch, study, at, remark.replication));
    fputc('}', out);
    gp_free_texts(&scratch);
}

static void put_troubles(FILE *out, const GpStudy *study, size_t at)
{
    const GpPoint *point = &study->points[at];
    put_numbered(out, "unfinished", point, GP_UNFINISHED);
    put_numbered(out, "failed", point, GP_STOPPED);
    fputs(",\n      \"errors\": [", out);
    for (size_t i = 0; i < point->failures.count; i++) {
        fputs(i ? ",\n        " : "\n        ", out);
        put_remark(out, study, at, point->failures.items[i]);
    }
    fputs("],\n      \"notices\": [", out);
    if (point->notice.text)
        put_remark(out, study, at, point->notice);
    fputs("],\n      \"growing\": [", out);
    int written = 0;
    GP_EACH_SERIES (rise, point, GP_SERIES_RISE) {
        if (isnan(gp_growth_rate(point, rise)))
            continue;
        gp_put_json_string(out, written++ ? ", {\"entity\": " : "{\"entity\": ", rise->name);
        gp_put_json_number(out, ", \"rate\": ", gp_growth_rate(point, rise));
        fputc('}', out);
    }
    fprintf(out, "],\n      \"unsteady\": %s,\n      \"imprecise\": %s",
            truth(point->lacks_steady_state), truth(point->is_imprecise));
}

static void list_point(FILE *out, const GpStudy *study, size_t at)
{
    GpPoint *point = &study->points[at];
    fputs("\n      \"at\": {", out);
    for (size_t i = 0; i < study->sweeps.count; i++) {
        gp_put_json_string(out, i ? ", " : "", study->sweeps.items[i].name);
        gp_put_json_cell(out, ": ", gp_swept_cell(study, at, i));
    }
    gp_put_json_number(out, "},\n      \"first_replication\": ", (double)point->first + 1);
    gp_put_json_number(out, ",\n      \"replications\": ", (double)point->outcomes.count);
    if (study->shard && point->place != (int64_t)at)
        fprintf(out, ",\n      \"place\": %" PRId64, point->place);
    gp_visit_point(LISTER(out, study, ",\n      "), point);
    put_troubles(out, study, at);
    for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++)
        if (kind == GP_SERIES_METRIC || (study->shard && gp_has_kind(study, kind)))
            put_series(out, study, at, kind);
}

static void put_labels(FILE *out, const GpStudy *study)
{
    for (size_t i = 0; i < study->labels.count; i++) {
        gp_put_json_string(out, i ? ", " : ",\n  \"labels\": {", study->labels.items[i].label);
        gp_put_json_string(out, ": ", study->labels.items[i].expression);
    }
    fputs(study->labels.count ? "}" : "", out);
}

void gp_write_study_json(FILE *out, const GpResult *result)
{
    GpStudy *study = result->study;
    GpOrigin origin = result->origin;
    gp_put_json_head(out, result);
    gp_visit_design(LISTER(out, study, ",\n  "), &origin, study);
    if (study->shard) {
        gp_put_json_string(out,
                           ",\n  \"checksum\": ", gp_shard_checksum(result, GP_PRESENT_FORM).text);
        fputs(",\n  \"inputs\": [", out);
        for (size_t i = 0; i < result->inputs.count; i++)
            fprintf(out, "%s{\"size\": %" PRId64 ", \"crc32\": %" PRIu32 "}", i ? ", " : "",
                    result->inputs.items[i].size, result->inputs.items[i].crc);
        fputc(']', out);
    }
    if (study->search)
        gp_put_search_json(out, study, list_point);
    put_labels(out, study);
    fputs(",\n  \"sweeps\": [", out);
    for (size_t i = 0; i < study->sweeps.count; i++) {
        GpSweep *sweep = &study->sweeps.items[i];
        gp_put_json_string(out, i ? ", {\"name\": " : "{\"name\": ", sweep->name);
        gp_visit_sweep(LISTER(out, study, ", "), sweep);
        if (sweep->unlisted) {
            fprintf(out, ", \"unlisted\": %" PRId64, sweep->unlisted);
            gp_put_json_number(out, ", \"step\": ", sweep->step);
        }
        if (sweep->kind)
            gp_put_json_string(out, ", \"kind\": ", gp_sweep_kinds[sweep->kind]);
        if (sweep->texts.count)
            gp_put_json_strings(out, ", \"texts\": ", &sweep->texts);
        fputc('}', out);
    }
    fputs("],\n  \"points\": [", out);
    for (size_t at = 0; at < study->point_count; at++) {
        fputs(at ? ",\n    {" : "\n    {", out);
        list_point(out, study, at);
        fputs("\n    }", out);
    }
    fputs("]\n}\n", out);
}
