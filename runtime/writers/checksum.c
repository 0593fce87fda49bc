/* Tells a shard that has been damaged, or edited, from one as it was written. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "random/splitmix.h"
#include "writers/study_writers.h"

static void mix(uint64_t *sum, uint64_t word)
{
    uint64_t state = *sum ^ word;
    *sum = gp_splitmix(&state);
}

static void mix_number(uint64_t *sum, double number)
{
    uint64_t bits = UINT64_MAX;
    if (!isnan(number))
        memcpy(&bits, &(double){number + 0.0}, sizeof bits);
    mix(sum, bits);
}

/* Only ASCII counts, since JSON cannot keep bytes that are not UTF-8. */
static void mix_text(uint64_t *sum, const char *text)
{
    for (; text && *text; text++)
        if ((unsigned char)*text < 0x80)
            mix(sum, (uint64_t)*text);
    mix(sum, 0);
}

static void mix_field(const GpVisitor *v, GpField field)
{
    if (field.type == GP_FIELD_NUMBERS) {
        const GpNumbers *numbers = field.address;
        for (size_t i = 0; i < numbers->count; i++)
            mix_number(v->data, numbers->items[i]);
        mix(v->data, numbers->count);
    } else if (field.type == GP_FIELD_TEXT) {
        mix_text(v->data, *(const char **)field.address);
    } else if (field.type == GP_FIELD_NUMBER) {
        mix_number(v->data, *(double *)field.address);
    } else {
        mix(v->data, (uint64_t)gp_whole_in(field));
    }
}

static void mix_remark(uint64_t *sum, GpRemark remark)
{
    mix(sum, (uint64_t)remark.replication);
    mix_text(sum, remark.text);
}

static void mix_sweep(const GpVisitor *v, GpSweep *sweep)
{
    gp_visit_sweep(v, sweep);
    if (sweep->unlisted) {
        mix(v->data, (uint64_t)sweep->unlisted);
        mix_number(v->data, sweep->step);
    }
    if (sweep->kind)
        mix(v->data, sweep->kind);
    for (size_t i = 0; i < sweep->texts.count; i++)
        mix_text(v->data, sweep->texts.items[i]);
}

static void mix_point(const GpVisitor *v, GpPoint *point)
{
    uint64_t *sum = v->data;
    gp_visit_point(v, point);
    for (size_t i = 0; i < point->outcomes.count; i++)
        mix(sum, point->outcomes.items[i]);
    for (size_t i = 0; i < point->failures.count; i++)
        mix_remark(sum, point->failures.items[i]);
    mix_remark(sum, point->notice);
    for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++) {
        GP_EACH_SERIES (series, point, kind) {
            mix_text(sum, series->key);
            gp_visit_series(v, series);
            for (int64_t i = point->first; i < gp_point_end(point); i++)
                mix_number(sum, gp_series_value(point, series, i));
        }
    }
}

GpChecksum gp_shard_checksum(const GpResult *result, GpStoredForm form)
{
    GpOrigin origin = result->origin;
    GpStudy *study = result->study;
    uint64_t sum = 0;
    GpVisitor v = {.visit = mix_field, .data = &sum, .wants = GP_TO_KEEP, .form = form};
    gp_visit_design(&v, &origin, study);
    for (size_t i = 0; i < origin.settings.count; i++)
        mix_text(&sum, origin.settings.items[i]);
    for (size_t i = 0; i < origin.data.count; i++) {
        mix_text(&sum, origin.data.items[i].name);
        mix_text(&sum, origin.data.items[i].path);
        mix(&sum, (uint64_t)origin.data.items[i].digest.size);
        mix(&sum, origin.data.items[i].digest.crc);
    }
    for (size_t i = 0; i < study->sweeps.count; i++)
        mix_sweep(&v, &study->sweeps.items[i]);
    for (size_t i = 0; i < study->labels.count; i++) {
        mix_text(&sum, study->labels.items[i].label);
        mix_text(&sum, study->labels.items[i].expression);
    }
    for (size_t i = 0; i < study->point_count; i++) {
        if (study->points[i].place != (int64_t)i)
            mix(&sum, (uint64_t)study->points[i].place);
        mix_point(&v, &study->points[i]);
    }
    GpChecksum checksum;
    snprintf(checksum.text, sizeof checksum.text, "%016" PRIx64, sum);
    return checksum;
}
