#include "experiment/plan.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "experiment/goal.h"
#include "language/tables.h"
#include "language/version.h"
#include "options/scenarios.h"
#include "options/settings.h"
#include "options/sweeps.h"
#include "results/complaint.h"
#include "search/where.h"

enum { DEFAULT_CAP = 10000 };

static bool is_experiment(const GpOptions *options)
{
    return options->replications || options->sweeps.count || options->metrics.count ||
           options->precision > 0 || options->shard || options->scenarios || options->has_every ||
           options->per_replication || options->minimize || options->maximize;
}

static bool warms_up(const GpOptions *options)
{
    return options->warmup > 0 || options->finds_warmup;
}

static bool suits_job(const GpOptions *options, const GpModel *model)
{
    bool is_compatible = model->traits & GP_IMITATES;
    if (is_compatible && options->has_seed)
        return gp_complain("--compat takes its seeds from RMULT, and refuses --seed");
    if (is_compatible &&
        (options->replications > 1 || options->precision > 0 || options->replay > 1))
        return gp_complain("--compat has one set of random numbers, and so only one replication");
    if (model->start == GP_START_MISSING && !options->start)
        return gp_complain("%s has no START; give the termination count, as in --start 100",
                           model->title);
    if (model->start == GP_START_OTHERWISE && options->start)
        gp_remark("warning", "--start has no effect, since no START stands among the commands");
    if (model->reports_again && is_experiment(options))
        gp_remark("warning", "the model has several STARTs that report, and only its last START is "
                             "measured; compare designs with --sweep, and write a warm-up as START "
                             "N,NP");
    if (model->resets && warms_up(options))
        return gp_complain("--warmup is refused, since the model has a RESET of its own");
    if (model->traits & GP_WHOLE_NUMBERS && options->warmup != floor(options->warmup))
        return gp_complain("--warmup needs a whole time, as the clock of this dialect is whole");
    if (model->traits & GP_WHOLE_NUMBERS && options->every != floor(options->every))
        return gp_complain("--every needs a whole time, as the clock of this dialect is whole");
    return gp_outputs_spare_model(&options->outputs, model);
}

static bool options_agree(const GpOptions *options)
{
    if (gp_jobs[1] && (is_experiment(options) || options->finds_warmup))
        return gp_complain("an experiment needs a model of one job, and this deck has several");
    if (is_experiment(options) && options->replay)
        return gp_complain("--replay runs one replication alone: leave out the options of the "
                           "experiment, and give swept values with --set");
    if (is_experiment(options) && options->traces)
        return gp_complain("--trace follows one run: pick a replication with --replay");
    if (is_experiment(options) && options->plots.count)
        return gp_complain("--plot follows one run: pick a replication with --replay");
    if (gp_jobs[1] && options->plots.count)
        return gp_complain("--plot needs a model of one job, and this deck has several");
    if (options->per_replication && !options->shard && !gp_writes_csv(&options->outputs))
        gp_remark("warning", "--per-replication changes only the CSV; add --format csv");
    if (options->minimize || options->maximize)
        return true; /* A search refuses the options below. */
    if (options->precision > 0 && !options->metrics.count)
        return gp_complain("--precision needs --metric, to say what must be that precise");
    if (options->precision > 0 && options->shard)
        return gp_complain("--shard needs a fixed number of --replications, and not --precision");
    if (options->precision > 0 && options->replications &&
        options->replications < GP_LEAST_REPLICATIONS)
        return gp_complain("--precision runs at least %d replications", GP_LEAST_REPLICATIONS);
    if (options->has_every && !(options->every > 0 && isfinite(options->every)))
        return gp_complain("--every needs a length of time above 0");
    if (options->shard && !gp_writes_json(&options->outputs))
        gp_remark("warning", "only a shard in JSON can be merged; add --output NAME.json");
    return true;
}

bool gp_add_metric(GpPlan *plan, const char *option, const char *text)
{
    GP_PUSH(plan->metrics, (GpMetric){0});
    GpMetric *metric = &plan->metrics.items[plan->metrics.count - 1];
    if (!gp_read_metric(plan->model, option, text, metric))
        return false;
    GpMeasurability measurability = gp_measurability_of(plan->model, metric);
    if (measurability.keeps_past && warms_up(plan->options))
        return gp_complain("--warmup is refused for %s, which would hold the warm-up too: it "
                           "depends on %s",
                           metric->name, measurability.keeps_past);
    if (measurability.keeps_past && plan->options->has_every)
        return gp_complain("--every is refused for %s, which would hold the earlier periods "
                           "too: it depends on %s",
                           metric->name, measurability.keeps_past);
    if (measurability.skips_reset)
        gp_remark("warning",
                  gp_keep(&plan->study.texts,
                          "%s %s depends on %s, which the model's RESET leaves alone. "
                          "Set it again after the RESET, or count with N$LABEL or a TABLE",
                          option, metric->name, measurability.skips_reset));
    for (const GpMetric *earlier = plan->metrics.items; earlier < metric; earlier++)
        if (strcmp(earlier->name, metric->name) == 0)
            return gp_complain("%s %s is given twice", option, metric->name);
    GP_PUSH(plan->are_constant, measurability.is_constant);
    return true;
}

static bool read_metrics(GpPlan *plan)
{
    for (size_t i = 0; i < plan->options->metrics.count; i++)
        if (!gp_add_metric(plan, "--metric", plan->options->metrics.items[i]))
            return false;
    return true;
}

static bool read_plots(GpPlan *plan)
{
    for (size_t i = 0; i < plan->options->plots.count; i++)
        if (!gp_add_plot(&plan->plots, plan->model, plan->options->plots.items[i]))
            return false;
    return true;
}

static bool read_log(GpPlan *plan)
{
    const GpOptions *options = plan->options;
    if (options->log_values.count && !options->log_file)
        return gp_complain("--log-value needs --log, to name the file");
    if (options->log_file && gp_jobs[1])
        return gp_complain("--log needs a model of one job, and this deck has several");
    if (options->log_file && (options->minimize || options->maximize))
        return gp_complain("--log is refused in a search, which comes back to a point many times; "
                           "add it to the command that runs the best point");
    plan->log = (GpLog){.model = plan->model, .study = &plan->study};
    for (size_t i = 0; i < options->log_values.count; i++)
        if (!gp_add_log_value(&plan->log, options->log_values.items[i]))
            return false;
    return true;
}

/* As the plan has settled them, so that equal experiments spell them alike. */
static void spell_options(GpPlan *plan)
{
    GpStudy *study = &plan->study;
    const GpOrigin *origin = &plan->result.origin;
    GpOptions settled = *plan->options;
    settled.replications = study->replications;
    settled.settings = (GpWords){(const char **)origin->settings.items, origin->settings.count, 0};
    const GpTexts *data = &plan->data.assignments;
    settled.data = (GpWords){(const char **)data->items, data->count, 0};
    settled.sweeps = settled.metrics = (GpWords){0};
    for (size_t i = 0; i < plan->options->sweeps.count; i++) {
        const char *sweep = plan->options->sweeps.items[i];
        GP_PUSH(settled.sweeps,
                gp_keep(&study->texts, "%s%s", gp_name_in(sweep).text, strchr(sweep, '=')));
    }
    for (size_t i = 0; i < plan->metrics.count; i++) {
        const GpMetric *it = &plan->metrics.items[i];
        if (it->has_label)
            GP_PUSH(study->labels, (GpLabelled){it->name, it->expression});
        if (i < plan->options->metrics.count)
            GP_PUSH(settled.metrics,
                    it->has_label ? gp_keep(&study->texts, "%s: %s", it->name, it->expression)
                                  : it->name);
    }
    /* The seed comes first, and is spelt even if it is the default. */
    const char *seed =
        origin->is_compatible ? "" : gp_keep(&study->texts, "--seed %" PRId64, origin->seed);
    study->run_options = gp_spell_options(&settled, GP_OF_RUN, seed, &study->texts);
    study->options = gp_spell_options(&settled, GP_OF_EXPERIMENT, "", &study->texts);
    free(settled.sweeps.items);
    free(settled.metrics.items);
}

static int64_t count_replications(const GpPlan *plan)
{
    const GpOptions *options = plan->options;
    if (options->replications || plan->study.search)
        return options->replications;
    if (options->precision > 0)
        return DEFAULT_CAP;
    return plan->result.origin.is_compatible ? 1 : GP_LEAST_REPLICATIONS;
}

void gp_prepare_point(const GpPlan *plan, GpPoint *point)
{
    point->warmup = plan->options->warmup;
    for (int i = 0; i < (int)plan->metrics.count; i++)
        gp_period_series(point, GP_SERIES_METRIC, plan->metrics.items[i].name,
                         plan->options->has_every, i * GP_RANKS_PER_CLASS, NAN)
            ->is_constant = plan->are_constant.items[i];
}

static bool lay_out_study(GpPlan *plan)
{
    const GpOptions *options = plan->options;
    GpStudy *study = &plan->study;
    study->replications = count_replications(plan);
    study->precision = options->precision;
    study->warms_up = warms_up(options);
    study->every = options->every;
    study->lists_replications = options->per_replication;
    study->shard = options->shard;
    study->shard_count = options->shard_count;
    spell_options(plan);
    if (!gp_make_space(&plan->space, study, &options->wheres))
        return false;
    if (study->search)
        return true;
    if (!gp_add_every_point(study, &plan->space))
        return false;
    if (study->replications > GP_MAX_REPLICATIONS / (int64_t)study->point_count)
        return gp_complain("an experiment may have at most %d replications over all its points",
                           GP_MAX_REPLICATIONS);
    for (size_t at = 0; at < study->point_count; at++) {
        int64_t end = 0;
        gp_share_of(study, at, &study->points[at].first, &end);
        gp_prepare_point(plan, &study->points[at]);
    }
    return true;
}

bool gp_make_plan(GpPlan *plan, const GpOptions *options)
{
    const GpModel *model = gp_jobs[0];
    *plan = (GpPlan){.options = options, .model = model};
    plan->result.origin = (GpOrigin){.version = GP_VERSION,
                                     .model = model->title,
                                     .digest = model->digest,
                                     .dialect = gp_dialects[model->dialect].name,
                                     .is_compatible = model->traits & GP_IMITATES,
                                     .seed = options->seed,
                                     .replication = options->replay,
                                     .start = options->start};
    plan->result.jobs = gp_jobs;
    plan->result.study = is_experiment(options) ? &plan->study : NULL;
    for (const GpModel *const *job = gp_jobs; *job; job++)
        if (!suits_job(options, *job))
            return false;
    GpTexts *settings = &plan->result.origin.settings;
    return options_agree(options) && gp_read_settings(options, settings) &&
           gp_read_scenarios(options, &plan->study, &plan->result) &&
           gp_read_sweeps(options, settings, &plan->study) &&
           gp_load_data(&plan->data, options, &plan->study, &plan->result) && read_metrics(plan) &&
           gp_read_goal(plan) && read_plots(plan) && read_log(plan) &&
           gp_check_traced_blocks(&options->trace_limits, gp_jobs) && lay_out_study(plan);
}

void gp_free_plan(GpPlan *plan)
{
    for (size_t i = 0; i < plan->metrics.count; i++)
        gp_free_metric(&plan->metrics.items[i]);
    free(plan->metrics.items);
    free(plan->are_constant.items);
    gp_free_space(&plan->space);
    gp_free_search(&plan->search);
    gp_free_plots(&plan->plots);
    gp_free_log(&plan->log);
    gp_free_data(&plan->data);
    gp_free_study(&plan->study);
    gp_free_result(&plan->result);
}
