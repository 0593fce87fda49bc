/* What Quantile and Share know of a table's values, or of a queue's stays, in bounded memory.
 *
 * A value's sign, exponent and first eight bits choose its bin, so the values of one bin differ by
 * less than 0.4%. The model cannot read a sample, so it holds only the window, if there is one. */
#ifndef GP_ENTITIES_SAMPLE_H
#define GP_ENTITIES_SAMPLE_H

#include "core/sim.h"

enum { GP_OCTAVES = 1 << 12, GP_BINS_PER_OCTAVE = 1 << 8 };

typedef struct {
    double weight, least, most;
} GpBin;

typedef struct {
    uint64_t used[GP_BINS_PER_OCTAVE / 64]; /* a bit for each bin that has any weight */
    GpBin bins[GP_BINS_PER_OCTAVE];
} GpOctave;

typedef struct {
    double limit;
    double weight; /* of the values that are at most the limit */
} GpShare;

/* All zeros is an empty one, which keeps nothing but its weight. */
typedef struct GpSample {
    double weight;
    GP_ARRAY(GpShare) shares;
    bool keeps_bins;
    GpOctave **octaves;      /* once it has kept bins; read it with gp_bin_of */
    GP_ARRAY(int32_t) order; /* the octaves that have been made, from the lowest values up */
    int64_t zeros;           /* of a queue: the weight of the stays of 0 that it has been told */
} GpSample;

/* NULL if it keeps none for that limit. */
const GpShare *gp_share_at(const GpSample *sample, double limit);

void gp_keep_bins(GpSample *sample);
void gp_add_to_sample(const GpSim *sim, GpSample *sample, double value, double weight);

/* A queue may leave out its stays of 0, since it counts them anyway. */
void gp_add_stay_to_sample(const GpSim *sim, GpSample *sample, double stay, int64_t units);

/* It keeps its limits. It may be NULL. */
void gp_empty_sample(GpSample *sample);
void gp_free_sample(GpSample *sample);

/* The least value that has `fraction` of the weight at or below it. The sample must not be empty.
 */
double gp_sample_quantile(const GpSample *sample, double fraction);

/* Makes the bin if it is new, and counts it as used. */
GpBin *gp_bin_of(GpSample *sample, double value);

/* Meets each bin that is used, from the lowest values up, until `visit` returns false. */
typedef bool GpBinVisitor(GpBin *bin, void *data);
void gp_visit_bins(const GpSample *sample, GpBinVisitor *visit, void *data);

#endif
