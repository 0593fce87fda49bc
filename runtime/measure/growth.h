/* Finds the queues and user chains that have grown throughout a run. */
#ifndef GP_MEASURE_GROWTH_H
#define GP_MEASURE_GROWTH_H

#include "core/sim.h"

/* `rise` is for gp_is_growth; `rate` is the growth in a unit of time. */
typedef void GpGrowthListener(void *data, const char *entity, double rise, double rate);

/* Tells the listener of each that has risen by more than chance would readily explain. */
void gp_find_growth(GpSim *sim, GpGrowthListener *listener, void *data);

/* The same without regard to any window. */
void gp_find_growth_since_reset(GpSim *sim, GpGrowthListener *listener, void *data);

#endif
