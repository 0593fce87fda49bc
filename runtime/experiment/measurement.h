/* What a replication measures: its metrics at the end of each START, or in each period. */
#ifndef GP_EXPERIMENT_MEASUREMENT_H
#define GP_EXPERIMENT_MEASUREMENT_H

#include "archive/archive.h"
#include "experiment/batch.h"
#include "experiment/plan.h"
#include "measure/backlog.h"
#include "measure/sampling.h"
#include "measure/warmup.h"

/* It serves one replication after another. */
typedef struct {
    const GpPlan *plan;
    GpSampling sampling;
    GpWarmup warmup;
    GpBacklog backlog; /* only in a search, which has no periods and saves no replication */
    GpBytes figures;   /* lines for the log: of the periods that have ended, and then of the rest */

    double origin;     /* of the first period */
    int64_t passed;    /* periods that have ended */
    size_t passed_end; /* of their lines */

    const GpMetric *failed_metric;
    char message[sizeof(((GpSim *)0)->message)];
} GpMeasurement;

GpMeasurement gp_new_measurement(const GpPlan *plan);
void gp_free_measurement(GpMeasurement *measurement);

/* Before each replication's simulation is made. */
void gp_restart_measurement(GpMeasurement *measurement, double warmup);

/* For GpHost.begin_run, alarm and end_run. */
void gp_begin_measuring(GpMeasurement *measurement, GpSim *sim, bool is_resumed);
void gp_answer_alarm(GpMeasurement *measurement, GpSim *sim, double time);
void gp_end_measuring(GpMeasurement *measurement, GpSim *sim);

/* After the last command: stops the run if the figures are not whole. */
void gp_check_measurement(const GpMeasurement *measurement, GpSim *sim);

/* After the simulation. The warm-up comes before that, and is left to the caller. */
void gp_archive_measurement(GpArchive *a, GpMeasurement *measurement);

#endif
