/* Lines from a terminal, with history and completion, or from a script; and Ctrl-C. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "console/session.h"
#include "os/editing.h"
#include "os/signals.h"

static volatile sig_atomic_t is_interrupted;
static const GpSim *completed_sim;

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = 1;
}

bool gp_take_interrupt(void)
{
    if (!is_interrupted)
        return false;
    is_interrupted = 0;
    return true;
}

/* The console's commands, GPSS's, and then the model's names. NULL past the last. */
static const char *word_at(int index, bool *is_name)
{
    *is_name = false;
    for (const GpConsoleCommand *command = gp_console_commands; command->name; command++)
        if (index-- == 0)
            return command->name;
    for (const char *const *verb = gp_console_verbs; *verb; verb++)
        if (index-- == 0)
            return *verb;
    *is_name = true;
    return index < completed_sim->name_count ? completed_sim->names[index].text : NULL;
}

/* A line begins with a command, or with a name if no command fits. */
static char *next_match(const char *line, size_t start, const char *prefix, bool is_first)
{
    static int index;
    static bool has_command;
    if (is_first) {
        index = 0;
        has_command = false;
    }
    size_t length = strlen(prefix);
    bool takes_command = strspn(line, " \t") >= start || strncasecmp(line, "HELP ", 5) == 0;
    bool is_name = false;
    for (const char *word; (word = word_at(index++, &is_name));) {
        if ((is_name ? !has_command : takes_command) && strncasecmp(word, prefix, length) == 0) {
            has_command |= !is_name;
            return gp_format("%s", word);
        }
    }
    return NULL;
}

void gp_open_input(const GpConsole *console)
{
    gp_handle_ctrl_c(note_interrupt, false);
    completed_sim = console->sim;
}

/* Ctrl-C drops the line that is being typed. */
static char *read_from_terminal(void)
{
    static char word_breaks[] = " \t,()$*#+-/\\^@<>=|'\"";
    static const GpEditor editor = {"gpss> ", word_breaks, next_match};
    char *line = NULL;
    gp_take_interrupt();
    gp_handle_ctrl_c(note_interrupt, true);
    do {
        line = gp_edit_line(&editor);
        if (!line)
            putchar('\n');
    } while (gp_take_interrupt() && !line);
    gp_handle_ctrl_c(note_interrupt, false);
    return line;
}

/* Each command is echoed, so that the output reads as a dialogue. */
static char *read_from_script(void)
{
    GP_ARRAY(char) bytes = {0};
    for (int byte = 0; byte != '\n' && (byte = getchar()) != EOF;)
        GP_PUSH(bytes, (char)byte);
    if (!bytes.count)
        return NULL;
    GP_PUSH(bytes, '\0');
    char *line = bytes.items;
    line[strcspn(line, "\r\n")] = '\0';
    if (*line)
        printf("gpss> %s\n", line);
    gp_take_interrupt();
    return line;
}

char *gp_read_command(const GpConsole *console)
{
    fflush(stderr);
    fflush(stdout);
    char *line = console->is_interactive ? read_from_terminal() : read_from_script();
    fflush(stdout);
    return line;
}
