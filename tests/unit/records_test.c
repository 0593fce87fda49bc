/* Records that are taken and dropped at random never overlap, and dropped ones are used again. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

#include "base/records.h"
#include "random/splitmix.h"

/* Enough to outgrow the small slabs, and then a huge one. */
enum { PLACES = 100000, OPERATIONS = 1000000, WORDS = 7 };

typedef struct {
    uint64_t words[WORDS];
} Record;

static Record marked(uint64_t mark)
{
    Record record;
    for (size_t i = 0; i < WORDS; i++)
        record.words[i] = mark;
    return record;
}

static void keeps_records_apart(void **state)
{
    (void)state;
    GpRecords records = {0};
    Record **held = gp_allocate(PLACES * sizeof(Record *));
    uint64_t random = 1;
    size_t count = 0, most = 0;
    for (int i = 0; i < OPERATIONS; i++) {
        uint64_t place = gp_splitmix(&random) % PLACES;
        Record expected = marked(place);
        if (held[place]) {
            assert_memory_equal(held[place], &expected, sizeof expected);
            gp_drop_record(&records, held[place]);
            held[place] = NULL;
            count--;
        } else {
            held[place] = gp_take_record(&records, sizeof expected);
            *held[place] = expected;
            most = ++count > most ? count : most;
        }
    }
    assert_int_equal(records.taken, most * sizeof(Record));
    assert_true(records.taken > GP_HUGE_PAGE);
    gp_free_records(&records);
    free(held);
}

static void clears_only_the_start_of_a_spare(void **state)
{
    (void)state;
    GpRecords records = {0};
    Record *first = gp_take_record(&records, sizeof *first);
    Record *second = gp_take_record(&records, sizeof *second);
    Record expected = marked(0);
    assert_memory_equal(second, &expected, sizeof expected);

    *second = expected = marked(5);
    gp_drop_record(&records, first);
    gp_drop_record(&records, second);
    memset(&expected, 0, sizeof(void *));
    assert_ptr_equal(gp_spare_record(&records), second);
    assert_memory_equal(second, &expected, sizeof expected);

    gp_free_records(&records);
    assert_null(gp_spare_record(&records));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(keeps_records_apart),
                                       cmocka_unit_test(clears_only_the_start_of_a_spare)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
