/* --where: linear conditions on the swept names, and the candidates that they leave. */
#ifndef GP_SEARCH_WHERE_H
#define GP_SEARCH_WHERE_H

#include "options/options.h"
#include "results/study.h"
#include "search/space.h"

/* Complains, if it returns false, as it does if no candidate is left. Free the space either way. */
bool gp_make_space(GpSpace *space, const GpStudy *study, const GpWords *wheres);

/* For a plain sweep: a point for every candidate. Complains, if it returns false. */
bool gp_add_every_point(GpStudy *study, const GpSpace *space);

#endif
