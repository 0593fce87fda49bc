/* What an experiment has given so far. */
#include "checkpoint/saved.h"
#include "results/members.h"

static void archive_numbers(GpArchive *a, GpNumbers *numbers)
{
    GP_ARCHIVE_EACH (a, i, *numbers)
        GP_ARCHIVE(a, numbers->items[i]);
}

static void archive_field(const GpVisitor *v, GpField field)
{
    GpArchive *a = v->data;
    const char **text = field.address;
    switch (field.type) {
    case GP_FIELD_FLAG:
        GP_ARCHIVE(a, *(bool *)field.address);
        break;
    case GP_FIELD_SMALL:
        GP_ARCHIVE_SMALL(a, *(int *)field.address, 0, INT32_MAX);
        break;
    case GP_FIELD_WHOLE:
        GP_ARCHIVE(a, *(int64_t *)field.address);
        break;
    case GP_FIELD_NUMBER:
        GP_ARCHIVE(a, *(double *)field.address);
        break;
    case GP_FIELD_TEXT:
        *text = gp_kept_text(a, v->texts, gp_archive_optional_text(a, *text));
        break;
    case GP_FIELD_NUMBERS:
        archive_numbers(a, field.address);
        break;
    }
}

/* With --metric, a point has all its metrics from the start, in the first of any periods. */
static void archive_series(const GpVisitor *v, const GpStudy *study, GpPoint *point,
                           GpSeriesKind kind)
{
    bool has_periods = kind == GP_SERIES_METRIC && study->every > 0;
    GpArchive *a = v->data;
    const GpDictionary *all = &point->series[kind];
    bool is_closed = all->records.count > 0;
    size_t count = gp_archive_count(a, all->records.count);
    for (size_t i = 0; i < count; i++) {
        GpSeries *series = a->is_reading ? NULL : all->records.items[i];
        const char *name = gp_archive_text(a, series ? series->name : NULL);
        gp_require(a, !is_closed || gp_find_series(point, kind, name, has_periods));
        int64_t period =
            has_periods ? gp_archive_whole(a, series ? series->period : 0, 1, GP_MAX_PERIODS) : 0;
        series = series ? series : gp_period_series(point, kind, name, period, 0, 0);
        gp_require(a, !series->values.count);
        gp_visit_series(v, series);
        archive_numbers(a, &series->values);
    }
}

static void archive_remark(GpArchive *a, const GpPoint *point, GpRemark *remark)
{
    remark->text = gp_archive_copy(a, remark->text);
    if (remark->text)
        remark->replication =
            gp_archive_whole(a, remark->replication, point->first, gp_point_end(point) - 1);
}

static void archive_point(const GpVisitor *v, const GpStudy *study, GpPoint *point, int64_t end)
{
    GpArchive *a = v->data;
    gp_visit_point(v, point);
    GP_ARCHIVE_EACH (a, i, point->outcomes)
        point->outcomes.items[i] =
            (uint8_t)gp_archive_small(a, point->outcomes.items[i], GP_UNFINISHED, GP_STOPPED);
    gp_require(a, gp_point_end(point) <= end);
    for (GpSeriesKind kind = 0; kind < GP_SERIES_KINDS; kind++)
        if (gp_has_kind(study, kind))
            archive_series(v, study, point, kind);
    int32_t failures = gp_archive_small(a, (int32_t)point->failures.count, 0, GP_KEPT_FAILURES);
    gp_require(a, (failures > 0) == (gp_count_outcomes(point, GP_STOPPED) > 0));
    for (int32_t i = 0; i < failures; i++) {
        if (a->is_reading)
            GP_PUSH(point->failures, (GpRemark){.replication = point->first});
        archive_remark(a, point, &point->failures.items[i]);
        gp_require(a, point->failures.items[i].text);
    }
    point->notice.replication = point->notice.text ? point->notice.replication : point->first;
    archive_remark(a, point, &point->notice);
}

void gp_archive_study(GpArchive *a, GpStudy *study)
{
    GpVisitor v = {archive_field, a, GP_TO_KEEP,
                   a->version >= 2 ? GP_PRESENT_FORM : GP_FIRST_CHECKPOINT, &study->texts};
    for (size_t at = 0; at < study->point_count; at++) {
        int64_t first = 0;
        int64_t end = 0;
        gp_share_of(study, at, &first, &end);
        archive_point(&v, study, &study->points[at], end);
    }
}
