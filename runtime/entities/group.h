/* Groups of transactions and of numbers: JOIN, EXAMINE, REMOVE, ALTER and SCAN. */
#ifndef GP_ENTITIES_GROUP_H
#define GP_ENTITIES_GROUP_H

#include "entities/search.h"

typedef struct GpMember {
    struct GpMember *next, *previous;
    GpXact *xact; /* NULL in a numeric group */
    double number;
} GpMember;

typedef struct GpGroup {
    GpEntity entity;
    GpMember *first, *last; /* in order of joining */
    GpMap members;          /* by number */
} GpGroup;

void gp_join(GpSim *sim, GpGroup *group, GpXact *x);
void gp_join_number(GpSim *sim, GpGroup *group, double number);

/* In a transaction group, a member's number is its XN1. */
bool gp_is_member(const GpGroup *group, double number);
bool gp_remove_member(GpSim *sim, GpGroup *group, double number);

/* REMOVE of the transaction itself. */
bool gp_quit_group(GpSim *sim, GpGroup *group, GpXact *x);
bool gp_remove_chosen(GpSim *sim, GpGroup *group, GpChoice choice);

/* A NULL parameter stands for the priority. */
bool gp_alter(GpSim *sim, GpGroup *group, const GpParameter *parameter, GpFamily family,
              GpValue value, GpChoice choice);

/* Copies an attribute of the first chosen member to a parameter of `x`. Either may be NULL. */
bool gp_scan(GpSim *sim, GpXact *x, GpGroup *group, GpChoice choice, GpEvaluate *attribute,
             const GpParameter *parameter);

void gp_leave_all_groups(GpSim *sim, GpXact *x);

#endif
