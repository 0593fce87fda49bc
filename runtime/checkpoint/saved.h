/* What a checkpoint holds, part by part. docs/internals/checkpoint-format.md gives the order.
 *
 * Nothing is stored that depends on how a build lays out its memory. Whatever points from one
 * thing to another is made again from the lists of members, so that it cannot disagree. */
#ifndef GP_CHECKPOINT_SAVED_H
#define GP_CHECKPOINT_SAVED_H

#include "archive/archive.h"
#include "entities/table.h"
#include "measure/plot.h"
#include "measure/sampling.h"
#include "results/study.h"

/* checkpoint.c */
int32_t gp_count_jobs_of_deck(void);

/* state.c. Whether the simulation that is polling its host can be saved now. */
bool gp_can_save(const GpSim *sim);

/* Reading needs a new simulation, and leaves it ready for gp_run_commands, or else to be freed. */
void gp_archive_sim(GpArchive *a, GpSim *sim);

int32_t gp_archive_name(GpArchive *a, int32_t name);       /* or GP_NO_NAME */
int32_t gp_archive_block(GpArchive *a, int32_t block);     /* or 0, or the end of the model */
int32_t gp_archive_formula(GpArchive *a, int32_t formula); /* or GP_NO_FORMULA */

/* entities.c. The list comes before the transactions, and the contents after them. */
void gp_archive_entity_list(GpArchive *a);
void gp_archive_entity_contents(GpArchive *a);

/* References. The second may be NULL, or the stand-in for the clock or the variables. */
void *gp_archive_entity(GpArchive *a, GpClass class, void *entity);
GpEntity *gp_archive_any_entity(GpArchive *a, GpEntity *entity);

/* window.c */
void gp_archive_window(GpArchive *a);
void gp_archive_moments(GpArchive *a, GpMoments *moments);

/* samples.c */
void gp_archive_samples(GpArchive *a, GpSampling *sampling);

/* xacts.c */
void gp_archive_xacts(GpArchive *a);
GpXact *gp_archive_xact(GpArchive *a, GpXact *x);   /* a reference, which may be NULL */
GpXact *gp_archive_member(GpArchive *a, GpXact *x); /* one which may not */

/* Unless it `is_ordered`, the members' keys mean nothing. */
void gp_archive_chain(GpArchive *a, GpChain *chain, GpPlace place, void *holder, bool is_ordered);

/* The event chains, the cohorts and the meetings. */
void gp_archive_waits(GpArchive *a);

/* files.c. Before saving: brings the model's files up to date, or stops the run. */
void gp_settle_files(GpSim *sim);
void gp_archive_files(GpArchive *a);

/* results.c */
const char *gp_kept_text(GpArchive *a, GpTexts *texts, const char *text);
void gp_archive_texts(GpArchive *a, GpTexts *texts);
void gp_archive_result(GpArchive *a, GpResult *result);
void gp_archive_plots(GpArchive *a, GpPlots *plots);

/* study.c */
void gp_archive_study(GpArchive *a, GpStudy *study);

#endif
