/* Commands that are written as if transactions performed them, or as if they were performed
 * again. Those before the first run meet a model in which nothing has happened. */
#include "analysis/survey.h"

/* The commands that evaluate their operands at once. */
typedef struct {
    GpVerb verb;
    bool acts;        /* it defines nothing, so it has no business amid a segment */
    bool takes_snas;  /* in GPSS World and GPSS/PC, which otherwise refuse the model */
    const char *in_h; /* what a transaction uses instead */
    const char *in_any;
} Command;

static const Command commands[] = {
    {GP_VERB_RMULT, true, false, "BRMULT", NULL},
    {GP_VERB_RESET, true, false, "BRESET", NULL},
    {GP_VERB_CLEAR, true, false, NULL, NULL},
    {GP_VERB_REPORT, true, false, NULL, NULL},
    {GP_VERB_SHOW, true, true, NULL, "WRITE"},
    {GP_VERB_EQU, false, true, NULL, "ASSIGN or SAVEVALUE"},
    {GP_VERB_INITIAL, false, false, NULL, "SAVEVALUE"},
    {GP_VERB_STORAGE, false, false, "BSTORAGE", NULL},
    {GP_VERB_MATRIX, false, false, NULL, NULL},
    {GP_VERB_START, false, false, NULL, NULL},
};

static const Command let = {.acts = true, .takes_snas = true, .in_h = "BLET"};

static const Command *find_command(const Stmt *stmt)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (has_verb(stmt, commands[i].verb))
            return &commands[i];
    return stmt->is_let ? &let : NULL;
}

static const char *explain(const Model *model, const Command *command)
{
    GpVerb verb;
    const char *block = command->in_h && gp_find_verb(command->in_h, model->dialect, &verb)
                            ? command->in_h
                            : command->in_any;
    return arena_printf(
        model->arena,
        "%s is a command, which no transaction runs: it acts once, before the run%s%s",
        command == &let ? "LET" : gp_verbs[command->verb].name,
        block ? "; the block for that is " : "", block ? block : "");
}

static bool check_own(const Survey *survey, const Stmt *stmt, const Command *command)
{
    const Model *model = survey->model;
    FOR_EACH (Expr, operand, stmt->operands) {
        const Expr *own = sources_of(survey, operand).own;
        if (!own)
            continue;
        const char *text =
            arena_printf(model->arena, "this needs a transaction, but %s", explain(model, command));
        if (operand == own && !command->takes_snas && 1U << model->dialect & GP_MINUTEMAN)
            report_error(model->diagnostics, operand->span, "%s", text);
        else
            warn(survey, MISPLACED_COMMAND, operand->span, "%s", text);
        return true;
    }
    return false;
}

/* Whether transactions go straight from a block to the one that follows it. */
static bool is_amid_segment(const Survey *survey, const Stmt *before)
{
    const Stmt *after = before ? model_block(survey->model, before->block + 1) : NULL;
    if (!after || after->verb == GP_VERB_GENERATE || !is_reachable(survey, before))
        return false;
    FOR_EACH (Edge, edge, survey->flow->nodes[before->block].out)
        if (edge->operand < 0)
            return true;
    return false;
}

static void check_capacity(const Survey *survey, const Stmt *storage)
{
    const Expr *capacity = stmt_operand(storage, A);
    Sources sources = sources_of(survey, capacity);
    if (sources.clock || sources.load || sources.store)
        warn(survey, EVALUATED_ONCE, capacity->span,
             "a capacity is evaluated once, before the run, and does not follow later changes; %s",
             gp_verbs[GP_VERB_BSTORAGE].dialects & 1U << survey->model->dialect
                 ? "change it with BSTORAGE"
                 : "define the greatest, and let a transaction ENTER the units that are off duty");
}

static void check_equation(const Survey *survey, const Stmt *equ)
{
    const Expr *value = stmt_operand(equ, A);
    Sources sources = sources_of(survey, value);
    if ((sources.clock || sources.load) && !equ->label->symbol->is_assigned &&
        survey->equated[equ->label->symbol->index])
        warn(survey, EVALUATED_ONCE, value->span,
             "EQU is evaluated once, before the run, and does not follow later changes; define an "
             "FVARIABLE, and read it as V$%s",
             equ->label->text);
}

static bool may_run(const Stmt *stmt)
{
    return has_flag(stmt, GP_RUNS) || find_last_start(stmt->body);
}

/* A model that defines a storage again between its runs knows how capacities behave. */
static EntitySet *find_redefined(const Survey *survey)
{
    EntitySet *defined = entity_set_new(survey);
    EntitySet *redefined = entity_set_new(survey);
    FOR_EACH (Stmt, stmt, survey->model->statements)
        if (has_verb(stmt, GP_VERB_STORAGE))
            entity_set_add(entity_set_holds(defined, stmt->label) ? redefined : defined,
                           stmt->label);
    return redefined;
}

void warn_of_commands(const Survey *survey)
{
    const Model *model = survey->model;
    const EntitySet *redefined = find_redefined(survey);
    const Stmt *block = NULL;
    FOR_EACH (Stmt, stmt, model->top_level) {
        const Command *command = find_command(stmt);
        block = stmt->block ? stmt : block;
        if (command && !check_own(survey, stmt, command) && command->acts &&
            is_amid_segment(survey, block))
            warn(survey, MISPLACED_COMMAND, stmt->span, "%s", explain(model, command));
        if (has_verb(stmt, GP_VERB_STORAGE) && !entity_set_holds(redefined, stmt->label) &&
            !model->has_computed_commands)
            check_capacity(survey, stmt);
        if (has_verb(stmt, GP_VERB_EQU))
            check_equation(survey, stmt);
        if (may_run(stmt))
            return;
    }
}
