/* Runge-Kutta-Fehlberg 4(5) with a variable step, which stops where a threshold is crossed. */
#include "run/integration.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "entities/cells.h"
#include "entities/formula.h"
#include "run/collector.h"

enum { STAGES = 6, STEPS_PER_POLL = 1 << 12 };

/* A step's error is relative to the variable's size, which counts as at least LEAST_SIZE. */
static const double TOLERANCE = 1e-6;
static const double LEAST_SIZE = 1e-3;

/* Fehlberg's tableau. */
static const double NODES[STAGES] = {0, 1. / 4, 3. / 8, 12. / 13, 1, 1. / 2};
static const double STAGE_WEIGHTS[STAGES][STAGES] = {
    {0},
    {1. / 4},
    {3. / 32, 9. / 32},
    {1932. / 2197, -7200. / 2197, 7296. / 2197},
    {439. / 216, -8, 3680. / 513, -845. / 4104},
    {-8. / 27, 2, -3544. / 2565, 1859. / 4104, -11. / 40},
};
static const double FIFTH_ORDER[STAGES] = {16. / 135,      0,        6656. / 12825,
                                           28561. / 56430, -9. / 50, 2. / 55};
static const double FOURTH_ORDER[STAGES] = {25. / 216, 0, 1408. / 2565, 2197. / 4104, -1. / 5, 0};
static const double EULER[STAGES] = {1};

/* One enabled variable, during one step. */
typedef struct GpMotion {
    GpIntegral *integral;
    double start, slopes[STAGES];
    double gaps[GP_THRESHOLDS]; /* at the start; 0 where there is nothing to cross */
} Motion;

typedef struct {
    Motion *motions;
    size_t count;
    double from, to;
    double error;        /* the largest, as a multiple of what is allowed */
    const Motion *worst; /* which has it */
} Step;

static GpIntegral *find_integral(const GpSim *sim, int name)
{
    for (size_t i = 0; sim->integrator && i < sim->integrator->integrals.count; i++)
        if (sim->integrator->integrals.items[i].name == name)
            return &sim->integrator->integrals.items[i];
    return NULL;
}

void gp_define_integral(GpSim *sim, int name, int derivative, int threshold1, int block1,
                        int threshold2, int block2)
{
    GpIntegral integral = {name,
                           derivative,
                           sim->site,
                           true,
                           {{threshold1, block1, false}, {threshold2, block2, false}}};
    GpIntegral *earlier = find_integral(sim, name);
    if (earlier) {
        *earlier = integral;
        return;
    }
    if (!sim->integrator)
        sim->integrator = gp_allocate(sizeof *sim->integrator);
    GP_PUSH(sim->integrator->integrals, integral);
    free(sim->integrator->motion);
    sim->integrator->motion = NULL;
}

void gp_set_integrating(GpSim *sim, int name, bool is_on)
{
    GpIntegral *integral = find_integral(sim, name);
    if (!integral)
        gp_stop(sim, "no INTEGRATE command has given %s a derivative", sim->names[name].text);
    integral->is_on = is_on;
}

void gp_free_integrator(GpSim *sim)
{
    if (!sim->integrator)
        return;
    free(sim->integrator->integrals.items);
    free(sim->integrator->motion);
    free(sim->integrator);
    sim->integrator = NULL;
}

static GpName *variable_of(const GpSim *sim, const Motion *motion)
{
    return &sim->names[motion->integral->name];
}

static double evaluate(GpSim *sim, const Motion *motion, int formula)
{
    sim->site = motion->integral->site;
    return gp_finite(sim, gp_run_formula(sim, NULL, formula).number);
}

/* How far the variable stands above one of its thresholds. */
static double gap(GpSim *sim, const Motion *motion, int threshold)
{
    int formula = motion->integral->thresholds[threshold].formula;
    return variable_of(sim, motion)->value.number - evaluate(sim, motion, formula);
}

/* Weights sum to `total`. Taking differences from the first slope keeps a steady rate exact. */
static double blend(const Motion *motion, const double *weights, double total)
{
    double sum = total * motion->slopes[0];
    for (int i = 1; i < STAGES; i++)
        sum += weights[i] * (motion->slopes[i] - motion->slopes[0]);
    return sum;
}

/* Puts the clock and the variables at a fraction of the way through the step. */
static void place(GpSim *sim, const Step *step, const double *weights, double fraction)
{
    double length = step->to - step->from;
    sim->now = fraction == 1 ? step->to : step->from + fraction * length;
    for (const Motion *motion = step->motions; motion < step->motions + step->count; motion++)
        variable_of(sim, motion)->value =
            gp_real(gp_finite(sim, motion->start + length * blend(motion, weights, fraction)));
}

static void find_slopes(GpSim *sim, Step *step, int stage)
{
    for (Motion *motion = step->motions; motion < step->motions + step->count; motion++)
        motion->slopes[stage] = evaluate(sim, motion, motion->integral->derivative);
}

static void take_step(GpSim *sim, void *data)
{
    Step *step = data;
    for (int stage = 1; stage < STAGES; stage++) {
        place(sim, step, STAGE_WEIGHTS[stage], NODES[stage]);
        find_slopes(sim, step, stage);
    }
    place(sim, step, FIFTH_ORDER, 1);
    step->error = 0;
    for (const Motion *motion = step->motions; motion < step->motions + step->count; motion++) {
        double size = fmax(fabs(motion->start), fabs(variable_of(sim, motion)->value.number));
        double doubt = blend(motion, FIFTH_ORDER, 1) - blend(motion, FOURTH_ORDER, 1);
        double error = fabs(doubt) * (step->to - step->from) / (TOLERANCE * fmax(size, LEAST_SIZE));
        if (error >= step->error) {
            step->error = error;
            step->worst = motion;
        }
    }
}

/* A step that is too long can stray where a derivative has no value, such as the root of a
 * negative level. That counts as a large error, and not yet as the model's fault. */
static void try_step(GpSim *sim, Step *step)
{
    size_t temporaries = sim->temporaries.count;
    GpFailure failure = gp_protect(sim, take_step, step);
    if (failure == GP_FAILED_NOT)
        return;
    if (failure != GP_FAILED_MODEL) {
        char message[sizeof sim->message];
        memcpy(message, sim->message, sizeof message);
        gp_fail(sim, failure, "%s", message);
    }
    gp_drop_temporaries(sim, temporaries);
    sim->plus_site = 0;
    sim->failure = GP_FAILED_NOT;
    step->error = INFINITY;
}

/* The shortest step whose stages the clock can tell apart. */
static double least_step(double time)
{
    return fmax(time * 0x1p-49, 0x1p-100);
}

/* Too short for a variable to leave a threshold and come back to it. */
static double opening_step(double time)
{
    return fmax(1e-9, 64 * least_step(time));
}

/* Notes where the variables stand. Returns whether any of them is on a threshold. */
static bool begin_step(GpSim *sim, Step *step)
{
    bool is_on_threshold = false;
    step->from = sim->now;
    for (Motion *motion = step->motions; motion < step->motions + step->count; motion++) {
        motion->start = variable_of(sim, motion)->value.number;
        for (int i = 0; i < GP_THRESHOLDS; i++) {
            GpThreshold *threshold = &motion->integral->thresholds[i];
            if (threshold->formula == GP_NO_FORMULA)
                continue;
            motion->gaps[i] = threshold->was_just_crossed ? 0 : gap(sim, motion, i);
            threshold->was_just_crossed = false;
            is_on_threshold |= motion->gaps[i] == 0;
        }
    }
    find_slopes(sim, step, 0);
    return is_on_threshold;
}

/* A step goes little further than the nearest threshold seems to be, lest a variable pass it and
 * return unseen. */
static double approach(GpSim *sim, Step *step, double length)
{
    double shortest = opening_step(step->from);
    if (length <= shortest)
        return length;
    step->to = step->from + fmax(length * 1e-6, shortest);
    place(sim, step, EULER, 1);
    for (const Motion *motion = step->motions; motion < step->motions + step->count; motion++) {
        for (int i = 0; i < GP_THRESHOLDS; i++) {
            double closed = motion->gaps[i] == 0 ? 0 : 1 - gap(sim, motion, i) / motion->gaps[i];
            if (closed > 0)
                length = fmin(length, 1.25 * (step->to - step->from) / closed);
        }
    }
    return fmax(length, shortest);
}

/* Takes one step that meets the tolerance, and chooses the length of the next. */
static void advance(GpSim *sim, Step *step, double until)
{
    double *planned = &sim->integrator->step;
    double least = least_step(step->from);
    *planned = fmax(*planned, least);
    double length = approach(sim, step, fmin(*planned, until - step->from));
    for (;;) {
        step->to = length < until - step->from ? step->from + length : until;
        if (length > least)
            try_step(sim, step);
        else
            take_step(sim, step);
        double factor = fmin(fmax(0.9 * pow(step->error, -0.2), 0.1), 5);
        if (step->error <= 1) {
            /* A step that was cut short says nothing against the planned one. */
            *planned = length < *planned ? *planned : length * factor;
            return;
        }
        if (length <= least) {
            sim->site = step->worst->integral->site;
            gp_stop(sim, "%s changes too fast to be integrated: no step keeps its error within %g",
                    variable_of(sim, step->worst)->text, TOLERANCE);
        }
        *planned = length = fmax(length * factor, least);
    }
}

/* Reaching a threshold counts. */
static bool has_crossed(GpSim *sim, const Motion *motion, int threshold)
{
    double before = motion->gaps[threshold];
    return before != 0 && copysign(1, before) * gap(sim, motion, threshold) <= 0;
}

static bool has_any_crossed(GpSim *sim, const Step *step)
{
    for (const Motion *motion = step->motions; motion < step->motions + step->count; motion++)
        for (int i = 0; i < GP_THRESHOLDS; i++)
            if (has_crossed(sim, motion, i))
                return true;
    return false;
}

/* Ends the step at the first time that the clock can show with a threshold crossed. */
static void shorten_to_crossing(GpSim *sim, Step *step)
{
    double before = step->from;
    double after = step->to;
    for (;;) {
        double middle = before + (after - before) / 2;
        bool is_found = middle <= before || middle >= after;
        step->to = is_found ? after : middle;
        take_step(sim, step);
        if (is_found)
            return;
        if (has_any_crossed(sim, step))
            after = middle;
        else
            before = middle;
    }
}

static void send_xact(GpSim *sim, const Motion *motion, GpThreshold *threshold)
{
    if (gp_block_info(sim, threshold->block)->generate)
        gp_stop(sim, "%s has crossed a threshold, whose transaction cannot enter a GENERATE",
                variable_of(sim, motion)->text);
    GpXact *x = gp_new_xact(sim, threshold->block, 0);
    x->mark = sim->now;
    gp_schedule(sim, x, sim->now);
    threshold->was_just_crossed = true;
}

static void send_xacts(GpSim *sim, const Step *step)
{
    for (const Motion *motion = step->motions; motion < step->motions + step->count; motion++)
        for (int i = 0; i < GP_THRESHOLDS; i++)
            if (has_crossed(sim, motion, i))
                send_xact(sim, motion, &motion->integral->thresholds[i]);
}

/* An alarm within the step finds the variables as they stand at its own time. The step is then
 * taken again, so that the run goes on from the same bits. A host that follows every step has its
 * alarm later, as the clock moves. */
static void ring_alarms(GpSim *sim, Step *step)
{
    double to = step->to;
    if (sim->alarm.time >= to)
        return;
    while (sim->alarm.time < to) {
        step->to = fmax(sim->alarm.time, step->from);
        take_step(sim, step);
        gp_ring_alarm(sim, step->to);
    }
    step->to = to;
    take_step(sim, step);
}

static Step gather_enabled(GpSim *sim)
{
    GpIntegrator *integrator = sim->integrator;
    if (!integrator->motion)
        integrator->motion = gp_allocate(integrator->integrals.count * sizeof(Motion));
    Step step = {.motions = integrator->motion, .worst = integrator->motion};
    for (size_t i = 0; i < integrator->integrals.count; i++) {
        GpIntegral *integral = &integrator->integrals.items[i];
        if (!integral->is_on)
            continue;
        sim->site = integral->site;
        if (sim->names[integral->name].value.tag == GP_UNSPECIFIED)
            gp_stop(sim, "%s is integrated, but has no value to start from; give it one with EQU",
                    sim->names[integral->name].text);
        step.motions[step.count++] = (Motion){.integral = integral};
    }
    return step;
}

bool gp_integrate(GpSim *sim, double until)
{
    GpIntegrator *integrator = sim->integrator;
    bool is_opening = !integrator->is_under_way;
    if (is_opening)
        integrator->start = sim->now;
    integrator->is_under_way = false;
    double start = integrator->start;
    int32_t site = sim->site;
    Step step = gather_enabled(sim);
    bool is_crossed = false;
    void (*observe)(GpSim *) = sim->options.host->integrate;
    for (int64_t count = 1; step.count && !is_crossed && sim->now < until; count++) {
        if (observe)
            observe(sim);
        gp_collect_if_due(sim, &sim->run_mark, NULL, 0);
        if (count % STEPS_PER_POLL == 0) {
            integrator->is_under_way = true;
            gp_poll(sim, true);
            integrator->is_under_way = false;
        }
        bool is_on_threshold = begin_step(sim, &step);
        if (count == 1 && is_opening && (is_on_threshold || start == 0))
            integrator->step = opening_step(start);
        advance(sim, &step, until);
        is_crossed = has_any_crossed(sim, &step);
        if (is_crossed)
            shorten_to_crossing(sim, &step);
        if (!observe)
            ring_alarms(sim, &step);
    }
    if (is_crossed)
        send_xacts(sim, &step);
    if (observe)
        observe(sim);
    sim->now = start;
    sim->site = site;
    return is_crossed;
}
