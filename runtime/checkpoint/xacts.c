/* Transactions, and the chains that they wait on. One that has been read is GP_MOVING until
 * something claims it, and only one thing may. */
#include <stdlib.h>

#include "checkpoint/saved.h"
#include "entities/all.h"

enum { CLAIMED_LATER, SCHEDULED, SUSPENDED };

static const double latest_time = 1e301;

/* Each is stored as the bit of its place here. */
static const uint8_t saved_flags[] = {GP_WAS_REFUSED, GP_IS_TRACED, GP_IS_HELD, GP_IS_OFFERED,
                                      GP_EXECUTES};

GpXact *gp_archive_xact(GpArchive *a, GpXact *x)
{
    int64_t number = gp_archive_signed(a, x ? x->number : 0);
    if (!a->is_reading)
        return x;
    x = gp_map_find(&a->xacts, number);
    gp_require(a, x || !number);
    return x;
}

GpXact *gp_archive_member(GpArchive *a, GpXact *x)
{
    x = gp_archive_xact(a, x);
    if (!x)
        gp_refuse_contents(a);
    return x;
}

static void archive_flags(GpArchive *a, GpXact *x)
{
    int32_t bits = 0;
    for (size_t i = 0; i < GP_COUNT_OF(saved_flags); i++)
        bits |= x->flags & saved_flags[i] ? 1 << i : 0;
    GP_ARCHIVE_SMALL(a, bits, 0, (1 << GP_COUNT_OF(saved_flags)) - 1);
    for (size_t i = 0; i < GP_COUNT_OF(saved_flags); i++)
        x->flags |= bits & 1 << i ? saved_flags[i] : 0;
    if (x->flags & GP_IS_OFFERED) {
        GpEntity *offer = x->holder = gp_archive_any_entity(a, x->holder);
        gp_require(a, offer && (offer->class == GP_FACILITY || offer->class == GP_STORAGE));
    }
    if (x->flags & GP_EXECUTES) {
        GpExtras *extras = gp_extras(a->sim, x);
        GP_ARCHIVE_SMALL(a, extras->executor, 1, a->sim->model->block_count);
        extras->executed = gp_archive_block(a, extras->executed);
    }
}

static void archive_standing(GpArchive *a, GpXact *x)
{
    int32_t standing = x->place == GP_FUTURE      ? SCHEDULED
                       : x->place == GP_SUSPENDED ? SUSPENDED
                                                  : CLAIMED_LATER;
    GP_ARCHIVE_SMALL(a, standing, CLAIMED_LATER, SUSPENDED);
    GP_ARCHIVE(a, x->key);
    GP_ARCHIVE(a, x->order);
    if (standing == SCHEDULED) {
        gp_require(a, x->key >= 0 && x->key <= latest_time);
        x->place = GP_FUTURE;
    } else if (standing == SUSPENDED) {
        GpExtras *extras = gp_extras(a->sim, x);
        GP_ARCHIVE(a, extras->resumes_delay);
        GP_ARCHIVE(a, extras->remaining);
        gp_require(a, extras->remaining >= 0 && extras->remaining <= latest_time);
        x->place = GP_SUSPENDED;
    }
}

/* A queue that the transaction has left is negative. */
/* Version 1 counts no units. It negates the queue when the first leaves, as more may follow. */
static GpStay archive_stay(GpArchive *a, GpStay stay, int32_t most_units)
{
    int32_t queues = (int32_t)a->sim->registries[GP_QUEUE].all.count;
    GP_ARCHIVE_SMALL(a, stay.queue, a->version >= 2 ? 0 : -queues, queues);
    if (!stay.queue)
        return stay;
    GP_ARCHIVE(a, stay.since);
    if (a->version < 2)
        return (GpStay){abs(stay.queue), most_units, stay.since};
    GP_ARCHIVE_SMALL(a, stay.units, 0, most_units);
    return stay;
}

static void archive_stays(GpArchive *a, GpXact *x)
{
    size_t count = gp_archive_count(a, GP_INLINE_STAYS + (x->extras ? x->extras->stays.count : 0));
    for (size_t i = 0; i < count; i++) {
        if (i < GP_INLINE_STAYS) {
            GpStay stay = archive_stay(a, gp_stay_in_slot(a->sim, x, (int)i), UINT8_MAX);
            if (!a->is_reading || !stay.queue)
                continue;
            if ((int)i < gp_stay_slots(a->sim))
                gp_begin_stay(x, (int)i, stay);
            else
                gp_add_further_stay(a->sim, x, stay);
        } else if (a->is_reading) {
            GpStay stay = archive_stay(a, (GpStay){0}, INT32_MAX);
            if (stay.queue > 0)
                gp_add_further_stay(a->sim, x, stay);
        } else if (x->extras) {
            archive_stay(a, x->extras->stays.items[i - GP_INLINE_STAYS], INT32_MAX);
        }
    }
}

static void write_parameter(GpArchive *a, const GpXact *x, GpParameter *parameter)
{
    GpValue value = gp_peek_parameter(a->sim, x, parameter);
    if (value.tag == GP_UNSPECIFIED)
        return;
    gp_archive_value(a, value);
    gp_archive_entity(a, GP_PARAMETER, parameter);
}

/* Which parameters have cells in the transaction is each build's own affair. */
static void archive_parameters(GpArchive *a, GpXact *x)
{
    GpSim *sim = a->sim;
    if (a->is_reading) {
        for (GpValue value; (value = gp_archive_value(a, gp_unspecified())).tag != GP_UNSPECIFIED;)
            *gp_parameter_cell(sim, x, gp_archive_entity(a, GP_PARAMETER, NULL)) = value;
        return;
    }
    for (int i = 0; i < gp_parameter_slots(sim); i++)
        if (gp_cell_owner(sim, i))
            write_parameter(a, x, gp_cell_owner(sim, i));
    for (size_t i = 0; x->extras && i < x->extras->parameters.count; i++)
        if (x->extras->parameters.items[i].number)
            write_parameter(
                a, x, gp_find_entity(sim, GP_PARAMETER, x->extras->parameters.items[i].number));
    gp_archive_value(a, gp_unspecified());
}

static void archive_attributes(GpArchive *a, GpXact *x)
{
    int64_t assembly = gp_assembly_of(a->sim, x);
    int32_t priority = gp_priority_of(a->sim, x);
    GP_ARCHIVE(a, assembly);
    GP_ARCHIVE_SMALL(a, priority, -INT32_MAX, INT32_MAX);
    gp_store_assembly(a->sim, x, assembly);
    gp_store_priority(a->sim, x, priority);
    GP_ARCHIVE_SMALL(a, x->block, 0, a->sim->model->block_count);
    GP_ARCHIVE_SMALL(a, x->next_block, 1, a->sim->model->block_count + 1);
    GP_ARCHIVE_SMALL(a, x->demand, INT32_MIN, INT32_MAX);
    GP_ARCHIVE(a, x->mark);
    archive_flags(a, x);
    archive_standing(a, x);
    archive_stays(a, x);
    archive_parameters(a, x);
}

static GpXact *revive(GpArchive *a, int64_t number)
{
    gp_require(a, number > 0 && !gp_map_find(&a->xacts, number));
    a->sim->last_xact_number = number - 1;
    GpXact *x = gp_new_xact(a->sim, 1, 0);
    x->place = GP_MOVING;
    gp_map_put(&a->xacts, number, x);
    return x;
}

void gp_archive_xacts(GpArchive *a)
{
    GpSim *sim = a->sim;
    int64_t last = gp_archive_whole(a, sim->last_xact_number, 0, GP_LARGEST_TALLY);
    if (a->is_reading) {
        for (int64_t number; (number = gp_archive_whole(a, 0, 0, last));)
            archive_attributes(a, revive(a, number));
    } else {
        gp_number_waiters(sim);
        GP_EACH_XACT (x, sim)
            archive_attributes(a, gp_archive_member(a, x));
        gp_archive_xact(a, NULL);
    }
    sim->last_xact_number = last;
}

/* An offer keeps its entity in `holder`, and stands only while its transaction is ready. */
static void claim(GpArchive *a, GpXact *x, GpPlace place, void *holder)
{
    gp_require(a, x->place == GP_MOVING && !(holder && x->flags & GP_IS_OFFERED));
    x->place = (uint8_t)place;
    if (holder)
        x->holder = holder;
}

void gp_archive_chain(GpArchive *a, GpChain *chain, GpPlace place, void *holder, bool is_ordered)
{
    if (!a->is_reading) {
        for (GpXact *x = chain->head; x; x = x->next)
            gp_archive_xact(a, x);
        gp_archive_xact(a, NULL);
        return;
    }
    for (GpXact *x; (x = gp_archive_xact(a, NULL));) {
        GpXact *last = chain->head ? chain->tail : NULL;
        gp_require(a, !is_ordered || !last || gp_precedes(last, x));
        claim(a, x, place, holder);
        gp_chain_splice(chain, last, x);
    }
}

static int by_precedence(const void *left, const void *right)
{
    const GpXact *a = *(GpXact *const *)left;
    const GpXact *b = *(GpXact *const *)right;
    return gp_precedes(b, a) - gp_precedes(a, b);
}

/* Simultaneous events go in as they were first scheduled. */
static void refill_future(GpSim *sim)
{
    GP_ARRAY(GpXact *) scheduled = {0};
    GP_EACH_XACT (x, sim)
        if (x->place == GP_FUTURE)
            GP_PUSH(scheduled, x);
    if (scheduled.count)
        qsort(scheduled.items, scheduled.count, sizeof(GpXact *), by_precedence);
    for (size_t i = 0; i < scheduled.count; i++)
        gp_events_push(&sim->future, scheduled.items[i]->key, scheduled.items[i]);
    free(scheduled.items);
}

static void archive_noted(GpArchive *a, GpSim *sim)
{
    if (a->is_reading)
        sim->noted.count = 0;
    GP_ARCHIVE_EACH (a, i, sim->noted) {
        sim->noted.items[i] = gp_archive_any_entity(a, sim->noted.items[i]);
        gp_require(a, sim->noted.items[i]);
    }
}

/* Its leader, or else its first member, stands for a cohort. */
static GpCohort *cohort_of(const GpXact *x)
{
    GpCohort *cohort = x->place == GP_RETRYING || x->flags & GP_LEADS ? x->holder : NULL;
    return cohort && x == (cohort->leader ? cohort->leader : cohort->members.head) ? cohort : NULL;
}

static void write_cohort(GpArchive *a, GpXact *first, GpCohort *cohort)
{
    gp_archive_xact(a, first);
    gp_archive_block(a, cohort->block);
    gp_archive_flag(a, cohort->is_shared);
    gp_archive_flag(a, cohort == a->sim->retry.cohort);
    gp_archive_signed(a, cohort->ticket);
    gp_archive_count(a, cohort->watch_count);
    for (size_t i = 0; i < cohort->watch_count; i++)
        gp_archive_any_entity(a, cohort->watches[i].entity);
    for (GpXact *x = cohort->leader ? cohort->members.head : first->next; x; x = x->next)
        gp_archive_xact(a, x);
    gp_archive_xact(a, NULL);
}

/* A leader is known by being on the current chain already. */
static void read_cohort(GpArchive *a, GpXact *first)
{
    GpSim *sim = a->sim;
    int32_t block = gp_archive_block(a, 0);
    bool is_shared = gp_archive_flag(a, false);
    bool is_retried = gp_archive_flag(a, false);
    int64_t ticket = gp_archive_signed(a, 0);
    archive_noted(a, sim);
    bool leads = first->place == GP_CURRENT || first->place == GP_DEFERRED;
    gp_require(a, (leads || first->place == GP_MOVING) &&
                      !(first->flags & (GP_LEADS | GP_IS_OFFERED)));
    GpCohort *cohort = gp_new_cohort(sim, block, is_shared);
    cohort->ticket = ticket;
    if (is_retried)
        sim->retry.cohort = cohort;
    if (leads) {
        cohort->leader = first;
        first->holder = cohort;
        first->flags |= GP_LEADS;
    } else {
        claim(a, first, GP_RETRYING, cohort);
        gp_chain_splice(&cohort->members, NULL, first);
    }
    gp_archive_chain(a, &cohort->members, GP_RETRYING, cohort, true);
}

static void archive_cohorts(GpArchive *a, GpSim *sim)
{
    if (a->is_reading) {
        for (GpXact *first; (first = gp_archive_xact(a, NULL));)
            read_cohort(a, first);
        return;
    }
    GP_EACH_XACT (x, sim)
        if (cohort_of(x))
            write_cohort(a, x, x->holder);
    gp_archive_xact(a, NULL);
}

/* The members of each meeting in their order, each with the count that it still lacks. */
static void archive_meetings(GpArchive *a, GpSim *sim)
{
    if (a->is_reading) {
        for (GpXact *x; (x = gp_archive_xact(a, NULL));) {
            int64_t missing = gp_archive_signed(a, 0);
            claim(a, x, GP_MEETING, sim);
            gp_join_meeting(sim, x)->missing = missing;
        }
        return;
    }
    GP_EACH_XACT (first, sim) {
        const GpMeeting *meeting = first->place == GP_MEETING ? first->holder : NULL;
        for (GpXact *x = meeting && meeting->members.head == first ? first : NULL; x; x = x->next) {
            gp_archive_xact(a, x);
            gp_archive_signed(a, meeting->missing);
        }
    }
    gp_archive_xact(a, NULL);
}

/* A transaction leaves its groups in an order of its own, which decides who is woken first. */
static void archive_group_order(GpArchive *a, GpXact *x)
{
    GpExtras *extras = gp_extras(a->sim, x);
    GpGroup **groups = extras->groups.items;
    for (size_t i = 0; i < extras->groups.count; i++) {
        GpGroup *group = gp_archive_entity(a, GP_XACT_GROUP, groups[i]);
        size_t found = i;
        while (found < extras->groups.count && groups[found] != group)
            found++;
        gp_require(a, found < extras->groups.count);
        groups[found] = groups[i];
        groups[i] = group;
    }
}

static void archive_group_orders(GpArchive *a, GpSim *sim)
{
    if (a->is_reading) {
        for (GpXact *x; (x = gp_archive_xact(a, NULL));)
            archive_group_order(a, x);
        return;
    }
    GP_EACH_XACT (x, sim)
        if (x->extras && x->extras->groups.count > 1)
            archive_group_order(a, gp_archive_member(a, x));
    gp_archive_xact(a, NULL);
}

/* A transaction can pause between the candidates of a TRANSFER, or at the start of a retry. */
static void archive_attempt(GpArchive *a, GpSim *sim)
{
    sim->paused = gp_archive_xact(a, sim->paused);
    GP_ARCHIVE(a, sim->needs_rescan);
    GP_ARCHIVE(a, sim->retry.xact);
    GP_ARCHIVE(a, sim->retry.ticket);
    sim->retry.block = gp_archive_block(a, sim->retry.block);
    int64_t entries = sim->retry.entries & ~GP_OBSERVED;
    GP_ARCHIVE_TALLY(a, entries);
    if (a->is_reading) {
        gp_choose_observed_blocks(sim);
        sim->retry.entries = entries | (sim->entries[sim->retry.block] & GP_OBSERVED);
    }
    GP_ARCHIVE(a, sim->probe.xact);
    sim->probe.block = gp_archive_block(a, sim->probe.block);
    sim->probe.last = gp_archive_block(a, sim->probe.last);
    GP_ARCHIVE_SMALL(a, sim->probe.step, -INT32_MAX, INT32_MAX);
    GP_ARCHIVE(a, sim->probe.is_shared);
    archive_noted(a, sim);
}

void gp_archive_waits(GpArchive *a)
{
    GpSim *sim = a->sim;
    gp_archive_chain(a, &sim->current, GP_CURRENT, NULL, true);
    gp_archive_chain(a, &sim->deferred, GP_DEFERRED, NULL, true);
    archive_cohorts(a, sim);
    archive_meetings(a, sim);
    archive_group_orders(a, sim);
    archive_attempt(a, sim);
    if (!a->is_reading)
        return;
    GP_EACH_XACT (x, sim)
        gp_require(a, (x->place == GP_MOVING) == (x == sim->paused));
    refill_future(sim);
}
