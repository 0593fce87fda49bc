#include "run/run.h"

#include "core/steady.h"
#include "core/strings.h"
#include "files/files.h"
#include "run/collector.h"
#include "run/integration.h"
#include "run/invariants.h"

enum { MOVES_PER_POLL = 1 << 18 };

void gp_free_sim(GpSim *sim)
{
    if (sim->free_reader)
        sim->free_reader(sim);
    gp_free_files(sim);
    gp_free_integrator(sim);
    gp_free_state(sim);
}

static bool watches_clock(const GpSim *sim)
{
    return sim->clock.watchers || sim->integrator || sim->options.host->advance;
}

/* Whether the inline scheduler would overlook something. */
static bool needs_attention(const GpSim *sim)
{
    return watches_clock(sim) || sim->deferred.head || sim->steps_left >= 0 ||
           sim->breakpoints.count;
}

static void advance_time(GpSim *sim)
{
    double time = sim->now;
    sim->active = NULL;
    if (watches_clock(sim) && gp_next_event_time(sim, &time)) {
        /* A threshold that is crossed on the way schedules an earlier event. */
        if (sim->integrator && gp_integrate(sim, time))
            gp_next_event_time(sim, &time);
        if (sim->options.host->advance)
            sim->options.host->advance(sim, time);
        gp_ring_alarm(sim, time);
        if (sim->current.head || (sim->is_halted && !sim->integrator))
            return;
    }
    if (sim->deferred.head && !gp_next_event_time(sim, &time)) {
        gp_rescan(sim);
        return;
    }
    gp_advance_clock(sim);
    gp_rescan(sim);
    gp_changed(sim, &sim->clock, GP_WATCHES_OTHERS);
}

/* NULL if the host halts the run in place of letting the clock move. */
static GpXact *choose_mover(GpSim *sim)
{
    GpXact *x = sim->paused;
    sim->paused = NULL;
    if (x)
        return sim->active = x;
    if (sim->needs_rescan)
        gp_rescan(sim);
    if (!sim->current.head)
        advance_time(sim);
    return sim->is_halted ? NULL : gp_take_current(sim);
}

static bool meets_breakpoint(GpSim *sim, GpXact *x)
{
    for (size_t i = 0; i < sim->breakpoints.count; i++) {
        const GpBreakpoint *stop = &sim->breakpoints.items[i];
        if ((!stop->xact || stop->xact == x->number) &&
            (!stop->block || stop->block == gp_destination(sim, x)))
            return true;
    }
    return false;
}

static void report(GpSim *sim, bool lists_all_xacts)
{
    if (sim->options.host->report)
        sim->options.host->report(sim, lists_all_xacts);
}

static void report_snap(GpSim *sim)
{
    if (!sim->snap_interval || sim->termination_count > sim->next_report_at)
        return;
    int64_t next = sim->termination_count - sim->snap_interval;
    sim->next_report_at = next > 0 ? next : 0;
    report(sim, sim->lists_all_xacts);
}

/* An optimised build takes a transaction up in mid-move only at the head of a loop. */
static bool can_any_build_go_on(const GpSim *sim)
{
    return !sim->paused || sim->paused->next_block <= sim->paused->block;
}

static void do_chores(GpSim *sim)
{
    GP_CHECK_INVARIANTS(sim, sim->reserve <= 1);
    gp_collect_if_due(sim, &sim->run_mark, NULL, 0);
    if (--sim->reserve > 0)
        return;
    sim->reserve = MOVES_PER_POLL;
    gp_poll(sim, can_any_build_go_on(sim));
}

/* Generated code moves transactions for as long as the fuel lasts, and all else is done here. */
static void move_xacts(GpSim *sim)
{
    while (sim->steps_left >= 0 ? sim->steps_left > 0 : sim->termination_count > 0) {
        report_snap(sim);
        do_chores(sim);
        if (sim->is_halted)
            return;
        GpXact *x = choose_mover(sim);
        if (!x)
            return;
        if (!sim->passes_breakpoint && meets_breakpoint(sim, x)) {
            sim->paused = x;
            sim->is_halted = true;
            gp_journal(sim, "Stopped at time %.15g: transaction %lld is about to attempt block %d.",
                       sim->now, (long long)x->number, x->next_block);
            return;
        }
        sim->passes_breakpoint = false;
        if (!needs_attention(sim)) {
            sim->fuel = sim->reserve;
            sim->reserve = 0;
        }
        sim->model->move(sim, x);
        gp_ask_attention(sim);
    }
}

/* Between runs, GPSS World's commands see the transaction that will move next. */
static GpXact *next_mover(GpSim *sim)
{
    if (sim->paused || gp_has(sim, GP_RESCANS))
        return sim->paused;
    GpXact *x = sim->current.head ? sim->current.head : gp_first_scheduled(sim);
    if (x && x->block == 0)
        x->mark = x->place == GP_FUTURE ? x->key : sim->now;
    return x;
}

static void run(GpSim *sim, bool passes_breakpoint)
{
    int32_t site = sim->site;
    int32_t plus_site = sim->plus_site;
    sim->plus_site = 0;
    sim->run_site = site;
    sim->passes_breakpoint = passes_breakpoint;
    sim->active = NULL;
    sim->is_running = true;
    sim->is_halted = false;
    sim->run_mark = gp_string_mark(sim);
    gp_ask_attention(sim);
    gp_choose_observed_blocks(sim);
    if (gp_has(sim, GP_SHUFFLES_TIES))
        sim->tie_stream = gp_tie_stream(sim);
    if (sim->options.host->begin_run)
        sim->options.host->begin_run(sim);
    gp_prime(sim);
    move_xacts(sim);
    GP_CHECK_INVARIANTS(sim, true);
    sim->is_running = false;
    gp_forget_steady(sim);
    sim->run_mark.limit = SIZE_MAX;
    sim->active = next_mover(sim);
    sim->site = site;
    sim->plus_site = plus_site;
    if (sim->options.host->end_run)
        sim->options.host->end_run(sim);
    if (sim->steps_left < 0 && !sim->is_halted && sim->prints_report)
        report(sim, sim->lists_all_xacts);
}

static void check_idle(GpSim *sim)
{
    if (sim->is_running)
        gp_stop(sim, "a run cannot be started from within a run");
    sim->steps_left = -1;
}

void gp_start(GpSim *sim, double count, bool prints_report, double snap, bool lists_all_xacts)
{
    check_idle(sim);
    if (!(count >= 1))
        gp_stop(sim, "START needs a positive termination count, not %.15g", count);
    sim->termination_count = gp_whole(sim, count);
    sim->prints_report = prints_report;
    sim->lists_all_xacts = lists_all_xacts;
    sim->snap_interval = snap >= 1 && snap < count ? (int64_t)snap : 0;
    sim->next_report_at = sim->snap_interval ? sim->termination_count - sim->snap_interval : 0;
    if (sim->now == 0 && gp_has(sim, GP_RESETS_AT_ZERO))
        gp_reset(sim);
    run(sim, sim->is_halted);
}

void gp_continue(GpSim *sim)
{
    check_idle(sim);
    if (sim->termination_count <= 0)
        sim->prints_report = true;
    run(sim, true);
}

void gp_step(GpSim *sim, double entries)
{
    check_idle(sim);
    if (!(entries >= 1))
        gp_stop(sim, "STEP needs a positive count, not %.15g", entries);
    sim->steps_left = gp_whole(sim, entries);
    run(sim, true);
    sim->steps_left = -1;
}

void gp_run_commands(GpSim *sim, void *unused)
{
    (void)unused;
    if (sim->is_running)
        run(sim, sim->passes_breakpoint);
    sim->model->commands(sim);
    gp_close_files(sim);
}

void gp_set_breakpoint(GpSim *sim, double xact, int block, bool is_on)
{
    GpBreakpoint given = {gp_whole(sim, xact), block};
    if (is_on) {
        GP_PUSH(sim->breakpoints, given);
        return;
    }
    for (size_t i = sim->breakpoints.count; i-- > 0;) {
        GpBreakpoint *stop = &sim->breakpoints.items[i];
        if ((!given.xact || given.xact == stop->xact) && (!block || block == stop->block))
            *stop = sim->breakpoints.items[--sim->breakpoints.count];
    }
}

void gp_halt(GpSim *sim)
{
    sim->is_halted = true;
    gp_ask_attention(sim);
}

void gp_report(GpSim *sim, bool names_file, bool is_now)
{
    if (is_now || !names_file)
        report(sim, false);
}

void gp_initial_switch(GpSim *sim, GpSwitch *logic, GpValue value)
{
    gp_logic(sim, logic, value.number != 0 ? 'S' : 'R');
}

void gp_define_qtable(GpSim *sim, GpTable *table, GpQueue *queue, double upper, double width,
                      double class_count)
{
    gp_define_table(sim, table, GP_NO_FORMULA, upper, width, class_count);
    gp_feed_table(table, queue);
}

void gp_begin_experiment(GpSim *sim)
{
    gp_prime_early(sim);
    sim->in_experiment = true;
}

void gp_end_experiment(GpSim *sim)
{
    sim->in_experiment = false;
}

void gp_show(GpSim *sim, GpValue value)
{
    gp_finite(sim, value.number);
    if (gp_string_of(value))
        gp_journal(sim, "\"%s\"", gp_string_of(value)->text);
    else
        gp_journal(sim, gp_is_integer(value) ? "%.0f" : "%.7f", value.number + 0.0);
}

void gp_exit(GpSim *sim)
{
    gp_close_files(sim);
    gp_fail(sim, GP_EXITED, "the model has ended the program");
}

GpValue gp_setting(const GpSim *sim, int setting, GpValue value)
{
    const GpValue *overrides = sim->options.overrides;
    return overrides && overrides[setting].tag != GP_UNSPECIFIED ? overrides[setting] : value;
}
