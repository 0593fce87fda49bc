/* The current and future events chains of a snapshot. */
#include <stdlib.h>

#include "entities/facility.h"
#include "results/rows.h"

typedef struct {
    double key;
    int64_t order, ticket;
    const GpXact *xact;
} Place;

/* Keeps the first `limit` of all that it is offered, in linear time. */
typedef struct {
    GP_ARRAY(Place) places;
    size_t limit;
    int64_t offered;
    bool is_cut; /* nothing after the place at `limit - 1` can be among the first */
} Listing;

static int by_place(const void *left, const void *right)
{
    const Place *a = left;
    const Place *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->ticket > b->ticket) - (a->ticket < b->ticket);
}

static void sort_and_cut(Listing *listing)
{
    if (listing->places.count)
        qsort(listing->places.items, listing->places.count, sizeof(Place), by_place);
    listing->is_cut = listing->places.count >= listing->limit;
    if (listing->is_cut)
        listing->places.count = listing->limit;
}

/* The one transaction on the current chain that stands for a woken cohort, or NULL. */
static const GpXact *leader_of(const GpSim *sim, const GpXact *x)
{
    bool follows = x->place == GP_RETRYING && !gp_has(sim, GP_RESCANS);
    return follows ? ((const GpCohort *)x->holder)->leader : NULL;
}

static void offer(Listing *listing, const GpXact *x, double key, const GpXact *leader)
{
    Place place = {key, leader ? leader->order : x->order, leader ? x->order : 0, x};
    listing->offered++;
    if (listing->is_cut && by_place(&place, &listing->places.items[listing->limit - 1]) > 0)
        return;
    GP_PUSH(listing->places, place);
    if (listing->places.count / 2 >= listing->limit)
        sort_and_cut(listing);
}

static int by_number(const void *left, const void *right)
{
    int64_t a = ((const GpSpareParameter *)left)->number;
    int64_t b = ((const GpSpareParameter *)right)->number;
    return (a > b) - (a < b);
}

static void list_parameters(GpReport *report, GpSectionKind kind, GpSim *sim, const GpXact *x)
{
    GP_ARRAY(GpSpareParameter) held = {0};
    for (int i = 0; i < gp_parameter_slots(sim); i++)
        if (gp_cell_owner(sim, i))
            GP_PUSH(held, (GpSpareParameter){gp_cell_owner(sim, i)->number, x->parameters[i]});
    for (size_t i = 0; x->extras && i < x->extras->parameters.count; i++)
        GP_PUSH(held, x->extras->parameters.items[i]);
    if (held.count)
        qsort(held.items, held.count, sizeof *held.items, by_number);
    for (size_t i = 0; i < held.count; i++) {
        const GpEntity *parameter = gp_find_entity(sim, GP_PARAMETER, held.items[i].number);
        if (held.items[i].value.tag != GP_UNSPECIFIED)
            GP_ADD_DETAIL(report, kind, [GP_PARAMETER_name] = gp_name_cell(report, sim, parameter),
                          [GP_PARAMETER_value] = gp_value_cell(report, held.items[i].value));
    }
    free(held.items);
}

void gp_list_xact(GpReport *report, GpSectionKind kind, GpSim *sim, const GpXact *x)
{
    double mark = x->block ? x->mark : sim->now; /* an arrival gets its own in GENERATE */
    /* Both chains have the same columns, but for the meaning of the time. */
    GP_ADD_ROW(
        report, kind, [GP_EVENT_number] = GP_FIGURE(x->number),
        [GP_EVENT_priority] = GP_FIGURE(gp_priority_of(sim, x)),
        [GP_EVENT_time] = GP_FIGURE(kind == GP_SECTION_FUTURE_EVENTS ? x->key : mark),
        [GP_EVENT_assembly_set] = GP_FIGURE(gp_assembly_of(sim, x)),
        [GP_EVENT_block] = GP_FIGURE(x->block), [GP_EVENT_next_block] = GP_FIGURE(x->next_block));
    list_parameters(report, kind, sim, x);
}

static void list_xacts(GpReport *report, GpSectionKind kind, GpSim *sim, Listing *listing)
{
    sort_and_cut(listing);
    for (size_t i = 0; i < listing->places.count; i++)
        gp_list_xact(report, kind, sim, listing->places.items[i].xact);
    report->sections[kind].unlisted = listing->offered - (int64_t)listing->places.count;
    free(listing->places.items);
}

/* Under the rescan a blocked transaction counts as current, wherever we keep it. */
static bool is_current(const GpSim *sim, const GpXact *x)
{
    return x->place == GP_CURRENT || x->place == GP_DEFERRED ||
           (gp_has(sim, GP_RESCANS) && (x->place == GP_DELAYED || x->place == GP_RETRYING));
}

void gp_list_event_chains(GpReport *report, GpSim *sim, size_t limit)
{
    Listing current = {.limit = limit};
    Listing future = {.limit = limit};
    gp_number_waiters(sim);
    GP_EACH_XACT (x, sim) {
        if (x->place == GP_FUTURE)
            offer(&future, x, x->key, NULL);
        else if (x->place == GP_MOVING)
            offer(&current, x, -INFINITY, NULL);
        else if (is_current(sim, x) || leader_of(sim, x))
            offer(&current, x, -(double)gp_priority_of(sim, x), leader_of(sim, x));
    }
    list_xacts(report, GP_SECTION_CURRENT_EVENTS, sim, &current);
    list_xacts(report, GP_SECTION_FUTURE_EVENTS, sim, &future);
}
