/* What stands in for an entity that is read before the run has made it. */
#ifndef GP_ENTITIES_BLANK_H
#define GP_ENTITIES_BLANK_H

#include "core/sim.h"

/* For a class that needs no definition. It lasts until this thread's next call. */
GpEntity *gp_blank_entity(const GpSim *sim, GpClass class);

#endif
