/* The test is that of growth.c, with one count from the middle of the run in place of the mean. */
#include "measure/backlog.h"

#include <math.h>

static const double first_time = 0.01, spacing = 3;

/* Of the run: a later count is too near its end to show a slope. */
static const double latest_share = 0.6;

/* Of what a straight climb would have reached by that count: less is a late burst. */
static const double least_share = 0.6;

/* Fewer may only be the buffers of a line that is still filling. */
static const double least_waiting = 100;

static GpHeadcount count_heads(const GpSim *sim, double time)
{
    GpHeadcount count = {.time = time};
    GP_EACH_XACT (x, sim) {
        count.alive++;
        count.waiting += x->place != GP_FUTURE && x->place != GP_LINKED;
    }
    return count;
}

double gp_count_backlog(GpBacklog *backlog, const GpSim *sim, double time)
{
    backlog->earlier = backlog->latest;
    backlog->latest = count_heads(sim, time);
    return fmax(first_time, spacing * time);
}

/* In a closed model more may be waiting than before, but no more are alive. */
void gp_find_backlog(const GpBacklog *backlog, const GpSim *sim, GpGrowthListener *listener,
                     void *data)
{
    GpHeadcount then =
        backlog->latest.time <= latest_share * sim->now ? backlog->latest : backlog->earlier;
    GpHeadcount now = count_heads(sim, sim->now);
    if (now.waiting < least_waiting || then.time == 0)
        return;
    double share = then.time / now.time;
    double gain = fmin(now.waiting - then.waiting, now.alive - then.alive);
    double climb = fmin(now.waiting, gain / (1 - share));
    double rise = climb / sqrt(2 * (double)sim->last_xact_number);
    if (rise >= 1 && then.waiting >= least_share * share * now.waiting)
        listener(data, "the backlog of waiting transactions", rise, climb / now.time);
}
