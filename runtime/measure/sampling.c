#include "measure/sampling.h"

#include <math.h>
#include <stdlib.h>

#include "reader/expression.h"

void gp_sample_for_metric(GpSampling *sampling, const GpMetric *metric)
{
    for (size_t i = 0; i < metric->query->nodes.count; i++)
        if (gp_reads_sample(metric->query->nodes.items[i]))
            GP_PUSH(sampling->calls, (GpSampleCall){metric->query->nodes.items[i], NAN});
}

static bool reads(GpSim *sim, const GpSampleCall *call, const GpEntity *entity)
{
    return gp_sampled_entity(sim, call->node, entity->class) == entity;
}

static void prepare(const GpSampling *sampling, GpSim *sim, GpSampled it)
{
    it.sample->shares.count = 0;
    it.sample->keeps_bins = false;
    for (size_t i = 0; i < sampling->calls.count; i++) {
        const GpSampleCall *call = &sampling->calls.items[i];
        if (!reads(sim, call, it.entity))
            continue;
        if (call->node->kind == GP_NODE_QUANTILE)
            gp_keep_bins(it.sample);
        else if (!gp_share_at(it.sample, call->limit))
            GP_PUSH(it.sample->shares, (GpShare){call->limit, 0});
    }
}

GpSample *gp_give_sample(GpSampling *sampling, GpSim *sim, const GpEntity *entity)
{
    bool is_read = false;
    for (size_t i = 0; i < sampling->calls.count; i++)
        is_read |= reads(sim, &sampling->calls.items[i], entity);
    if (!is_read)
        return NULL;
    if (sampling->used == sampling->samples.count)
        GP_PUSH(sampling->samples, (GpSampled){.sample = gp_allocate(sizeof(GpSample))});
    GpSampled *it = &sampling->samples.items[sampling->used++];
    it->entity = entity;
    prepare(sampling, sim, *it);
    return it->sample;
}

/* A limit that has no value fails again when its metric is measured, and is reported then. */
void gp_fix_limits(GpSampling *sampling, GpSim *sim)
{
    for (size_t i = 0; i < sampling->calls.count; i++) {
        GpSampleCall *call = &sampling->calls.items[i];
        GpMetric limit = {.query = &(GpQuery){.root = call->node->last}};
        if (call->node->kind == GP_NODE_SHARE && !gp_measure_midway(sim, &limit, &call->limit))
            call->limit = NAN;
    }
    for (size_t i = 0; i < sampling->used; i++)
        if (sampling->samples.items[i].sample->weight == 0)
            prepare(sampling, sim, sampling->samples.items[i]);
}

void gp_take_back_samples(GpSampling *sampling)
{
    while (sampling->used)
        gp_empty_sample(sampling->samples.items[--sampling->used].sample);
}

void gp_free_sampling(GpSampling *sampling)
{
    for (size_t i = 0; i < sampling->samples.count; i++) {
        gp_free_sample(sampling->samples.items[i].sample);
        free(sampling->samples.items[i].sample);
    }
    free(sampling->samples.items);
    free(sampling->calls.items);
}
