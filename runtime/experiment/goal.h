/* --minimize, --maximize and --subject-to: what a search is for. */
#ifndef GP_EXPERIMENT_GOAL_H
#define GP_EXPERIMENT_GOAL_H

#include "experiment/plan.h"

/* Gives the study its search, if one is asked for, and the plan any metrics that it lacks for that.
 * Complains, if it returns false. */
bool gp_read_goal(GpPlan *plan);

#endif
