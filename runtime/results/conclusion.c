#include "results/conclusion.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "results/summary.h"

/* By how much its means break the conditions, each as a share of its limit. */
static double shortfall_of(const GpSearch *search, const GpPoint *point)
{
    double shortfall = 0;
    for (size_t i = 0; i < search->conditions.count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        double excess = gp_interval_of(point, it->metric).mean - it->limit;
        shortfall += fmax(0, it->is_upper ? excess : -excess) / (it->limit ? fabs(it->limit) : 1);
    }
    return shortfall;
}

static bool comes_before(const GpSearch *search, size_t a, size_t b)
{
    const GpPoint *points = search->finals.points;
    GpVerdict verdict = search->finalists.items[a].verdict;
    if (verdict != search->finalists.items[b].verdict)
        return verdict < search->finalists.items[b].verdict;
    if (verdict == GP_MISSED)
        return shortfall_of(search, &points[a]) < shortfall_of(search, &points[b]);
    double difference = gp_interval_of(&points[a], search->objective).mean -
                        gp_interval_of(&points[b], search->objective).mean;
    return search->maximizes ? difference > 0 : difference < 0;
}

static void sort_finalists(GpSearch *search)
{
    GpPoint *points = search->finals.points;
    GpFinalist *finalists = search->finalists.items;
    for (size_t sorted = 1; sorted < search->finalists.count; sorted++) {
        for (size_t at = sorted; at > 0 && comes_before(search, at, at - 1); at--) {
            GpPoint point = points[at];
            GpFinalist finalist = finalists[at];
            points[at] = points[at - 1];
            finalists[at] = finalists[at - 1];
            points[at - 1] = point;
            finalists[at - 1] = finalist;
        }
    }
}

static const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

static const char *describe_goal(GpTexts *texts, const GpSearch *search)
{
    const char *words =
        gp_keep(texts, "%s %s", search->maximizes ? "Maximize" : "Minimize", search->objective);
    GpDigits digits;
    for (size_t i = 0; i < search->conditions.count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        words = gp_keep(texts, "%s%s %s %s %s", words, i ? " and" : ", subject to", it->metric,
                        gp_relation_of(it), gp_exact_digits(&digits, it->limit));
    }
    for (size_t i = 0; i < search->wheres.count; i++)
        words = gp_keep(texts, "%s%s %s", words, i ? " and" : ", where", search->wheres.items[i]);
    return gp_keep(texts, "%s.", words);
}

/* What an interrupted round had finished counts too. The best so far is only a copy. */
static const char *describe_effort(GpTexts *texts, GpStudy *study)
{
    GpSearch *search = study->search;
    int64_t confirming = 0;
    size_t tried = 0;
    search->used = study->replications = 0;
    for (size_t at = 0; at < study->point_count + search->finalists.count; at++) {
        bool is_final = at >= study->point_count;
        const GpPoint *point =
            is_final ? &search->finals.points[at - study->point_count] : &study->points[at];
        int64_t count = (int64_t)point->outcomes.count - gp_count_outcomes(point, GP_UNFINISHED);
        count = is_final && !point->first ? 0 : count;
        search->used += count;
        confirming += is_final ? count : 0;
        tried += !is_final && count;
        study->replications = count > study->replications ? count : study->replications;
    }
    const char *among =
        isnan(search->candidates)
            ? "the candidates"
            : gp_keep(texts, "%.0f candidate%s", search->candidates, plural(search->candidates));
    return gp_keep(texts,
                   "Tried %zu of %s, and used %" PRId64 " of %" PRId64 " replication%s, %" PRId64
                   " of them to confirm.",
                   tried, among, search->used, search->budget, plural((double)search->budget),
                   confirming);
}

static const char *describe_outcome(GpTexts *texts, const GpStudy *study)
{
    const GpSearch *search = study->search;
    size_t entrants = search->finalists.count;
    bool is_any_sound = false;
    for (size_t at = 0; at < study->point_count; at++)
        is_any_sound |= !gp_is_unsound(&study->points[at]) &&
                        gp_interval_of(&study->points[at], search->objective).count;
    if (gp_has_best(search) && !search->conditions.count)
        return "The figures come from fresh replications, which played no part in the choice.";
    if (gp_has_best(search))
        return gp_keep(texts,
                       "The figures come from fresh replications, which played no part in the "
                       "choice. Each condition holds with 95%% confidence, allowing for the %zu "
                       "candidate%s that the search tried to confirm.",
                       entrants, plural((double)entrants));
    if (study->is_partial)
        return "The search was interrupted, and no point has been confirmed.";
    if (!is_any_sound)
        return "No point was confirmed: each that was tried failed, had a queue that grows without "
               "end, or gave the objective no value.";
    if (!entrants)
        return "No point was confirmed: the budget is too small.";
    if (search->finalists.items[0].verdict == GP_TOO_CLOSE)
        return "No point was shown to meet the conditions. A larger --budget may decide.";
    return search->conditions.count ? "No point was shown to meet the conditions."
                                    : "No point was confirmed.";
}

/* A choice between two values has no inside. */
static const char *describe_edges(GpTexts *texts, GpSearch *search)
{
    const char *words = NULL;
    for (size_t i = 0; i < search->finals.sweeps.count; i++) {
        const GpSweep *sweep = &search->finals.sweeps.items[i];
        double value = gp_swept_value(&search->finals, 0, i);
        bool is_lowest = true;
        bool is_highest = gp_value_at(sweep, (size_t)gp_count_values(sweep) - 1) <= value;
        for (size_t at = 0; at < sweep->values.count; at++) {
            is_lowest &= sweep->values.items[at] >= value;
            is_highest &= sweep->values.items[at] <= value;
        }
        if (sweep->kind != GP_SWEEP_PLAIN || gp_count_values(sweep) <= 2 || is_lowest == is_highest)
            continue;
        GP_PUSH(search->edges, i);
        words = gp_keep(texts, "%s%s%s is at its %s", words ? words : "", words ? ", " : "",
                        sweep->name, is_lowest ? "lowest" : "highest");
    }
    return words ? gp_keep(texts, "It lies on the edge of a range: %s.", words) : NULL;
}

/* The points that have one kind of trouble. */
typedef struct {
    size_t count;
    const GpStudy *study; /* of the first */
    size_t at;
} Trouble;

static void note_trouble(Trouble *trouble, bool has_it, const GpStudy *study, size_t at)
{
    if (has_it && !trouble->count++)
        *trouble = (Trouble){1, study, at};
}

static const char *describe_first_growth(GpTexts *texts, const GpPoint *point)
{
    GP_EACH_SERIES (rise, point, GP_SERIES_RISE)
        if (!isnan(gp_growth_rate(point, rise)))
            return gp_describe_growth(texts, rise->name, gp_growth_rate(point, rise));
    return "";
}

/* A search may meet thousands of such points, so each kind has one warning. */
static void warn_of_troubles(GpResult *result)
{
    const GpStudy *studies[] = {&result->study->search->finals, result->study};
    GpTexts *texts = &result->texts;
    Trouble failed = {0};
    Trouble growing = {0};
    Trouble noticed = {0};
    for (size_t i = 0; i < GP_COUNT_OF(studies); i++) {
        for (size_t at = 0; at < studies[i]->point_count; at++) {
            const GpPoint *point = &studies[i]->points[at];
            note_trouble(&failed, point->failures.count, studies[i], at);
            note_trouble(&growing, gp_grows(point), studies[i], at);
            note_trouble(&noticed, point->notice.text, studies[i], at);
        }
    }
    if (failed.count) {
        GpRemark first = failed.study->points[failed.at].failures.items[0];
        gp_keep(
            &result->warnings,
            "ruled out %zu point%s where a replication failed, as at %s:\n%s\n  replay it with %s",
            failed.count, plural((double)failed.count),
            gp_describe_point(texts, failed.study, failed.at), first.text,
            gp_replay_options(texts, failed.study, failed.at, first.replication));
    }
    if (growing.count)
        gp_keep(&result->warnings,
                "ruled out %zu point%s where a queue grows without end, as at %s: %s",
                growing.count, plural((double)growing.count),
                gp_describe_point(texts, growing.study, growing.at),
                describe_first_growth(texts, &growing.study->points[growing.at]));
    if (noticed.count) {
        GpRemark first = noticed.study->points[noticed.at].notice;
        gp_keep(&result->warnings, "at %s: in replication %" PRId64 ": %s",
                gp_describe_point(texts, noticed.study, noticed.at), first.replication + 1,
                first.text);
    }
}

static void warn_of_doubts(GpResult *result, const GpPoint *best)
{
    GP_EACH_SERIES (series, best, GP_SERIES_METRIC) {
        const GpDoubtInfo *doubt = &gp_doubts[series->interval.doubt];
        if (doubt->meaning)
            gp_keep(&result->warnings, "the interval of %s is flagged '%s': %s", series->name,
                    doubt->flag, doubt->meaning);
    }
}

void gp_conclude_search(GpResult *result, const char *program)
{
    GpStudy *study = result->study;
    GpSearch *search = study->search;
    GpTexts *texts = &result->texts;
    gp_find_intervals(study);
    gp_find_intervals(&search->finals);
    sort_finalists(search);
    search->goal = describe_goal(texts, search);
    search->effort = describe_effort(texts, study);
    search->conclusion = describe_outcome(texts, study);
    warn_of_troubles(result);
    if (search->finalists.count && search->finalists.items[0].verdict <= GP_BEST_SO_FAR) {
        search->edge = describe_edges(texts, search);
        search->options = gp_point_options(texts, &search->finals, 0);
        search->command = gp_keep(texts, "%s %s", program, search->options);
        warn_of_doubts(result, search->finals.points);
    }
    if (study->is_partial)
        gp_keep(&result->warnings,
                "interrupted: the results are partial, from the %" PRId64
                " replications that finished",
                search->used);
}
