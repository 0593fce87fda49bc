/* Sees a schedule through on threads and ranks, with a progress bar and checkpoints. */
#ifndef GP_EXPERIMENT_LEADER_H
#define GP_EXPERIMENT_LEADER_H

#include "checkpoint/checkpoint.h"
#include "experiment/cluster.h"
#include "experiment/schedule.h"
#include "watch/progress.h"

/* The workers' lock guards the schedule. */
typedef struct {
    GpPlan *plan;
    GpCluster *cluster;
    GpSchedule schedule;
    GpWorkers workers;
    int64_t jobs;
    GpProgress progress;
    GpCheckpointer checkpointer;
    GpArchiver *archiver; /* NULL if there is nothing to save */
    void *saved;
    bool has_asked; /* the threads to save their replications, for the next checkpoint */
    bool has_failed, lacks_threads;
} GpLeader;

/* Catches signals until gp_end_leading. `unit` is for the progress bar. */
GpLeader gp_begin_leading(GpPlan *plan, GpCluster *cluster, const char *unit);

/* Runs the schedule that has been begun, and ends it. Returns an exit status. */
int gp_lead(GpLeader *leader);

/* Writes the last checkpoint. Takes and returns the exit status. */
int gp_end_leading(GpLeader *leader, int status);

#endif
