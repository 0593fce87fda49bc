/* --ask: for a run that is started from a menu, in a window of its own. */
#ifndef GP_HOST_ASKING_H
#define GP_HOST_ASKING_H

#include "options/options.h"

/* If a job has no START, takes --start from standard input. */
void gp_ask_for_start(GpOptions *options);

#endif
