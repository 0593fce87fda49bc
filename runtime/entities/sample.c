#include "entities/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "entities/table.h"

static const GpBin empty_bin = {0, INFINITY, -INFINITY};

const GpShare *gp_share_at(const GpSample *sample, double limit)
{
    for (size_t i = 0; i < sample->shares.count; i++)
        if (sample->shares.items[i].limit == limit)
            return &sample->shares.items[i];
    return NULL;
}

void gp_keep_bins(GpSample *sample)
{
    sample->keeps_bins = true;
    if (!sample->octaves)
        sample->octaves = gp_allocate(GP_OCTAVES * sizeof(GpOctave *));
}

/* With the sign bit flipped, and a negative number's other bits too, bits sort as values do. */
GP_INLINE size_t place_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= -(bits >> 63) | (uint64_t)1 << 63;
    return bits / (UINT64_MAX / GP_OCTAVES / GP_BINS_PER_OCTAVE + 1);
}

GP_INLINE GpBin *use_bin(GpOctave *octave, size_t place)
{
    place %= GP_BINS_PER_OCTAVE;
    octave->used[place / 64] |= (uint64_t)1 << place % 64;
    return &octave->bins[place];
}

GpBin *gp_bin_of(GpSample *sample, double value)
{
    int32_t number = (int32_t)(place_of(value) / GP_BINS_PER_OCTAVE);
    if (!sample->octaves[number]) {
        sample->octaves[number] = gp_allocate(sizeof(GpOctave));
        for (int i = 0; i < GP_BINS_PER_OCTAVE; i++)
            sample->octaves[number]->bins[i] = empty_bin;
        GP_PUSH(sample->order, number);
        int32_t *at = &sample->order.items[sample->order.count - 1];
        for (; at > sample->order.items && at[-1] > number; at--)
            *at = at[-1];
        *at = number;
    }
    return use_bin(sample->octaves[number], place_of(value));
}

GP_INLINE void add_to_bin(GpBin *bin, double value, double weight)
{
    bin->weight += weight;
    bin->least = bin->least < value ? bin->least : value;
    bin->most = bin->most > value ? bin->most : value;
}

GP_COLD static void add_to_new_octave(GpSample *sample, double value, double weight)
{
    add_to_bin(gp_bin_of(sample, value), value, weight);
}

/* As in a table's classes, the clock's rounding does not put a value above a limit. No branch
 * depends on the value, since it could not be guessed. */
GP_INLINE void add(const GpSim *sim, GpSample *sample, double value, double weight)
{
    sample->weight += weight;
    for (size_t i = 0; i < sample->shares.count; i++) {
        GpShare *share = &sample->shares.items[i];
        double near = GP_NEAR_BOUND * fabs(share->limit);
        double rounding = GP_ROUNDING * sim->now;
        double room = (near < rounding ? near : rounding) - (value - share->limit);
        share->weight += weight * (0.5 + copysign(0.5, room));
    }
    if (!sample->keeps_bins)
        return;
    GpOctave *octave = sample->octaves[place_of(value) / GP_BINS_PER_OCTAVE];
    if (GP_LIKELY(octave))
        add_to_bin(use_bin(octave, place_of(value)), value, weight);
    else
        add_to_new_octave(sample, value, weight);
}

void gp_add_to_sample(const GpSim *sim, GpSample *sample, double value, double weight)
{
    add(sim, sample, value + 0.0, weight);
}

void gp_add_stay_to_sample(const GpSim *sim, GpSample *sample, double stay, int64_t units)
{
    sample->zeros += units * (stay <= 0);
    add(sim, sample, stay, (double)units);
}

GP_INLINE void visit_bins(const GpSample *sample, GpBinVisitor *visit, void *data)
{
    for (size_t i = 0; i < sample->order.count; i++) {
        GpOctave *octave = sample->octaves[sample->order.items[i]];
        for (size_t word = 0; word < GP_COUNT_OF(octave->used); word++)
            for (uint64_t used = octave->used[word]; used; used &= used - 1)
                if (!visit(&octave->bins[64 * word + (size_t)__builtin_ctzll(used)], data))
                    return;
    }
}

void gp_visit_bins(const GpSample *sample, GpBinVisitor *visit, void *data)
{
    visit_bins(sample, visit, data);
}

typedef struct {
    double wanted, passed; /* weights */
    const GpBin *bin;
} Search;

/* A product such as 0.07 × 100 may come out just above the whole number that is meant. */
static bool falls_short(GpBin *bin, void *data)
{
    Search *search = data;
    search->bin = bin;
    search->passed += bin->weight;
    return search->passed < search->wanted * (1 - 1e-14);
}

double gp_sample_quantile(const GpSample *sample, double fraction)
{
    Search search = {.wanted = fraction < 1 ? fraction * sample->weight : INFINITY};
    visit_bins(sample, falls_short, &search);
    const GpBin *bin = search.bin;
    double above = fmin(fmax((search.passed - search.wanted) / bin->weight, 0), 1);
    return bin->most - above * (bin->most - bin->least);
}

static bool empty(GpBin *bin, void *unused)
{
    (void)unused;
    *bin = empty_bin;
    return true;
}

void gp_empty_sample(GpSample *sample)
{
    if (!sample)
        return;
    visit_bins(sample, empty, NULL);
    for (size_t i = 0; i < sample->order.count; i++)
        memset(sample->octaves[sample->order.items[i]]->used, 0, GP_BINS_PER_OCTAVE / 8);
    for (size_t i = 0; i < sample->shares.count; i++)
        sample->shares.items[i].weight = 0;
    sample->weight = 0;
    sample->zeros = 0;
}

void gp_free_sample(GpSample *sample)
{
    for (size_t i = 0; i < sample->order.count; i++)
        free(sample->octaves[sample->order.items[i]]);
    free(sample->octaves);
    free(sample->order.items);
    free(sample->shares.items);
}
