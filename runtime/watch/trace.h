/* --trace, and the TRACE block: a line for each block entry, and for each refusal. */
#ifndef GP_WATCH_TRACE_H
#define GP_WATCH_TRACE_H

#include <stdio.h>

#include "core/sim.h"

typedef struct {
    int64_t number; /* 0 if it has a label */
    const char *label;
} GpTracedBlock;

/* A line must meet every kind of limit that there is. All zeros is no limit. */
typedef struct GpTraceLimits {
    GP_ARRAY(int64_t) xacts;
    GP_ARRAY(GpTracedBlock) blocks;
    bool has_span;
    double from, to;
} GpTraceLimits;

/* Each complains, if it returns false. */
bool gp_limit_trace_to_block(GpTraceLimits *limits, const char *text);
bool gp_limit_trace_to_span(GpTraceLimits *limits, const char *text);
bool gp_check_traced_blocks(const GpTraceLimits *limits, const GpModel *const *jobs);

void gp_free_trace_limits(GpTraceLimits *limits);

/* Whether the simulation's limits admit the block; and the transaction, at the present time. */
bool gp_traces_block(const GpSim *sim, int block);
bool gp_traces_now(const GpSim *sim, const GpXact *x);

/* Prints nothing if the simulation's limits exclude it. `refusal` is NULL for an entry. */
void gp_put_trace(FILE *out, const GpSim *sim, const GpXact *x, int block,
                  const GpRefusal *refusal);

/* Empty if the block has none. */
const char *gp_label_of(const GpModel *model, int row);

#endif
