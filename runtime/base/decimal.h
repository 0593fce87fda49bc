/* Reads decimal numbers to the nearest double, as strtod does, but several times faster. */
#ifndef GP_BASE_DECIMAL_H
#define GP_BASE_DECIMAL_H

#include <stdbool.h>

typedef struct {
    double number;
    const char *end; /* where it began, if there is no number */
    char mark;       /* a point, a comma or NUL */
} GpDecimal;

/* Takes as much as is a number. A decimal comma needs a digit on each side. */
GpDecimal gp_read_decimal(const char *text, const char *limit, bool takes_comma);

#endif
