/* The worst mean that a final's replications allow for a condition. The danger is a sample that has
 * missed a rare bad event, and so looks both good and steady. */
#include <math.h>

#include "search/searcher.h"
#include "statistics/quantiles.h"

static const double most_spread = 2, most_widening = 3;

/* A final with this share of its values within the limit could have passed for a good one. */
static const double usual_share = 0.75;

GpTally gp_tally_of(const GpSearcher *searcher, const GpTrial *trial, const GpTrial *other,
                    int column)
{
    GpTally tally = {0};
    for (int64_t row = 0; row < trial->count && (!other || row < other->count); row++) {
        int64_t at = row * searcher->width + column;
        gp_tally(&tally, trial->values.items[at] - (other ? other->values.items[at] : 0));
    }
    return tally;
}

double gp_spread_of(const GpSearcher *searcher, const GpTrial *final, int column)
{
    const GpCondition *condition = &searcher->problem.search->conditions.items[column - 1];
    GpMoments it = gp_moments_of(searcher, final, NULL, column);
    for (int64_t row = 0; row < final->count; row++)
        if (!condition->is_upper ||
            final->values.items[row * searcher->width + column] < -condition->limit)
            return 0;
    double spread = sqrt(it.squares / (it.count - 1)) / fabs(it.mean + condition->limit);
    return it.squares > 0 ? fmin(spread, most_spread) : 0;
}

double gp_widest_spread(const GpSearcher *searcher, const GpTrial *trial)
{
    double spread = 0;
    for (int column = 1; trial && column < searcher->width; column++)
        spread = fmax(spread, gp_spread_of(searcher, trial, column));
    return spread;
}

/* Student's. A long tail on the bad side makes that too bold, and Johnson's term mends it. But the
 * samples that pass by luck are just those that lack the tail. So a metric with a spread is taken
 * to be at least as lopsided as a lognormal one, and to vary in proportion to its mean. */
double gp_critical_value(double risk, double count, double skewness, double spread)
{
    double critical = gp_student_quantile(1 - risk, count - 1);
    critical += fmax(skewness, 3 * spread) * (2 * critical * critical + 1) / (6 * sqrt(count));
    return critical / fmax(1 - critical * spread / sqrt(count), 1 / most_widening);
}

/* What all the replications so far have shown of a condition's metric. */
typedef struct {
    bool is_indicator; /* it has been nothing but 0 and 1, and its limit lies between them */
    double worst;      /* at the final's own point, or in a final that could have passed for good */
} Record;

static void read_record(const GpSearcher *searcher, const GpTrials *trials, int64_t place,
                        int column, Record *record)
{
    const GpCondition *condition = &searcher->problem.search->conditions.items[column - 1];
    double sign = condition->is_upper ? 1 : -1;
    for (size_t i = 0; i < trials->count; i++) {
        const GpTrial *trial = trials->items[i];
        double worst = -INFINITY;
        double good = 0;
        for (int64_t row = 0; row < trial->count; row++) {
            double excess = trial->values.items[row * searcher->width + column];
            record->is_indicator &= isnan(excess) || excess == sign * (0 - condition->limit) ||
                                    excess == sign * (1 - condition->limit);
            worst = fmax(worst, excess);
            good += excess <= 0;
        }
        if (trial->place == place ||
            (trial->is_final && gp_is_sound(trial) && good >= usual_share * (double)trial->count))
            record->worst = fmax(record->worst, worst);
    }
}

/* Clopper and Pearson's, for the chance of the bad one of two values. */
static double exact_bound(const GpCondition *condition, const GpTally *tally, double risk)
{
    double allowed = condition->is_upper ? condition->limit : 1 - condition->limit;
    double bad = round((tally->mean + allowed) * (double)tally->count);
    double good = (double)tally->count - bad;
    if (good < 1)
        return 1 - allowed;
    double odds = (bad + 1) / good * gp_fisher_quantile(1 - risk, 2 * (bad + 1), 2 * good);
    return odds / (1 + odds) - allowed;
}

double gp_bound_of(const GpSearcher *searcher, const GpTrial *final, int column, double risk)
{
    const GpCondition *condition = &searcher->problem.search->conditions.items[column - 1];
    GpTally tally = gp_tally_of(searcher, final, NULL, column);
    double count = (double)tally.count;
    if (count < 2)
        return INFINITY;
    if (final->is_steady || condition->is_constant)
        return tally.mean;
    Record record = {condition->limit > 0 && condition->limit < 1, tally.mean};
    read_record(searcher, &searcher->trials, final->place, column, &record);
    read_record(searcher, &searcher->finals, final->place, column, &record);
    if (record.is_indicator)
        return exact_bound(condition, &tally, risk);
    /* An event that is this likely could have been missed altogether. */
    double room = (record.worst - tally.mean) * (1 - pow(risk, 1 / count));
    if (tally.squares > 0)
        room = fmax(room, gp_critical_value(risk, count, gp_skewness(&tally),
                                            gp_spread_of(searcher, final, column)) *
                              sqrt(tally.squares / (count - 1) / count));
    return tally.mean + room;
}
