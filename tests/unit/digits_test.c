/* Numbers as text, against the C library's own. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "random/splitmix.h"
#include "results/digits.h"

static void check(double number)
{
    char expected[40];
    GpDigits digits;
    sprintf(expected, number == floor(number) && fabs(number) <= 0x1p53 ? "%.0f" : "%.15g", number);
    if (strtod(expected, NULL) != number)
        sprintf(expected, "%.17g", number);
    assert_string_equal(gp_exact_digits(&digits, number), expected);
}

static void numbers_of_every_size_are_as_printf_gives_them(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        double fraction = (double)(gp_splitmix(&seed) >> 11) * 0x1p-53;
        double size = pow(10, i % 25 - 6);
        check(fraction * size);
        check(-ceil(fraction * 1e6) / size);
        check(ldexp(ceil(fraction * 0x1p40), -(i % 30))); /* these round from halfway */
    }
}

static void so_are_the_neighbours_of_powers_of_ten(void **state)
{
    (void)state;
    for (int exponent = -5; exponent <= 17; exponent++) {
        double above = pow(10, exponent);
        double below = above;
        for (int step = 0; step < 20; step++) {
            check(above);
            check(below = nextafter(below, 0));
            above = nextafter(above, INFINITY);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_of_every_size_are_as_printf_gives_them),
        cmocka_unit_test(so_are_the_neighbours_of_powers_of_ten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
