/* A GENERATE draws each interval at the rate of its start, so a long one runs on into a busier
 * period. An exponential interval with the mean m, where the new mean is n, costs m/n - 1
 * arrivals. */
#include <math.h>

#include "analysis/survey.h"

/* A loss is worth a word from one arrival on, if it is that share of all. Where the periods'
 * lengths are not known, it takes two. */
static const double least_share = 0.02;

typedef struct {
    double slow, fast; /* the means before and after the steepest rise */
    double lost;       /* there */
    double arrivals;   /* that the rates add up to; NAN if the periods' lengths are not known */
} Rise;

static void note_step(Rise *rise, double slow, double fast, bool is_gradual)
{
    double lost = is_gradual ? log(slow / fast) : slow / fast - 1;
    if (fast > 0 && lost > rise->lost)
        *rise = (Rise){slow, fast, lost, rise->arrivals};
}

static double mean_at(const Survey *survey, const Stmt *generate, Sources sources,
                      const Expr *level)
{
    double value;
    return is_constant(survey, level, &value)
               ? mean_time(survey, generate, (Supposition){sources, value})
               : NAN;
}

static Rise rise_of_schedule(const Survey *survey, const Stmt *generate, Sources sources)
{
    ExprList points = sources.schedule->points;
    bool is_by_clock =
        stmt_operand(sources.schedule, A) == sources.clock && !is_list_function(sources.schedule);
    Rise rise = {.arrivals = is_by_clock ? 0 : NAN};
    /* An argument that is worked out from the clock is the time of day, which comes round. */
    double former =
        is_by_clock ? NAN : mean_at(survey, generate, sources, points.items[points.count - 1]);
    for (int i = 0; i < points.count; i += 2) {
        double mean = mean_at(survey, generate, sources, points.items[i + 1]);
        double length =
            is_by_clock ? points.items[i]->number - (i ? points.items[i - 2]->number : 0) : NAN;
        note_step(&rise, former, mean,
                  sources.schedule->function_type == 'C' && !(former > length));
        rise.arrivals += length / mean;
        former = mean;
    }
    return rise;
}

static Rise rise_of_savevalue(const Survey *survey, const Stmt *generate, Sources sources)
{
    Rise rise = {.arrivals = NAN};
    double former = NAN;
    StmtList stores = stores_of(survey, sources.store);
    /* INITIAL comes first, wherever it stands. */
    FOR_EACH (Stmt, store, stores)
        if (!store->block)
            former = mean_at(survey, generate, sources, stmt_operand(store, B));
    FOR_EACH (Stmt, store, stores) {
        if (!store->block)
            continue;
        double mean = stmt_operand(store, A)->sign
                          ? NAN
                          : mean_at(survey, generate, sources, stmt_operand(store, B));
        note_step(&rise, former, mean, false);
        former = mean;
    }
    return rise;
}

static void check_rate(const Survey *survey, const Stmt *generate)
{
    const Expr *a = stmt_operand(generate, A);
    const Expr *b = stmt_operand(generate, B);
    Sources sources = sources_of(survey, a);
    /* Intervals with no chance in them may be a timetable. */
    if (!sources.draw && is_zero(b))
        return;
    if (!sources.schedule && sources_of(survey, b).schedule)
        sources = sources_of(survey, b);
    Rise rise = sources.schedule ? rise_of_schedule(survey, generate, sources)
                : sources.store  ? rise_of_savevalue(survey, generate, sources)
                                 : (Rise){0};
    if (rise.lost >= (isnan(rise.arrivals) ? 2 : MAX(1, least_share * rise.arrivals)))
        warn(survey, VARYING_RATE, a->span,
             "an interval drawn at a low rate overshoots the change of rate: where the mean falls "
             "from %.4g to %.4g, arrivals are lost; generate at the highest rate, and send the "
             "surplus to a TERMINATE with a fractional TRANSFER, as the example centre.gps does",
             rise.slow, rise.fast);
}

void warn_of_rates(const Survey *survey)
{
    FOR_EACH (Stmt, stmt, survey->live_statements)
        if (has_verb(stmt, GP_VERB_GENERATE) && stmt_operand(stmt, A))
            check_rate(survey, stmt);
}
