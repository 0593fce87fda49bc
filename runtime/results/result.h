/* What running a model gives. Every format is written from this, and none of it points into a
 * simulation. All zeros is an empty result. */
#ifndef GP_RESULTS_RESULT_H
#define GP_RESULTS_RESULT_H

#include <stdio.h>

#include "core/model.h"
#include "results/layout.h"

/* A number, unless it has a text. NaN is a missing value, such as a ratio with no denominator. */
typedef struct {
    double number;
    const char *text;
} GpCell;

/* Room for a row of any layout. */
typedef GpCell GpRow[GP_MOST_COLUMNS];

/* Rows of a layout, end to end. */
typedef GP_ARRAY(GpCell) GpCells;

typedef struct {
    GpCells cells;
    GpCells details;              /* a table's classes, a matrix's elements, or parameters */
    GP_ARRAY(size_t) detail_ends; /* for each row, the count of detail rows up to its last */
    int64_t unlisted;             /* rows that a long event chain leaves out */
} GpSection;

/* Owns strings. */
typedef GP_ARRAY(char *) GpTexts;

typedef struct {
    GpSection sections[GP_SECTION_COUNT];
    GpTexts texts;
    int job, number;     /* from 1 */
    bool is_interrupted; /* it shows a run that a signal has cut short */
} GpReport;

/* A report, or else a line of the journal. */
typedef struct {
    GpReport *report;
    const char *line;
} GpEntry;

/* A file that --data or --scenarios has read. */
typedef struct {
    const char *name; /* of the matrix or the function, or "scenarios" */
    const char *path;
    GpDigest digest;
} GpDataOrigin;

/* All that decides a result, besides the options of an experiment. */
typedef struct {
    const char *version, *model, *digest, *dialect;
    bool is_compatible;
    int64_t seed;
    int64_t replication; /* of a replay, or 0 */
    int64_t start;       /* --start, or 0 */
    double warmup;       /* of a single run, or 0 */
    GpTexts settings;    /* NAME=VALUE */
    GP_ARRAY(GpDataOrigin) data;
} GpOrigin;

typedef struct {
    GpOrigin origin;
    const GpModel *const *jobs; /* for their source text; ends in NULL, or is NULL */
    GP_ARRAY(GpDigest) inputs;  /* of a shard: the sources and data files, which a merge spares */
    GP_ARRAY(GpEntry) entries;
    GpTexts warnings;
    const char *error;     /* why it stopped early, or NULL */
    struct GpStudy *study; /* an experiment has this in place of entries */
    GpTexts texts;
} GpResult;

typedef void GpWriter(FILE *out, const GpResult *result);

const char *gp_keep(GpTexts *texts, const char *format, ...) GP_PRINTF(2, 3);
void gp_free_texts(GpTexts *texts);

size_t gp_row_count(const GpReport *report, GpSectionKind kind);
const GpCell *gp_row(const GpReport *report, GpSectionKind kind, size_t row);

/* The first of a row's `count` detail rows. */
const GpCell *gp_details(const GpReport *report, GpSectionKind kind, size_t row, size_t *count);

/* "shop.gps, dialect world, seed 1" */
void gp_write_origin(FILE *out, const GpOrigin *origin);

void gp_free_report(GpReport *report);

/* Leaves the study alone. */
void gp_free_result(GpResult *result);

#endif
