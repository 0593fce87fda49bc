/* Sorts many numbers, several times faster than qsort. */
#ifndef GP_BASE_SORT_H
#define GP_BASE_SORT_H

#include <stddef.h>

/* None may be NaN. `spare` has room for as many, and is overwritten. */
void gp_sort_numbers(double *numbers, size_t count, double *spare);

#endif
