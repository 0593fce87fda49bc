/* The test reads only what a gauge holds at the end, and so costs the run nothing.
 *
 * A content that climbs a straight line ends near its peak, and twice as far from its start as
 * from its mean. That climb is set against the standard deviation, the root of 2n, of a queue in
 * which n arrivals and n departures come at random. */
#include "measure/growth.h"

#include "entities/all.h"

static const double least_share_of_peak = 0.8;
static const double least_mean_share = 0.3; /* of the last content: less is a late burst */

static void examine(GpSim *sim, GpEntity *entity, GpGrowthListener *listener, void *data)
{
    const GpGauge *gauge = gp_gauge_of(entity);
    double content = (double)gauge->content;
    double mean = entity->class == GP_QUEUE ? gp_sna_QA(sim, entity) : gp_sna_CA(sim, entity);
    double climb = fmin(content, 2 * (content - mean));
    double rise = climb / sqrt(2 * (double)gp_gauge_entries(sim, entity, gauge));
    if (rise >= 1 && content >= least_share_of_peak * (double)gp_gauge_peak(sim, entity, gauge) &&
        mean >= least_mean_share * content)
        listener(data, gp_describe(sim, entity).text, rise, climb / gp_seen_span(sim, entity));
}

void gp_find_growth_since_reset(GpSim *sim, GpGrowthListener *listener, void *data)
{
    static const GpClass classes[] = {GP_QUEUE, GP_USER_CHAIN};
    for (size_t i = 0; i < GP_COUNT_OF(classes); i++) {
        const GpRegistry *registry = &sim->registries[classes[i]];
        for (size_t at = 0; at < registry->all.count; at++)
            examine(sim, registry->all.items[at], listener, data);
    }
}

void gp_find_growth(GpSim *sim, GpGrowthListener *listener, void *data)
{
    sim->is_observed = true;
    gp_find_growth_since_reset(sim, listener, data);
    sim->is_observed = false;
}
