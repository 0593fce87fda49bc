#include "entities/flow.h"

#include <string.h>

#include "entities/all.h"

void gp_check_odd_delay(GpSim *sim, double delay)
{
    if (delay < 0)
        gp_stop(sim, "a delay cannot be negative, and this one is %.15g", delay);
    if (sim->now + delay != sim->now)
        gp_stop(sim, "a delay of %.15g takes the clock past its limit", delay);
    if (!sim->has_lost_delay)
        gp_notice(sim, "at time %.15g a delay of %.3g is too small for the clock to show", sim->now,
                  delay);
    sim->has_lost_delay = true;
}

void gp_suspend(GpXact *x, int next)
{
    x->next_block = next;
    x->place = GP_SUSPENDED;
    x->extras->resumes_delay = false;
}

void gp_execute(GpSim *sim, GpXact *x, int target)
{
    if (strcmp(gp_block_info(sim, target)->verb, "EXECUTE") == 0)
        gp_stop(sim, "EXECUTE cannot perform block %d, which is another EXECUTE", target);
    gp_extras(sim, x)->executor = x->block;
    x->extras->executed = x->next_block = target;
    x->flags |= GP_EXECUTES;
}

void gp_finish_execute(GpXact *x)
{
    if (x->block != x->extras->executed)
        return;
    gp_forget_execute(x);
    if (x->next_block == x->block + 1)
        x->next_block = x->extras->executor + 1;
}

void gp_set_tracing(GpSim *sim, GpXact *x, bool is_on)
{
    x->flags = (uint8_t)(is_on ? x->flags | GP_IS_TRACED : x->flags & ~GP_IS_TRACED);
    if (is_on && !sim->has_traced) {
        sim->has_traced = true;
        gp_choose_observed_blocks(sim);
    }
}

static bool is_in_delay(const GpXact *x)
{
    return x->place == GP_FUTURE || (x->place == GP_SUSPENDED && x->extras->resumes_delay);
}

double gp_remaining_time(const GpSim *sim, const GpXact *x)
{
    if (!is_in_delay(x))
        return 0;
    return x->place == GP_FUTURE ? x->key - sim->now : x->extras->remaining;
}

void gp_store_remaining_time(GpSim *sim, GpXact *x, const GpParameter *parameter)
{
    if (parameter && (is_in_delay(x) || gp_has(sim, GP_RESCANS)))
        gp_assign_time(sim, x, parameter, gp_remaining_time(sim, x));
}

void gp_redirect(GpSim *sim, GpXact *x, int block)
{
    x->next_block = block;
    gp_forget_execute(x);
    if (x->flags & GP_IS_HELD)
        gp_release_hold(sim, x);
    switch ((GpPlace)x->place) {
    case GP_FREE:
    case GP_MOVING:
        return;
    case GP_CURRENT:
    case GP_DEFERRED:
        if (!(x->flags & (GP_LEADS | GP_IS_OFFERED)))
            return;
        gp_unready(sim, x);
        if (x->flags & GP_LEADS)
            gp_quit_cohort(sim, x);
        else
            gp_pass_offer_on(sim, x);
        break;
    case GP_FUTURE:
        gp_unschedule(sim, x);
        break;
    case GP_DELAYED:
        gp_chain_remove(x->holder, x);
        break;
    case GP_RETRYING:
        gp_quit_cohort(sim, x);
        break;
    case GP_LINKED:
        gp_take_off_user_chain(sim, x);
        break;
    case GP_MEETING:
        gp_quit_meeting(sim, x);
        break;
    case GP_SUSPENDED:
        break;
    }
    gp_ask_rescan(sim);
    gp_ready(sim, x);
}

bool gp_displace(GpSim *sim, double number, int block, const GpParameter *remaining)
{
    GpXact *x = gp_find_xact(sim, gp_whole(sim, number));
    if (!x)
        return false;
    if (x->block == 0)
        gp_stop(sim, "transaction %.0f has not yet been generated, and cannot be displaced",
                number);
    gp_store_remaining_time(sim, x, remaining);
    gp_redirect(sim, x, block);
    return true;
}

void gp_fall_off_end(GpSim *sim, const GpXact *x)
{
    sim->site = x->block;
    gp_stop(sim, "the transaction has run past the last block; end its path with TERMINATE");
}
