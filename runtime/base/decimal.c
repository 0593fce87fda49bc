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

static bool is_digit(const char *text, const char *limit)
{
    return text < limit && *text >= '0' && *text <= '9';
}

static const char *skip_sign(const char *text, const char *limit)
{
    return text + (text < limit && (*text == '-' || *text == '+'));
}

/* Four at a time at first, so that fewer multiplications wait for one another. */
GP_INLINE const char *add_digits(const char *text, const char *limit, uint64_t *digits)
{
    for (uint32_t four; limit - text >= 4; text += 4) {
        memcpy(&four, text, sizeof four);
        if (((four + 0x46464646) | (four - 0x30303030)) & 0x80808080)
            break;
        *digits = 10000 * *digits +
                  (uint64_t)(1000 * text[0] + 100 * text[1] + 10 * text[2] + text[3] - 1111 * '0');
    }
    for (; is_digit(text, limit); text++)
        *digits = 10 * *digits + (uint64_t)(*text - '0');
    return text;
}

GpDecimal gp_read_decimal(const char *text, const char *limit, bool takes_comma)
{
    uint64_t digits = 0;
    const char *first = skip_sign(text, limit);
    const char *mark = add_digits(first, limit, &digits);
    bool has_mark = mark < limit && (*mark == '.' || (*mark == ',' && takes_comma && mark > first &&
                                                      is_digit(mark + 1, limit)));
    ptrdiff_t count = digits || mark - first > 1 ? mark - first : 0;
    const char *end = add_digits(mark + has_mark, limit, &digits);
    if (end - first == has_mark)
        return (GpDecimal){.end = text};
    count += end - mark - has_mark;
    double decimals = (double)(end - mark - has_mark);
    if (end < limit && (*end == 'e' || *end == 'E') && is_digit(skip_sign(end + 1, limit), limit))
        decimals -= (double)strtol(end + 1, (char **)&end, 10);
    GpDecimal it = {0, end, (char)(has_mark ? *mark : '\0')};
    if (count > MOST_DIGITS || decimals < 0 || decimals > MOST_DECIMALS)
        it.number = read_slowly(text, end);
    else
        it.number =
            (*text == '-' ? -1 : 1) * (digits ? divide_by_power_of_ten(digits, (int)decimals) : 0);
    return it;
}
