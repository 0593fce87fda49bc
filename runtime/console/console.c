/* The console's dialogue, and how it takes turns with the model's own commands.
 *
 * Those run as in any executable. Where one of their runs is about to begin for the first time, or
 * has been halted, the dialogue is held inside the host's hook. It returns when the user has taken
 * that run to its end, and so the commands go on from wherever they were, in a loop or an
 * experiment too. */
#include "console/console.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "console/session.h"
#include "core/scheduler.h"
#include "files/files.h"
#include "host/process.h"
#include "language/tables.h"
#include "measure/scratch.h"
#include "options/settings.h"
#include "reader/expression.h"
#include "results/complaint.h"
#include "results/snapshot.h"
#include "run/run.h"
#include "watch/stops.h"
#include "writers/text.h"

enum { SHOWN_STEPS = 20 };

static GpConsole *console_of(const GpSim *sim)
{
    return sim->options.host_data;
}

static void say(char *message)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", message);
    fflush(stderr);
    free(message);
}

/* A line that the user has typed, in its parts. */
typedef struct {
    const char *text;
    GpWord verb; /* empty if the line has a label */
    char *operand;
} Line;

static bool is_verb(const Line *line, const char *verb)
{
    return strcmp(line->verb.text, verb) == 0;
}

static bool starts_definition(const char *text)
{
    for (const GpVerbInfo *verb = gp_verbs; verb < gp_verbs + GP_VERB_TOTAL; verb++) {
        size_t length = strlen(verb->name);
        if (!(verb->flags & GP_IS_BLOCK) && *verb->label &&
            strncasecmp(text, verb->name, length) == 0 && isblank((unsigned char)text[length]))
            return true;
    }
    return false;
}

static char *trimmed_copy(const char *text)
{
    size_t length = 0;
    for (bool is_quoted = false; text[length] && (is_quoted || text[length] != ';'); length++)
        is_quoted ^= text[length] == '"';
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return memcpy(gp_allocate(length + 1), text, length);
}

static Line split_line(const char *text)
{
    Line line = {.text = text};
    text += strspn(text, " \t");
    size_t length = strcspn(text, " \t;(");
    line.operand = trimmed_copy(text + length + strspn(text + length, " \t"));
    for (size_t i = 0; i < length && i < GP_MAX_WORD && !starts_definition(line.operand); i++)
        line.verb.text[i] = (char)toupper((unsigned char)text[i]);
    return line;
}

static void obey(GpSim *sim, void *data)
{
    const Line *line = data;
    for (const GpConsoleCommand *command = gp_console_commands; command->name; command++) {
        if (is_verb(line, command->name)) {
            command->obey(console_of(sim), line->operand);
            return;
        }
    }
    if (!is_verb(line, "CONTINUE") || sim->termination_count > 0)
        gp_run_text(sim, is_verb(line, "STEP") && !*line->operand ? "STEP 1" : line->text);
    else if (console_of(sim)->follows_model)
        sim->is_halted = false;
    else
        gp_stop(sim, "no run is in progress; begin one with START or UNTIL");
}

/* A fault in the middle of a run leaves a block half done. Any other leaves all as it was. */
static void recover(GpConsole *console, bool is_typed)
{
    GpSim *sim = console->sim;
    console->has_failed = true;
    if (sim->is_running || !is_typed) {
        say(gp_describe_stop(sim));
        console->follows_model = false;
    } else {
        fflush(stdout);
        fprintf(stderr, "error: %s\n", sim->message);
    }
    if (sim->is_running) {
        console->is_broken = true;
        puts("The state can still be inspected. CLEAR allows another run.");
    }
    sim->is_running = false;
    sim->run_mark.limit = SIZE_MAX;
    sim->steps_left = -1;
    sim->plus_site = 0;
}

/* Returns whether it has taken the run in progress to its end. */
static bool obey_line(GpConsole *console, const char *text)
{
    GpSim *sim = console->sim;
    Line line = split_line(text);
    bool had_run = sim->termination_count > 0;
    console->is_obeying = true;
    console->conducts = is_verb(&line, "CONDUCT");
    gp_doubt_files(sim);
    GpFailure failure = gp_protect(sim, obey, &line);
    console->is_obeying = false;
    console->last_time = INFINITY;
    gp_free_query(console->condition);
    console->condition = NULL;
    free(line.operand);
    if (failure == GP_EXITED)
        console->is_over = true;
    else if (failure != GP_FAILED_NOT)
        recover(console, true);
    if (failure != GP_FAILED_NOT)
        return false;
    if (is_verb(&line, "START") || is_verb(&line, "CLEAR") || is_verb(&line, "CONDUCT"))
        console->follows_model = false;
    console->is_broken &= !is_verb(&line, "CLEAR");
    bool has_run = is_verb(&line, "START") || is_verb(&line, "CONTINUE") ||
                   is_verb(&line, "UNTIL") || is_verb(&line, "STEP");
    if (has_run && (sim->is_halted || is_verb(&line, "STEP")))
        gp_tell_position(console, "");
    if (had_run && is_verb(&line, "UNTIL") && !sim->is_halted)
        puts("The run has ended first.");
    return is_verb(&line, "CONTINUE") && !sim->is_halted;
}

/* Returns when the model's commands are to go on, or the session is over. */
static void converse(GpConsole *console)
{
    for (bool has_finished = false;
         !console->is_over && !(has_finished && console->follows_model);) {
        char *text = gp_read_command(console);
        console->is_over = !text;
        has_finished = text && obey_line(console, text);
        free(text);
    }
}

/* From a hook of one of the model's own runs, which is then left with nothing to do. */
static void take_over(GpConsole *console)
{
    GpSim *sim = console->sim;
    sim->is_running = false;
    sim->run_mark.limit = SIZE_MAX;
    converse(console);
    if (console->is_over)
        gp_exit(sim);
    sim->prints_report = false;
    sim->failure = GP_FAILED_NOT;
}

static void greet(GpConsole *console)
{
    GpSim *sim = console->sim;
    printf("%s: %d blocks, dialect %s. HELP lists the commands.\n", sim->model->title,
           sim->model->block_count, console->plan->result.origin.dialect);
    if (gp_jobs[1])
        puts("This is the first job of the deck; the console runs no other.");
    if (console->lacks_start) {
        puts("The model has no START: run it with START, STEP or UNTIL.");
        sim->termination_count = 0;
        console->follows_model = false;
    } else if (sim->steps_left < 0) {
        printf("Paused before START %lld. CONTINUE runs it.\n", (long long)sim->termination_count);
    }
}

static void advance(GpSim *sim, double time)
{
    double last_time = console_of(sim)->last_time;
    if (time <= last_time + gp_tie_tolerance(sim, last_time))
        return;
    /* Integration has already been taken up to the event, and so the clock must follow. */
    if (!sim->integrator)
        sim->now = last_time;
    gp_halt(sim);
}

static void begin_run(GpSim *sim)
{
    GpConsole *console = console_of(sim);
    if (console->is_broken) {
        sim->is_running = false;
        gp_stop(sim, "the last run stopped on an error; CLEAR comes before another");
    }
    if (!console->has_opened) {
        console->has_opened = true;
        greet(console);
        if (sim->steps_left < 0)
            take_over(console);
    }
    console->has_moved = false;
    sim->passes_breakpoint &= sim->paused != NULL;
    console->host.advance = console->last_time < INFINITY ? advance : NULL;
    sim->options.traces_all = console->traces || sim->steps_left >= 0;
    sim->reserve = 0;
    gp_choose_observed_blocks(sim);
}

static void end_run(GpSim *sim)
{
    GpConsole *console = console_of(sim);
    if (console->is_obeying && console->conducts && sim->is_halted)
        gp_stop(sim, "the experiment is abandoned, since its run was halted");
    if (console->is_obeying || !sim->is_halted)
        return;
    gp_tell_position(console, "");
    take_over(console);
}

static bool is_between_blocks(const GpSim *sim)
{
    return sim->is_between_moves || sim->paused;
}

/* A run halts before its next move. A computation that never gets there can only be broken off. */
static void interrupt(GpConsole *console)
{
    GpSim *sim = console->sim;
    if (console->is_interactive)
        putchar('\n');
    if (!sim->is_running || sim->is_halted)
        gp_stop(sim, "interrupted in the middle of a computation");
    puts(is_between_blocks(sim) ? "Interrupted."
                                : "Halting after this block; Ctrl-C again breaks it off.");
    fflush(stdout);
    gp_halt(sim);
}

/* With no reserve of moves, it is called again before the very next one. */
static void poll(GpSim *sim)
{
    GpConsole *console = console_of(sim);
    GpValue value;
    if (gp_take_interrupt())
        interrupt(console);
    if (!is_between_blocks(sim) || (!console->condition && console->last_time == INFINITY))
        return;
    if (!sim->paused && !sim->current.head && !sim->deferred.head && !gp_first_scheduled(sim)) {
        puts("No event is left.");
        gp_halt(sim);
    }
    if (console->condition && console->has_moved && gp_try_query(sim, console->condition, &value) &&
        value.number != 0)
        gp_halt(sim);
    console->has_moved = true;
    sim->reserve = 0;
}

static void trace(GpSim *sim, const GpXact *x, int block, const GpRefusal *refusal)
{
    if (console_of(sim)->traces || x->flags & GP_IS_TRACED || sim->steps_left < SHOWN_STEPS)
        gp_put_trace(stdout, sim, x, block, refusal);
}

static void report(GpSim *sim, bool lists_all_xacts)
{
    GpConsole *console = console_of(sim);
    GpReport *snapshot = gp_take_snapshot(sim, lists_all_xacts);
    snapshot->number = ++console->report_count;
    gp_write_entry(stdout, &console->plan->result.origin, (GpEntry){.report = snapshot});
    gp_free_report(snapshot);
}

static void journal(GpSim *sim, const char *line)
{
    (void)sim;
    puts(line);
}

static void notice(GpSim *sim, const char *line)
{
    say(gp_describe_notice(sim, line));
}

static void obey_model(GpSim *sim, void *unused)
{
    (void)unused;
    sim->model->commands(sim);
}

static void close_files(GpSim *sim, void *unused)
{
    (void)unused;
    gp_exit(sim);
}

static void hold_session(GpConsole *console)
{
    GpSim *sim = console->sim;
    gp_open_input(console);
    GpFailure failure = gp_protect(sim, obey_model, NULL);
    console->has_opened = true;
    console->follows_model = false;
    if (gp_exit_status(failure) != GP_EXIT_DONE)
        recover(console, false);
    else if (!console->is_over)
        puts("The model's commands are done.");
    sim->is_running = sim->in_experiment = false;
    converse(console);
    if (gp_protect(sim, close_files, NULL) != GP_EXITED)
        recover(console, true);
}

static GpExitStatus run(GpPlan *plan, bool lacks_start)
{
    GpConsole console = {.plan = plan,
                         .host = {.report = report,
                                  .journal = journal,
                                  .notice = notice,
                                  .begin_run = begin_run,
                                  .end_run = end_run,
                                  .poll = poll,
                                  .trace = trace},
                         .is_interactive = gp_is_terminal(stdin) && gp_is_terminal(stdout),
                         .lacks_start = lacks_start,
                         .follows_model = true,
                         .traces = plan->options->traces,
                         .last_time = INFINITY};
    GpValue *overrides = gp_new_overrides(plan->model, &plan->result.origin.settings, NULL, 0);
    GpRunOptions options = gp_run_options(plan->options);
    options.host = &console.host;
    options.host_data = &console;
    options.overrides = overrides;
    options.data = gp_data_at(&plan->data, &plan->study, 0);
    console.sim = gp_new_sim(plan->model, &options);
    hold_session(&console);
    gp_free_sim(console.sim);
    gp_free_overrides(plan->model, overrides);
    if (fflush(stdout) != 0 || ferror(stdout))
        return GP_EXIT_ENVIRONMENT;
    return console.has_failed && !console.is_interactive ? GP_EXIT_STOPPED : GP_EXIT_DONE;
}

static bool suits_console(const GpOptions *options)
{
    for (size_t i = 0; i < options->given.count; i++) {
        const char *name = options->given.items[i].name;
        if (!gp_option_has(name, GP_FOR_CONSOLE))
            return gp_complain("'debug' does not take %s; give it to 'run'", name);
    }
    return true;
}

int gp_console_main(int argc, char **argv)
{
    argc = gp_begin_program(argc, argv);
    GpOptions options;
    GpExitStatus status = GP_EXIT_USAGE;
    if (gp_parse_options(&options, argv + (argc > 0)) && !options.wants_help &&
        suits_console(&options)) {
        GpPlan plan;
        bool lacks_start = gp_jobs[0]->start == GP_START_MISSING && !options.start;
        options.start += lacks_start;
        gp_prepare_process(&options);
        if (gp_make_plan(&plan, &options))
            status = run(&plan, lacks_start);
        gp_free_plan(&plan);
    }
    gp_free_options(&options);
    return (int)status;
}
