/* Only the console calls this, and so only it needs libedit. */
#include "os/editing.h"

#include <editline/readline.h>
#include <locale.h>
#include <string.h>

static const GpEditor *present; /* libedit's callbacks take no data */

/* libedit needs the user's locale to accept letters beyond ASCII. Nothing else may see it: in a
 * Turkish one, i is not the lower case of I. */
static void use_locale_of_user(bool is_used)
{
    setlocale(LC_CTYPE, is_used ? "" : "C");
}

static char *next_match(const char *prefix, int state)
{
    return present->next_match(rl_line_buffer, (size_t)rl_point - strlen(prefix), prefix, !state);
}

static char **complete(const char *prefix, int start, int end)
{
    (void)start;
    (void)end;
    rl_attempted_completion_over = 1; /* or it would offer the names of files */
    use_locale_of_user(false);
    char **matches = rl_completion_matches(prefix, next_match);
    use_locale_of_user(true);
    return matches;
}

char *gp_edit_line(const GpEditor *editor)
{
    present = editor;
    rl_readline_name = "gpssc";
    rl_basic_word_break_characters = rl_completer_word_break_characters = editor->word_breaks;
    rl_attempted_completion_function = complete;
    use_locale_of_user(true);
    char *line = readline(editor->prompt);
    if (line && *line)
        add_history(line);
    use_locale_of_user(false);
    return line;
}
