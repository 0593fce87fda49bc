/* A checkpoint holds only the replications. A resumed search starts over, and finds them done.
 *
 * A hopeless point may never end, so a replication is given up when it has entered far more blocks
 * than any sound one. Unlike a time limit, that is the same on every machine. */
#include "experiment/rounds.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "checkpoint/saved.h"
#include "experiment/leader.h"
#include "results/summary.h"
#include "search/method.h"

enum {
    LEAST_ENTRIES = 1 << 20,
    PATIENCE = 16,           /* times the entries of the longest sound replication */
    SECOND_CHANCE = 1 << 26, /* entries */
    SCOUTS = 64,             /* points that run first, to find how long that is */
    SCOUTING_GROWTH = 8,
};

typedef struct {
    GpPlan *plan;
    GpLeader leader;
    int64_t most_entries;
    bool has_waited; /* in vain, for a replication that was given a second chance */
    int status;
} Rounds;

static void archive_points(GpArchive *a, GpPlan *plan, GpStudy *study)
{
    size_t count = gp_archive_count(a, study->point_count);
    for (size_t at = 0; at < count; at++) {
        GpPoint *point = a->is_reading ? gp_add_point(study, 0) : &study->points[at];
        if (a->is_reading)
            gp_prepare_point(plan, point);
        point->place = gp_archive_whole(a, point->place, 0, gp_count_places(study) - 1);
        point->first = gp_archive_whole(a, point->first, 0, study->replications);
    }
    gp_archive_study(a, study);
}

static void archive_rounds(GpArchive *a, void *data)
{
    Rounds *rounds = data;
    GpPlan *plan = rounds->plan;
    rounds->most_entries = gp_archive_whole(a, rounds->most_entries, 1, GP_LARGEST_TALLY);
    GP_ARCHIVE(a, rounds->has_waited);
    GP_ARCHIVE_TALLY(a, plan->longest_entries);
    archive_points(a, plan, &plan->study);
    archive_points(a, plan, &plan->search.finals);
}

static GpStudy *study_for(GpPlan *plan, const GpTrial *trial)
{
    return trial->is_final ? &plan->search.finals : &plan->study;
}

/* Another version may have saved a search that took another course. The rest of that is dropped. */
static void make_point(GpPlan *plan, const GpTrial *trial)
{
    GpStudy *study = study_for(plan, trial);
    const GpPoint *saved =
        trial->number < study->point_count ? &study->points[trial->number] : NULL;
    if (saved && saved->place == trial->place && saved->first == trial->first)
        return;
    gp_drop_points(study, trial->number);
    GpPoint *point = gp_add_point(study, trial->place);
    point->first = trial->first;
    gp_prepare_point(plan, point);
}

static void raise_limit(Rounds *rounds)
{
    while (rounds->most_entries / PATIENCE < rounds->plan->longest_entries &&
           rounds->most_entries < GP_LARGEST_TALLY / 2)
        rounds->most_entries *= 2;
}

/* Returns whether any replication went past the limit. Those are left unfinished. */
static bool attempt(Rounds *rounds, const GpOrders *orders)
{
    GpSchedule *schedule = &rounds->leader.schedule;
    gp_begin_round(schedule, rounds->plan, orders, rounds->most_entries);
    rounds->status = gp_lead(&rounds->leader);
    return schedule->overruns && rounds->status == GP_EXIT_DONE;
}

/* With too low a limit, a whole round would be run in vain. */
static void scout(Rounds *rounds, const GpOrders *orders)
{
    size_t step = orders->count / SCOUTS + 1;
    for (size_t turn = 0; !rounds->plan->longest_entries; turn++) {
        GpOrders few = {0};
        for (size_t i = turn % step; i < orders->count; i += step)
            GP_PUSH(few, orders->items[i]);
        bool has_overrun = attempt(rounds, &few);
        free(few.items);
        if (!has_overrun || rounds->most_entries > GP_LARGEST_TALLY / SCOUTING_GROWTH)
            return;
        rounds->most_entries *= rounds->plan->longest_entries ? 1 : SCOUTING_GROWTH;
    }
}

/* A replication that was not piling up transactions may only be long. The first and the last point
 * that had one are waited for, unless that has been in vain before. Returns whether it helped. */
static bool wait_longer(Rounds *rounds, const GpOrders *orders)
{
    const GpSchedule *schedule = &rounds->leader.schedule;
    int64_t limit = rounds->most_entries;
    if (rounds->has_waited || !schedule->lean_end || !orders->items || limit >= SECOND_CHANCE)
        return false;
    GpOrder two[] = {orders->items[schedule->lean_first], orders->items[schedule->lean_end - 1]};
    size_t count = two[0].number == two[1].number ? 1 : 2;
    gp_begin_round(&rounds->leader.schedule, rounds->plan, &(GpOrders){two, count, count},
                   SECOND_CHANCE);
    rounds->status = gp_lead(&rounds->leader);
    raise_limit(rounds);
    rounds->has_waited = rounds->status == GP_EXIT_DONE && rounds->most_entries == limit;
    return !rounds->has_waited;
}

static void give_up(const Rounds *rounds, const GpOrder *order)
{
    char text[160];
    snprintf(text, sizeof text,
             "%.40s: given up after %" PRId64 " block entries, far more than other points need",
             rounds->plan->model->title, rounds->most_entries);
    for (int64_t i = order->first; i < order->end; i++)
        if (gp_outcome(order->point, i) == GP_UNFINISHED)
            gp_put_failure(order->point, i, text);
}

static void run_orders(Rounds *rounds, const GpOrders *orders)
{
    for (bool has_overrun = true; has_overrun && rounds->status == GP_EXIT_DONE;) {
        scout(rounds, orders);
        raise_limit(rounds);
        int64_t limit = rounds->most_entries;
        has_overrun = rounds->status == GP_EXIT_DONE && attempt(rounds, orders);
        raise_limit(rounds);
        if (!has_overrun || rounds->most_entries > limit)
            continue;
        if (!rounds->plan->longest_entries && limit < GP_LARGEST_TALLY / SCOUTING_GROWTH) {
            rounds->most_entries *= SCOUTING_GROWTH;
            continue;
        }
        if (wait_longer(rounds, orders))
            continue;
        for (size_t i = 0; i < orders->count; i++)
            give_up(rounds, &orders->items[i]);
        return;
    }
}

/* A resumed point may have later replications too, which the search must not see yet.
 * An answer should be clear of growth, so after a few replications it gets no benefit of doubt. */
static double growth_of(const GpPoint *point, int64_t count)
{
    double growth = 0;
    GP_EACH_SERIES (series, point, GP_SERIES_RISE) {
        double rise = 0;
        for (int64_t i = 0; i < count; i++)
            rise += gp_series_value(point, series, point->first + i) / (double)count;
        if (gp_is_growth(rise, count < GP_LEAST_REPLICATIONS ? count : INT64_MAX))
            growth = fmax(growth, rise);
    }
    return growth;
}

static const GpSeries *series_in(const GpSearch *search, const GpPoint *point, size_t column)
{
    const char *name = column ? search->conditions.items[column - 1].metric : search->objective;
    return gp_find_series(point, GP_SERIES_METRIC, name, 0);
}

static void report(const GpSearch *search, const GpPoint *point, GpTrial *trial)
{
    size_t width = search->conditions.count + 1;
    double *metrics = gp_allocate(width * sizeof *metrics);
    trial->is_steady = true;
    while (trial->count < trial->wanted &&
           gp_outcome(point, trial->first + trial->count) != GP_UNFINISHED) {
        int64_t replication = trial->first + trial->count;
        for (size_t column = 0; column < width; column++) {
            const GpSeries *series = series_in(search, point, column);
            metrics[column] = gp_series_value(point, series, replication);
            trial->is_steady &= !column || series->is_constant;
        }
        trial->has_failed |= gp_outcome(point, replication) == GP_STOPPED;
        gp_add_metrics(search, trial, metrics);
    }
    trial->growth = growth_of(point, trial->count);
    free(metrics);
}

static bool evaluate(void *data, const GpTrials *round)
{
    Rounds *rounds = data;
    GpPlan *plan = rounds->plan;
    GpOrders orders = {0};
    for (size_t i = 0; i < round->count; i++)
        make_point(plan, round->items[i]);
    for (size_t i = 0; i < round->count; i++) {
        const GpTrial *it = round->items[i];
        GP_PUSH(orders, (GpOrder){&study_for(plan, it)->points[it->number], (int32_t)it->number,
                                  it->first + it->count, it->first + it->wanted});
    }
    run_orders(rounds, &orders);
    for (size_t i = 0; i < orders.count; i++)
        report(&plan->search, orders.items[i].point, round->items[i]);
    free(orders.items);
    return rounds->status == GP_EXIT_DONE;
}

int gp_run_search(GpPlan *plan, GpCluster *cluster)
{
    GpSearch *search = &plan->search;
    Rounds rounds = {plan, .most_entries = LEAST_ENTRIES};
    search->finals = (GpStudy){.run_options = plan->study.run_options,
                               .sweeps = plan->study.sweeps,
                               .replications = 2 * search->budget,
                               .warms_up = plan->study.warms_up,
                               .lists_replications = plan->study.lists_replications,
                               .search = search};
    plan->study.replications = search->budget;
    if (plan->options->resume && !gp_read_resumed(plan->options, archive_rounds, &rounds))
        return GP_EXIT_USAGE;
    rounds.leader = gp_begin_leading(plan, cluster, "replications");
    rounds.leader.archiver = archive_rounds;
    rounds.leader.saved = &rounds;
    size_t best_so_far = gp_solve(
        &(GpProblem){&plan->space, search, (uint64_t)plan->options->seed, evaluate, &rounds});
    int status = gp_end_leading(&rounds.leader, rounds.status);
    plan->study.is_partial = rounds.status != GP_EXIT_DONE && !rounds.leader.lacks_threads;
    gp_drop_points(&search->finals, search->finalists.count);
    if (best_so_far != SIZE_MAX)
        gp_add_best_so_far(search, &plan->study.points[best_so_far]);
    return status;
}
