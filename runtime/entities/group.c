#include "entities/group.h"

#include <string.h>

#include "entities/user_chain.h"

static int64_t key_of(double number)
{
    int64_t key;
    number += 0.0; /* -0 is 0 */
    memcpy(&key, &number, sizeof key);
    return key;
}

bool gp_is_member(const GpGroup *group, double number)
{
    return gp_map_find(&group->members, key_of(number));
}

static bool add_member(GpSim *sim, GpGroup *group, GpXact *x, double number)
{
    if (gp_is_member(group, number))
        return false;
    GpMember *member = gp_take_record(&sim->member_records, sizeof *member);
    *member = (GpMember){NULL, group->last, x, number};
    *(group->last ? &group->last->next : &group->first) = member;
    group->last = member;
    gp_map_put(&group->members, key_of(number), member);
    gp_changed(sim, &group->entity, GP_WATCHES_OTHERS);
    return true;
}

void gp_join(GpSim *sim, GpGroup *group, GpXact *x)
{
    GpExtras *extras = gp_extras(sim, x);
    if (add_member(sim, group, x, (double)x->number))
        GP_PUSH(extras->groups, group);
}

void gp_join_number(GpSim *sim, GpGroup *group, double number)
{
    add_member(sim, group, NULL, gp_finite(sim, number));
}

static void forget_group(GpExtras *extras, const GpGroup *group)
{
    size_t i = extras->groups.count - 1;
    while (extras->groups.items[i] != group)
        i--;
    extras->groups.items[i] = extras->groups.items[--extras->groups.count];
}

bool gp_remove_member(GpSim *sim, GpGroup *group, double number)
{
    GpMember *member = gp_map_find(&group->members, key_of(number));
    if (!member)
        return false;
    if (member->xact)
        forget_group(member->xact->extras, group);
    *(member->previous ? &member->previous->next : &group->first) = member->next;
    *(member->next ? &member->next->previous : &group->last) = member->previous;
    gp_map_remove(&group->members, key_of(number));
    gp_drop_record(&sim->member_records, member);
    gp_changed(sim, &group->entity, GP_WATCHES_OTHERS);
    return true;
}

bool gp_quit_group(GpSim *sim, GpGroup *group, GpXact *x)
{
    if (!x->extras)
        return false;
    __builtin_prefetch(x->extras->groups.items); /* while the member is being found */
    return gp_remove_member(sim, group, (double)x->number);
}

/* Turns MIN or MAX into a test for the extreme value. */
static void settle_extreme(GpSim *sim, const GpGroup *group, GpChoice *choice)
{
    if (!choice->attribute || (choice->relation != GP_MIN && choice->relation != GP_MAX))
        return;
    for (const GpMember *member = group->first; member; member = member->next) {
        double value = choice->attribute(sim, member->xact).number;
        if (member == group->first ||
            gp_relates(value, choice->relation == GP_MIN ? GP_L : GP_G, choice->reference))
            choice->reference = value;
    }
    choice->relation = GP_E;
}

static GpMember *next_chosen(GpSim *sim, GpMember *member, const GpChoice *choice, int64_t chosen)
{
    if (!gp_wants_more(choice, chosen))
        return NULL;
    while (member && !gp_chooses(sim, choice, member->xact))
        member = member->next;
    return member;
}

bool gp_remove_chosen(GpSim *sim, GpGroup *group, GpChoice choice)
{
    int64_t removed = 0;
    settle_extreme(sim, group, &choice);
    for (GpMember *member = group->first; (member = next_chosen(sim, member, &choice, removed));
         removed++) {
        double number = member->number;
        member = member->next;
        gp_remove_member(sim, group, number);
    }
    return gp_is_satisfied(&choice, removed);
}

/* Only on the current chain does a new priority move a member. */
static void alter_priority(GpSim *sim, GpXact *x, double priority)
{
    gp_set_priority(sim, x, priority);
    if (x->place == GP_CURRENT && x->key != -(double)gp_priority_of(sim, x)) {
        gp_unready(sim, x);
        gp_ready(sim, x);
    }
}

bool gp_alter(GpSim *sim, GpGroup *group, const GpParameter *parameter, GpFamily family,
              GpValue value, GpChoice choice)
{
    int64_t altered = 0;
    settle_extreme(sim, group, &choice);
    for (GpMember *member = group->first; (member = next_chosen(sim, member, &choice, altered));
         member = member->next, altered++) {
        GpXact *x = member->xact;
        if (parameter)
            gp_assign(sim, x, parameter, 0, value, family);
        else
            alter_priority(sim, x, value.number);
        if (x->place == GP_LINKED)
            ((GpUserChain *)x->holder)->sorted_by = GP_UNSORTED;
    }
    return gp_is_satisfied(&choice, altered);
}

bool gp_scan(GpSim *sim, GpXact *x, GpGroup *group, GpChoice choice, GpEvaluate *attribute,
             const GpParameter *parameter)
{
    settle_extreme(sim, group, &choice);
    const GpMember *member = next_chosen(sim, group->first, &choice, 0);
    if (member && attribute && parameter) {
        GpValue value = attribute(sim, member->xact);
        *gp_parameter_cell(sim, x, parameter) = value;
    }
    return member;
}

void gp_leave_all_groups(GpSim *sim, GpXact *x)
{
    while (x->extras && x->extras->groups.count)
        gp_remove_member(sim, x->extras->groups.items[x->extras->groups.count - 1],
                         (double)x->number);
}
