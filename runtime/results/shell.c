#include "results/shell.h"

#include "base/quoting.h"

const char *gp_quote_word(GpTexts *texts, const char *word)
{
    char *quoted = gp_quoted(word);
    GP_PUSH(*texts, quoted);
    return quoted;
}

const char *gp_append_option(GpTexts *texts, const char *words, const char *option,
                             const char *value)
{
    return gp_keep(texts, "%s%s%s %s", words, *words ? " " : "", option,
                   gp_quote_word(texts, value));
}
