/* Assembly sets: SPLIT, ASSEMBLE, GATHER, MATCH and ADOPT. */
#ifndef GP_ENTITIES_ASSEMBLY_H
#define GP_ENTITIES_ASSEMBLY_H

#include "entities/flow.h"

/* The members of one set that wait in one block. It exists while there are any. */
typedef struct GpMeeting {
    GpChain members;
    int64_t missing;
    int64_t assembly;
    int32_t block;
    struct GpMeeting *next; /* of the same set, in another block */
} GpMeeting;

/* `destination` is evaluated for each copy; NULL means the next block. `serial` may be NULL. */
void gp_split(GpSim *sim, GpXact *x, double count, GpEvaluate *destination,
              const GpParameter *serial);

/* Each returns whether the transaction has come to rest, or is gone. Only the first of a set to
 * arrive evaluates `count`. */
bool gp_assemble(GpSim *sim, GpXact *x, GpEvaluate *count);
bool gp_gather(GpSim *sim, GpXact *x, GpEvaluate *count);
bool gp_match(GpSim *sim, GpXact *x, int conjugate);

void gp_adopt(GpSim *sim, GpXact *x, double assembly);

/* GATE M. */
bool gp_is_awaited(GpSim *sim, const GpXact *x, int block);

/* Adds `x` to its set's meeting in its block. */
GpMeeting *gp_join_meeting(GpSim *sim, GpXact *x);
void gp_quit_meeting(GpSim *sim, GpXact *x);

#endif
