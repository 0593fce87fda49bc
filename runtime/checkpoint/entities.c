/* Entities: first which there are, and later what each class holds. */
#include <math.h>

#include "checkpoint/saved.h"
#include "entities/all.h"

enum { NO_ENTITY = -3, THE_CLOCK, THE_VARIABLES };

void *gp_archive_entity(GpArchive *a, GpClass class, void *entity)
{
    const GpRegistry *registry = &a->sim->registries[class];
    int32_t serial = gp_archive_small(a, entity ? ((GpEntity *)entity)->serial : 0, 1,
                                      (int32_t)registry->all.count);
    return registry->all.items[serial - 1];
}

GpEntity *gp_archive_any_entity(GpArchive *a, GpEntity *entity)
{
    GpSim *sim = a->sim;
    int32_t kind = !entity                     ? NO_ENTITY
                   : entity == &sim->clock     ? THE_CLOCK
                   : entity == &sim->variables ? THE_VARIABLES
                                               : entity->class;
    GP_ARCHIVE_SMALL(a, kind, NO_ENTITY, GP_CLASS_COUNT - 1);
    if (kind >= 0)
        return gp_archive_entity(a, (GpClass)kind, entity);
    return kind == THE_CLOCK ? &sim->clock : kind == THE_VARIABLES ? &sim->variables : NULL;
}

static int64_t largest_number(const GpSim *sim, GpClass class)
{
    return class == GP_BLOCK       ? sim->model->block_count + 1
           : class == GP_PARAMETER ? GP_FAMILY_COUNT * GP_NUMBER_RANGE - 1
           : class == GP_MATRIX    ? 2 * GP_NUMBER_RANGE - 1
                                   : INT32_MAX;
}

void gp_archive_entity_list(GpArchive *a)
{
    GpSim *sim = a->sim;
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++) {
        size_t count = gp_archive_count(a, sim->registries[class].all.count);
        for (size_t i = 0; i < count; i++) {
            GpEntity *entity = a->is_reading ? NULL : sim->registries[class].all.items[i];
            int64_t number =
                gp_archive_whole(a, entity ? entity->number : 0, 0, largest_number(sim, class));
            if (!entity) {
                gp_require(a, !gp_find_entity(sim, class, number));
                entity = gp_create_entity(sim, class, number);
            }
            entity->name = gp_archive_name(a, entity->name);
            GP_ARCHIVE(a, entity->counted_from);
        }
    }
}

static void archive_gauge(GpArchive *a, GpGauge *gauge)
{
    GP_ARCHIVE_TALLY(a, gauge->content);
    GP_ARCHIVE_TALLY(a, gauge->peak);
    GP_ARCHIVE_TALLY(a, gauge->entries);
    GP_ARCHIVE(a, gauge->moment);
}

static void archive_facility(GpArchive *a, GpFacility *facility)
{
    GP_ARCHIVE_TALLY(a, facility->entries);
    GP_ARCHIVE(a, facility->busy_time);
    GP_ARCHIVE(a, facility->busy_since);
    GP_ARCHIVE(a, facility->is_unavailable);
    GP_ARCHIVE(a, facility->is_preempted);
    GP_ARCHIVE(a, facility->continuing_order);
    facility->owner = gp_archive_xact(a, facility->owner);
    if (a->is_reading && facility->owner)
        facility->owner->facilities_owned++;
    gp_archive_chain(a, &facility->delay, GP_DELAYED, &facility->delay, true);
    gp_archive_chain(a, &facility->pending, GP_DELAYED, &facility->pending, true);
    GP_ARCHIVE_EACH (a, i, facility->interrupts) {
        GpInterrupt *interrupt = &facility->interrupts.items[i];
        interrupt->xact = gp_archive_member(a, interrupt->xact);
        GP_ARCHIVE(a, interrupt->had_preempted);
        GP_ARCHIVE(a, interrupt->may_continue);
        if (a->is_reading)
            gp_extras(a->sim, interrupt->xact)->preemptions++;
    }
}

static void archive_storage(GpArchive *a, GpStorage *storage)
{
    archive_gauge(a, &storage->gauge);
    /* A 0 in place of the capacity announces one that varies. */
    int64_t fixed = gp_archive_whole(a, storage->varies ? 0 : storage->capacity, 0, INT32_MAX);
    storage->varies = !fixed;
    storage->capacity = fixed ? fixed : gp_archive_whole(a, storage->capacity, 0, INT32_MAX);
    if (storage->varies) {
        storage->surplus = gp_archive_whole(a, storage->surplus, 0, storage->capacity);
        GP_ARCHIVE(a, storage->lag);
        GP_ARCHIVE(a, storage->window_lag);
    }
    storage->floor = INT64_MAX;
    GP_ARCHIVE_TALLY(a, storage->least);
    GP_ARCHIVE(a, storage->is_unavailable);
    gp_archive_chain(a, &storage->delay, GP_DELAYED, &storage->delay, true);
}

static void archive_table(GpArchive *a, GpTable *table)
{
    int32_t definition = gp_archive_formula(a, table->argument.definition);
    double upper = gp_archive_real(a, table->upper);
    double width = gp_archive_real(a, table->width);
    size_t class_count = gp_archive_count(a, (size_t)table->class_count);
    if (a->is_reading)
        gp_define_table(a->sim, table, definition, upper, width, (double)class_count);
    for (size_t i = 0; i < class_count; i++)
        GP_ARCHIVE(a, table->frequencies[i]);
    gp_archive_moments(a, &table->whole);
    table->mode = (GpTableMode)gp_archive_small(a, (int32_t)table->mode, 0, GP_TABLE_RATE);
    GP_ARCHIVE(a, table->has_previous);
    GP_ARCHIVE(a, table->previous);
    GP_ARCHIVE(a, table->period);
    GP_ARCHIVE(a, table->period_end);
    gp_require(a, isfinite(table->previous) && (table->mode != GP_TABLE_RATE || table->period > 0));
}

/* Defining a table parts it from its queue, so this comes after the tables. */
static void archive_feeds(GpArchive *a, GpQueue *queue)
{
    size_t count = gp_archive_count(a, queue->tables.count);
    for (size_t i = 0; i < count; i++) {
        GpTable *table =
            gp_archive_entity(a, GP_TABLE, a->is_reading ? NULL : queue->tables.items[i]);
        if (a->is_reading)
            gp_feed_table(table, queue);
    }
}

static void archive_user_chain(GpArchive *a, GpUserChain *chain)
{
    archive_gauge(a, &chain->gauge);
    GP_ARCHIVE(a, chain->sorted_by);
    GP_ARCHIVE(a, chain->is_engaged);
    gp_archive_chain(a, &chain->members, GP_LINKED, chain, chain->sorted_by != GP_UNSORTED);
}

static void archive_group(GpArchive *a, GpGroup *group)
{
    const GpMember *member = group->first;
    for (size_t left = gp_archive_count(a, group->members.count); left > 0; left--) {
        GpMember it = member ? *member : (GpMember){0};
        member = it.next;
        if (group->entity.class == GP_XACT_GROUP)
            it.xact = gp_archive_member(a, it.xact);
        else
            GP_ARCHIVE(a, it.number);
        if (a->is_reading && it.xact)
            gp_join(a->sim, group, it.xact);
        else if (a->is_reading)
            gp_join_number(a->sim, group, it.number);
    }
}

static void archive_matrix(GpArchive *a, GpMatrix *matrix)
{
    double extents[GP_MAX_DIMENSIONS];
    double count = 1;
    int32_t rank = gp_archive_small(a, matrix->rank, 0, GP_MAX_DIMENSIONS);
    for (int i = 0; i < rank; i++) {
        extents[i] = gp_archive_small(a, matrix->extents[i], 1, GP_MAX_ELEMENTS);
        count *= extents[i];
    }
    gp_require(a, count <= (double)a->unread.size);
    if (a->is_reading)
        gp_shape_matrix(a->sim, matrix, rank, extents);
    /* Threads may share the elements of --data, so writing must only read them. */
    for (int64_t i = 0; i < matrix->count; i++) {
        GpValue element = matrix->elements[i];
        GP_ARCHIVE(a, element);
        if (a->is_reading)
            matrix->elements[i] = element;
    }
}

static uint64_t archive_word(GpArchive *a, uint64_t word)
{
    return (uint64_t)gp_archive_whole(a, (int64_t)word, INT64_MIN, INT64_MAX);
}

/* In version 1 an original's stream read whole steps only. After its residue came a count of draws,
 * and then whether it had a spare normal deviate of its own. A fourth word held that deviate. */
static void read_version_1_spare(GpArchive *a, const GpStream *stream, GpStreamState *state)
{
    union {
        uint64_t word;
        double deviate;
    } spare = {archive_word(a, 0)};
    if (stream->key.generator == GP_GENERATOR_DEFAULT)
        return;
    if (state->words[2])
        *stream->key.spare = (GpSpareNormal){spare.deviate, true};
    *state = (GpStreamState){{state->words[0]}};
}

static void archive_stream(GpArchive *a, GpStream *stream)
{
    GpStreamState state;
    GP_ARCHIVE(a, stream->key.rmult);
    gp_stream_save(stream, &state);
    for (size_t i = 0; i < GP_COUNT_OF(state.words); i++)
        state.words[i] = archive_word(a, state.words[i]);
    if (!a->is_reading)
        return;
    if (a->version == 1)
        read_version_1_spare(a, stream, &state);
    gp_stream_init(stream, &stream->key);
    gp_require(a, gp_stream_restore(stream, &state));
}

static void archive_contents(GpArchive *a, GpEntity *entity)
{
    switch ((GpClass)entity->class) {
    case GP_FACILITY:
        archive_facility(a, (GpFacility *)entity);
        break;
    case GP_STORAGE:
        archive_storage(a, (GpStorage *)entity);
        break;
    case GP_QUEUE:
        archive_gauge(a, &((GpQueue *)entity)->gauge);
        GP_ARCHIVE_TALLY(a, ((GpQueue *)entity)->zero_entries);
        break;
    case GP_TABLE:
        archive_table(a, (GpTable *)entity);
        break;
    case GP_USER_CHAIN:
        archive_user_chain(a, (GpUserChain *)entity);
        break;
    case GP_XACT_GROUP:
    case GP_NUMERIC_GROUP:
        archive_group(a, (GpGroup *)entity);
        break;
    case GP_SWITCH:
        GP_ARCHIVE(a, ((GpSwitch *)entity)->is_set);
        break;
    case GP_SAVEVALUE:
    case GP_HALF_SAVEVALUE:
    case GP_BYTE_SAVEVALUE:
    case GP_FLOAT_SAVEVALUE:
        GP_ARCHIVE(a, ((GpSavevalue *)entity)->value);
        break;
    case GP_MATRIX:
    case GP_HALF_MATRIX:
    case GP_BYTE_MATRIX:
    case GP_FLOAT_MATRIX:
        archive_matrix(a, (GpMatrix *)entity);
        break;
    case GP_FUNCTION:
    case GP_VARIABLE:
    case GP_BVARIABLE:
        gp_define_formula((GpFormula *)entity,
                          gp_archive_formula(a, ((GpFormula *)entity)->definition));
        break;
    case GP_STREAM:
    case GP_SUBSTREAM:
        archive_stream(a, &((GpRandom *)entity)->stream);
        break;
    case GP_BLOCK:
    case GP_PARAMETER:
    case GP_CLASS_COUNT:
        break;
    }
}

void gp_archive_entity_contents(GpArchive *a)
{
    const GpRegistry *registries = a->sim->registries;
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++)
        for (size_t i = 0; i < registries[class].all.count; i++)
            archive_contents(a, registries[class].all.items[i]);
    for (size_t i = 0; i < registries[GP_QUEUE].all.count; i++)
        archive_feeds(a, (GpQueue *)registries[GP_QUEUE].all.items[i]);
}
