/* Runs the replications that a search asks for, a round at a time. */
#ifndef GP_EXPERIMENT_ROUNDS_H
#define GP_EXPERIMENT_ROUNDS_H

#include "experiment/cluster.h"

/* As gp_run_experiment. */
int gp_run_search(GpPlan *plan, GpCluster *cluster);

#endif
