#include "results/result.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/format.h"

const char *gp_keep(GpTexts *texts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = gp_format_list(format, arguments);
    va_end(arguments);
    GP_PUSH(*texts, text);
    return text;
}

void gp_free_texts(GpTexts *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        free(texts->items[i]);
    free(texts->items);
    *texts = (GpTexts){0};
}

size_t gp_row_count(const GpReport *report, GpSectionKind kind)
{
    return report->sections[kind].cells.count / gp_layouts[kind].column_count;
}

const GpCell *gp_row(const GpReport *report, GpSectionKind kind, size_t row)
{
    return &report->sections[kind].cells.items[row * gp_layouts[kind].column_count];
}

const GpCell *gp_details(const GpReport *report, GpSectionKind kind, size_t row, size_t *count)
{
    const GpSection *section = &report->sections[kind];
    *count = 0;
    if (!section->details.count)
        return NULL;
    size_t first = row ? section->detail_ends.items[row - 1] : 0;
    *count = section->detail_ends.items[row] - first;
    return &section->details.items[first * gp_layouts[kind].detail->column_count];
}

void gp_write_origin(FILE *out, const GpOrigin *origin)
{
    fprintf(out, "%s, dialect %s, ", origin->model, origin->dialect);
    if (origin->is_compatible)
        fputs("original random numbers", out);
    else
        fprintf(out, "seed %" PRId64, origin->seed);
    if (origin->replication)
        fprintf(out, ", replication %" PRId64, origin->replication);
    if (origin->warmup > 0)
        fprintf(out, ", warm-up %.15g", origin->warmup);
    for (size_t i = 0; i < origin->settings.count; i++)
        fprintf(out, ", %s", origin->settings.items[i]);
    for (size_t i = 0; i < origin->data.count; i++)
        fprintf(out, ", %s from %s (CRC-32 %08" PRIx32 ")", origin->data.items[i].name,
                origin->data.items[i].path, origin->data.items[i].digest.crc);
}

void gp_free_report(GpReport *report)
{
    if (!report)
        return;
    for (GpSectionKind kind = 0; kind < GP_SECTION_COUNT; kind++) {
        free(report->sections[kind].cells.items);
        free(report->sections[kind].details.items);
        free(report->sections[kind].detail_ends.items);
    }
    gp_free_texts(&report->texts);
    free(report);
}

void gp_free_result(GpResult *result)
{
    for (size_t i = 0; i < result->entries.count; i++)
        gp_free_report(result->entries.items[i].report);
    free(result->entries.items);
    free(result->inputs.items);
    gp_free_texts(&result->origin.settings);
    free(result->origin.data.items);
    gp_free_texts(&result->warnings);
    gp_free_texts(&result->texts);
}
