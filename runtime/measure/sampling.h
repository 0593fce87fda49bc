/* Gives a sample to each table and queue that a metric's Quantile or Share reads. */
#ifndef GP_MEASURE_SAMPLING_H
#define GP_MEASURE_SAMPLING_H

#include "entities/sample.h"
#include "measure/metrics.h"

typedef struct {
    const struct GpNode *node;
    double limit; /* of a Share, as the latest START found it */
} GpSampleCall;

typedef struct {
    GpSample *sample;
    const GpEntity *entity;
} GpSampled;

/* It serves one simulation after another, which use the same memory. All zeros samples nothing. */
typedef struct {
    GP_ARRAY(GpSampleCall) calls;
    GP_ARRAY(GpSampled) samples;
    size_t used; /* of the samples, by the present simulation */
} GpSampling;

void gp_sample_for_metric(GpSampling *sampling, const GpMetric *metric);

/* For GpHost.sample_for. */
GpSample *gp_give_sample(GpSampling *sampling, GpSim *sim, const GpEntity *entity);

/* For GpHost.begin_run, since a limit may be a name that the commands give a value. */
void gp_fix_limits(GpSampling *sampling, GpSim *sim);

/* Once their simulation is gone. */
void gp_take_back_samples(GpSampling *sampling);
void gp_free_sampling(GpSampling *sampling);

#endif
