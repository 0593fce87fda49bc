/* Numbers as text. */
#ifndef GP_RESULTS_DIGITS_H
#define GP_RESULTS_DIGITS_H

/* Room for the greatest double with its decimals. */
typedef struct {
    char text[328];
} GpDigits;

/* At most 12 decimals. What rounds to zero has no sign. */
const char *gp_fixed_digits(GpDigits *digits, double number, int decimals);

/* Reads back as the same double. Empty if the number is not finite. Its NUL is the last byte
 * of `digits`, which gives its length. */
const char *gp_exact_digits(GpDigits *digits, double number);

#endif
