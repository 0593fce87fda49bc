/* Preemption and availability.
 *
 * A freed facility goes to the pending chain, then the interrupt chain, then the delay chain.
 * Under the rescan all refused PREEMPTs wait on the pending chain, as they may succeed while the
 * facility is owned, and only an interrupted transaction is handed it. */
#include "entities/facility.h"

#include <string.h>

#include "entities/storage.h"

static GpInterrupt *find_interrupt(const GpFacility *facility, const GpXact *x)
{
    if (!x->extras || !x->extras->preemptions)
        return NULL;
    for (size_t i = facility->interrupts.count; i-- > 0;)
        if (facility->interrupts.items[i].xact == x)
            return &facility->interrupts.items[i];
    return NULL;
}

void gp_check_no_claim(GpSim *sim, const GpXact *x, const GpFacility *facility)
{
    if (facility->owner == x || find_interrupt(facility, x))
        gp_stop(sim, "the transaction asks for %s, which it %s",
                gp_describe(sim, &facility->entity).text,
                facility->owner == x ? "already owns" : "has been preempted from");
}

const GpFacility *gp_facility_claimed_by(const GpSim *sim, const GpXact *x)
{
    const GpRegistry *facilities = &sim->registries[GP_FACILITY];
    for (size_t i = 0; i < facilities->all.count; i++) {
        const GpFacility *facility = (const GpFacility *)facilities->all.items[i];
        if (facility->owner == x || find_interrupt(facility, x))
            return facility;
    }
    return NULL;
}

void gp_number_waiters(GpSim *sim)
{
    if (gp_orders_chains(sim))
        return;
    gp_chain_number(&sim->current);
    for (size_t i = 0; i < sim->registries[GP_FACILITY].all.count; i++)
        gp_chain_number(&((GpFacility *)sim->registries[GP_FACILITY].all.items[i])->delay);
    for (size_t i = 0; i < sim->registries[GP_STORAGE].all.count; i++)
        gp_chain_number(&((GpStorage *)sim->registries[GP_STORAGE].all.items[i])->delay);
}

/* A transaction that is free of its last preemption goes on from where that found it. */
static void end_interrupt(GpSim *sim, GpFacility *facility, GpInterrupt *interrupt)
{
    GpXact *x = interrupt->xact;
    const GpInterrupt *end = facility->interrupts.items + facility->interrupts.count--;
    memmove(interrupt, interrupt + 1, (size_t)(end - interrupt - 1) * sizeof *interrupt);
    if (--x->extras->preemptions > 0 || x->place != GP_SUSPENDED)
        return;
    if (x->extras->resumes_delay)
        gp_schedule(sim, x, sim->now + x->extras->remaining);
    else
        gp_ready(sim, x);
}

static void evict_owner(GpSim *sim, GpFacility *facility, GpFate fate)
{
    GpXact *x = facility->owner;
    double remaining = gp_remaining_time(sim, x);
    if (fate.mode != GP_CONTINUE || fate.destination || gp_has(sim, GP_RESCANS))
        gp_store_remaining_time(sim, x, fate.remaining);
    if (fate.mode != GP_CONTINUE) {
        x->facilities_owned--;
        gp_vacate(sim, facility);
    }
    if (fate.mode == GP_WAIT) {
        GP_PUSH(facility->interrupts, (GpInterrupt){x, facility->is_preempted, false});
        gp_extras(sim, x)->preemptions++;
    }
    if (fate.mode != GP_CONTINUE)
        facility->is_preempted = false;
    if (fate.destination) {
        gp_redirect(sim, x, fate.destination);
    } else if (fate.mode == GP_WAIT && x->place == GP_FUTURE) {
        gp_unschedule(sim, x);
        x->place = GP_SUSPENDED;
        x->extras->resumes_delay = true;
        x->extras->remaining = remaining;
    }
}

static GpXact *take_waiter(const GpFacility *facility, GpChain *chain)
{
    GpXact *x = chain->head;
    if (facility->is_unavailable && !facility->continuing_order)
        return NULL;
    while (x && facility->is_unavailable && x->order > facility->continuing_order)
        x = x->next;
    if (x)
        gp_chain_remove(chain, x);
    return x;
}

static bool hand_to_waiter(GpSim *sim, GpFacility *facility, GpChain *chain)
{
    GpXact *x = take_waiter(facility, chain);
    if (!x)
        return false;
    facility->busy_since = sim->now;
    facility->is_preempted = x->demand;
    gp_take_facility(facility, x);
    gp_admit(sim, x);
    return true;
}

static bool hand_back(GpSim *sim, GpFacility *facility)
{
    for (size_t i = facility->interrupts.count; i-- > 0;) {
        GpInterrupt *interrupt = &facility->interrupts.items[i];
        if (facility->is_unavailable && !interrupt->may_continue)
            continue;
        facility->busy_since = sim->now;
        facility->is_preempted = interrupt->had_preempted;
        facility->owner = interrupt->xact;
        facility->owner->facilities_owned++;
        end_interrupt(sim, facility, interrupt);
        return true;
    }
    return false;
}

static void offer_to_waiters(GpSim *sim, GpFacility *facility)
{
    if (facility->is_unavailable)
        return;
    if (facility->pending.head)
        gp_offer(sim, &facility->entity, gp_chain_pop(&facility->pending));
    if (facility->delay.head && !facility->owner)
        gp_offer(sim, &facility->entity, gp_chain_pop(&facility->delay));
}

/* Those that FUNAVAIL lets continue are handed the facility in every dialect. */
static void choose_owner(GpSim *sim, GpFacility *facility)
{
    if (gp_has(sim, GP_RESCANS) && !facility->is_unavailable) {
        hand_back(sim, facility);
        offer_to_waiters(sim, facility);
    } else if (!hand_to_waiter(sim, facility, &facility->pending) && !hand_back(sim, facility)) {
        hand_to_waiter(sim, facility, &facility->delay);
    }
}

void gp_pass_offer_on(GpSim *sim, GpXact *x)
{
    GpEntity *entity = x->holder;
    x->flags &= (uint8_t)~GP_IS_OFFERED;
    if (entity->class == GP_FACILITY)
        offer_to_waiters(sim, (GpFacility *)entity);
    else
        gp_serve_waiters(sim, (GpStorage *)entity);
}

void gp_release_in_full(GpSim *sim, GpXact *x, GpFacility *facility)
{
    GpInterrupt *interrupt = find_interrupt(facility, x);
    if (interrupt) {
        end_interrupt(sim, facility, interrupt);
    } else if (facility->owner == x) {
        x->facilities_owned--;
        facility->is_preempted = false;
        gp_vacate(sim, facility);
        choose_owner(sim, facility);
    } else if (facility->owner) {
        gp_stop(sim, "the transaction releases %s, which transaction %lld owns",
                gp_describe(sim, &facility->entity).text, (long long)facility->owner->number);
    } else {
        gp_stop(sim, "the transaction releases %s, which nobody owns",
                gp_describe(sim, &facility->entity).text);
    }
    gp_facility_changed(sim, facility);
}

static void await_preemption(GpSim *sim, GpXact *x, int block, GpFacility *facility,
                             bool by_priority)
{
    bool is_first_come = !by_priority && !facility->is_unavailable && !gp_has(sim, GP_RESCANS);
    GpChain *chain =
        is_first_come || gp_has(sim, GP_RESCANS) ? &facility->pending : &facility->delay;
    int32_t priority = gp_priority_of(sim, x);
    if (is_first_come)
        gp_store_priority(sim, x, 0);
    gp_delay(sim, x, block, &facility->entity, chain,
             by_priority ? GP_OUTRANKING : GP_INTERRUPTING);
    gp_store_priority(sim, x, priority);
}

/* Without PR, GPSS World spares the owner only while a victim waits to get the facility back.
 * IBM's GPSS spares any owner that came through PREEMPT. */
static bool owner_yields(const GpSim *sim, const GpFacility *facility, const GpXact *x,
                         bool by_priority)
{
    if (by_priority)
        return gp_priority_of(sim, x) > gp_priority_of(sim, facility->owner);
    return gp_has(sim, GP_RESCANS) ? !facility->is_preempted : !facility->interrupts.count;
}

bool gp_preempt(GpSim *sim, GpXact *x, int block, GpFacility *facility, bool by_priority,
                GpFate victim)
{
    gp_answer_offer(sim, x, facility);
    gp_check_no_claim(sim, x, facility);
    const GpXact *owner = facility->owner;
    if (facility->is_unavailable || (owner && !owner_yields(sim, facility, x, by_priority))) {
        await_preemption(sim, x, block, facility, by_priority);
        return false;
    }
    gp_enter_block(sim, x, block);
    if (owner)
        evict_owner(sim, facility, victim);
    facility->busy_since = sim->now;
    facility->is_preempted = true;
    gp_take_facility(facility, x);
    gp_facility_changed(sim, facility);
    return true;
}

void gp_funavail(GpSim *sim, GpFacility *facility, GpFate owner, GpFate interrupted, GpFate waiting)
{
    if (facility->is_unavailable)
        return;
    facility->is_unavailable = true;
    for (size_t i = facility->interrupts.count; i-- > 0;) {
        GpInterrupt *interrupt = &facility->interrupts.items[i];
        interrupt->may_continue = interrupted.mode == GP_CONTINUE;
        if (interrupted.destination)
            gp_redirect(sim, interrupt->xact, interrupted.destination);
        if (interrupted.mode == GP_REMOVE)
            end_interrupt(sim, facility, interrupt);
    }
    if (facility->owner)
        evict_owner(sim, facility, owner);
    facility->continuing_order = waiting.mode == GP_CONTINUE ? sim->stamp : 0;
    while (waiting.mode == GP_REMOVE && (facility->pending.head || facility->delay.head))
        gp_redirect(sim, facility->pending.head ? facility->pending.head : facility->delay.head,
                    waiting.destination);
    if (!facility->owner)
        choose_owner(sim, facility);
    gp_facility_changed(sim, facility);
}

void gp_favail(GpSim *sim, GpFacility *facility)
{
    if (!facility->is_unavailable)
        return;
    facility->is_unavailable = false;
    if (!facility->owner)
        choose_owner(sim, facility);
    else if (gp_has(sim, GP_RESCANS))
        offer_to_waiters(sim, facility);
    gp_facility_changed(sim, facility);
}
