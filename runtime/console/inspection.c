/* The commands that show the state of the simulation, and change nothing in it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "console/session.h"
#include "entities/all.h"
#include "language/spelling.h"
#include "results/rows.h"
#include "results/snapshot.h"
#include "watch/state.h"
#include "writers/text.h"

enum { LISTED_EVENTS = 40, LISTED_WAITERS = 20, LISTED_NEIGHBOURS = 5 };

static void list_events(GpSim *sim, GpSectionKind kind, const char *operand)
{
    if (*operand && strcasecmp(operand, "ALL") != 0)
        gp_stop(sim, "an event chain takes no operand but ALL");
    GpReport *report = gp_allocate(sizeof *report);
    gp_list_event_chains(report, sim, *operand ? SIZE_MAX : LISTED_EVENTS);
    size_t count = gp_row_count(report, kind);
    puts(count ? gp_layouts[kind].heading : "The chain is empty.");
    for (size_t row = 0; row < count; row++)
        gp_write_row(stdout, report, kind, row);
    if (report->sections[kind].unlisted)
        printf("   and %" PRId64 " more; ALL lists them\n", report->sections[kind].unlisted);
    gp_free_report(report);
}

void gp_list_current_events(GpConsole *console, const char *operand)
{
    list_events(console->sim, GP_SECTION_CURRENT_EVENTS, operand);
}

void gp_list_future_events(GpConsole *console, const char *operand)
{
    list_events(console->sim, GP_SECTION_FUTURE_EVENTS, operand);
}

static int next_block(const GpSim *sim)
{
    const GpXact *x = sim->active;
    return x && x->place != GP_FREE
               ? x->place == GP_MOVING && x != sim->paused ? sim->site : x->next_block
               : 0;
}

static void list_blocks(GpSim *sim, int first, int last)
{
    gp_count_occupants(sim);
    puts("      ENTRIES  CURRENT");
    for (int block = first; block <= last; block++) {
        if (!gp_is_block(sim, block))
            continue;
        printf("%s %10" PRId64 " %8" PRId64 "  ", block == next_block(sim) ? "=>" : "  ",
               gp_entries_of(sim, block), sim->occupants[block]);
        gp_put_block(stdout, sim, block);
        putchar('\n');
    }
}

void gp_list_blocks(GpConsole *console, const char *operand)
{
    (void)operand;
    list_blocks(console->sim, 1, console->sim->model->block_count);
}

/* 0 if the word is neither a block's label nor its number. */
static int find_block(const GpSim *sim, const char *word)
{
    char *end = NULL;
    long long number = strtoll(word, &end, 10);
    if (!*end)
        return number >= 1 && number <= sim->model->block_count ? (int)number : 0;
    for (int i = 0; i < sim->model->name_count; i++)
        if (sim->model->names[i].is_label && strcasecmp(sim->model->names[i].text, word) == 0)
            return (int)sim->model->names[i].number;
    return 0;
}

void gp_list_source(GpConsole *console, const char *operand)
{
    GpSim *sim = console->sim;
    int block = *operand ? find_block(sim, operand) : next_block(sim);
    if (*operand && !block)
        gp_stop(sim, "there is no block %s", operand);
    list_blocks(sim, block - LISTED_NEIGHBOURS, block + LISTED_NEIGHBOURS);
}

static void put_block_line(const GpSim *sim, const char *before, int block)
{
    if (!gp_is_block(sim, block))
        return;
    fputs(before, stdout);
    gp_put_block(stdout, sim, block);
    putchar('\n');
}

void gp_tell_position(GpConsole *console, const char *operand)
{
    const GpSim *sim = console->sim;
    (void)operand;
    printf("Time %.15g", sim->now);
    if (sim->termination_count > 0)
        printf(", termination count %" PRId64, sim->termination_count);
    if (!gp_is_block(sim, next_block(sim))) {
        puts(".");
        return;
    }
    printf(". Transaction %" PRId64, sim->active->number);
    if (sim->active->place == GP_FUTURE)
        printf(" is due at %.15g", sim->active->key);
    else
        fputs(console->is_broken ? " has stopped" : " moves next", stdout);
    put_block_line(sim, ":\n  ", next_block(sim));
}

static void put_wait(const GpSim *sim, const GpXact *x)
{
    for (size_t i = 0; i < sim->registries[GP_FACILITY].all.count; i++) {
        const GpFacility *it = (GpFacility *)sim->registries[GP_FACILITY].all.items[i];
        if (x->holder == &it->delay || x->holder == &it->pending)
            gp_put_state(stdout, sim, &it->entity);
    }
    for (size_t i = 0; i < sim->registries[GP_STORAGE].all.count; i++) {
        const GpStorage *it = (GpStorage *)sim->registries[GP_STORAGE].all.items[i];
        if (x->holder == &it->delay) {
            gp_put_state(stdout, sim, &it->entity);
            printf(", and it needs %" PRId32, x->demand);
        }
    }
}

static void put_watches(const GpSim *sim, const GpCohort *cohort)
{
    for (size_t i = 0; i < cohort->watch_count; i++) {
        const GpEntity *entity = cohort->watches[i].entity;
        if (entity != &sim->clock && entity != &sim->variables) {
            fputs("; ", stdout);
            gp_put_state(stdout, sim, entity);
        }
    }
}

static void put_place(const GpSim *sim, const GpXact *x)
{
    static const char *const places[] = {
        [GP_MOVING] = "is moving",
        [GP_FUTURE] = "is on the future events chain",
        [GP_CURRENT] = "is on the current events chain",
        [GP_DEFERRED] = "is on the current events chain",
        [GP_DELAYED] = "waits: ",
        [GP_RETRYING] = "waits for a condition",
        [GP_LINKED] = "is on ",
        [GP_MEETING] = "waits for others of its assembly set",
        [GP_SUSPENDED] = "is preempted",
    };
    printf("Transaction %" PRId64 " %s", x->number, places[x->place]);
    if (x->place == GP_FUTURE)
        printf(", due at %.15g", x->key);
    else if (x->place == GP_DELAYED)
        put_wait(sim, x);
    else if (x->place == GP_RETRYING)
        put_watches(sim, x->holder);
    else if (x->place == GP_LINKED)
        fputs(gp_describe(sim, x->holder).text, stdout);
    putchar('\n');
}

static void put_holdings(const GpSim *sim, const GpXact *x)
{
    const GpRegistry *facilities = &sim->registries[GP_FACILITY];
    const GpRegistry *queues = &sim->registries[GP_QUEUE];
    for (size_t i = 0; i < facilities->all.count; i++)
        if (((GpFacility *)facilities->all.items[i])->owner == x)
            printf("  holds %s\n", gp_describe(sim, facilities->all.items[i]).text);
    for (size_t i = 0; i < queues->all.count; i++)
        if (gp_is_in_queue(sim, x, (const GpQueue *)queues->all.items[i]))
            printf("  is in %s\n", gp_describe(sim, queues->all.items[i]).text);
    for (size_t i = 0; x->extras && i < x->extras->groups.count; i++)
        printf("  is in %s\n", gp_describe(sim, &x->extras->groups.items[i]->entity).text);
}

static void put_parameters(GpSim *sim, const GpXact *x)
{
    GpReport *report = gp_allocate(sizeof *report);
    size_t count = 0;
    gp_list_xact(report, GP_SECTION_CURRENT_EVENTS, sim, x);
    const GpCell *cells = gp_details(report, GP_SECTION_CURRENT_EVENTS, 0, &count);
    for (; count > 0; count--, cells += 2) {
        if (cells[1].text)
            printf("  parameter %s is \"%s\"\n", cells[0].text, cells[1].text);
        else
            printf("  parameter %s is %.15g\n", cells[0].text, cells[1].number + 0.0);
    }
    gp_free_report(report);
}

void gp_inspect_xact(GpConsole *console, const char *operand)
{
    GpSim *sim = console->sim;
    const GpXact *x = sim->active;
    if (*operand)
        x = gp_find_xact(sim, gp_whole(sim, gp_evaluate_text(sim, operand).number));
    if (!x || x->place == GP_FREE)
        gp_stop(sim, *operand ? "there is no transaction %s" : "no transaction is active%s",
                operand);
    put_place(sim, x);
    put_block_line(sim, "  in    ", x->block);
    if (x->place != GP_LINKED)
        put_block_line(sim, "  next  ", x == sim->active ? next_block(sim) : x->next_block);
    printf("  priority %" PRId32 ", assembly set %" PRId64, gp_priority_of(sim, x),
           gp_assembly_of(sim, x));
    if (x->block)
        printf(", mark time %.15g", x->mark);
    putchar('\n');
    put_holdings(sim, x);
    put_parameters(sim, x);
}

/* A line of transaction numbers, which is left out if it has none. */
typedef struct {
    const char *title;
    int64_t count;
} Roll;

static void call_number(Roll *roll, double number)
{
    if (roll->count++ == 0)
        printf("  %s:", roll->title);
    if (roll->count <= LISTED_WAITERS)
        printf(" %.15g", number);
}

static void call_chain(Roll *roll, const GpChain *chain)
{
    for (const GpXact *x = chain->head; x; x = x->next)
        call_number(roll, (double)x->number);
}

static void end_roll(const Roll *roll)
{
    if (roll->count > LISTED_WAITERS)
        printf(" and %" PRId64 " more", roll->count - LISTED_WAITERS);
    if (roll->count)
        putchar('\n');
}

static void put_chain(const char *title, const GpChain *chain)
{
    Roll roll = {title, 0};
    call_chain(&roll, chain);
    end_roll(&roll);
}

static int by_number(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Those in the queue, or if that is NULL in the block, by number: neither keeps an order. */
static void put_occupants(const GpSim *sim, const GpEntity *queue, int block)
{
    GP_ARRAY(int64_t) numbers = {0};
    Roll roll = {"transactions in it", 0};
    GP_EACH_XACT (x, sim)
        if (queue ? gp_is_in_queue(sim, x, (const GpQueue *)queue) : x->block == block)
            GP_PUSH(numbers, x->number);
    if (numbers.count)
        qsort(numbers.items, numbers.count, sizeof *numbers.items, by_number);
    for (size_t i = 0; i < numbers.count; i++)
        call_number(&roll, (double)numbers.items[i]);
    end_roll(&roll);
    free(numbers.items);
}

static void put_facility_chains(const GpFacility *facility)
{
    Roll roll = {"preempted from it", 0};
    put_chain("pending", &facility->pending);
    for (size_t i = facility->interrupts.count; i-- > 0;)
        call_number(&roll, (double)facility->interrupts.items[i].xact->number);
    end_roll(&roll);
    put_chain("waiting for it", &facility->delay);
}

static void put_members(const GpGroup *group)
{
    Roll roll = {"members", 0};
    for (const GpMember *member = group->first; member; member = member->next)
        call_number(&roll, member->xact ? (double)member->xact->number : member->number);
    end_roll(&roll);
}

static void put_watchers(const GpEntity *entity)
{
    Roll roll = {"waiting for it to change", 0};
    for (const GpWatch *watch = entity ? entity->watchers : NULL; watch; watch = watch->next) {
        if (watch->cohort->leader)
            call_number(&roll, (double)watch->cohort->leader->number);
        call_chain(&roll, &watch->cohort->members);
    }
    end_roll(&roll);
}

static void put_entity(GpSim *sim, GpEntity *entity)
{
    GpReport *report = gp_allocate(sizeof *report);
    GpSectionKind kind = gp_list_entity(report, sim, entity);
    if (gp_row_count(report, kind)) {
        puts(gp_layouts[kind].heading);
        gp_write_row(stdout, report, kind, 0);
    }
    gp_free_report(report);
    if (entity->class == GP_FACILITY)
        put_facility_chains((GpFacility *)entity);
    else if (entity->class == GP_STORAGE)
        put_chain("waiting for it", &((GpStorage *)entity)->delay);
    else if (entity->class == GP_QUEUE)
        put_occupants(sim, entity, 0);
    else if (entity->class == GP_USER_CHAIN)
        put_chain("transactions on it", &((GpUserChain *)entity)->members);
    else if (entity->class == GP_XACT_GROUP || entity->class == GP_NUMERIC_GROUP)
        put_members((GpGroup *)entity);
    put_watchers(entity);
}

static bool goes_by(const GpSim *sim, const GpEntity *entity, const char *word)
{
    char *end = NULL;
    const char *name = gp_entity_name(sim, entity);
    return (name && strcasecmp(name, word) == 0) ||
           (strtoll(word, &end, 10) == entity->number && !*end);
}

static _Noreturn void reject_name(GpSim *sim, const char *word)
{
    GpSpelling spelling = {.typed = word};
    for (int i = 0; i < sim->name_count; i++)
        gp_spelling_offer(&spelling, sim->names[i].text);
    if (spelling.best && strcasecmp(spelling.best, word) != 0)
        gp_stop(sim, "there is no entity %s; did you mean %s?", word, spelling.best);
    gp_stop(sim, "the run has used no entity %s so far", word);
}

/* Each class numbers its entities separately, so one word may name several. */
void gp_inspect_entity(GpConsole *console, const char *operand)
{
    GpSim *sim = console->sim;
    if (!*operand)
        gp_stop(sim, "INSPECT needs the name or the number of an entity or a block");
    int block = find_block(sim, operand);
    bool is_found = block != 0;
    if (block) {
        list_blocks(sim, block, block);
        put_occupants(sim, NULL, block);
        put_watchers(gp_find_entity(sim, GP_BLOCK, block));
    }
    for (GpClass class = GP_FACILITY; class <= GP_FLOAT_MATRIX; class ++) {
        for (size_t i = 0; i < sim->registries[class].all.count; i++) {
            if (goes_by(sim, sim->registries[class].all.items[i], operand)) {
                put_entity(sim, sim->registries[class].all.items[i]);
                is_found = true;
            }
        }
    }
    if (!is_found)
        reject_name(sim, operand);
}
