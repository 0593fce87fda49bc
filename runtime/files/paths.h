/* From the name that a model gives a file to a path that it may use. Every path is absolute and
 * free of links, and unless it is the caller's to free, it lives as long as the simulation. */
#ifndef GP_FILES_PATHS_H
#define GP_FILES_PATHS_H

#include "files/files.h"

/* Both stop the run if the model may not use the file, which need not exist. Unless `in_place`, a
 * relative name is written in the working directory even if the model's folder has such a file. */
const char *gp_path_to_read(GpSim *sim, const char *name);
const char *gp_path_to_write(GpSim *sim, const char *name, bool in_place);

/* The file that all replications start from, even once this one has written its own. */
const char *gp_original_path(GpSim *sim, const char *name);

/* Whether this simulation has written the file that the name leads to. */
bool gp_has_written(GpSim *sim, const char *name);

/* Whether the file that this replication would write is there from an earlier run. */
bool gp_has_stale_file(GpSim *sim, const char *name);

/* Where a name that the model gives leads, for the caller to free. The file need not exist.
 * NULL if the name is forbidden. `allowed` holds the folders of --allow-folder, or is NULL. */
char *gp_locate(const GpModel *model, const char *const *allowed, const char *name);

#endif
