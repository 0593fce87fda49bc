/* Chains against a plain sorted array, under seeded random operations. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "core/chain.h"
#include "random/splitmix.h"

enum { CAPACITY = 3000, OPERATIONS = 40000 };

typedef struct {
    GpChain chain;
    GpXact *sorted[CAPACITY];
    int count;
    int64_t stamp;
    uint64_t random;
} Pair;

static int below(Pair *pair, int limit)
{
    return (int)(gp_splitmix(&pair->random) % (uint64_t)limit);
}

static void insert(Pair *pair, int keys)
{
    GpXact *x = gp_allocate(sizeof *x);
    x->key = below(pair, keys);
    x->order = below(pair, 4) ? ++pair->stamp : -++pair->stamp;
    x->demand = 1 + below(pair, 500);
    gp_chain_insert(&pair->chain, x);
    int place = pair->count++;
    for (; place > 0 && gp_precedes(x, pair->sorted[place - 1]); place--)
        pair->sorted[place] = pair->sorted[place - 1];
    pair->sorted[place] = x;
}

static void take_out(Pair *pair, int place)
{
    GpXact *x = pair->sorted[place];
    if (place == 0)
        assert_ptr_equal(gp_chain_pop(&pair->chain), x);
    else
        gp_chain_remove(&pair->chain, x);
    pair->count--;
    memmove(pair->sorted + place, pair->sorted + place + 1,
            (size_t)(pair->count - place) * sizeof(GpXact *));
    free(x);
}

static void take_first_fit(Pair *pair)
{
    int room = below(pair, 12);
    int place = 0;
    while (place < pair->count && pair->sorted[place]->demand > room)
        place++;
    assert_ptr_equal(gp_chain_first_fit(&pair->chain, room, true),
                     place < pair->count ? pair->sorted[place] : NULL);
    if (place < pair->count)
        take_out(pair, place);
}

static void compare(const Pair *pair)
{
    const GpXact *x = pair->chain.head;
    assert_int_equal(pair->chain.count, pair->count);
    for (int i = 0; i < pair->count; i++, x = x->next)
        assert_ptr_equal(x, pair->sorted[i]);
    assert_null(x);
}

/* The chain grows for half of the operations, and then shrinks. */
static void exercise(int keys)
{
    Pair *pair = gp_allocate(sizeof *pair);
    pair->random = (uint64_t)keys;
    for (int i = 0; i < OPERATIONS || pair->count; i++) {
        int choice = below(pair, 10) + (i < OPERATIONS / 2 ? 0 : 3);
        if (!pair->count || (choice < 6 && pair->count < CAPACITY))
            insert(pair, keys);
        else if (choice % 3 == 0)
            take_first_fit(pair);
        else
            take_out(pair, choice % 3 == 1 ? 0 : below(pair, pair->count));
        if (i % 100 == 0)
            compare(pair);
    }
    assert_null(pair->chain.index);
    free(pair);
}

static void keeps_order_with_any_number_of_keys(void **state)
{
    (void)state;
    exercise(1);
    exercise(5);
    exercise(1000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(keeps_order_with_any_number_of_keys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
