#include "base/records.h"

#include <stdlib.h>

void *gp_fresh_record(GpRecords *records, size_t size)
{
    if (records->room < size) {
        GpSlab slab = gp_new_slab(records->taken + size);
        GP_PUSH(records->slabs, slab);
        records->room = slab.size;
    }
    records->room -= size;
    records->taken += size;
    return records->slabs.items[records->slabs.count - 1].memory + records->room;
}

void gp_free_records(GpRecords *records)
{
    if (!records->taken)
        return;
    for (size_t i = 0; i < records->slabs.count; i++)
        gp_free_slab(records->slabs.items[i]);
    free(records->slabs.items);
    *records = (GpRecords){0};
}
