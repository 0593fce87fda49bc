/* The method of a search, on functions whose best points are known. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "noisy_problems.h"

static void finds_the_best_of_each_problem(void **state)
{
    (void)state;
    enum { SEEDS = 10, LEAST_HITS = 8 };
    for (const Problem *it = problems; it < problems + GP_COUNT_OF(problems); it++) {
        double best = best_value(*it);
        int hits = 0;
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            Attempt attempt = {it, .seed = seed};
            hits += solve(&attempt) <= best * (1 + it->tolerance);
            assert_in_range(attempt.made, 1, it->budget);
            assert_int_equal(attempt.made, attempt.search.used);
            assert_true(attempt.first_confirming > attempt.last_searched);
        }
        if (hits < LEAST_HITS)
            fail_msg("%s: %d of %d", it->name, hits, SEEDS);
    }
}

static void keeps_within_a_tiny_budget(void **state)
{
    (void)state;
    for (const Problem *it = problems; it < problems + GP_COUNT_OF(problems); it++) {
        Problem problem = *it;
        for (problem.budget = 1; problem.budget < 200; problem.budget += 1 + problem.budget / 3) {
            Attempt attempt = {&problem, .seed = (uint64_t)problem.budget};
            double value = solve(&attempt);
            assert_in_range(attempt.made, 1, problem.budget);
            assert_true(problem.conditions || problem.budget < 3 || isfinite(value));
        }
    }
}

static void all_just_too_slow(const int64_t *x, double *means)
{
    means[0] = (double)x[0];
    means[1] = 1.00001;
}

/* Of many that all miss by a hair, some are bound to look good. */
static void seldom_passes_what_misses(void **state)
{
    (void)state;
    enum { SEEDS = 600 };
    const Problem problem = {"", all_just_too_slow, {50}, 1, 600, {0, 0.8}, .common = 0};
    int passes = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        passes += isinf(solve(&(Attempt){&problem, .seed = seed})) != 0;
    assert_in_range(passes, 1, SEEDS / 20);
}

static void far_apart(const int64_t *x, double *means)
{
    means[0] = 10 + (double)((x[0] - 3) * (x[0] - 3));
}

static void stops_when_the_answer_is_plain(void **state)
{
    (void)state;
    Attempt attempt = {&(Problem){"", far_apart, {8}, 0, 100000, {0.01}, .common = 0}, .seed = 1};
    assert_true(solve(&attempt) == 10);
    assert_in_range(attempt.made, 8, 200);
}

/* Six units are shared among three axes in 28 ways. */
static void wandering_meets_all_alike(void **state)
{
    (void)state;
    enum { TOTAL = 6, WAYS = 28, EACH = 1000 };
    GpSpace space = space_of(&(Problem){.sides = {7, 7, 7}, .total = TOTAL});
    GpSpot spot = {{TOTAL}};
    uint64_t chance = 1;
    int counts[TOTAL + 1][TOTAL + 1] = {{0}};
    for (int i = 0; i < WAYS * EACH; i++) {
        gp_wander(&space, &chance, &spot);
        assert_int_equal(spot.at[0] + spot.at[1] + spot.at[2], TOTAL);
        counts[spot.at[0]][spot.at[1]]++;
    }
    for (int a = 0; a <= TOTAL; a++)
        for (int b = 0; a + b <= TOTAL; b++)
            assert_in_range(counts[a][b], 0.85 * EACH, 1.15 * EACH);
    gp_free_space(&space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_best_of_each_problem),
        cmocka_unit_test(keeps_within_a_tiny_budget),
        cmocka_unit_test(seldom_passes_what_misses),
        cmocka_unit_test(stops_when_the_answer_is_plain),
        cmocka_unit_test(wandering_meets_all_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
