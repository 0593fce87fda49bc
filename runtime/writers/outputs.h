/* Where results go, and in which formats: --format and --output. */
#ifndef GP_WRITERS_OUTPUTS_H
#define GP_WRITERS_OUTPUTS_H

#include "results/result.h"

typedef struct {
    const char *name, *extension;
    GpWriter *write_run, *write_study;
} GpFormat;

typedef struct {
    const char *path;
    const GpFormat *format;
} GpOutput;

/* All zeros is text on standard output, and no file. */
typedef struct {
    const GpFormat *format;
    GP_ARRAY(GpOutput) files;
    bool shows_page;         /* --open */
    struct GpLedger *ledger; /* of the files that the run uses, or NULL */
    const char *log_path;    /* of --log, or NULL */
    struct GpLogFile *log;   /* once that is open */
} GpOutputs;

/* Each of these complains if it fails. */
bool gp_choose_format(GpOutputs *outputs, const char *name);
bool gp_add_output(GpOutputs *outputs, const char *path);
bool gp_outputs_spare(const GpOutputs *outputs, const char *input);
bool gp_outputs_spare_model(const GpOutputs *outputs, const GpModel *model);
bool gp_outputs_spare_data(const GpOutputs *outputs); /* the files in the ledger so far */
bool gp_outputs_are_writable(const GpOutputs *outputs);

bool gp_prints_text(const GpOutputs *outputs);
bool gp_writes_json(const GpOutputs *outputs);
bool gp_writes_csv(const GpOutputs *outputs);

/* Writes the files, and standard output unless that `is_printed` already. Complains of each that
 * cannot be written, and goes on to the others. Where the run turns out to have used the file, or
 * another program has opened it meanwhile, the results go to a new one beside it. */
bool gp_deliver(const GpOutputs *outputs, const GpResult *result, bool is_printed);

/* The same for the log, which must be open. */
bool gp_deliver_log(const GpOutputs *outputs);

/* Repeats the warnings on standard error, with each failure and the way to replay it.
 * `program` is the command that runs the model. */
void gp_announce(const GpResult *result, const GpOutputs *outputs, const char *program);

#endif
