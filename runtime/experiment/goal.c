#include "experiment/goal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/complaint.h"

static bool suits_search(const GpPlan *plan)
{
    const GpOptions *options = plan->options;
    if (options->minimize && options->maximize)
        return gp_complain("a search has one objective: give --minimize or --maximize, and the "
                           "other as a condition of --subject-to");
    if (!plan->study.sweeps.count)
        return gp_complain("a search needs --sweep or --scenarios, to give the candidates");
    if (options->shard)
        return gp_complain("--shard is refused in a search, since each step depends on all the "
                           "replications before it; use --jobs, or MPI");
    if (options->finds_warmup)
        return gp_complain("--warmup auto is refused in a search, since every candidate would need "
                           "pilot runs, and all must share one warm-up; give a time");
    if (options->replications || options->precision > 0)
        return gp_complain("%s is refused in a search, which gives each point the replications "
                           "that it needs; --budget limits their total",
                           options->replications ? "--replications" : "--precision");
    if (options->has_every)
        return gp_complain("--every is refused in a search, which needs one figure for a metric; "
                           "add it to the command that runs the best point");
    if (plan->result.origin.is_compatible)
        return gp_complain("--compat has one set of random numbers, and a search needs fresh ones "
                           "to confirm its answer");
    return true;
}

/* The text may be the label or the expression of a metric that the plan has. NULL on failure. */
static const GpMetric *find_metric(GpPlan *plan, const char *option, const char *text,
                                   size_t length)
{
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    text = gp_keep(&plan->study.texts, "%.*s", (int)length, text);
    for (size_t i = 0; i < plan->metrics.count; i++) {
        const GpMetric *it = &plan->metrics.items[i];
        const char *whole = gp_keep(&plan->study.texts, "%s: %s", it->name, it->expression);
        if (!strcasecmp(text, it->name) || !strcasecmp(text, it->expression) ||
            !strcasecmp(text, whole))
            return it;
    }
    return gp_add_metric(plan, option, text) ? &plan->metrics.items[plan->metrics.count - 1] : NULL;
}

static bool read_condition(GpPlan *plan, const char *text)
{
    const char *equals = strrchr(text, '=');
    char *end = NULL;
    double limit = equals ? strtod(equals + 1, &end) : NAN;
    if (!isfinite(limit) || equals < text + 2 || !strchr("<>", equals[-1]) || end == equals + 1 ||
        end[strspn(end, " ")])
        return gp_complain("--subject-to needs a metric, <= or >=, and a number, in quotes as in "
                           "'QT$Line<=5', not '%s'",
                           text);
    const GpMetric *metric = find_metric(plan, "--subject-to", text, (size_t)(equals - 1 - text));
    if (metric)
        GP_PUSH(plan->search.conditions,
                (GpCondition){metric->name, equals[-1] == '<', limit + 0.0,
                              plan->are_constant.items[metric - plan->metrics.items]});
    return metric != NULL;
}

bool gp_read_goal(GpPlan *plan)
{
    const GpOptions *options = plan->options;
    const char *objective = options->minimize ? options->minimize : options->maximize;
    GpSearch *search = &plan->search;
    if (!objective && (options->conditions.count || options->has_budget))
        return gp_complain("%s belongs to a search: add --minimize or --maximize",
                           options->has_budget ? "--budget" : "--subject-to");
    if (!objective)
        return true;
    if (!suits_search(plan))
        return false;
    plan->study.search = search;
    search->maximizes = options->maximize != NULL;
    search->budget = options->budget;
    const GpMetric *metric = find_metric(plan, search->maximizes ? "--maximize" : "--minimize",
                                         objective, strlen(objective));
    if (!metric)
        return false;
    search->objective = metric->name;
    for (size_t i = 0; i < options->wheres.count; i++)
        gp_keep(&search->wheres, "%s", options->wheres.items[i]);
    for (size_t i = 0; i < options->conditions.count; i++)
        if (!read_condition(plan, options->conditions.items[i]))
            return false;
    return true;
}
