/* --data: the files that stand for a model's matrices and functions. */
#ifndef GP_OPTIONS_DATA_H
#define GP_OPTIONS_DATA_H

#include "options/options.h"
#include "results/study.h"

/* All zeros is a run without data. */
typedef struct {
    GpTexts assignments; /* NAME=FILE, for each --data */
    GpDictionary loaded; /* each file, once for each definition that it stands for */
    GP_ARRAY(const struct GpData *) lists; /* of each scenario in turn, and each ends in NULL */
    size_t list_length;
} GpDataSet;

/* Lists the names that --data takes, if there are any. */
void gp_print_data_names(FILE *out, const GpModel *model);

/* The name is in upper case. */
bool gp_takes_data(const char *name);

/* Loads the files of --data and of the study's scenarios, and adds them to the origin. Complains,
 * if it returns false. Free the set either way. */
bool gp_load_data(GpDataSet *set, const GpOptions *options, const GpStudy *study, GpResult *result);
void gp_free_data(GpDataSet *set);

/* For GpRunOptions.data. */
const struct GpData *const *gp_data_at(const GpDataSet *set, const GpStudy *study, int64_t place);

/* One for all the files. */
GpDigest gp_digest_of_data(const GpOrigin *origin);

/* Records the file in the result, and sees that nothing overwrites it and that a run is resumed
 * only with the same. Complains, if it returns false. */
bool gp_enter_data_file(const GpOptions *options, const char *name, const char *path,
                        GpResult *result);

#endif
