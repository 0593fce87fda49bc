/* A few replications of one point, and the log of what came of them.
 * Both are plain bytes, which can go from one rank to another. */
#ifndef GP_EXPERIMENT_BATCH_H
#define GP_EXPERIMENT_BATCH_H

#include "base/base.h"
#include "base/digest.h"

typedef enum {
    GP_TASK_NONE,  /* for now; ask again */
    GP_TASK_SCOUT, /* finds how long a run lasts */
    GP_TASK_PILOT, /* samples what the model holds */
    GP_TASK_MEASURE,
    GP_TASK_QUIT,
    GP_TASK_ROWS, /* from another rank: a piece of the file of --log comes with it */
} GpTask;

typedef struct {
    GpTask task;
    int32_t point;
    int64_t place; /* of the point, which in a search only the leader knows */
    int64_t first, count;
    int64_t most_entries; /* into blocks, past which a replication is given up; or 0 */
    double warmup;
    double span; /* of one value of a pilot's curve */

    /* Filled in by whoever runs it. */
    double seconds;
    int64_t entries;
    int64_t signal; /* that cut it short, or 0 */
    GpDigest data;  /* between ranks: see GpCluster */
} GpBatch;

typedef enum {
    GP_LOG_METRIC, /* the first four are the kinds of series */
    GP_LOG_RISE,
    GP_LOG_RATE,
    GP_LOG_CLOCK,
    GP_LOG_NOTICE,
    GP_LOG_FILE,     /* news of the ledger, for the leader's own */
    GP_LOG_SAMPLE,   /* `rank` is its place in the curve that the text names */
    GP_LOG_UNDRAWN,  /* the replication drew no random number, so all are alike */
    GP_LOG_EFFORT,   /* with `most_entries`: `value` is the entries of one that has finished */
    GP_LOG_FINISHED, /* `value` is the clock, and `rank` the count of samples */
    GP_LOG_FAILED,
    GP_LOG_OVERRUN, /* it went past `most_entries`; `value` is 1 if it held few transactions */
} GpLogKind;

/* Each replication's lines end with one of the last three kinds. */
typedef struct {
    GpLogKind kind;
    int32_t rank;
    double value, absent;
    int64_t period; /* of a metric, with --every; otherwise 0 */
} GpLogLine;

typedef GP_ARRAY(char) GpBytes;

void gp_append_bytes(GpBytes *bytes, const void *data, size_t size);
void gp_log(GpBytes *log, GpLogLine line, const char *text);

/* Gives a period to every line from that byte on. */
void gp_date_log(GpBytes *log, size_t from, int64_t period);

/* Returns where the next line starts. */
const char *gp_read_log(const char *at, GpLogLine *line, const char **text);

#endif
