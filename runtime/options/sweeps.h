/* --sweep: the values that an experiment gives to a name. */
#ifndef GP_OPTIONS_SWEEPS_H
#define GP_OPTIONS_SWEEPS_H

#include "options/options.h"
#include "results/study.h"

enum { GP_NO_SWEEP = -1 };

/* Adds the sweeps of the first job to the study. Complains, if it returns false. */
bool gp_read_sweeps(const GpOptions *options, const GpTexts *settings, GpStudy *study);

/* The sweep, or the column of scenarios, that gives numbers to a name as --set would take it. */
int gp_find_sweep(const GpStudy *study, const char *name);

#endif
