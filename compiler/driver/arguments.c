/* The subcommands and options as tables, from which come both the parsing and the help. */
#include "driver/arguments.h"

#include <string.h>

#include "driver/failure.h"
#include "driver/platform.h"
#include "driver/warnings.h"
#include "language/command_line.h"
#include "language/tables.h"

typedef struct {
    const char *name, *help;
} Command;

static const Command commands[] = {
#define ACTION(id, name, help) [DO_##id] = {name, help},
#include "driver/actions.def"
};

/* Sets of actions. */
enum {
    RUNNING = 1 << DO_RUN,
    BUILDING = 1 << DO_BUILD,
    DEBUGGING = 1 << DO_DEBUG,
    MERGING = 1 << DO_MERGE,
    SERVING = 1 << DO_LSP,
    TRANSLATING = RUNNING | BUILDING | DEBUGGING | 1 << DO_CHECK | 1 << DO_EMIT | 1 << DO_GRAPH |
                  1 << DO_FACTS | SERVING,
    READING = TRANSLATING | 1 << DO_TEXT,
};

typedef enum {
    DIALECT,
    ENCODING,
    COMPAT,
    ASSUME_NOTHING,
    MPI,
    EXECUTABLE,
    EMBED_SOURCE,
    RESUME,
    FOLDER,
    FORMAT,
    OUTPUT,
    PER_REPLICATION,
    OPEN,
    ASK,
    NO_EFFECT,
    FOR_THE_MODEL
} Effect;

/* An option may have several rows. Its flags are its actions, and all rows that suit take effect.
 */
static const GpOptionInfo options[] = {
#define OPTION(name, argument, effect, actions, help) {name, argument, actions, help},
#include "driver/options.def"
#define GP_OPTION(name, argument, flags, help, reading) {name, argument, RUNNING | DEBUGGING, help},
#include "language/options.def"
};

static const Effect effects[] = {
#define OPTION(name, argument, effect, actions, help) effect,
#include "driver/options.def"
#define GP_OPTION(...) FOR_THE_MODEL,
#include "language/options.def"
};

enum { HELP_COLUMN = 24 };

static char *dialect_names(void)
{
    GString *names = g_string_new(gp_dialects[0].name);
    for (int i = 1; i < GP_DIALECT_COUNT; i++)
        g_string_append_printf(names, ", %s", gp_dialects[i].name);
    return g_string_free(names, FALSE);
}

static void print_options(FILE *out, const char *heading, bool for_the_model)
{
    fprintf(out, "\n%s:\n", heading);
    for (const GpOptionInfo *option = options; option < options + G_N_ELEMENTS(options); option++) {
        g_autofree char *usage = g_strjoin(" ", option->name, option->argument, NULL);
        if (option->help && (effects[option - options] == FOR_THE_MODEL) == for_the_model)
            fprintf(out, "  %-*s %s\n", HELP_COLUMN, usage, option->help);
    }
}

void print_help(FILE *out)
{
    fputs("Usage: gpssc COMMAND MODEL [OPTION]...\n"
          "       gpssc merge SHARD.json... [OPTION]...\n"
          "       gpssc lsp [OPTION]...\n"
          "       gpssc --help | --version\n"
          "Compiles a GPSS model to C, and the C to a native executable.\n"
          "\nCommands:\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-*s %s\n", HELP_COLUMN, commands[i].name, commands[i].help);
    print_options(out, "Build options", false);
    print_options(out, "Run options", true);
    print_warning_help(out, HELP_COLUMN);
    g_autofree char *dialects = dialect_names();
    fprintf(out,
            "\nDialects: %s. The first is the default.\n"
            "%s\n"
            "Exit status: 0 done, 1 model rejected, 2 bad command line,\n"
            "3 the simulation stopped on an error, 4 the environment failed.\n",
            dialects, platform.help);
}

static bool find_command(const char *word, Action *action)
{
    GpSpelling spelling = {.typed = word};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(word, commands[i].name)) {
            *action = (Action)i;
            return true;
        }
        gp_spelling_offer(&spelling, commands[i].name);
    }
    if (*word == '-')
        complain("a command comes first, as in 'gpssc run MODEL %s'", word);
    else if (g_file_test(word, G_FILE_TEST_IS_REGULAR))
        complain("a command comes first, as in 'gpssc run %s'", word);
    else
        complain_of_unknown("command", &spelling);
    return false;
}

static bool set_dialect(ParseOptions *parse, const char *name)
{
    parse->has_dialect = gp_find_dialect(name, &parse->dialect);
    if (!parse->has_dialect) {
        g_autofree char *dialects = dialect_names();
        complain("unknown dialect '%s'; the dialects are %s", name, dialects);
    }
    return parse->has_dialect;
}

static bool set_encoding(ParseOptions *parse, const char *name)
{
    bool is_known = source_knows_encoding(name);
    if (!is_known)
        complain("unknown encoding '%s'; the usual ones are CP1251, CP1252, CP866 and UTF-16",
                 name);
    parse->encoding = name;
    return is_known;
}

static bool apply(Arena *arena, Arguments *arguments, Effect effect, const char *value)
{
    switch (effect) {
    case DIALECT:
        return set_dialect(&arguments->translation.parse, value);
    case ENCODING:
        return set_encoding(&arguments->translation.parse, value);
    case COMPAT:
        arguments->translation.parse.compat = true;
        break;
    case ASSUME_NOTHING:
        arguments->translation.facts.assumes_nothing = true;
        break;
    case EXECUTABLE:
        arguments->executable = value;
        break;
    case EMBED_SOURCE:
        arguments->translation.embeds_source = true;
        break;
    case RESUME:
        arguments->resume = value;
        break;
    case MPI:
        arguments->uses_mpi = true;
        break;
    case FOLDER:
        LIST_PUSH(arena, arguments->folders, (char *)value);
        break;
    case FORMAT:
        arguments->format = value;
        break;
    case OUTPUT:
        LIST_PUSH(arena, arguments->outputs, (char *)value);
        break;
    case PER_REPLICATION:
        arguments->per_replication = true;
        break;
    case OPEN:
        arguments->opens_report = true;
        break;
    case ASK:
        arguments->asks = true;
        break;
    case NO_EFFECT:
    case FOR_THE_MODEL:
        break;
    }
    return true;
}

/* Returns how many words the option takes up, or 0 after a complaint. */
static int parse_option(Arena *arena, char **words, Arguments *arguments)
{
    if (g_str_has_prefix(words[0], "-W") && TRANSLATING & 1U << arguments->action)
        return parse_warning_option(words[0], &arguments->translation.warnings);
    Action action = arguments->action;
    GpTypedOption typed;
    gp_take_option(words, options, G_N_ELEMENTS(options), &typed);
    if (!typed.info) {
        gp_spelling_offer(&typed.spelling, "--version");
        complain_of_unknown("option", &typed.spelling);
        return 0;
    }
    bool suits = false;
    Effect effect = FOR_THE_MODEL;
    for (size_t row = 0; row < G_N_ELEMENTS(options); row++) {
        if (!g_str_equal(typed.name, options[row].name))
            continue;
        effect = effects[row];
        if (!(options[row].flags & 1U << action))
            continue;
        suits = true;
        Words *kept = effect == FOR_THE_MODEL ? &arguments->run_options : &arguments->build_options;
        for (int i = 0; i < typed.word_count && effect != RESUME && effect != ASK; i++)
            LIST_PUSH(arena, *kept, words[i]);
        if (!*typed.fault && !apply(arena, arguments, effect, typed.value))
            return 0;
    }
    if (!suits)
        complain("'%s' does not take %s%s", commands[action].name, typed.name,
                 effect == FOR_THE_MODEL ? "; give it to 'run', or to the executable"
                 : action == DO_RUN && effect == EXECUTABLE ? "; --output FILE saves the results"
                                                            : "");
    else if (*typed.fault)
        complain("%s", typed.fault);
    return suits && !*typed.fault ? typed.word_count : 0;
}

static bool asks_about_gpssc(char **words, Action *action)
{
    for (char **word = words; *word && !g_str_equal(*word, "--"); word++) {
        bool wants_help = g_str_equal(*word, "--help") || g_str_equal(*word, "-h") ||
                          (word == words && g_str_equal(*word, "help"));
        if (wants_help || g_str_equal(*word, "--version")) {
            *action = wants_help ? DO_HELP : DO_VERSION;
            return true;
        }
    }
    return false;
}

bool parse_arguments(Arena *arena, char **words, Arguments *arguments)
{
    *arguments = (Arguments){0};
    if (!*words) {
        print_help(stderr);
        return false;
    }
    if (asks_about_gpssc(words, &arguments->action))
        return true;
    if (!find_command(*words++, &arguments->action))
        return false;
    arguments->translation.product = arguments->action == DO_CHECK   ? MAKE_NOTHING
                                     : arguments->action == DO_GRAPH ? MAKE_GRAPH
                                     : arguments->action == DO_FACTS ? MAKE_FACTS
                                                                     : MAKE_C;
    arguments->translation.is_built = arguments->action == DO_BUILD;
    arguments->translation.facts.pauses_everywhere = arguments->action == DO_DEBUG;
    arguments->translation.facts.assumes_nothing = arguments->action == DO_DEBUG;

    for (bool has_options = true; *words;) {
        int count = 1;
        if (has_options && g_str_equal(*words, "--")) {
            has_options = false;
        } else if (has_options && **words == '-') {
            count = parse_option(arena, words, arguments);
        } else if (arguments->action == DO_MERGE) {
            LIST_PUSH(arena, arguments->shards, *words);
        } else if (arguments->action == DO_LSP) {
            complain("'lsp' takes no model: an editor starts it, and sends it the text");
            return false;
        } else if (!arguments->model) {
            arguments->model = *words;
        } else {
            complain("one model at a time: got '%s' and '%s'%s", arguments->model, *words,
                     g_ascii_strcasecmp(*words, "START") == 0
                         ? "; write the count as in --start 100"
                         : "");
            return false;
        }
        if (count == 0)
            return false;
        words += count;
    }
    LIST_PUSH(arena, arguments->folders, NULL);
    arguments->translation.parse.allowed_folders = (const char *const *)arguments->folders.items;
    if (arguments->model || arguments->shards.count || arguments->action == DO_LSP)
        return true;
    if (arguments->action == DO_MERGE)
        complain("no shard given: gpssc merge SHARD.json...");
    else
        complain("no model given: gpssc %s MODEL", commands[arguments->action].name);
    return false;
}
