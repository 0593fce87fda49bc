#include "base/quoting.h"

#include <string.h>

#include "base/base.h"
#include "base/format.h"

static bool is_plain(const char *word)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789%+,-./:=@_";
    return *word && !word[strspn(word, plain)];
}

/* cmd.exe acts on these signs even in single quotes, and only a Unix shell can escape a quote. */
static bool needs_double_quotes(const char *word)
{
    return strpbrk(word, "&<>|^'");
}

/* Whether a Unix shell, PowerShell and cmd.exe would all pass it on unchanged. */
static bool survives_double_quotes(const char *word)
{
    return !strpbrk(word, "$`\"!") && !strstr(word, "\\\\") && word[strlen(word) - 1] != '\\';
}

char *gp_quoted(const char *word)
{
    static const char escaped_quote[] = "'\\''";
    if (is_plain(word))
        return gp_format("%s", word);
    if (needs_double_quotes(word) && survives_double_quotes(word))
        return gp_format("\"%s\"", word);
    char *quoted = gp_allocate(strlen(word) * strlen(escaped_quote) + sizeof "''");
    char *end = stpcpy(quoted, "'");
    for (const char *next = word; *next; next++)
        end = *next == '\'' ? stpcpy(end, escaped_quote) : mempcpy(end, next, 1);
    *end = '\'';
    return quoted;
}
