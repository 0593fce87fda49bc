#include "results/digits.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_whole(double number)
{
    return fabs(number) <= 0x1p53 && number == (double)(int64_t)number;
}

/* These two write backwards from `start`, and return the new start. Pairs halve the divisions that
 * wait for one another. */
static char *put_pair(char *start, uint64_t pair)
{
    *--start = (char)('0' + (unsigned)pair % 10);
    *--start = (char)('0' + (unsigned)pair / 10);
    return start;
}

static const char *put_whole(char *start, uint64_t whole, bool is_negative)
{
    for (; whole >= 100; whole /= 100)
        start = put_pair(start, whole % 100);
    start = put_pair(start, whole) + (whole < 10);
    if (is_negative)
        *--start = '-';
    return start;
}

/* Most cells of a report are whole, and this is several times faster than printf. */
static const char *whole_digits(GpDigits *digits, double number, int decimals)
{
    char *start = digits->text + sizeof digits->text - 1;
    *start = '\0';
    for (int i = 0; i < decimals; i++)
        *--start = '0';
    if (decimals)
        *--start = '.';
    return put_whole(start, (uint64_t)fabs(number), number < 0);
}

const char *gp_fixed_digits(GpDigits *digits, double number, int decimals)
{
    if (is_whole(number))
        return whole_digits(digits, number, decimals);
    snprintf(digits->text, sizeof digits->text, "%.*f", decimals, number);
    bool is_zero = digits->text[strspn(digits->text, "-0.")] == '\0';
    return digits->text + (is_zero && number < 0);
}

/* Each is exact. */
static double power_of_ten(int exponent)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    return powers[exponent];
}

/* The number times a power of ten, rounded as printf rounds. */
static uint64_t scaled(double number, int decimals)
{
    __extension__ typedef unsigned __int128 Wide;
    int exponent = 0;
    Wide product =
        (Wide)(uint64_t)(frexp(number, &exponent) * 0x1p53) * (uint64_t)power_of_ten(decimals);
    int shift = 53 - exponent;
    Wide is_odd = product >> shift & 1;
    return (uint64_t)((product + ((Wide)1 << (shift - 1)) - 1 + is_odd) >> shift);
}

/* The same text as printf's below, many times faster, for the sizes that fill a log. */
static const char *fraction_digits(GpDigits *digits, double number)
{
    double size = fabs(number);
    int decimals = DBL_DIG + (size < 0.1) + (size < 0.01);
    for (int places = 0; power_of_ten(places) <= size; places++)
        decimals--;
    uint64_t whole = scaled(size, decimals);
    if ((double)whole / power_of_ten(decimals) != size)
        whole = scaled(size, decimals += DBL_DECIMAL_DIG - DBL_DIG);
    for (; whole % 10 == 0; whole /= 10)
        decimals--;
    char *start = digits->text + sizeof digits->text - 1;
    *start = '\0';
    for (; decimals > 1; decimals -= 2, whole /= 100)
        start = put_pair(start, whole % 100);
    if (decimals) {
        *--start = (char)('0' + whole % 10);
        whole /= 10;
    }
    *--start = '.';
    return put_whole(start, whole, number < 0);
}

const char *gp_exact_digits(GpDigits *digits, double number)
{
    if (is_whole(number))
        return whole_digits(digits, number, 0);
    if (fabs(number) >= 1e-3 && fabs(number) < 1e15)
        return fraction_digits(digits, number);
    int length = isfinite(number) ? sprintf(digits->text, "%.*g", DBL_DIG, number) : 0;
    if (length && strtod(digits->text, NULL) != number)
        length = sprintf(digits->text, "%.*g", DBL_DECIMAL_DIG, number);
    char *end = digits->text + sizeof digits->text - 1;
    *end = '\0';
    return memcpy(end - length, digits->text, (size_t)length);
}
