/* The members of an experiment that are stored, each described once.
 *
 * The JSON, a shard's checksum, its reader, the merge and the checkpoint all visit these
 * descriptions, so a member that is added to one is written, guarded and read back everywhere. */
#ifndef GP_RESULTS_MEMBERS_H
#define GP_RESULTS_MEMBERS_H

#include "results/study.h"

/* A bool, an int, an int64_t, a double, a const char * and a GpNumbers. */
typedef enum {
    GP_FIELD_FLAG,
    GP_FIELD_SMALL,
    GP_FIELD_WHOLE,
    GP_FIELD_NUMBER,
    GP_FIELD_TEXT,
    GP_FIELD_NUMBERS
} GpFieldType;

typedef struct {
    const char *key; /* in JSON */
    GpFieldType type;
    void *address;
    size_t size;
} GpField;

/* Of any of the first three types. */
GP_INLINE int64_t gp_whole_in(GpField field)
{
    return field.type == GP_FIELD_FLAG    ? *(bool *)field.address
           : field.type == GP_FIELD_SMALL ? *(int *)field.address
                                          : *(int64_t *)field.address;
}

/* What a visitor asks for: all that must be kept, or what one kind of JSON lists. */
enum { GP_TO_KEEP = 1, GP_FOR_SHARD = 2, GP_FOR_WHOLE = 4 };

typedef enum { GP_PRESENT_FORM, GP_FIRST_SHARD, GP_FIRST_CHECKPOINT } GpStoredForm;

typedef struct GpVisitor {
    void (*visit)(const struct GpVisitor *visitor, GpField field);
    void *data;
    int wants;
    GpStoredForm form;
    GpTexts *texts; /* which keeps those that are read; NULL for a visitor that only writes */
} GpVisitor;

void gp_visit_design(const GpVisitor *v, GpOrigin *origin, GpStudy *study);
void gp_visit_sweep(const GpVisitor *v, GpSweep *sweep);

/* These two leave out what there is for each replication: outcomes, remarks and values. */
void gp_visit_point(const GpVisitor *v, GpPoint *point);
void gp_visit_series(const GpVisitor *v, GpSeries *series);

/* The members of a point in JSON that hold each kind of series. */
extern const char *const gp_series_keys[GP_SERIES_KINDS];

#endif
