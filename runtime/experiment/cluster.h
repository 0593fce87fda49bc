/* Shares batches among ranks as they become free.
 *
 * Rank 0 leads: it keeps the schedule, runs batches itself, and alone prints results. Any other
 * rank sends it a batch with its log, and gets the next in reply. Its last message is GP_TASK_QUIT,
 * with the reason if it could not start. Rows for --log go to the leader too, as they are made. */
#ifndef GP_EXPERIMENT_CLUSTER_H
#define GP_EXPERIMENT_CLUSTER_H

#include "experiment/network.h"
#include "experiment/workers.h"

typedef struct {
    GpNetwork network;
    int followers; /* that have not quit */
    GpBytes message;
    bool has_planned; /* set by the leader: a follower that has not has a trouble of its own */
    FILE *held;       /* a follower's standard error, until it has planned */
    GpDigest data;    /* of all the files of --data and --scenarios, as this rank has read them */
    const GpLog *log; /* set by the leader: it takes the rows that followers send */
} GpCluster;

GpCluster gp_join_cluster(void);

/* For the leader: answers one message by way of `exchange`. False if none has come. */
bool gp_serve_follower(GpCluster *cluster, GpExchange *exchange, void *source);

/* For the others: runs batches until the leader has no more. */
void gp_follow(GpCluster *cluster, GpPlan *plan);

void gp_leave_cluster(GpCluster *cluster);

/* The threads of this process. */
int64_t gp_count_jobs(const GpCluster *cluster, const GpOptions *options);

/* Between two looks for a message. */
#define GP_POLL_SECONDS 1e-4

#endif
