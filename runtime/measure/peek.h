/* Reads the model for a transaction that is entering a block, and leaves no mark on the run.
 * What cannot be read is a missing number. A text lasts until the run goes on. */
#ifndef GP_MEASURE_PEEK_H
#define GP_MEASURE_PEEK_H

#include "reader/reader.h"
#include "results/result.h"

typedef struct {
    GpSim *sim;
    GpXact *x;
    int block;
} GpEntering;

GpCell gp_peek_value(const GpEntering *entering, const GpQuery *query);

/* The name, or else the number, of the entity that the block's operand A computes. */
GpCell gp_peek_entity(const GpEntering *entering);

#endif
