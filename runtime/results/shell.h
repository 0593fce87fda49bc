/* Command lines for the user to paste. */
#ifndef GP_RESULTS_SHELL_H
#define GP_RESULTS_SHELL_H

#include "results/result.h"

/* As gp_quoted does. */
const char *gp_quote_word(GpTexts *texts, const char *word);

/* `words`, which may be empty, followed by the option and its quoted value. */
const char *gp_append_option(GpTexts *texts, const char *words, const char *option,
                             const char *value);

#endif
