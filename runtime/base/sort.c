/* A radix sort by the leading bits leaves only short runs to be sorted by comparison. */
#include "base/sort.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 11, PASSES = 3, DIGITS = 1 << DIGIT_BITS, SHORT_RUN = 16 };

/* These bits are ordered as the numbers are. */
static uint64_t key_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (bits ^ (-(bits >> 63) | (uint64_t)1 << 63)) >> (64 - PASSES * DIGIT_BITS);
}

static void distribute(const double *from, double *to, size_t count, int shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(key_of(from[i]) >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(key_of(from[i]) >> shift) % DIGITS]++] = from[i];
}

static int by_size(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Inserts each in its place, until a long run turns out to be out of order. */
void gp_sort_numbers(double *numbers, size_t count, double *spare)
{
    for (int pass = 0; pass < PASSES; pass++)
        distribute(pass % 2 ? spare : numbers, pass % 2 ? numbers : spare, count,
                   pass * DIGIT_BITS);
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place && numbers[place - 1] > spare[i] && i - place < SHORT_RUN; place--)
            numbers[place] = numbers[place - 1];
        numbers[place] = spare[i];
        if (i - place < SHORT_RUN)
            continue;
        uint64_t key = key_of(spare[i]);
        while (place && key_of(numbers[place - 1]) == key)
            place--;
        for (; i + 1 < count && key_of(spare[i + 1]) == key; i++)
            numbers[i + 1] = spare[i + 1];
        qsort(numbers + place, i + 1 - place, sizeof *numbers, by_size);
    }
}
