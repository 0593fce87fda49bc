/* Reads decimal numbers to the nearest double, as strtod does, but several times faster. */
#ifndef GP_BASE_DECIMAL_H
#define GP_BASE_DECIMAL_H

/* The text must be a number, whose decimal mark may be a point or a comma. */
double gp_read_decimal(const char *text, const char *end);

#endif
