/* The main program of a model's executable. */
#include <stdlib.h>

#include "base/farewell.h"
#include "checkpoint/checkpoint.h"
#include "experiment/experiment.h"
#include "files/ledger.h"
#include "host/asking.h"
#include "host/process.h"
#include "host/single.h"
#include "language/version.h"
#include "options/settings.h"
#include "os/signals.h"
#include "os/threads.h"
#include "results/complaint.h"
#include "results/conclusion.h"
#include "results/shell.h"
#include "results/summary.h"
#include "watch/stats.h"

static void print_help(void)
{
    printf("Usage: %s [OPTION]...\nRuns the GPSS model %s, compiled by gpssc %s.\n\nOptions:\n",
           gp_program_name(), gp_jobs[0]->title, GP_VERSION);
    gp_print_options(stdout);
    for (const GpModel *const *job = gp_jobs; *job; job++) {
        if ((*job)->setting_count)
            puts("\nNames for --set and --sweep, with the model's values:");
        gp_print_settings(stdout, *job);
        gp_print_data_names(stdout, *job);
    }
}

static void print_notices(void)
{
    static const unsigned char notice[] = {
#include "host/NOTICE.bytes"
    };
    fwrite(notice, 1, sizeof notice, stdout);
}

static void note_missing_starts(const GpOptions *options)
{
    for (const GpModel *const *job = gp_jobs; *job; job++)
        if ((*job)->start == GP_START_TIMER && !options->start)
            fprintf(stderr, "%s: note: there is no START, so the timer runs once: START 1\n",
                    (*job)->title);
}

/* A resumed run finds its log in the checkpoint. */
static bool open_log(GpPlan *plan, GpOutputs *outputs)
{
    plan->log.sink = gp_put_in_log_file;
    plan->log.target = outputs->log = gp_new_log_file(outputs->log_path, plan->result.study);
    if (plan->options->resume)
        return true;
    if (!gp_begin_log_file(outputs->log))
        return gp_complain_of_writing(outputs->log_path);
    gp_log_heading(&plan->log);
    return true;
}

/* A run that can be resumed must find its log as the checkpoint left it. */
static bool conclude_log(const GpPlan *plan, int status)
{
    const GpOutputs *outputs = &plan->options->outputs;
    if (!outputs->log)
        return true;
    bool has_failed = gp_log_has_failed(outputs->log);
    if (has_failed && (plan->result.study || status != GP_EXIT_ENVIRONMENT))
        gp_complain_of_writing(outputs->log_path);
    const char *spool = gp_pinned_spool(outputs->log);
    if (!spool || (!has_failed && (status == GP_EXIT_DONE || status == GP_EXIT_STOPPED)))
        return !has_failed && gp_deliver_log(outputs);
    fprintf(stderr, "%s: note: the log so far is kept in %s, which --resume needs\n",
            gp_program_name(), spool);
    return !has_failed;
}

static int conclude_single(GpPlan *plan, GpCluster *cluster)
{
    const GpOutputs *outputs = &plan->options->outputs;
    bool needs_pilots = plan->options->finds_warmup && !plan->options->resume;
    int status = needs_pilots ? gp_find_warmups(plan, cluster) : GP_EXIT_DONE;
    if (status != GP_EXIT_DONE)
        return status;
    status = gp_run_single(plan);
    if (status == GP_EXIT_USAGE)
        return status;
    bool is_delivered = conclude_log(plan, status);
    is_delivered &= gp_deliver(outputs, &plan->result, gp_prints_text(outputs));
    return is_delivered ? status : GP_EXIT_ENVIRONMENT;
}

static void list_inputs(GpPlan *plan)
{
    for (const GpDigest *source = plan->model->sources; source->size; source++)
        GP_PUSH(plan->result.inputs, *source);
    GpDigest digest;
    size_t next = 0;
    for (const char *path; (path = gp_next_input(plan->options->outputs.ledger, &next));)
        if (gp_digest_file(path, &digest) && digest.size)
            GP_PUSH(plan->result.inputs, digest);
}

static int conclude_experiment(GpPlan *plan, GpCluster *cluster)
{
    const GpOutputs *outputs = &plan->options->outputs;
    GpResult *result = &plan->result;
    int status = gp_run_experiment(plan, cluster);
    if (status != GP_EXIT_DONE && !plan->study.is_partial && !plan->has_unsaved_result)
        return status;
    if (plan->options->shard)
        list_inputs(plan);
    const char *command = getenv(GP_COMMAND_VARIABLE);
    command = command ? command : gp_command_for(gp_program_path());
    command = command ? command : gp_quote_word(&result->texts, gp_program_path());
    if (plan->study.search)
        gp_conclude_search(result, command);
    else
        gp_summarise(result);
    bool is_delivered = conclude_log(plan, status);
    is_delivered &= gp_deliver(outputs, result, false);
    gp_announce(result, outputs, command);
    if (!is_delivered)
        return GP_EXIT_ENVIRONMENT;
    return status == GP_EXIT_DONE && result->error ? GP_EXIT_STOPPED : status;
}

static int lead(GpPlan *plan, GpOutputs *outputs, GpCluster *cluster)
{
    cluster->has_planned = true;
    cluster->log = &plan->log;
    if (!gp_outputs_spare_data(outputs))
        return GP_EXIT_USAGE;
    if (!gp_outputs_are_writable(outputs))
        return GP_EXIT_ENVIRONMENT;
    GpExitStatus readiness = gp_prepare_checkpoint(plan->options);
    if (readiness != GP_EXIT_DONE)
        return (int)readiness;
    if (outputs->log_path && !open_log(plan, outputs))
        return GP_EXIT_ENVIRONMENT;
    note_missing_starts(plan->options);
    double began = gp_seconds();
    int status = (plan->result.study ? conclude_experiment : conclude_single)(plan, cluster);
    if (plan->options->prints_stats)
        gp_print_stats(gp_seconds() - began, plan->entries);
    return status;
}

static int run(GpOptions *options, GpCluster *cluster)
{
    GpPlan plan;
    int status = GP_EXIT_DONE;
    if (options->asks && cluster->network.size == 1)
        gp_ask_for_start(options);
    gp_prepare_process(options);
    bool is_planned = gp_make_plan(&plan, options);
    cluster->data = gp_digest_of_data(&plan.result.origin);
    if (!is_planned)
        status = GP_EXIT_USAGE;
    else if (cluster->network.rank == 0)
        status = lead(&plan, &options->outputs, cluster);
    else
        gp_follow(cluster, &plan);
    cluster->log = NULL;
    gp_free_log_file(options->outputs.log);
    gp_free_plan(&plan);
    return status;
}

int main(int argc, char **argv)
{
    argc = gp_begin_program(argc, argv);
    GpCluster cluster = gp_join_cluster();
    GpOptions options;
    int status = GP_EXIT_DONE;
    bool is_good = gp_parse_options(&options, argv + (argc > 0));
    if (is_good && options.wants_help)
        print_help();
    else if (is_good && options.wants_notices)
        print_notices();
    else
        status = is_good && gp_open_resumed(&options) ? run(&options, &cluster) : GP_EXIT_USAGE;
    bool asks = options.asks;
    gp_free_options(&options);
    gp_leave_cluster(&cluster);
    if (cluster.network.rank != 0)
        return GP_EXIT_DONE;
    gp_obey_interruption();
    if (asks && status != GP_EXIT_DONE)
        gp_wait_for_enter();
    return status;
}
