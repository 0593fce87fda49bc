/* Finds out what each mention of a name stands for. */
#ifndef LSP_OCCURRENCES_H
#define LSP_OCCURRENCES_H

#include "lsp/names.h"

/* In no order, and without their names. */
OccurrenceList find_occurrences(const Program *program);

#endif
