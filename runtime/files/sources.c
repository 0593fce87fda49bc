#include "files/sources.h"

#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "os/files.h"
#include "os/paths.h"

const char *gp_model_folder(const GpModel *model)
{
    return !model->opens_files ? NULL : model->is_built ? gp_own_folder() : model->folder;
}

static bool is_same_node(const char *path, const char *other)
{
    GpFileStatus a = gp_file_status(path);
    GpFileStatus b = gp_file_status(other);
    return a.kind && b.kind && a.volume == b.volume && a.number == b.number;
}

static char *folder_of(const char *path)
{
    return gp_format("%.*s.", (int)(gp_base_name(path) - path), path);
}

bool gp_is_same_file(const char *path, const char *other)
{
    char *folders[] = {folder_of(path), folder_of(other)};
    bool is_same =
        is_same_node(path, other) || (gp_is_same_name(gp_base_name(path), gp_base_name(other)) &&
                                      is_same_node(folders[0], folders[1]));
    free(folders[0]);
    free(folders[1]);
    return is_same;
}

/* A source that has been edited since the translation is known only by its place. */
static bool stands_for_source(const GpModel *model, const char *path)
{
    bool is_found = false;
    for (const char *const *file = model->files; *file && !is_found; file++) {
        char *beside = model->is_built ? gp_format("%s/%s", gp_own_folder(), *file) : NULL;
        is_found = is_same_node(path, beside ? beside : *file);
        free(beside);
    }
    return is_found;
}

bool gp_is_source(const GpModel *model, const char *path)
{
    for (const GpDigest *source = model->sources; source->size; source++)
        if (gp_file_has_digest(path, *source))
            return true;
    return stands_for_source(model, path);
}
