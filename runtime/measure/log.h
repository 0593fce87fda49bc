/* --log: a row of CSV for each block entry. */
#ifndef GP_MEASURE_LOG_H
#define GP_MEASURE_LOG_H

#include "measure/metrics.h"
#include "writers/log_file.h"

/* What the rows hold, and where they go. All threads share it. */
typedef struct {
    const GpModel *model;
    const GpStudy *study;
    GP_ARRAY(GpMetric) values;
    GpLogSink *sink;
    void *target;
} GpLog;

/* Complains, if it returns false. */
bool gp_add_log_value(GpLog *log, const char *text);
void gp_free_log(GpLog *log);

void gp_log_heading(const GpLog *log);

/* Makes the rows of one point, on one thread. Wherever one is taken, NULL does nothing. */
typedef struct GpLogger GpLogger;

/* NULL if the log has no sink. */
GpLogger *gp_new_logger(const GpLog *log, size_t point);
void gp_free_logger(GpLogger *logger);

/* The rows of a replication, which counts from 0, come between these two. */
void gp_begin_rows(GpLogger *logger, int64_t replication);
void gp_end_rows(GpLogger *logger);

/* For GpHost.trace. It passes over a refusal, and what the trace's limits exclude. */
void gp_log_entry(GpLogger *logger, GpSim *sim, const GpXact *x, int block,
                  const GpRefusal *refusal);

/* Goes with the simulation's state. Writing hands the rows so far to the sink. */
void gp_archive_logger(GpArchive *a, GpLogger *logger);

#endif
