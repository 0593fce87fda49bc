/* Many records of one size, cut from slabs. A run takes and drops some for every transaction, and
 * this is several times quicker than malloc, above all on Windows. All zeros is an empty store. */
#ifndef GP_BASE_RECORDS_H
#define GP_BASE_RECORDS_H

#include <string.h>

#include "base/base.h"

typedef struct {
    void *spare; /* a dropped record, which begins with the address of the next */
    GP_ARRAY(GpSlab) slabs;
    size_t room;  /* bytes left in the last slab, which is filled from its end */
    size_t taken; /* bytes cut from all the slabs */
} GpRecords;

/* A zeroed record that has never been used. */
void *gp_fresh_record(GpRecords *records, size_t size) __attribute__((returns_nonnull));

/* A dropped record as it was left, but for a null pointer at its start; or NULL. */
GP_INLINE void *gp_spare_record(GpRecords *records)
{
    void *record = records->spare;
    if (record) {
        memcpy(&records->spare, record, sizeof records->spare);
        memset(record, 0, sizeof records->spare);
    }
    return record;
}

GP_INLINE void *gp_take_record(GpRecords *records, size_t size)
{
    void *record = gp_spare_record(records);
    return record ? record : gp_fresh_record(records, size);
}

GP_INLINE void gp_drop_record(GpRecords *records, void *record)
{
    memcpy(record, &records->spare, sizeof records->spare);
    records->spare = record;
}

/* Frees every record, dropped or not, and leaves the store empty. */
void gp_free_records(GpRecords *records);

#endif
