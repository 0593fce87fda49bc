/* What Quantile and Share have gathered. It comes after the simulation, which asks for each. */
#include <math.h>

#include "checkpoint/saved.h"

static void archive_bin(GpArchive *a, GpBin *bin)
{
    GP_ARCHIVE(a, bin->weight);
    GP_ARCHIVE(a, bin->least);
    GP_ARCHIVE(a, bin->most);
}

static bool write_bin(GpBin *bin, void *a)
{
    gp_archive_flag(a, true);
    archive_bin(a, bin);
    return true;
}

/* Each has a flag before it, and its least value says where it belongs. */
static void archive_bins(GpArchive *a, GpSample *sample)
{
    if (!a->is_reading)
        gp_visit_bins(sample, write_bin, a);
    bool has_any = false;
    while (gp_archive_flag(a, false)) {
        GpBin bin = {0};
        archive_bin(a, &bin);
        gp_require(a, sample->keeps_bins && isfinite(bin.least));
        *gp_bin_of(sample, bin.least) = bin;
        has_any = true;
    }
    gp_require(a, has_any || sample->weight == 0 || !sample->keeps_bins);
}

void gp_archive_samples(GpArchive *a, GpSampling *sampling)
{
    if (!sampling->calls.count)
        return;
    gp_require(a, gp_archive_count(a, sampling->used) == sampling->used);
    for (size_t i = 0; i < sampling->used; i++) {
        const GpSampled *it = &sampling->samples.items[i];
        GpEntity *entity = gp_archive_any_entity(a, (GpEntity *)it->entity);
        for (size_t at = 0; it->entity != entity; it = &sampling->samples.items[at++])
            gp_require(a, at < sampling->used);
        GpSample *sample = it->sample;
        GP_ARCHIVE(a, sample->weight);
        GP_ARCHIVE_TALLY(a, sample->zeros);
        if (a->is_reading)
            sample->shares.count = 0;
        GP_ARCHIVE_EACH (a, at, sample->shares) {
            GP_ARCHIVE(a, sample->shares.items[at].limit);
            GP_ARCHIVE(a, sample->shares.items[at].weight);
        }
        archive_bins(a, sample);
    }
}
