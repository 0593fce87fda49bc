#include "experiment/workers.h"

#include <errno.h>
#include <stdlib.h>

#include "os/files.h"
#include "results/complaint.h"

static const double idle_seconds = 0.002;

static void *work(void *data)
{
    GpWorkers *workers = data;
    GpBatch batch = {.task = GP_TASK_NONE};
    GpBytes log = {0};
    for (;;) {
        gp_lock(&workers->lock);
        workers->exchange(workers->source, &batch, &log);
        gp_unlock(&workers->lock);
        log.count = 0;
        if (batch.task == GP_TASK_QUIT)
            break;
        if (batch.task == GP_TASK_NONE)
            gp_pause(idle_seconds);
        else
            gp_run_batch(workers->plan, &batch, &workers->is_over, &log);
    }
    free(log.items);
    return NULL;
}

bool gp_start_workers(GpWorkers *workers, int64_t count)
{
    GpThread thread;
    gp_init_lock(&workers->lock);
    while ((int64_t)workers->threads.count < count && gp_start_thread(&thread, work, workers))
        GP_PUSH(workers->threads, thread);
    return workers->threads.count || gp_complain("cannot start a thread: %s", gp_cause());
}

void gp_join_workers(GpWorkers *workers)
{
    for (size_t i = 0; i < workers->threads.count; i++)
        gp_join_thread(workers->threads.items[i]);
    gp_destroy_lock(&workers->lock);
    free(workers->threads.items);
}
