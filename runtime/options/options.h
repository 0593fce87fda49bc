/* The command line of a model's executable. */
#ifndef GP_OPTIONS_OPTIONS_H
#define GP_OPTIONS_OPTIONS_H

#include "archive/checkpoint_file.h"
#include "watch/trace.h"
#include "writers/outputs.h"

enum { GP_DEFAULT_MAX_STALL = 1000000000 };
#define GP_MAX_COUNT ((int64_t)1 << 53)

typedef GP_ARRAY(const char *) GpWords;

/* An option as it was typed. One that takes no value has the empty one. */
typedef struct {
    const char *name, *value;
} GpGiven;

/* Most fields come from the rows, in their order. */
typedef struct { // NOLINT(*Padding)
    GP_ARRAY(GpGiven) given;
#define FLAG(field) bool field;
#define WORD(field) const char *field;
#define WORDS(field) GpWords field;
#define WHOLE(field, ...) \
    int64_t field;        \
    bool has_##field;
#define REAL(field, ...) \
    double field;        \
    bool has_##field;
#define BY(...)
#define GP_OPTION(name, argument, flags, help, reading) reading
#include "language/options.def"
#undef FLAG
#undef WORD
#undef WORDS
#undef WHOLE
#undef REAL
#undef BY
    bool wants_help;
    GpWords folders; /* ends in NULL */
    GpOutputs outputs;
    GpTraceLimits trace_limits;
    int64_t shard, shard_count; /* or 0 */
    double precision;           /* a fraction, or 0 */
    double warmup;
    bool finds_warmup;
    GpCheckpointFile resumed; /* once gp_open_resumed has read it */
} GpOptions;

/* `words` ends in NULL and leaves out the program's name. Complains, if it returns false. */
bool gp_parse_options(GpOptions *options, char **words);

/* As if it had been typed. The value must outlive the options. */
bool gp_add_option(GpOptions *options, const char *name, const char *value);
void gp_free_options(GpOptions *options);

void gp_print_options(FILE *out);

/* The flags of language/options.def. */
enum { GP_DECIDES = 1, GP_FOR_CONSOLE = 2, GP_OF_RUN = 4, GP_OF_EXPERIMENT = 8, GP_FILTERS = 16 };

/* False too if there is no option of that name, which begins with "--". */
bool gp_option_has(const char *name, unsigned flag);

/* `words`, followed by the options that have the flag, as a shell would take them. */
const char *gp_spell_options(const GpOptions *options, unsigned flag, const char *words,
                             GpTexts *texts);

/* What the command line says to every simulation. */
GpRunOptions gp_run_options(const GpOptions *options);

#endif
