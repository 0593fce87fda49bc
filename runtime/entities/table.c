#include "entities/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "entities/queue.h"

void gp_define_table(GpSim *sim, GpTable *table, int definition, double upper, double width,
                     double class_count)
{
    if (!(width > 0 && isfinite(width) && isfinite(upper)))
        gp_stop(sim, "the width of a table's classes must be positive, and %.15g is not", width);
    if (!(class_count >= 1 && class_count <= GP_MAX_CLASSES))
        gp_stop(sim, "a table may have from 1 to %d classes, not %.15g", GP_MAX_CLASSES,
                class_count);
    gp_feed_table(table, NULL);
    free(table->frequencies);
    *table = (GpTable){.argument = {table->argument.entity, definition},
                       .upper = upper,
                       .width = width,
                       .class_count = (int64_t)class_count,
                       .frequencies = gp_allocate((size_t)class_count * sizeof(double)),
                       .is_measured = sim->window || table->sample,
                       .sample = table->sample};
    gp_empty_sample(table->sample);
}

void gp_set_table_mode(GpSim *sim, GpTable *table, GpTableMode mode, double period)
{
    if (mode == GP_TABLE_RATE && !(period > 0))
        gp_stop(sim, "the period of an RT table must be positive, and %.15g is not", period);
    table->mode = mode;
    table->period = period;
    table->period_end = sim->now + period;
}

void gp_empty_table_window(GpTable *table)
{
    if (table->whole.count > 0)
        memset(table->frequencies, 0, (size_t)table->class_count * sizeof(double));
    table->window = (GpMoments){0};
    gp_empty_sample(table->sample);
}

void gp_empty_table(GpTable *table)
{
    gp_empty_table_window(table);
    table->whole = (GpMoments){0};
}

/* A stay is a difference of two clock readings, so it has the rounding of the clock's size.
 * A whole number has none of that, and --compat keeps the plain division of GPSS World's manual. */
bool gp_is_rounding(const GpSim *sim, const GpTable *table, double value, double excess)
{
    double size = fabs(value) + fabs(table->upper) + (value == floor(value) ? 0 : sim->now);
    return !gp_has(sim, GP_IMITATES) && excess * table->width <= GP_ROUNDING * size;
}

void gp_close_periods(GpSim *sim, GpTable *table)
{
    if (table->mode != GP_TABLE_RATE || sim->now < table->period_end)
        return;
    double idle_periods = floor((sim->now - table->period_end) / table->period);
    gp_count_value(sim, table, table->previous, 1);
    if (idle_periods > 0)
        gp_count_value(sim, table, 0, idle_periods);
    table->previous = 0;
    table->period_end += (idle_periods + 1) * table->period;
}

void gp_record_by_mode(GpSim *sim, GpTable *table, double value, double weight)
{
    if (table->mode == GP_TABLE_RATE) {
        gp_close_periods(sim, table);
        table->previous += weight;
        gp_changed(sim, &table->argument.entity, GP_WATCHES_OTHERS);
        return;
    }
    if (table->has_previous)
        gp_record(sim, table, value - table->previous, weight);
    table->has_previous = true;
    table->previous = value;
}

const GpMoments *gp_seen_moments(GpSim *sim, GpTable *table)
{
    if (table->mode == GP_TABLE_RATE) /* whose periods end as time passes */
        gp_note(sim, &sim->clock, GP_WATCHES_OTHERS);
    gp_close_periods(sim, table);
    return gp_sees_window(sim) ? &table->window : &table->whole;
}

double gp_variation(const GpMoments *moments)
{
    return fmax(moments->squares - gp_ratio(moments->sum * moments->sum, moments->count), 0);
}
