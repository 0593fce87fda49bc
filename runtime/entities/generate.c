#include "entities/generate.h"

#include <string.h>

#include "core/imitation.h"
#include "entities/facility.h"
#include "entities/group.h"

void gp_trespass(GpSim *sim)
{
    gp_stop(sim, "a transaction cannot enter a GENERATE; end the path before it with TERMINATE "
                 "or TRANSFER");
}

void gp_prime(GpSim *sim)
{
    int32_t site = sim->site;
    for (int block = 1; block <= sim->model->block_count; block++) {
        GpBlockState *state = &sim->blocks[block];
        const GpBlockInfo *info = &sim->model->blocks[state->row];
        if (!info->generate || state->is_primed)
            continue;
        sim->site = block;
        info->generate(sim, block, true);
        state->is_primed = true;
    }
    sim->site = site;
}

static void prime(GpSim *sim, void *unused)
{
    (void)unused;
    gp_prime(sim);
}

/* A GENERATE may read what a later command defines. It is then left to START, which meets the
 * error again if it is still one. */
void gp_prime_early(GpSim *sim)
{
    if (!gp_imitates_world(sim))
        return;
    int32_t site = sim->site;
    int32_t plus_site = sim->plus_site;
    GpFailure failure = gp_protect(sim, prime, NULL);
    if (failure != GP_FAILED_NOT && failure != GP_FAILED_MODEL) {
        char message[sizeof sim->message];
        memcpy(message, sim->message, sizeof message);
        gp_fail(sim, failure, "%s", message);
    }
    sim->failure = GP_FAILED_NOT;
    sim->site = site;
    sim->plus_site = plus_site;
}

void gp_restart_arrivals(GpSim *sim)
{
    for (int block = 1; block <= sim->model->block_count; block++)
        sim->blocks[block] = (GpBlockState){.row = sim->blocks[block].row};
    gp_vouch_for_spare(sim);
    gp_prime_early(sim);
}

void gp_replace_block(GpSim *sim, int block, int row)
{
    GP_EACH_XACT (x, sim) {
        if (x->block == block)
            x->flags &= (uint8_t)~GP_IS_HELD;
        if (x->block != 0 || x->next_block != block)
            continue;
        if (x->place == GP_FUTURE)
            gp_unschedule(sim, x);
        else
            gp_unready(sim, x);
        gp_free_xact(sim, x);
    }
    sim->blocks[block] = (GpBlockState){.row = row};
    gp_choose_observed_blocks(sim);
}

void gp_settle_affairs(GpSim *sim, GpXact *x)
{
    if (x->facilities_owned || gp_is_preempted(sim, x)) {
        const GpFacility *facility = gp_facility_claimed_by(sim, x);
        gp_stop(sim, "the transaction is destroyed while it %s %s; RELEASE it first",
                facility->owner == x ? "owns" : "is preempted from",
                gp_describe(sim, &facility->entity).text);
    }
    gp_leave_all_groups(sim, x);
    gp_drop_extras(&sim->pool, x);
}
