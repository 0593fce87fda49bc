/* The files that a run reads and writes, over all its jobs and replications. Results and
 * checkpoints must spare them, and a run is resumed only with the inputs that it began with.
 * Threads share a ledger. Wherever one is taken, NULL stands for a run that keeps none. */
#ifndef GP_FILES_LEDGER_H
#define GP_FILES_LEDGER_H

#include "archive/archive.h"

typedef struct GpLedger GpLedger;

GpLedger *gp_new_ledger(void);
void gp_free_ledger(GpLedger *ledger);

/* Keeps the model from using a checkpoint's file, and has the ledger take digests. */
void gp_reserve_checkpoint(GpLedger *ledger, const char *path);
bool gp_is_reserved(GpLedger *ledger, const char *path);

/* Paths are those of paths.h. `name` leads to the path again when the run is resumed. */
void gp_enter_opening(GpLedger *ledger, const char *path, const char *name);
void gp_enter_writing(GpLedger *ledger, const char *path);

/* False if the file has changed between its opening and the resuming of the run. */
bool gp_enter_reading(GpLedger *ledger, const char *path);

bool gp_run_reads(GpLedger *ledger, const char *path);

/* Whether the run has opened, read or written the file, by any name. */
bool gp_run_uses(GpLedger *ledger, const char *path);

/* The path of each file that the run has read and not written, in turn; NULL after the last.
 * `*next` starts at 0. Only once all threads have ended. */
const char *gp_next_input(GpLedger *ledger, size_t *next);

/* What another process needs to know, as texts that the caller frees; NULL when all is told. */
char *gp_take_news(GpLedger *ledger);
void gp_enter_news(GpLedger *ledger, const char *news);

/* Reading refuses the archive if a file that the run has read has changed. */
void gp_archive_ledger(GpArchive *a, GpLedger *ledger, const GpModel *const *jobs,
                       const char *const *allowed);

#endif
