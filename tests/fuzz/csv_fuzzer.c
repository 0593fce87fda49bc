/* A CSV file: as the data of each matrix and function of csv.gps, and as its scenarios. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files/loading.h"
#include "fuzzer.h"
#include "options/scenarios.h"

static void begin(GpCsv *csv, const uint8_t *bytes, size_t size)
{
    gp_begin_csv(csv, "folder/fuzzed.csv", strndup((const char *)bytes, size));
}

static void end(GpCsv *csv, bool is_read)
{
    if (is_read == (csv->fault != NULL))
        abort();
    gp_close_csv(csv);
}

/* The guide must lead where a plain search does. */
static void check_lookup(const GpLookup *lookup)
{
    for (int i = 0; i < lookup->count; i++) {
        double x = lookup->xs[i];
        if (gp_step_index(lookup, 2, x) != gp_search_points(lookup, 0, lookup->count - 1, x) ||
            !isfinite(lookup->ys ? lookup->ys[i] : lookup->steps[i]))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GpCsv csv;
    for (const GpDataTarget *target = gp_jobs[0]->targets; target->name; target++) {
        GpData loaded = {.model = gp_jobs[0], .target = target};
        begin(&csv, data, size);
        bool is_loaded = gp_load_csv(&csv, gp_shape_of(target), &loaded);
        if (is_loaded)
            check_lookup(&loaded.lookup);
        end(&csv, is_loaded);
        gp_unload(&loaded);
    }
    GpStudy study = {0};
    begin(&csv, data, size);
    bool is_read = gp_take_scenarios(&csv, &study);
    for (size_t i = 0; is_read && i < study.sweeps.count; i++)
        if (study.sweeps.items[i].values.count != study.sweeps.items[0].texts.count)
            abort();
    end(&csv, is_read);
    gp_free_study(&study);
    return 0;
}
