/* The passes that find_facts calls, each in the file that its comment names. */
#ifndef ANALYSIS_PASSES_H
#define ANALYSIS_PASSES_H

#include "analysis/facts.h"
#include "analysis/reads.h"

/* features.c: the features of traits.h that the model may use, and other needs of the whole. */
GpTraits find_features(const Model *model, ReadsCache *cache);
void find_needs(Facts *facts);

/* blocks.c: needs the traits. */
void find_block_facts(Facts *facts, ReadsCache *cache);

/* Whether it may send a transaction to any block, whatever the flow graph expects. */
bool computes_destination(const Stmt *stmt);

/* parameters.c: needs the homes. */
void find_sure_parameters(Facts *facts);

/* steady.c: so does this. */
void find_steady(Facts *facts);

/* homes.c */
void find_homes(Facts *facts);

/* measurability.c */
MeasurabilityList find_measurability(const Model *model);

/* start.c */
void find_start(Facts *facts);

/* The last START outside any procedure, or NULL. */
const Stmt *find_last_start(StmtList commands);
bool starts_itself(const Model *model);

/* Whether only timer segments count terminations, so that START 1 is what the author meant. */
bool ends_by_timer(const Model *model);

#endif
