#include "experiment/cluster.h"

#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/signals.h"
#include "results/complaint.h"

/* What a follower says of the command line and the plan, the leader says too. */
static void hold_messages(GpCluster *cluster)
{
    static char name[256];
    snprintf(name, sizeof name, "%.200s, rank %d", gp_program_name(), cluster->network.rank);
    gp_rename_program(name);
    gp_discard_output();
    cluster->held = gp_open_scratch_file();
    if (cluster->held)
        gp_divert_errors(cluster->held);
}

/* Appends what was held to `said`, unless that is NULL. */
static void release_messages(GpCluster *cluster, GpBytes *said)
{
    if (!cluster->held)
        return;
    gp_divert_errors(NULL);
    rewind(cluster->held);
    for (char line[BUFSIZ]; said && fgets(line, sizeof line, cluster->held);)
        gp_append_bytes(said, line, strlen(line));
    fclose(cluster->held);
    cluster->held = NULL;
}

GpCluster gp_join_cluster(void)
{
    GpCluster cluster = {.network = gp_join_network()};
    if (cluster.network.rank)
        hold_messages(&cluster);
    else
        cluster.followers = cluster.network.size - 1;
    return cluster;
}

/* Ranks are commonly started one to a core. */
int64_t gp_count_jobs(const GpCluster *cluster, const GpOptions *options)
{
    if (options->jobs)
        return options->jobs;
    return cluster->network.size > 1 ? 1 : gp_count_cores();
}

static void send_batch(GpCluster *cluster, int rank, const GpBatch *batch, const GpBytes *log)
{
    GpBatch sent = *batch;
    sent.data = cluster->data;
    cluster->message.count = 0;
    gp_append_bytes(&cluster->message, &sent, sizeof sent);
    gp_append_bytes(&cluster->message, log->items, log->count);
    gp_send(rank, &cluster->message);
}

/* A message that is too short for a batch has come from some other program. */
static bool receive_batch(GpCluster *cluster, int *rank, GpBatch *batch, GpBytes *log)
{
    GpBytes *message = &cluster->message;
    if (!gp_receive(rank, message))
        return false;
    if (message->count < sizeof *batch) {
        gp_complain("rank %d has sent a message of %zu bytes, which is no batch; every rank must "
                    "run the same executable",
                    *rank, message->count);
        _Exit(GP_EXIT_ENVIRONMENT);
    }
    memcpy(batch, message->items, sizeof *batch);
    *log =
        (GpBytes){.items = message->items + sizeof *batch, .count = message->count - sizeof *batch};
    return true;
}

/* Rows that come after the experiment has ended are of no use. */
static void take_rows(const GpLog *log, const GpBytes *piece)
{
    GpLogPlace place;
    if (!log || !log->sink || piece->count <= sizeof place)
        return;
    memcpy(&place, piece->items, sizeof place);
    log->sink(log->target, place,
              (GpSlice){piece->items + sizeof place, piece->count - sizeof place});
}

bool gp_serve_follower(GpCluster *cluster, GpExchange *exchange, void *source)
{
    int rank = 0;
    GpBatch batch;
    GpBytes log;
    if (!cluster->followers || !receive_batch(cluster, &rank, &batch, &log))
        return false;
    if (batch.task == GP_TASK_QUIT) {
        if (log.count && cluster->has_planned)
            fprintf(stderr,
                    "%.*s%s: warning: rank %d could not start, so the others do its share\n",
                    (int)log.count, (const char *)log.items, gp_program_name(), rank);
        cluster->followers--;
        return true;
    }
    if (batch.task == GP_TASK_ROWS) {
        take_rows(cluster->log, &log);
        return true;
    }
    if (gp_same_digest(batch.data, cluster->data) || !cluster->has_planned) {
        exchange(source, &batch, &log);
    } else {
        fprintf(stderr,
                "%s: warning: rank %d has read other data files, so the others do its share\n",
                gp_program_name(), rank);
        batch = (GpBatch){.task = GP_TASK_QUIT};
    }
    send_batch(cluster, rank, &batch, &(GpBytes){0});
    return true;
}

static void ask_leader(void *source, GpBatch *batch, const GpBytes *log)
{
    GpCluster *cluster = source;
    int rank = 0;
    send_batch(cluster, 0, batch, log);
    while (!receive_batch(cluster, &rank, batch, &(GpBytes){0}))
        gp_pause(GP_POLL_SECONDS);
}

/* They need no reply, and so reach the leader before their batch does. */
static void send_rows(void *target, GpLogPlace place, GpSlice rows)
{
    GpWorkers *workers = target;
    GpBytes piece = {0};
    gp_append_bytes(&piece, &place, sizeof place);
    gp_append_bytes(&piece, rows.bytes, rows.size);
    gp_lock(&workers->lock);
    send_batch(workers->source, 0, &(GpBatch){.task = GP_TASK_ROWS}, &piece);
    gp_unlock(&workers->lock);
    free(piece.items);
}

void gp_follow(GpCluster *cluster, GpPlan *plan)
{
    GpWorkers workers = {.plan = plan, .exchange = ask_leader, .source = cluster};
    plan->log.sink = plan->options->log_file ? send_rows : NULL;
    plan->log.target = &workers;
    release_messages(cluster, NULL);
    gp_catch_interruptions();
    gp_start_workers(&workers, gp_count_jobs(cluster, plan->options));
    gp_join_workers(&workers);
}

static void dismiss(void *source, GpBatch *batch, const GpBytes *log)
{
    (void)source;
    (void)log;
    *batch = (GpBatch){.task = GP_TASK_QUIT};
}

void gp_leave_cluster(GpCluster *cluster)
{
    GpBytes said = {0};
    release_messages(cluster, &said);
    if (cluster->network.rank)
        send_batch(cluster, 0, &(GpBatch){.task = GP_TASK_QUIT}, &said);
    free(said.items);
    while (cluster->followers)
        if (!gp_serve_follower(cluster, dismiss, NULL))
            gp_pause(GP_POLL_SECONDS);
    free(cluster->message.items);
    gp_leave_network();
}
