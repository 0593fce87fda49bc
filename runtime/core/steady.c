#include "core/steady.h"

void gp_keep_steady(GpSim *sim, GpSteady *steady)
{
    if (!sim->is_running || sim->is_observed || sim->is_peeked)
        return;
    steady->is_kept = true;
    steady->earlier = sim->steady;
    sim->steady = steady;
}

void gp_forget_steady(GpSim *sim)
{
    for (; sim->steady; sim->steady = sim->steady->earlier)
        sim->steady->is_kept = false;
}

bool gp_lower_division_flag(GpSim *sim)
{
    bool was_raised = sim->has_divided_by_zero;
    sim->has_divided_by_zero = false;
    if (was_raised)
        gp_forget_steady(sim);
    return was_raised;
}
