#include "writers/json.h"

#include <inttypes.h>
#include <math.h>

#include "base/utf8.h"
#include "results/digits.h"

void gp_put_json_string(FILE *out, const char *before, const char *text)
{
    fputs_unlocked(before, out);
    if (!text) {
        fputs_unlocked("null", out);
        return;
    }
    putc_unlocked('"', out);
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        int length = gp_utf8_length(next);
        if (length) {
            fwrite_unlocked(next, 1, (size_t)length, out);
            next += length - 1;
        } else if (*next < ' ' || *next >= 0x80) {
            fprintf(out, "\\u%04x", *next < ' ' ? *next : 0xFFFDU);
        } else {
            if (*next == '"' || *next == '\\')
                putc_unlocked('\\', out);
            putc_unlocked(*next, out);
        }
    }
    putc_unlocked('"', out);
}

void gp_put_json_strings(FILE *out, const char *before, const GpTexts *texts)
{
    fprintf(out, "%s[", before);
    for (size_t i = 0; i < texts->count; i++)
        gp_put_json_string(out, i ? ", " : "", texts->items[i]);
    fputc(']', out);
}

void gp_put_json_number(FILE *out, const char *before, double number)
{
    GpDigits digits;
    fputs_unlocked(before, out);
    fputs_unlocked(isfinite(number) ? gp_exact_digits(&digits, number) : "null", out);
}

void gp_put_json_cell(FILE *out, const char *before, GpCell cell)
{
    if (cell.text)
        gp_put_json_string(out, before, cell.text);
    else
        gp_put_json_number(out, before, cell.number);
}

static void put_members(FILE *out, const GpLayout *layout, const GpCell *cells)
{
    for (size_t i = 0; i < layout->column_count; i++) {
        gp_put_json_string(out, i ? ", " : "", layout->columns[i].key);
        gp_put_json_cell(out, ": ", cells[i]);
    }
}

static void put_row(FILE *out, const GpReport *report, GpSectionKind kind, size_t row)
{
    const GpLayout *detail = gp_layouts[kind].detail;
    putc_unlocked('{', out);
    put_members(out, &gp_layouts[kind], gp_row(report, kind, row));
    if (detail) {
        size_t count = 0;
        const GpCell *cells = gp_details(report, kind, row, &count);
        fprintf(out, ", \"%s\": [", detail->key);
        for (size_t i = 0; i < count; i++) {
            fputs_unlocked(i ? ",\n          {" : "\n          {", out);
            put_members(out, detail, cells + i * detail->column_count);
            putc_unlocked('}', out);
        }
        putc_unlocked(']', out);
    }
    putc_unlocked('}', out);
}

static void put_report(FILE *out, const GpReport *report)
{
    fprintf(out,
            "\n    {\n      \"report\": %d,\n      \"job\": %d,\n%s      \"run\": ", report->number,
            report->job, report->is_interrupted ? "      \"interrupted\": true,\n" : "");
    put_row(out, report, GP_SECTION_RUN, 0);
    for (GpSectionKind kind = GP_SECTION_RUN + 1; kind < GP_SECTION_COUNT; kind++) {
        fprintf(out, ",\n      \"%s\": [", gp_layouts[kind].key);
        for (size_t row = 0; row < gp_row_count(report, kind); row++) {
            fputs_unlocked(row ? ",\n        " : "\n        ", out);
            put_row(out, report, kind, row);
        }
        fputc(']', out);
        if (kind >= GP_SECTION_CURRENT_EVENTS)
            fprintf(out, ",\n      \"%s_unlisted\": %" PRId64, gp_layouts[kind].key,
                    report->sections[kind].unlisted);
    }
    fputs("\n    }", out);
}

static void put_data(FILE *out, const GpOrigin *origin)
{
    for (size_t i = 0; i < origin->data.count; i++) {
        const GpDataOrigin *it = &origin->data.items[i];
        gp_put_json_string(out, i ? ", {\"name\": " : ",\n  \"data\": [{\"name\": ", it->name);
        gp_put_json_string(out, ", \"file\": ", it->path);
        fprintf(out, ", \"size\": %" PRId64 ", \"crc32\": %" PRIu32 "}%s", it->digest.size,
                it->digest.crc, i + 1 < origin->data.count ? "" : "]");
    }
}

void gp_put_json_head(FILE *out, const GpResult *result)
{
    const GpOrigin *origin = &result->origin;
    fprintf(out, "{\n  \"format\": %d", GP_JSON_FORMAT);
    gp_put_json_string(out, ",\n  \"version\": ", origin->version);
    gp_put_json_string(out, ",\n  \"model\": ", origin->model);
    gp_put_json_string(out, ",\n  \"model_hash\": ", origin->digest);
    gp_put_json_string(out, ",\n  \"dialect\": ", origin->dialect);
    fprintf(out, ",\n  \"compat\": %s,\n  \"seed\": %" PRId64,
            origin->is_compatible ? "true" : "false", origin->seed);
    gp_put_json_number(out, ",\n  \"start\": ", origin->start ? (double)origin->start : NAN);
    gp_put_json_strings(out, ",\n  \"settings\": ", &origin->settings);
    put_data(out, origin);
    gp_put_json_strings(out, ",\n  \"warnings\": ", &result->warnings);
    gp_put_json_string(out, ",\n  \"error\": ", result->error);
}

void gp_write_json(FILE *out, const GpResult *result)
{
    const GpEntry *entries = result->entries.items;
    int64_t replication = result->origin.replication;
    gp_put_json_head(out, result);
    gp_put_json_number(out, ",\n  \"replication\": ", replication ? (double)replication : 1);
    gp_put_json_number(out, ",\n  \"warmup\": ", result->origin.warmup);
    fputs(",\n  \"journal\": [", out);
    for (size_t i = 0, reports = 0; i < result->entries.count; i++) {
        if (entries[i].report) {
            reports++;
            continue;
        }
        fprintf(out, "%s\n    {\"after_report\": %zu", i > reports ? "," : "", reports);
        gp_put_json_string(out, ", \"text\": ", entries[i].line);
        fputc('}', out);
    }
    fputs("],\n  \"reports\": [", out);
    for (size_t i = 0, reports = 0; i < result->entries.count; i++) {
        if (entries[i].report) {
            fputs(reports++ ? "," : "", out);
            put_report(out, entries[i].report);
        }
    }
    fputs("]\n}\n", out);
}
