/* The values of Quantile and Share. */
#include "core/arithmetic.h"
#include "entities/queue.h"
#include "reader/expression.h"

GpEntity *gp_sampled_entity(GpSim *sim, const GpNode *call, GpClass class)
{
    if (call->index != GP_NO_CLASS && call->index != (int)class)
        return NULL;
    double number = gp_entity_number(sim, call->first);
    return number >= 1 && number <= INT32_MAX ? gp_find_entity(sim, class, (int64_t)number) : NULL;
}

/* Up to date, or NULL. */
static GpSample *sample_of(GpSim *sim, GpEntity *entity)
{
    if (entity->class == GP_TABLE) {
        gp_close_periods(sim, (GpTable *)entity);
        return ((GpTable *)entity)->sample;
    }
    GpSample *sample = ((GpQueue *)entity)->sample;
    int64_t zeros = ((GpQueue *)entity)->zero_entries - gp_earlier(sim, entity).zero_entries;
    if (sample && zeros > sample->zeros)
        gp_add_stay_to_sample(sim, sample, 0, zeros - sample->zeros);
    return sample;
}

GpValue gp_sample_value(GpSim *sim, const GpNode *call)
{
    if (!sim->is_observed)
        gp_stop(sim, "Quantile and Share are only for a metric");
    double argument = gp_numeric(sim, gp_node_value(sim, call->last)).number;
    if (call->kind == GP_NODE_QUANTILE && !(argument >= 0 && argument <= 1))
        gp_stop(sim, GP_NOT_A_FRACTION, argument);
    GpEntity *entity = gp_sampled_entity(sim, call, GP_TABLE);
    entity = entity ? entity : gp_sampled_entity(sim, call, GP_QUEUE);
    const GpSample *sample = entity ? sample_of(sim, entity) : NULL;
    if (entity && (!sample || (call->kind == GP_NODE_QUANTILE && !sample->keeps_bins)))
        gp_stop(sim, "nothing has been kept of %s, since its name stood for another at first",
                gp_describe(sim, entity).text);
    if (!sample || sample->weight == 0) {
        sim->has_divided_by_zero = true;
        return gp_real(0);
    }
    if (call->kind == GP_NODE_QUANTILE)
        return gp_real(gp_sample_quantile(sample, argument));
    const GpShare *share = gp_share_at(sample, argument);
    if (!share)
        gp_stop(sim, GP_UNFIXED_LIMIT ", and this one has since become %.15g", argument);
    return gp_real(share->weight / sample->weight);
}
