/* --metric: an expression from the command line, and its value in a simulation. */
#ifndef GP_MEASURE_METRICS_H
#define GP_MEASURE_METRICS_H

#include "reader/reader.h"

typedef struct {
    char *name;       /* its label, or else the same as its expression */
    char *expression; /* in upper case */
    bool has_label;
    GpQuery *query;
} GpMetric;

/* `text` may begin with a label and a colon. Complains, if it returns false. Free the metric either
 * way. */
bool gp_read_metric(const GpModel *model, const char *option, const char *text, GpMetric *metric);

/* The same for one that is watched as the run goes on, and so has no sample to read. */
bool gp_read_watched(const GpModel *model, const char *option, const char *text, GpMetric *metric);

/* The same for one that is read with a transaction at hand, and so may read that. */
bool gp_read_xact_metric(const GpModel *model, const char *option, const char *text,
                         GpMetric *metric);

void gp_free_metric(GpMetric *metric);

/* The first reason of each kind among all that it reads. */
GpMeasurability gp_measurability_of(const GpModel *model, const GpMetric *metric);

/* NaN for a ratio with no denominator. After a failure, the simulation's message says why. */
bool gp_measure(GpSim *sim, const GpMetric *metric, double *value);

/* The same before the run has ended, when the order of its names and entities must not change. */
bool gp_measure_midway(GpSim *sim, const GpMetric *metric, double *value);

#endif
