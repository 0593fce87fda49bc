/* Tables: TABLE and TABULATE. */
#ifndef GP_ENTITIES_TABLE_H
#define GP_ENTITIES_TABLE_H

#include "entities/formula.h"
#include "entities/sample.h"

enum { GP_MAX_CLASSES = 10000000 };

typedef enum {
    GP_TABLE_PLAIN,
    GP_TABLE_DIFFERENCE, /* of each value from the last; IA is the clock's */
    GP_TABLE_RATE,       /* of arrivals in each period */
} GpTableMode;

/* The sums are of differences from the first value, so that a large mean costs no digits. */
typedef struct {
    double count, origin, sum, squares;
} GpMoments;

/* Class 0 holds values up to `upper`; each further one is `width` wide, and the last is open. */
typedef struct {
    GpFormula argument;
    double upper, width;
    int64_t class_count;
    double *frequencies; /* only of the window, if there is one: the model cannot read them */
    GpMoments whole, window;
    GpTableMode mode;
    bool is_measured; /* it may have a window or a sample */
    bool has_previous;
    double previous; /* the last value, or the arrivals so far in this period */
    double period, period_end;
    struct GpQueue *queue; /* that feeds it, or NULL */
    GpSample *sample;      /* or NULL */
} GpTable;

/* `definition` is GP_NO_FORMULA for a table without an argument. */
void gp_define_table(GpSim *sim, GpTable *table, int definition, double upper, double width,
                     double class_count);
void gp_set_table_mode(GpSim *sim, GpTable *table, GpTableMode mode, double period);
void gp_empty_table(GpTable *table);
void gp_empty_table_window(GpTable *table);

GP_INLINE void gp_add_moments(GpMoments *moments, double value, double weight)
{
    if (GP_UNLIKELY(moments->count == 0))
        moments->origin = value;
    double offset = value - moments->origin;
    moments->count += weight;
    moments->sum += weight * offset;
    moments->squares += weight * offset * offset;
}

/* Whether rounding alone has put a value `excess` classes above a bound, as it puts 0.4 above
 * 0.1 + 3 × 0.1. Only one that is this near is worth the question. */
#define GP_NEAR_BOUND 1e-5
#define GP_ROUNDING 0x1p-46 /* as a part of the numbers that a value was worked out from */
bool gp_is_rounding(const GpSim *sim, const GpTable *table, double value, double excess);

GP_INLINE void gp_count_value(GpSim *sim, GpTable *table, double value, double weight)
{
    gp_add_moments(&table->whole, gp_finite(sim, value), weight);
    if (table->is_measured) {
        gp_add_moments(&table->window, value, weight);
        if (table->sample)
            gp_add_to_sample(sim, table->sample, value, weight);
    }
    if (value <= table->upper) {
        table->frequencies[0] += weight;
        return;
    }
    double last = (double)(table->class_count - 1);
    double position = (value - table->upper) / table->width;
    position = position < last ? position : last;
    /* The sum is rounded to the nearest bound, whose number is then in its last bits. One test
     * serves for the excess, since whether it is positive cannot be predicted. */
    double sum = position + 0x1p52;
    int32_t class = (int32_t)(gp_rank_of(sum) & INT32_MAX);
    double excess = position - (sum - 0x1p52);
    if (GP_UNLIKELY((uint64_t)gp_rank_of(excess) - 1 < (uint64_t)gp_rank_of(GP_NEAR_BOUND) - 1) &&
        gp_is_rounding(sim, table, value, excess))
        excess = 0;
    table->frequencies[class + (excess > 0)] += weight;
}

GP_ACTION void gp_record(GpSim *sim, GpTable *table, double value, double weight)
{
    gp_count_value(sim, table, value, weight);
    gp_changed(sim, &table->argument.entity, GP_WATCHES_OTHERS);
}

void gp_record_by_mode(GpSim *sim, GpTable *table, double value, double weight);

/* Records the periods of a rate table that have ended. That wakes nobody, since an observer may be
 * the first to ask. */
void gp_close_periods(GpSim *sim, GpTable *table);

/* `expected` and `evaluate` are as for gp_formula. */
GP_INLINE void gp_tabulate(GpSim *sim, GpXact *x, GpTable *table, int expected,
                           GpEvaluate *evaluate, double weight)
{
    if (GP_UNLIKELY(!(weight > 0)))
        gp_stop(sim, "a weight must be positive, and %.15g is not", weight);
    double value = gp_numeric(sim, gp_formula(sim, x, &table->argument, expected, evaluate)).number;
    if (GP_LIKELY(table->mode == GP_TABLE_PLAIN))
        gp_record(sim, table, value, weight);
    else
        gp_record_by_mode(sim, table, value, weight);
}

/* Of the window for an observer, and else of all that it has recorded. */
const GpMoments *gp_seen_moments(GpSim *sim, GpTable *table);

/* The sum of the squared differences from the mean. */
double gp_variation(const GpMoments *moments);

#endif
