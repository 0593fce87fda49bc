#include "watch/explanation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "entities/all.h"
#include "watch/state.h"

/* A flood's explanation leaves out what is this many times smaller than the largest. */
enum { NEGLIGIBLE = 100 };
enum { LISTED_CROWDS = 10, LISTED_PILES = 5, LISTED_SOURCES = 5, LISTED_WATCHES = 3 };

/* The transactions that wait at one block, in one way, for one entity. */
typedef struct Crowd {
    const GpXact *first; /* by number */
    const GpEntity *entity;
    int64_t count;
    bool has_owner; /* of a facility, among them */
} Crowd;

typedef struct {
    GpMap entities; /* by the address of a delay chain, or of a preempted transaction */
    GP_ARRAY(Crowd *) crowds;
} Census;

static int64_t key_of(const void *address)
{
    return (int64_t)(intptr_t)address;
}

static GpFacility *facility_at(const GpSim *sim, size_t index)
{
    return (GpFacility *)sim->registries[GP_FACILITY].all.items[index];
}

static GpMap map_entities(const GpSim *sim)
{
    GpMap entities = {0};
    for (size_t i = 0; i < sim->registries[GP_FACILITY].all.count; i++) {
        GpFacility *facility = facility_at(sim, i);
        gp_map_put(&entities, key_of(&facility->delay), facility);
        gp_map_put(&entities, key_of(&facility->pending), facility);
        for (size_t k = 0; k < facility->interrupts.count; k++)
            gp_map_put(&entities, key_of(facility->interrupts.items[k].xact), facility);
    }
    for (size_t i = 0; i < sim->registries[GP_STORAGE].all.count; i++) {
        GpStorage *storage = (GpStorage *)sim->registries[GP_STORAGE].all.items[i];
        gp_map_put(&entities, key_of(&storage->delay), storage);
    }
    return entities;
}

static const GpEntity *awaited_by(const GpMap *entities, const GpXact *x)
{
    if (x->place == GP_LINKED)
        return x->holder;
    if (x->place == GP_DELAYED || x->place == GP_SUSPENDED)
        return gp_map_find(entities, key_of(x->place == GP_DELAYED ? x->holder : x));
    return NULL;
}

/* A transaction that is refused waits at the block that refuses it, and any other in its own. */
static int block_of(const GpXact *x)
{
    return x->place == GP_DELAYED || x->place == GP_RETRYING || !x->block ? x->next_block
                                                                          : x->block;
}

static const char *verb_of(const GpSim *sim, int block)
{
    return gp_block_info(sim, block)->verb;
}

static int by_size(const void *left, const void *right)
{
    const Crowd *a = *(Crowd *const *)left;
    const Crowd *b = *(Crowd *const *)right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->first->number > b->first->number) - (a->first->number < b->first->number);
}

/* Those that hold something up come first. */
static int by_blame(const void *left, const void *right)
{
    const Crowd *a = *(Crowd *const *)left;
    const Crowd *b = *(Crowd *const *)right;
    if (a->has_owner != b->has_owner)
        return a->has_owner ? -1 : 1;
    return (a->first->number > b->first->number) - (a->first->number < b->first->number);
}

static int64_t crowd_key(const GpXact *x, const GpEntity *entity)
{
    uint64_t key = entity ? (uint64_t)entity->serial : 0;
    return (int64_t)(key << 32 | (uint64_t)block_of(x) << 4 | x->place);
}

static Census take_census(GpSim *sim, int (*order)(const void *, const void *))
{
    Census census = {.entities = map_entities(sim)};
    GpMap crowds = {0};
    GP_EACH_XACT (x, sim) {
        const GpEntity *entity = awaited_by(&census.entities, x);
        Crowd *crowd = gp_map_find(&crowds, crowd_key(x, entity));
        if (!crowd) {
            crowd = gp_allocate(sizeof *crowd);
            *crowd = (Crowd){.first = x, .entity = entity};
            gp_map_put(&crowds, crowd_key(x, entity), crowd);
            GP_PUSH(census.crowds, crowd);
        }
        bool owns = x->facilities_owned > 0;
        if (owns != crowd->has_owner ? owns : x->number < crowd->first->number)
            crowd->first = x;
        crowd->has_owner |= owns;
        crowd->count++;
    }
    gp_map_clear(&crowds);
    if (census.crowds.count)
        qsort(census.crowds.items, census.crowds.count, sizeof(Crowd *), order);
    return census;
}

static void free_census(Census *census)
{
    for (size_t i = 0; i < census->crowds.count; i++)
        free(census->crowds.items[i]);
    free(census->crowds.items);
    gp_map_clear(&census->entities);
}

static void put_place(FILE *out, const GpSim *sim, int block)
{
    const GpSite *site = gp_block_site(sim, block);
    fprintf(out, "\n  %s:%d: ", sim->model->files[site->file], site->line);
}

static void put_watches(FILE *out, const GpSim *sim, const GpCohort *cohort)
{
    for (size_t i = 0; i < cohort->watch_count && i < LISTED_WATCHES; i++) {
        fputs(i ? "; " : ", and ", out);
        gp_put_state(out, sim, cohort->watches[i].entity);
    }
}

static bool is_never_left(const GpStorage *storage)
{
    return storage->gauge.content > 0 && storage->gauge.entries == storage->gauge.content;
}

static bool enters_or_leaves(const GpSim *sim, int block, const GpEntity *storage)
{
    const GpBlockInfo *info = gp_block_info(sim, block);
    bool moves_units = strcmp(info->verb, "ENTER") == 0 || strcmp(info->verb, "LEAVE") == 0;
    const char *written = moves_units ? info->entity : NULL;
    const char *name = gp_entity_name(sim, storage);
    return written &&
           ((name && strcmp(written, name) == 0) || strtoll(written, NULL, 10) == storage->number);
}

/* GPSS does not record who holds units, so this goes by where the transactions stand. */
static void put_holders(FILE *out, const GpSim *sim, const GpEntity *storage)
{
    bool *is_inside = gp_allocate((size_t)sim->model->block_count + 1);
    for (int block = 1; block <= sim->model->block_count; block++) {
        const char *verb = verb_of(sim, block);
        is_inside[block] = enters_or_leaves(sim, block, storage)
                               ? strcmp(verb, "ENTER") == 0
                               : is_inside[block - 1] && strcmp(verb, "TERMINATE") != 0 &&
                                     strcmp(verb, "GENERATE") != 0;
    }
    int64_t first = INT64_MAX;
    int64_t count = 0;
    GP_EACH_XACT (x, sim) {
        count += is_inside[x->block];
        if (is_inside[x->block] && x->number < first)
            first = x->number;
    }
    free(is_inside);
    if (count)
        fprintf(out, "; between its ENTER and LEAVE stand%s transaction %" PRId64,
                count == 1 ? "s" : "", first);
    if (count > 1)
        fprintf(out, " and %" PRId64 " more", count - 1);
}

static void put_wait(FILE *out, const GpSim *sim, const GpXact *x, const GpEntity *entity)
{
    const char *verb = verb_of(sim, block_of(x));
    if (x->place == GP_RETRYING) {
        fprintf(out, "at %s for its condition", verb);
        put_watches(out, sim, x->holder);
    } else if (x->place == GP_MEETING) {
        fprintf(out, "in %s for more of assembly set %" PRId64, verb, gp_assembly_of(sim, x));
    } else if (!entity) {
        fprintf(out, "in %s for %s", verb,
                x->place == GP_FUTURE ? "time to pass" : "a turn to move");
    } else if (x->place == GP_LINKED) {
        fprintf(out, "on %s for an UNLINK", gp_describe(sim, entity).text);
    } else {
        if (x->place == GP_SUSPENDED)
            fprintf(out, "in %s, preempted: ", verb);
        else if (entity->class == GP_STORAGE)
            fprintf(out, "at %s for %d unit%s: ", verb, x->demand, x->demand == 1 ? "" : "s");
        else
            fprintf(out, "at %s: ", verb);
        gp_put_state(out, sim, entity);
        if (entity->class == GP_STORAGE && is_never_left((const GpStorage *)entity))
            fputs(", and no LEAVE has freed any", out);
        if (entity->class == GP_STORAGE)
            put_holders(out, sim, entity);
    }
}

static void put_crowd(FILE *out, const GpSim *sim, const Crowd *crowd)
{
    put_place(out, sim, block_of(crowd->first));
    fprintf(out, "transaction %" PRId64, crowd->first->number);
    if (crowd->count > 1)
        fprintf(out, " and %" PRId64 " more", crowd->count - 1);
    fputs(crowd->count > 1 ? " wait " : " waits ", out);
    put_wait(out, sim, crowd->first, crowd->entity);
}

static void put_crowds(FILE *out, const GpSim *sim, const Census *census, size_t most)
{
    int64_t unlisted = 0;
    for (size_t i = 0; i < census->crowds.count; i++) {
        if (i < most)
            put_crowd(out, sim, census->crowds.items[i]);
        else
            unlisted += census->crowds.items[i]->count;
    }
    if (unlisted)
        fprintf(out, "\n  and %" PRId64 " more elsewhere", unlisted);
}

static void explain_deadlock(FILE *out, GpSim *sim)
{
    Census census = take_census(sim, by_blame);
    fputs(census.crowds.count
              ? "\nThis is a deadlock: every transaction waits, and none can end a wait."
              : "\nNo transaction is left, and no GENERATE will make another. Lower the count of "
                "START, or let more transactions reach a TERMINATE that counts.",
          out);
    put_crowds(out, sim, &census, LISTED_CROWDS);
    free_census(&census);
}

/* A SPLIT can make any number at one entry, so the one that is at it comes first. */
static int64_t yield_of(const GpSim *sim, int block)
{
    bool splits = strcmp(verb_of(sim, block), "SPLIT") == 0;
    if (splits && block == sim->site)
        return INT64_MAX;
    return splits || strcmp(verb_of(sim, block), "GENERATE") == 0 ? gp_entries_of(sim, block) : 0;
}

static void put_source(FILE *out, const GpSim *sim, int block)
{
    int64_t entries = gp_entries_of(sim, block);
    double time = sim->now - sim->reset_at;
    put_place(out, sim, block);
    if (strcmp(verb_of(sim, block), "SPLIT") == 0)
        fprintf(out, "SPLIT, with an entry count of %" PRId64, entries);
    else if (time > 0)
        fprintf(out, "GENERATE has made %" PRId64 ", at a mean interval of %.3g", entries,
                time / (double)entries);
    else
        fprintf(out, "GENERATE has made %" PRId64 ", with no time between them", entries);
}

static void put_sources(FILE *out, const GpSim *sim)
{
    bool *is_listed = gp_allocate((size_t)sim->model->block_count + 1);
    for (int listed = 0; listed < LISTED_SOURCES; listed++) {
        int best = 0;
        for (int block = 1; block <= sim->model->block_count; block++)
            if (!is_listed[block] && yield_of(sim, block) > (best ? yield_of(sim, best) : 0))
                best = block;
        if (!best || (yield_of(sim, best) < sim->pool.capacity / NEGLIGIBLE && listed))
            break;
        is_listed[best] = true;
        put_source(out, sim, best);
    }
    free(is_listed);
}

static void explain_flood(FILE *out, GpSim *sim)
{
    Census census = take_census(sim, by_size);
    fputs("\nThis is a flood: transactions come faster than they leave. They come from", out);
    put_sources(out, sim);
    fputs("\nand pile up at", out);
    size_t piles = 0;
    while (piles < LISTED_PILES && piles < census.crowds.count &&
           census.crowds.items[piles]->count >= census.crowds.items[0]->count / NEGLIGIBLE)
        piles++;
    put_crowds(out, sim, &census, piles);
    free_census(&census);
}

void gp_locate_failure(GpSim *sim)
{
    if (sim->failure != GP_FAILED_DEADLOCK)
        return;
    Census census = take_census(sim, by_blame);
    sim->active = census.crowds.count ? (GpXact *)census.crowds.items[0]->first : NULL;
    sim->site = sim->active ? block_of(sim->active) : sim->run_site;
    free_census(&census);
}

void gp_explain_failure(FILE *out, GpSim *sim)
{
    if (sim->failure == GP_FAILED_DEADLOCK)
        explain_deadlock(out, sim);
    else if (sim->failure == GP_FAILED_FLOOD)
        explain_flood(out, sim);
    else if (sim->failure == GP_FAILED_STALL)
        fputs("\nGive the loop a delay, or wait in a TEST or GATE that has no other exit. If the "
              "work is meant, --max-stall raises the limit.",
              out);
}

static bool owner_is_delayed(const GpFacility *facility)
{
    return facility->owner && facility->owner->place == GP_DELAYED;
}

/* The facility that this one's owner waits for, or NULL. */
static const GpFacility *next_in_line(const GpMap *entities, const GpFacility *facility)
{
    const GpEntity *entity =
        owner_is_delayed(facility) ? awaited_by(entities, facility->owner) : NULL;
    return entity && entity->class == GP_FACILITY ? (const GpFacility *)entity : NULL;
}

/* Each walk marks the facilities that it passes, and has found a cycle if it meets its own mark. */
static const GpFacility *find_cycle(const GpSim *sim, const GpMap *entities)
{
    size_t count = sim->registries[GP_FACILITY].all.count;
    size_t *walks = gp_allocate((count + 1) * sizeof *walks);
    const GpFacility *cycle = NULL;
    for (size_t walk = 1; walk <= count && !cycle; walk++) {
        const GpFacility *at = facility_at(sim, walk - 1);
        for (; at && !walks[at->entity.serial]; at = next_in_line(entities, at))
            walks[at->entity.serial] = walk;
        cycle = at && walks[at->entity.serial] == walk ? at : NULL;
    }
    free(walks);
    return cycle;
}

static void notice_cycle(GpSim *sim, const GpMap *entities, const GpXact *first)
{
    GpText text;
    FILE *out = gp_begin_text(&text);
    fputs("the run has ended in a deadlock: these transactions wait for one another", out);
    const GpXact *x = first;
    int listed = 0;
    do {
        const GpFacility *awaited = (const GpFacility *)awaited_by(entities, x);
        put_crowd(out, sim, &(Crowd){x, &awaited->entity, 1, true});
        x = awaited->owner;
    } while (x != first && ++listed < LISTED_CROWDS);
    fputs(x != first ? "\n  and more" : "", out);
    gp_end_text(&text);
    int32_t site = sim->site;
    int32_t plus_site = sim->plus_site;
    sim->site = block_of(first);
    sim->plus_site = 0;
    gp_notice(sim, "%s", text.bytes);
    sim->site = site;
    sim->plus_site = plus_site;
    free(text.bytes);
}

void gp_notice_deadlock(GpSim *sim)
{
    size_t delayed = 0;
    for (size_t i = 0; i < sim->registries[GP_FACILITY].all.count; i++)
        delayed += owner_is_delayed(facility_at(sim, i));
    if (delayed < 2)
        return;
    GpMap entities = map_entities(sim);
    const GpFacility *cycle = find_cycle(sim, &entities);
    if (cycle && cycle->owner)
        notice_cycle(sim, &entities, cycle->owner);
    gp_map_clear(&entities);
}
