/* The commands, and the list of them that a run works through. */
#include "emit/routines.h"

/* Checkpoints hold a position, which counts the runs and, in a list without GOTO, the stretches of
 * this many commands. */
enum { COMMANDS_PER_STRETCH = 64 };

static bool is_top_level(const Emitter *e)
{
    return !e->block && !e->function->outer;
}

/* What --set may override. */
static Code setting(Emitter *e, const char *kind, const Expr *label, const Expr *written,
                    Code value)
{
    if (!is_top_level(e) || !(label->kind == EXPR_NUMBER || label->kind == EXPR_NAME))
        return value;
    return code(e, C_VALUE, "gp_setting(sim, #, $)", setting_index(e, kind, label, written),
                as_value(e, value));
}

static bool is_literal(const Expr *expr)
{
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        return is_literal(expr->args.items[0]) &&
               (expr->kind == EXPR_UNARY || is_literal(expr->args.items[1]));
    return expr->kind == EXPR_NUMBER || expr->kind == EXPR_STRING;
}

void emit_assignment(Emitter *e, const Stmt *stmt)
{
    const Expr *target = stmt_operand(stmt, A);
    const Expr *written = stmt_operand(stmt, B);
    Code value = assigned_value(e, target, written);
    if (stmt->is_let && is_literal(written))
        value = setting(e, "LET", target, written, value);
    store(e, target, value);
}

static bool may_be_same_storage(const Expr *a, const Expr *b)
{
    if (!is_direct(a) || !is_direct(b) || !a->symbol != !b->symbol)
        return true;
    if (!a->symbol)
        return a->number == b->number;
    return a->symbol == b->symbol || a->symbol->is_equated || b->symbol->is_equated;
}

static bool may_vary(const Model *model, const Expr *storage)
{
    FOR_EACH (Stmt, change, model->capacity_changes)
        if (may_be_same_storage(change->label, storage))
            return true;
    return false;
}

void emit_storage(Emitter *e, const Stmt *stmt)
{
    const Expr *capacity = stmt_operand(stmt, A);
    loop_over_ranges(e, stmt->label);
    perform(e, "gp_@(sim, $, $)",
            may_vary(e->model, stmt->label) ? "change_capacity" : "define_storage",
            (has_verb(e->block, GP_VERB_BSTORAGE) ? entity : declared_entity)(e, stmt->label),
            as_number(e, setting(e, "CAPACITY", stmt->label, capacity, operand(e, capacity))));
}

void emit_initial(Emitter *e, const Stmt *stmt)
{
    const Expr *target = stmt_operand(stmt, A);
    const Expr *written = stmt_operand(stmt, B);
    loop_over_ranges(e, target);
    Code value = !written              ? number_code(e, 1, true)
                 : written->is_keyword ? pure(e, C_VALUE, "gp_unspecified()")
                                       : stored_value(e, written, target_family(target));
    if (is_attribute(target, GP_SNA_X) || is_attribute(target, GP_SNA_XF) ||
        is_attribute(target, GP_SNA_XH) || is_attribute(target, GP_SNA_XL))
        value = setting(e, "INITIAL", target->args.items[0], written, value);
    value = as_value(e, value);
    Expr **cell = target->args.items;
    const char *family = family_name(e, GP_SAVEVALUE, target_family(target));
    if (target->kind == EXPR_NAME)
        perform(e, "gp_fill_matrix(sim, $, $)", entity(e, target), value);
    else if (target->sna == GP_SNA_LS)
        perform(e, "gp_initial_switch(sim, $, $)", entity(e, cell[0]), value);
    else if (gp_snas[target->sna].form == GP_FORM_CELL)
        perform(e, "gp_initial_element(sim, $, $, $, $, @)", entity(e, cell[0]),
                number_or(e, cell[1], 1), number_or(e, cell[2], 1), value, family);
    else
        perform(e, "gp_initial(sim, $, $, @)", entity(e, cell[0]), value, family);
}

void emit_matrix(Emitter *e, const Stmt *stmt)
{
    Code arguments[8] = {declared_entity(e, stmt->label)};
    int rank = stmt->operands.count - 1;
    for (int i = 1; i <= rank; i++)
        arguments[i] = number_or(e, stmt_operand(stmt, i), 1);
    const char *template = arena_printf(e->arena, "gp_define_matrix(sim, $, %d, (double[]){%s})",
                                        rank, holes(e, rank));
    say(e, "$; ", code_from(e, C_INT, template, arguments));
}

static int formula_or_none(const Emitter *e, int definition)
{
    return e->model->formulas.items[definition]->expr ? definition : -1;
}

void emit_table(Emitter *e, const Stmt *stmt)
{
    const Expr *argument = stmt_operand(stmt, A);
    Code table = keep(e, declared_entity(e, stmt->label));
    perform(e, "gp_define_table(sim, $, #, $, $, $)", table, formula_or_none(e, stmt->definition),
            number_or(e, stmt_operand(stmt, B), 0), number_or(e, stmt_operand(stmt, C), 0),
            number_or(e, stmt_operand(stmt, D), 0));
    if (argument && (argument->is_keyword || argument->sign == '-'))
        perform(e, "gp_set_table_mode(sim, $, @, $)", table,
                is_keyword(argument, "RT") ? "GP_TABLE_RATE" : "GP_TABLE_DIFFERENCE",
                number_or(e, stmt_operand(stmt, E), 0));
}

void emit_qtable(Emitter *e, const Stmt *stmt)
{
    perform(e, "gp_define_qtable(sim, $, $, $, $, $)", declared_entity(e, stmt->label),
            entity(e, stmt_operand(stmt, A)), number_or(e, stmt_operand(stmt, B), 0),
            number_or(e, stmt_operand(stmt, C), 0), number_or(e, stmt_operand(stmt, D), 0));
}

/* Returns whether an operand is OFF. */
static bool spare_operands(Emitter *e, const Stmt *stmt)
{
    bool is_off = false;
    FOR_EACH (Expr, spared, stmt->operands) {
        if (spared && spared->is_keyword) {
            is_off = is_keyword(spared, "OFF");
        } else if (spared) {
            loop_over_ranges(e, spared->args.items[0]);
            perform(e, "gp_spare($)", entity(e, spared->args.items[0]));
        }
    }
    return is_off;
}

void emit_reset(Emitter *e, const Stmt *stmt)
{
    spare_operands(e, stmt);
    perform(e, "gp_reset(sim)");
}

void emit_clear(Emitter *e, const Stmt *stmt)
{
    bool keeps_values = spare_operands(e, stmt);
    perform(e, "gp_clear(sim, #)", keeps_values);
}

void emit_rmult(Emitter *e, const Stmt *stmt)
{
    FOR_EACH (Expr, seed, stmt->operands) {
        if (seed)
            perform(e, "gp_rmult(sim, #, $)", seed_index + 1, number_or(e, seed, 0));
        else
            perform(e, "gp_omit_seed(sim, #)", seed_index + 1);
    }
    perform(e, "gp_end_rmult(sim, #)", stmt->operands.count);
}

/* A run may be saved and taken up again, and the commands then go on from here. */
static void run_resumably(Emitter *e, Code run)
{
    if (!is_top_level(e)) {
        say(e, "$; ", run);
        return;
    }
    say(e, "sim->position = #; $; ", ++e->position, run);
    put_label(e, "resume", e->position);
}

void emit_start(Emitter *e, const Stmt *stmt)
{
    Code count = number_or(e, stmt_operand(stmt, A), 1);
    if (stmt == e->facts->last_start)
        count = code(e, C_REAL, "gp_last_count(sim, $)", count);
    const Expr *snap = has_trait(e, GP_REPORTS_SNAPS) ? stmt_operand(stmt, C) : NULL;
    run_resumably(e, code(e, C_INT, "gp_start(sim, $, #, $, $ != 0)", count, !stmt_operand(stmt, B),
                          number_or(e, snap, 0), number_or(e, stmt_operand(stmt, D), 0)));
}

void emit_conduct(Emitter *e, const Stmt *stmt)
{
    Expr only = {.kind = EXPR_CALL};
    if (e->model->sole_experiment)
        only.symbol = g_hash_table_lookup(e->model->symbols, e->model->sole_experiment->name);
    say(e, "gp_begin_experiment(sim); $; gp_end_experiment(sim);",
        call(e, stmt_operand(stmt, A) ? stmt_operand(stmt, A) : &only));
}

void emit_continue(Emitter *e, const Stmt *stmt)
{
    (void)stmt;
    run_resumably(e, code(e, C_INT, "gp_continue(sim)"));
}

void emit_step(Emitter *e, const Stmt *stmt)
{
    run_resumably(e, code(e, C_INT, "gp_step(sim, $)", number_or(e, stmt_operand(stmt, A), 1)));
}

void emit_stop(Emitter *e, const Stmt *stmt)
{
    perform(e, "gp_set_breakpoint(sim, $, $, #)", number_or(e, stmt_operand(stmt, A), 0),
            destination(e, stmt_operand(stmt, B), 0), !is_keyword(stmt_operand(stmt, C), "OFF"));
}

void emit_report(Emitter *e, const Stmt *stmt)
{
    perform(e, "gp_report(sim, #, #)", stmt_operand(stmt, A) != NULL,
            stmt_operand(stmt, B) != NULL);
}

void emit_show(Emitter *e, const Stmt *stmt)
{
    perform(e, "gp_show(sim, $)", as_value(e, operand(e, stmt_operand(stmt, A))));
}

void emit_equ(Emitter *e, const Stmt *stmt)
{
    const Expr *value = stmt_operand(stmt, A);
    if (!stmt->classes)
        perform(e, "gp_equate(sim, @, $)", identifier(e, "name", stmt->label->symbol),
                as_value(e, setting(e, "EQU", stmt->label, value, operand(e, value))));
}

void emit_integrate(Emitter *e, const Stmt *stmt)
{
    perform(e, "gp_define_integral(sim, @, #, #, $, #, $)",
            identifier(e, "name", stmt->label->symbol), stmt->definition,
            formula_or_none(e, stmt->definition + 1), destination(e, stmt_operand(stmt, C), 0),
            formula_or_none(e, stmt->definition + 2), destination(e, stmt_operand(stmt, E), 0));
}

void emit_variable(Emitter *e, const Stmt *stmt)
{
    perform(e, "gp_define_formula($, #)", declared_entity(e, stmt->label), stmt->definition);
}

void emit_function(Emitter *e, const Stmt *stmt)
{
    emit_variable(e, stmt);
    define_points(e, stmt);
}

static bool has_goto(StmtList statements)
{
    FOR_EACH (Stmt, stmt, statements)
        if (stmt->kind == STMT_GOTO || has_goto(stmt->body))
            return true;
    return false;
}

static void end_stretch(Emitter *e)
{
    end_line(e);
    say(e, "sim->position = #;", ++e->position);
    put_label(e, "resume", e->position);
}

/* Commands mostly run once, so they are always a script. Register 1 is its mark among the strings.
 */
void emit_command_list(Emitter *e)
{
    StmtList all = e->model->commands;
    int step = has_goto(all) ? all.count : COMMANDS_PER_STRETCH;
    Function function;
    begin_routine(e, &function, "NULL", true, 1);
    say(e, "goto find_place;");
    put_label(e, "resume", 0);
    for (int first = 0; first < all.count; first += step) {
        if (first)
            end_stretch(e);
        emit_statements(e, (StmtList){all.items + first, MIN(step, all.count - first)});
    }
    end_line(e);
    if (e->facts->start >= START_TIMER) {
        say(e, "sim->site = 0; ");
        run_resumably(e, code(e, C_INT, "gp_start(sim, gp_last_count(sim, 1), true, 0, false)"));
    }
    end_stretch(e);
    say(e, "find_place:\n");
    if (function.collects)
        say(e, "r[1].mark = gp_string_mark(sim);\n");
    for (int position = 0; position < e->position; position++)
        say(e, "if (sim->position == #) goto resume_#;\n", position, position);
    int start = end_scripted(e, 0);

    begin_function(e, &function, NULL);
    say(e, "@;", script_call(e, "NULL", start, "NULL"));
    end_function(e, "static void commands(GpSim *sim)");
}
