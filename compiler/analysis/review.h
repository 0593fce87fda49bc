/* Looks for the mistakes that a model can hold and still be GPSS. */
#ifndef ANALYSIS_REVIEW_H
#define ANALYSIS_REVIEW_H

#include "model/model.h"

/* Builds a model of each job. Reports its errors and, if there are none, the warnings of
 * warnings.def. */
Models review_deck(Arena *arena, Diagnostics *diagnostics, const Deck *deck);

#endif
