#include "entities/parameter.h"

#include <stdlib.h>

enum { FEWEST_PLACES = 4 };

/* Where the parameter is, or belongs. Needs a table with an unused place. */
static GpSpareParameter *place_of(const GpExtras *extras, int64_t number)
{
    size_t count = extras->parameters.count;
    size_t at = (size_t)((uint64_t)number * 0x9e3779b97f4a7c15U >> (64 - __builtin_ctzll(count)));
    GpSpareParameter *items = extras->parameters.items;
    while (items[at].number != number && items[at].number)
        at = (at + 1) & (count - 1);
    return &items[at];
}

static void enlarge(GpExtras *extras)
{
    GpSpareParameter *old = extras->parameters.items;
    size_t old_count = extras->parameters.count, count = old ? 2 * old_count : FEWEST_PLACES;
    extras->parameters.items = gp_reallocate(NULL, count * sizeof *old);
    extras->parameters.count = count;
    for (size_t i = 0; i < count; i++)
        extras->parameters.items[i] = (GpSpareParameter){0, gp_unspecified()};
    for (size_t i = 0; old && i < old_count; i++)
        if (old[i].number)
            *place_of(extras, old[i].number) = old[i];
    free(old);
}

GpValue *gp_spare_cell(GpSim *sim, GpXact *x, const GpParameter *parameter)
{
    GpExtras *extras = gp_extras(sim, x);
    if (!extras->parameters.count)
        enlarge(extras);
    GpSpareParameter *place = place_of(extras, parameter->number);
    if (place->number)
        return &place->value;
    if (5 * ++extras->parameters.used > 4 * extras->parameters.count) {
        enlarge(extras);
        place = place_of(extras, parameter->number);
    }
    place->number = parameter->number;
    return &place->value;
}

GpValue gp_peek_parameter(GpSim *sim, const GpXact *x, const GpParameter *parameter)
{
    if (gp_is_inline(sim, parameter))
        return x->parameters[parameter->cell];
    return x->extras && x->extras->parameters.count ? place_of(x->extras, parameter->number)->value
                                                    : gp_unspecified();
}

GpValue gp_spare_parameter(GpSim *sim, const GpXact *x, const GpParameter *parameter)
{
    GpValue value = gp_peek_parameter(sim, x, parameter);
    if (value.tag != GP_UNSPECIFIED)
        return value;
    if (!gp_has(sim, GP_HAS_DEFAULTS))
        gp_stop(sim, "transaction %lld has no %s: nothing has assigned it", (long long)x->number,
                gp_describe(sim, parameter).text);
    return gp_integer(0);
}
