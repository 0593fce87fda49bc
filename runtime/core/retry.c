/* An entity's watch list holds its shared cohorts first, so a search for one stops early. */
#include "core/retry.h"

#include <stdlib.h>

#include "core/scheduler.h"

enum { POOLED_WATCHES = 4 };

static void watch_entity(GpWatch *watch, GpCohort *cohort, GpEntity *entity)
{
    GpWatch **link = &entity->watchers;
    while (!cohort->is_shared && *link && (*link)->cohort->is_shared)
        link = &(*link)->next;
    *watch = (GpWatch){*link, link, entity, cohort};
    if (watch->next)
        watch->next->link = &watch->next;
    *link = watch;
}

GpCohort *gp_new_cohort(GpSim *sim, int32_t block, bool is_shared)
{
    size_t count = sim->noted.count;
    GpCohort *cohort = count <= POOLED_WATCHES
                           ? gp_take_record(&sim->cohort_records,
                                            sizeof *cohort + POOLED_WATCHES * sizeof(GpWatch))
                           : gp_allocate(sizeof *cohort + count * sizeof(GpWatch));
    *cohort = (GpCohort){.block = block, .is_shared = is_shared, .watch_count = count};
    for (size_t i = 0; i < count; i++)
        watch_entity(&cohort->watches[i], cohort, sim->noted.items[i]);
    return cohort;
}

static void dissolve(GpSim *sim, GpCohort *cohort)
{
    for (size_t i = 0; i < cohort->watch_count; i++) {
        GpWatch *watch = &cohort->watches[i];
        *watch->link = watch->next;
        if (watch->next)
            watch->next->link = watch->link;
    }
    if (sim->retry.cohort == cohort)
        sim->retry.cohort = NULL;
    gp_chain_clear(&cohort->members);
    if (cohort->watch_count <= POOLED_WATCHES)
        gp_drop_record(&sim->cohort_records, cohort);
    else
        free(cohort);
}

static void drop_repeated_notes(GpSim *sim)
{
    size_t kept = 0;
    for (size_t i = 0; i < sim->noted.count; i++) {
        GpEntity *entity = sim->noted.items[i];
        if (!entity->is_noted)
            sim->noted.items[kept++] = entity;
        entity->is_noted = true;
    }
    sim->noted.count = kept;
    for (size_t i = 0; i < kept; i++)
        sim->noted.items[i]->is_noted = false;
}

static bool watches_the_noted(const GpSim *sim, const GpCohort *cohort)
{
    if (cohort->watch_count != sim->noted.count)
        return false;
    for (size_t i = 0; i < cohort->watch_count; i++)
        if (cohort->watches[i].entity != sim->noted.items[i])
            return false;
    return true;
}

static GpCohort *find_shared(const GpSim *sim, int32_t block)
{
    GpWatch *watch = sim->noted.count ? sim->noted.items[0]->watchers : NULL;
    for (; watch && watch->cohort->is_shared; watch = watch->next)
        if (watch->cohort->block == block && watches_the_noted(sim, watch->cohort))
            return watch->cohort;
    return NULL;
}

static void enrol(const GpSim *sim, GpCohort *cohort, GpXact *x, int64_t ticket)
{
    x->key = -(double)gp_priority_of(sim, x);
    x->order = ticket;
    x->place = GP_RETRYING;
    x->holder = cohort;
    x->flags &= (uint8_t)~GP_LEADS;
    gp_chain_insert(&cohort->members, x);
}

void gp_await_change(GpSim *sim, GpXact *x, bool is_shared)
{
    int32_t block = x->next_block;
    drop_repeated_notes(sim);
    if (!sim->noted.count && !gp_has(sim, GP_RESCANS))
        gp_stop(sim, "the transaction would wait for ever: the condition is false, and reads no "
                     "entity that could change");
    GpCohort *cohort = is_shared ? find_shared(sim, block) : NULL;
    if (!cohort)
        cohort = gp_new_cohort(sim, block, is_shared);
    if (sim->clock.watchers)
        gp_ask_attention(sim);

    bool fails_again = sim->retry.xact == x->number && sim->retry.block == block &&
                       sim->retry.entries == sim->entries[block];
    if (fails_again && cohort == sim->retry.cohort && cohort->leader) {
        gp_unready(sim, cohort->leader);
        enrol(sim, cohort, cohort->leader, cohort->ticket);
        cohort->leader = NULL;
    }
    sim->retry.xact = 0;
    if (fails_again)
        enrol(sim, cohort, x, sim->retry.ticket);
    else
        enrol(sim, cohort, x, gp_has(sim, GP_RESCANS) ? x->order : ++sim->stamp);
}

static GpXact *elect_leader(GpCohort *cohort)
{
    GpXact *leader = cohort->leader = gp_chain_pop(&cohort->members);
    cohort->ticket = leader->order;
    leader->flags |= GP_LEADS;
    return leader;
}

static int by_first_ticket(const void *left, const void *right)
{
    int64_t a = (*(GpCohort *const *)left)->members.head->order;
    int64_t b = (*(GpCohort *const *)right)->members.head->order;
    return (a > b) - (a < b);
}

void gp_wake_watchers(GpSim *sim, GpEntity *entity)
{
    bool is_newest_first = true;
    sim->woken.count = 0;
    for (GpWatch *watch = entity->watchers; watch; watch = watch->next) {
        if (watch->cohort->leader)
            continue;
        if (sim->woken.count)
            is_newest_first &=
                by_first_ticket(&sim->woken.items[sim->woken.count - 1], &watch->cohort) > 0;
        GP_PUSH(sim->woken, watch->cohort);
    }
    size_t count = sim->woken.count;
    if (!is_newest_first)
        qsort(sim->woken.items, count, sizeof(GpCohort *), by_first_ticket);
    for (size_t i = 0; i < count; i++)
        gp_ready_again(sim, elect_leader(sim->woken.items[is_newest_first ? count - 1 - i : i]));
}

void gp_wake_all(GpSim *sim)
{
    GP_EACH_XACT (x, sim)
        if (x->place == GP_RETRYING && !((GpCohort *)x->holder)->leader)
            gp_ready_again(sim, elect_leader(x->holder));
}

/* The successor moves next among its peers, but after other leaders that have waited longer. */
static void promote_successor(GpSim *sim, GpCohort *cohort)
{
    GpXact *successor = elect_leader(cohort);
    if (gp_has(sim, GP_RESCANS)) {
        gp_ready_in_place(sim, successor);
        return;
    }
    gp_ready_first(sim, successor);
    for (GpXact *x; (x = successor->next) && x->key == successor->key && x->flags & GP_LEADS &&
                    ((GpCohort *)x->holder)->ticket < cohort->ticket;) {
        gp_chain_remove(&sim->current, x);
        gp_chain_remove(&sim->current, successor);
        int64_t order = x->order;
        x->order = successor->order;
        successor->order = order;
        gp_chain_insert(&sim->current, x);
        gp_chain_insert(&sim->current, successor);
    }
}

void gp_quit_cohort(GpSim *sim, GpXact *x)
{
    GpCohort *cohort = x->holder;
    if (cohort->leader == x) {
        x->flags &= (uint8_t)~GP_LEADS;
        cohort->leader = NULL;
        if (cohort->members.head)
            promote_successor(sim, cohort);
    } else {
        gp_chain_remove(&cohort->members, x);
    }
    if (!cohort->leader && !cohort->members.head)
        dissolve(sim, cohort);
}

void gp_begin_retry(GpSim *sim, GpXact *leader)
{
    GpCohort *cohort = leader->holder;
    sim->retry.xact = leader->number;
    sim->retry.block = cohort->block;
    sim->retry.entries = sim->entries[cohort->block];
    sim->retry.ticket = cohort->ticket;
    sim->retry.cohort = cohort;
    gp_quit_cohort(sim, leader);
}

int64_t gp_retry_count(const GpEntity *entity)
{
    int64_t count = 0;
    for (const GpWatch *watch = entity->watchers; watch; watch = watch->next)
        count += watch->cohort->members.count + (watch->cohort->leader != NULL);
    return count;
}

void gp_free_cohorts(GpSim *sim)
{
    if (!gp_has(sim, GP_WATCHES_ANY | GP_USES_PROBES))
        return;
    sim->woken.count = 0;
    GP_EACH_XACT (x, sim) {
        GpCohort *cohort = x->place == GP_RETRYING || x->flags & GP_LEADS ? x->holder : NULL;
        if (cohort && x == (cohort->leader ? cohort->leader : cohort->members.head))
            GP_PUSH(sim->woken, cohort);
    }
    for (size_t i = 0; i < sim->woken.count; i++)
        dissolve(sim, sim->woken.items[i]);
    gp_free_records(&sim->cohort_records);
    sim->retry.xact = 0;
}
