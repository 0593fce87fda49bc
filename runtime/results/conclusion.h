/* From the finalists of a search to what the reader is told. */
#ifndef GP_RESULTS_CONCLUSION_H
#define GP_RESULTS_CONCLUSION_H

#include "results/search.h"

/* In place of gp_summarise. `program` is the command that runs the model. */
void gp_conclude_search(GpResult *result, const char *program);

#endif
