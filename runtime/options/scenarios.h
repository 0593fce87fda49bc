/* --scenarios: a CSV file with a row for each point of an experiment. */
#ifndef GP_OPTIONS_SCENARIOS_H
#define GP_OPTIONS_SCENARIOS_H

#include "files/csv.h"
#include "options/options.h"
#include "results/study.h"

/* Gives the study its first sweeps, if the option is there. Complains, if it returns false. */
bool gp_read_scenarios(const GpOptions *options, GpStudy *study, GpResult *result);

/* The same from an open file, which is left with any fault. */
bool gp_take_scenarios(GpCsv *csv, GpStudy *study);

#endif
