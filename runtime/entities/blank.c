#include "entities/blank.h"

#include <string.h>

#include "entities/all.h"

GpEntity *gp_blank_entity(const GpSim *sim, GpClass class)
{
    static _Thread_local union {
        GpFacility facility;
        GpStorage storage;
        GpQueue queue;
        GpUserChain chain;
        GpGroup group;
        GpSavevalue savevalue;
    } blank;
    GpEntity *entity = memset(&blank, 0, sizeof blank);
    *entity = (GpEntity){.counted_from = sim->reset_at,
                         .name = GP_NO_NAME,
                         .cell = INT32_MAX, /* so that no transaction has the parameter */
                         .class = (uint8_t) class};
    if (class == GP_STORAGE)
        blank.storage.capacity = INT32_MAX;
    return entity;
}
