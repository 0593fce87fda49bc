/* A sample against the sorted values themselves. */
#include "entities/sample.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#include "random/splitmix.h"

enum { MOST_VALUES = 20000, FRACTIONS = 200 };

typedef struct {
    double value, weight;
} Observation;

static const GpSim sim;

static double uniform(uint64_t *state)
{
    return (double)(gp_splitmix(state) >> 11) * 0x1p-53;
}

static int by_value(const void *left, const void *right)
{
    double a = ((const Observation *)left)->value;
    double b = ((const Observation *)right)->value;
    return (a > b) - (a < b);
}

static double exponential(double u)
{
    return -log1p(-u);
}

static double mostly_zero(double u)
{
    return u < 0.35 ? -0.0 : u < 0.7 ? 0 : u - 0.8;
}

static double spread_widely(double u)
{
    return copysign(pow(10, 1200 * fabs(u - 0.5) - 300), u - 0.5);
}

static double crowded(double u)
{
    return 1e9 + u;
}

static double small_whole(double u)
{
    return floor(400 * u) - 200;
}

/* The weights are quarters, so that their sums are exact. */
static void check(GpSample *sample, double (*shape)(double u), size_t count, double tolerance)
{
    static Observation all[MOST_VALUES];
    uint64_t state = count;
    double total = 0;
    double within = 0;
    gp_empty_sample(sample);
    sample->shares.items[0].limit = shape(0.6);
    for (Observation *it = all; it < all + count; it++) {
        it->value = shape(uniform(&state));
        it->weight = ceil(12 * uniform(&state)) / 4;
        gp_add_to_sample(&sim, sample, it->value, it->weight);
        total += it->weight;
        within += it->value <= shape(0.6) ? it->weight : 0;
    }
    assert_true(sample->weight == total && sample->shares.items[0].weight == within);
    qsort(all, count, sizeof *all, by_value);
    const Observation *exact = all;
    double passed = exact->weight;
    for (int i = 0; i <= FRACTIONS; i++) {
        while (passed * FRACTIONS < total * i)
            passed += (++exact)->weight;
        double error = gp_sample_quantile(sample, (double)i / FRACTIONS) - exact->value;
        assert_true(fabs(error) <= (i % FRACTIONS ? tolerance : 0) * fabs(exact->value));
    }
}

static void matches_the_sorted_values(void **state)
{
    (void)state;
    GpSample sample = {0};
    gp_keep_bins(&sample);
    GP_PUSH(sample.shares, (GpShare){0});
    for (size_t count = 1; count <= MOST_VALUES; count = 3 * count + 1) {
        check(&sample, exponential, count, 0.004);
        check(&sample, mostly_zero, count, 0.004);
        check(&sample, spread_widely, count, 0.004);
        check(&sample, crowded, count, 0.004);
        check(&sample, small_whole, count, 0);
    }
    gp_free_sample(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_the_sorted_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
