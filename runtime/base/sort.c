#include "base/sort.h"

#include <stdint.h>
#include <string.h>

/* An even number of passes leaves the numbers where they were. */
enum { DIGIT_BITS = 11, PASSES = 6, DIGITS = 1 << DIGIT_BITS };

/* Of bits that are ordered as the numbers are. */
static size_t digit_of(double number, int pass)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits ^= -(bits >> 63) | (uint64_t)1 << 63;
    return bits >> pass * DIGIT_BITS & (DIGITS - 1);
}

void gp_sort_numbers(double *numbers, size_t count, double *spare)
{
    for (int pass = 0; pass < PASSES; pass++) {
        const double *from = pass % 2 ? spare : numbers;
        double *to = pass % 2 ? numbers : spare;
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[digit_of(from[i], pass) + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[digit_of(from[i], pass)]++] = from[i];
    }
}
