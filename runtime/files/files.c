#include "files/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"

void gp_fail_to_write(GpSim *sim, const char *path)
{
    if (errno == EILSEQ)
        gp_stop(sim, "cannot write %s: a line has a character that its encoding lacks", path);
    gp_fail(sim, GP_FAILED_ENVIRONMENT, "cannot write %s: %s", path, gp_cause());
}

void gp_close_files(GpSim *sim)
{
    if (sim->files && sim->files->streams)
        gp_save_streams(sim);
    if (sim->files && sim->files->logical)
        gp_flush_logical(sim);
    if (sim->files && sim->files->streams)
        gp_check_streams(sim);
}

static void save_streams(GpSim *sim, void *unused)
{
    (void)unused;
    gp_save_streams(sim);
}

/* A stream that fails to be written is not tried again, so each turn gets further. */
void gp_salvage_files(GpSim *sim)
{
    GpFailure failure = sim->failure;
    if (!sim->files || !sim->files->streams || failure == GP_FAILED_NOT)
        return;
    char message[sizeof sim->message];
    memcpy(message, sim->message, sizeof message);
    while (gp_protect(sim, save_streams, NULL) != GP_FAILED_NOT)
        gp_notice(sim, "%s", sim->message);
    memcpy(sim->message, message, sizeof message);
    sim->failure = failure;
}

void gp_remove_written_files(GpSim *sim)
{
    for (size_t i = 0; sim->files && i < sim->files->written.count; i++)
        gp_remove_file(sim->files->written.items[i].path);
}

void gp_free_files(GpSim *sim)
{
    for (size_t i = 0; i < sim->data_files.records.count; i++)
        free(((GpDataFile *)sim->data_files.records.items[i])->was_read.items);
    gp_free_dictionary(&sim->data_files);
    GpFiles *files = sim->files;
    if (!files)
        return;
    if (files->streams)
        gp_free_streams(files->streams);
    if (files->logical)
        gp_free_logical(files->logical);
    gp_free_dictionary(&files->paths);
    gp_free_dictionary(&files->names);
    free(files->written.items);
    free(files);
    sim->files = NULL;
}
