#include "base/decimal.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

__extension__ typedef unsigned __int128 Wide;

/* The most digits, and the highest power of 5, that 64 bits always hold. */
enum { MOST_DIGITS = 19, MOST_DECIMALS = 27 };

static double read_slowly(const char *text, const char *end)
{
    size_t length = (size_t)(end - text);
    char *copy = memcpy(gp_allocate(length + 1), text, length);
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    double number = strtod(copy, NULL);
    free(copy);
    return number;
}

/* The quotient has 63 bits or more, and its last says whether anything remains. So it rounds as the
 * exact one does. */
static double divide_by_power_of_ten(uint64_t digits, int decimals)
{
    uint64_t fives = 1;
    for (uint64_t power = 5, left = (uint64_t)decimals; left; left /= 2, power *= power)
        fives *= left % 2 ? power : 1;
    if (digits >> 53 == 0 && fives >> 53 == 0)
        return (double)digits / ((double)fives * (double)(1 << decimals));
    int shift = 63 + __builtin_clzll(digits) - __builtin_clzll(fives);
    Wide dividend = (Wide)digits << shift;
    uint64_t quotient = (uint64_t)(dividend / fives);
    uint64_t bits = (uint64_t)(DBL_MAX_EXP - 1 - shift - decimals) << (DBL_MANT_DIG - 1);
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    return (double)(quotient | ((Wide)quotient * fives != dividend)) * power_of_two;
}

static const char *add_digits(const char *text, const char *end, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; text < end && *text >= '0' && *text <= '9'; text++)
        sum = 10 * sum + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

double gp_read_decimal(const char *text, const char *end)
{
    uint64_t digits = 0;
    const char *first = text + (*text == '-' || *text == '+');
    const char *mark = add_digits(first, end, &digits);
    const char *fraction = mark + (mark < end && (*mark == '.' || *mark == ','));
    ptrdiff_t whole_digits = digits || mark - first > 1 ? mark - first : 0;
    const char *next = add_digits(fraction, end, &digits);
    double decimals = (double)(next - fraction);
    if (next < end)
        decimals -= (double)strtol(next + 1, NULL, 10);
    if (whole_digits + (next - fraction) > MOST_DIGITS || decimals < 0 || decimals > MOST_DECIMALS)
        return read_slowly(text, end);
    double number = digits ? divide_by_power_of_ten(digits, (int)decimals) : 0;
    return *text == '-' ? -number : number;
}
