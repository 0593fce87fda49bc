/* Looking through entities, for COUNT and SELECT, and through transactions. */
#ifndef GP_ENTITIES_SEARCH_H
#define GP_ENTITIES_SEARCH_H

#include "entities/parameter.h"

enum { GP_MAX_SEARCH = 10000000 };

/* One SNA, of the entity with the given number. */
typedef double GpAttribute(GpSim *sim, GpXact *x, double number);

typedef struct {
    int64_t first, count; /* of the matches; 0 if there is none */
} GpMatches;

GP_ACTION GpMatches gp_search(GpSim *sim, GpXact *x, double from, double to, GpAttribute *attribute,
                              GpRelation relation, double reference, bool wants_count)
{
    if (GP_UNLIKELY(!(from <= to && to - from < GP_MAX_SEARCH)))
        gp_stop(sim, "the range of entities, %.15g to %.15g, is reversed or longer than %d", from,
                to, GP_MAX_SEARCH);
    bool wants_extreme = relation == GP_MIN || relation == GP_MAX;
    GpMatches matches = {0, 0};
    for (int64_t number = gp_whole(sim, from), last = (int64_t)to; number <= last; number++) {
        double value = attribute(sim, x, (double)number);
        if (wants_extreme) {
            bool is_better =
                !matches.count || (relation == GP_MIN ? value < reference : value > reference);
            matches.first = is_better ? number : matches.first;
            matches.count = is_better ? 1 : matches.count + (value == reference);
            reference = is_better ? value : reference;
        } else if (gp_relates(value, relation, reference)) {
            if (!wants_count)
                return (GpMatches){number, 1};
            matches.count++;
        }
    }
    return matches;
}

/* With no match, a SELECT that has an alternate exit leaves the parameter as it was. */
GP_INLINE bool gp_select(GpSim *sim, GpXact *x, const GpParameter *parameter, GpMatches matches,
                         bool has_exit)
{
    if (matches.count || !has_exit)
        gp_assign_count(sim, x, parameter, matches.first);
    return matches.count;
}

#define GP_ALL_MEMBERS (-1.0)

/* A limit that an operand gives. */
GP_INLINE double gp_limit(GpSim *sim, double limit)
{
    if (GP_UNLIKELY(!(limit >= 0)))
        gp_stop(sim, "a limit cannot be negative, and this one is %.15g", limit);
    return limit;
}

/* Which members of a user chain or a group a block acts on. */
typedef struct {
    double limit;          /* or GP_ALL_MEMBERS */
    GpEvaluate *attribute; /* of a member; NULL if any member will do */
    GpRelation relation;
    double reference;
} GpChoice;

GP_INLINE bool gp_chooses(GpSim *sim, const GpChoice *choice, GpXact *member)
{
    return !choice->attribute ||
           gp_relates(choice->attribute(sim, member).number, choice->relation, choice->reference);
}

GP_INLINE bool gp_wants_more(const GpChoice *choice, int64_t chosen)
{
    return choice->limit == GP_ALL_MEMBERS || (double)(chosen + 1) <= choice->limit;
}

/* Otherwise the block takes its alternate exit. */
GP_INLINE bool gp_is_satisfied(const GpChoice *choice, int64_t chosen)
{
    return chosen > 0 && (choice->limit == GP_ALL_MEMBERS || !gp_wants_more(choice, chosen));
}

#endif
