/* The reading and the sorting of numbers, against the C library's. */
#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/decimal.h"
#include "base/sort.h"
#include "random/splitmix.h"

static void assert_read(char *text)
{
    double expected = strtod(text, NULL);
    double with_point = gp_read_decimal(text, text + strlen(text), false).number;
    char *point = strchr(text, '.');
    if (point && isdigit(point[-1]) && isdigit(point[1]))
        *point = ',';
    double with_comma = gp_read_decimal(text, text + strlen(text), true).number;
    if (with_point != expected || with_comma != expected)
        fail_msg("%s gave %a and %a, not %a", text, with_point, with_comma, expected);
}

static double any_number(uint64_t *state)
{
    double fraction = ldexp((double)(gp_splitmix(state) >> 11), -53) - 0.5;
    return fraction * pow(10, (double)(gp_splitmix(state) % 40) - 18);
}

static void test_numbers_as_programs_print_them(void **unused)
{
    (void)unused;
    uint64_t state = 1;
    char text[80];
    for (int i = 0; i < 300000; i++) {
        double number = any_number(&state);
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", i % 23, number);
        assert_read(text);
    }
}

/* 2^52 + 0.5 and 2^53 + 1 lie midway between two doubles. */
static void test_ties_and_extremes(void **unused)
{
    (void)unused;
    char texts[][40] = {"4503599627370496.5",
                        "4503599627370497.5",
                        "4503599627370496.501",
                        "4503599627370496.499",
                        "9007199254740993",
                        "9999999999999999999",
                        "18446744073709551616",
                        "18446744073709551616.5",
                        "0.9999999999999999999",
                        "1e-27",
                        "1e-28",
                        "1e99999999999999999999",
                        "1e-99999999999999999999",
                        "4.9e-324",
                        "0",
                        "-0.0",
                        "+.5",
                        "5.",
                        "007"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_read(texts[i]);
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void test_sorting(void **unused)
{
    (void)unused;
    enum { COUNT = 5000 };
    static double ours[COUNT], theirs[COUNT], spare[COUNT];
    uint64_t state = 2;
    for (int i = 0; i < COUNT; i++)
        ours[i] = theirs[i] = i % 3 ? any_number(&state) : 1 + ldexp(i % 7, -52);
    gp_sort_numbers(ours, COUNT, spare);
    qsort(theirs, COUNT, sizeof *theirs, by_size);
    assert_memory_equal(ours, theirs, sizeof ours);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_numbers_as_programs_print_them),
                                       cmocka_unit_test(test_ties_and_extremes),
                                       cmocka_unit_test(test_sorting)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
