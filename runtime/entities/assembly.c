#include "entities/assembly.h"

#include <string.h>

#include "entities/generate.h"
#include "entities/system.h"

static GpXact *copy_of(GpSim *sim, const GpXact *x)
{
    GpXact *copy = gp_new_xact(sim, x->block + 1, gp_priority_of(sim, x));
    copy->place = GP_MOVING;
    copy->block = x->block;
    *gp_annex(copy) = *gp_annex(x);
    copy->mark = x->mark;
    copy->flags = x->flags & GP_IS_TRACED;
    copy->queue = x->queue;
    copy->queued_at = x->queued_at;
    memcpy(copy->queued_units, x->queued_units, sizeof x->queued_units);
    for (int i = 0; i < gp_parameter_slots(sim); i++)
        copy->parameters[i] = x->parameters[i];
    if (x->extras && x->extras->parameters.count) {
        size_t size = x->extras->parameters.count * sizeof(GpSpareParameter);
        gp_extras(sim, copy)->parameters = x->extras->parameters;
        copy->extras->parameters.items =
            memcpy(gp_reallocate(NULL, size), x->extras->parameters.items, size);
    }
    for (size_t i = 0; x->extras && i < x->extras->stays.count; i++)
        GP_PUSH(gp_extras(sim, copy)->stays, x->extras->stays.items[i]);
    gp_occupy(sim, copy, x->block, 1);
    if (gp_has(sim, GP_COUNTS_COPIES))
        sim->entries[x->block]++;
    return copy;
}

void gp_split(GpSim *sim, GpXact *x, double count, GpEvaluate *destination,
              const GpParameter *serial)
{
    int64_t copies = gp_whole(sim, count);
    if (copies < 0)
        gp_stop(sim, "SPLIT cannot make %.15g copies", count);
    if (serial)
        gp_assign(sim, x, serial, '+', gp_integer(1), GP_PLAIN);
    for (int64_t i = 1; i <= copies; i++) {
        GpXact *copy = copy_of(sim, x);
        if (serial)
            gp_assign(sim, copy, serial, '+', gp_integer((double)i), GP_PLAIN);
        if (destination)
            copy->next_block = gp_block_number(sim, destination(sim, copy).number);
        gp_ready(sim, copy);
    }
    gp_ask_rescan(sim);
}

static GpMeeting *find_meeting(const GpSim *sim, int64_t assembly, int block)
{
    GpMeeting *meeting = gp_map_find(&sim->meetings, assembly);
    while (meeting && meeting->block != block)
        meeting = meeting->next;
    return meeting;
}

GpMeeting *gp_join_meeting(GpSim *sim, GpXact *x)
{
    GpMeeting *meeting = find_meeting(sim, gp_assembly_of(sim, x), x->block);
    if (!meeting) {
        meeting = gp_take_record(&sim->meeting_records, sizeof *meeting);
        *meeting = (GpMeeting){.assembly = gp_assembly_of(sim, x),
                               .block = x->block,
                               .next = gp_map_find(&sim->meetings, gp_assembly_of(sim, x))};
        gp_map_put(&sim->meetings, gp_assembly_of(sim, x), meeting);
    }
    x->place = GP_MEETING;
    x->holder = meeting;
    x->next_block = x->block + 1;
    gp_chain_append(&meeting->members, x);
    return meeting;
}

void gp_quit_meeting(GpSim *sim, GpXact *x)
{
    GpMeeting *meeting = x->holder;
    gp_chain_remove(&meeting->members, x);
    if (meeting->members.head)
        return;
    GpMeeting *earlier = gp_map_find(&sim->meetings, meeting->assembly);
    if (earlier != meeting) {
        while (earlier->next != meeting)
            earlier = earlier->next;
        earlier->next = meeting->next;
    } else if (meeting->next) {
        gp_map_put(&sim->meetings, meeting->assembly, meeting->next);
    } else {
        gp_map_remove(&sim->meetings, meeting->assembly);
    }
    gp_drop_record(&sim->meeting_records, meeting);
}

static void dismiss(GpSim *sim, GpXact *x)
{
    gp_quit_meeting(sim, x);
    gp_ask_rescan(sim);
    if (gp_is_preempted(sim, x))
        gp_suspend(x, x->next_block);
    else
        gp_ready(sim, x);
}

/* For one that need not wait for its set. */
static bool waits_for_facility(const GpSim *sim, GpXact *x)
{
    if (gp_is_preempted(sim, x))
        gp_suspend(x, x->block + 1);
    return x->place == GP_SUSPENDED;
}

static bool open_meeting(GpSim *sim, GpXact *x, GpEvaluate *count)
{
    int64_t needed = gp_whole(sim, count(sim, x).number);
    if (needed < 1)
        gp_stop(sim, "the count of transactions to wait for must be positive, not %lld",
                (long long)needed);
    if (needed == 1)
        return waits_for_facility(sim, x);
    gp_join_meeting(sim, x)->missing = needed - 1;
    return true;
}

bool gp_assemble(GpSim *sim, GpXact *x, GpEvaluate *count)
{
    GpMeeting *meeting = find_meeting(sim, gp_assembly_of(sim, x), x->block);
    if (!meeting)
        return open_meeting(sim, x, count);
    gp_destroy(sim, x);
    if (--meeting->missing == 0)
        dismiss(sim, meeting->members.head);
    return true;
}

bool gp_gather(GpSim *sim, GpXact *x, GpEvaluate *count)
{
    if (!find_meeting(sim, gp_assembly_of(sim, x), x->block))
        return open_meeting(sim, x, count);
    GpMeeting *meeting = gp_join_meeting(sim, x);
    if (--meeting->missing > 0)
        return true;
    for (GpXact *member = meeting->members.head, *next; member; member = next) {
        next = member->next;
        dismiss(sim, member);
    }
    return true;
}

bool gp_match(GpSim *sim, GpXact *x, int conjugate)
{
    const char *verb = gp_block_info(sim, conjugate)->verb;
    if (verb != gp_block_info(sim, x->block)->verb && strcmp(verb, "MATCH") != 0)
        gp_stop(sim, "MATCH must name another MATCH, and block %d is %s", conjugate, verb);
    GpMeeting *meeting = find_meeting(sim, gp_assembly_of(sim, x), conjugate);
    if (!meeting) {
        gp_join_meeting(sim, x);
        return true;
    }
    dismiss(sim, meeting->members.head);
    return waits_for_facility(sim, x);
}

void gp_adopt(GpSim *sim, GpXact *x, double assembly)
{
    if (!(assembly >= 1))
        gp_stop(sim, "an assembly set's number must be positive, not %.15g", assembly);
    int64_t set = gp_whole(sim, assembly);
    gp_occupy(sim, x, x->block, -1);
    gp_store_assembly(sim, x, set);
    gp_occupy(sim, x, x->block, 1);
}

bool gp_is_awaited(GpSim *sim, const GpXact *x, int block)
{
    gp_note_block(sim, block);
    return find_meeting(sim, gp_assembly_of(sim, x), block);
}
