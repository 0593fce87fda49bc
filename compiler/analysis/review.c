/* Surveys a model, and calls the checks. */
#include "analysis/review.h"

#include "analysis/survey.h"
#include "syntax/parse.h"

bool is_reachable(const Survey *survey, const Stmt *block)
{
    return survey->flow->nodes[block->block].is_reachable;
}

int count_moves(const Survey *survey, const Stmt *block)
{
    int moves = 0;
    FOR_EACH (Edge, edge, survey->flow->nodes[block->block].out)
        moves += edge->kind == EDGE_MOVE;
    return moves;
}

int line_of(const Stmt *stmt)
{
    return span_position(stmt->span).line;
}

bool is_constant(const Survey *survey, const Expr *expr, double *value)
{
    if (expr && expr->kind == EXPR_NAME && is_direct(expr))
        expr = survey->equated[expr->symbol->index];
    *value = expr ? expr->number : 0;
    return expr && expr->kind == EXPR_NUMBER;
}

static bool is_load(const Expr *expr)
{
    if (expr->kind == EXPR_BINARY && expr->op == OP_ADD)
        return is_load(expr->args.items[0]) || is_load(expr->args.items[1]);
    return is_attribute(expr, GP_SNA_Q) || is_attribute(expr, GP_SNA_S) ||
           is_attribute(expr, GP_SNA_CH) || is_attribute(expr, GP_SNA_F) ||
           is_attribute(expr, GP_SNA_SF);
}

bool asks_for_room(const Stmt *block)
{
    const Expr *word = block->operator;
    if (has_verb(block, GP_VERB_GATE))
        return is_keyword(word, "SNF") || is_keyword(word, "NU");
    for (int side = A; side <= B && has_verb(block, GP_VERB_TEST); side++) {
        const Expr *term = stmt_operand(block, side);
        bool is_capped = word->text[0] != (side == A ? 'G' : 'L');
        if (is_load(term) ? is_capped : is_attribute(term, GP_SNA_R))
            return true;
    }
    return false;
}

static const Expr **find_equated(const Model *model)
{
    const Expr **values = arena_alloc(model->arena, (size_t)model->names.count * sizeof *values);
    bool *is_seen = arena_alloc(model->arena, (size_t)model->names.count * sizeof(bool));
    FOR_EACH (Stmt, stmt, model->statements) {
        if (!has_verb(stmt, GP_VERB_EQU))
            continue;
        int name = stmt->label->symbol->index;
        values[name] = is_seen[name] ? NULL : stmt_operand(stmt, A);
        is_seen[name] = true;
    }
    return values;
}

static GHashTable *find_stores(const Survey *survey)
{
    Arena *arena = survey->model->arena;
    GHashTable *stores = arena_pointer_map(arena);
    FOR_EACH (Stmt, stmt, survey->live_statements) {
        const Expr *target = stmt_operand(stmt, A);
        if (stmt->kind == STMT_ASSIGN || has_verb(stmt, GP_VERB_INITIAL))
            target = target->kind == EXPR_SNA && target->args.count ? target->args.items[0] : NULL;
        else if (!has_verb(stmt, GP_VERB_SAVEVALUE))
            continue;
        if (!target || target->class < GP_SAVEVALUE || target->class > GP_FLOAT_SAVEVALUE ||
            !entity_id(survey, target))
            continue;
        void *key = GSIZE_TO_POINTER(entity_id(survey, target));
        if (!g_hash_table_contains(stores, key))
            g_hash_table_insert(stores, key, ARENA_NEW(arena, StmtList));
        StmtList *list = g_hash_table_lookup(stores, key);
        LIST_PUSH(arena, *list, stmt);
    }
    return stores;
}

StmtList stores_of(const Survey *survey, const Expr *sna)
{
    int64_t id =
        sna->kind == EXPR_SNA && sna->args.count ? entity_id(survey, sna->args.items[0]) : 0;
    const StmtList *list = g_hash_table_lookup(survey->stores, GSIZE_TO_POINTER(id));
    return list ? *list : (StmtList){0};
}

static void review_model(Model *model)
{
    Survey survey = {.model = model};
    if (!diagnostics_error_count(model->diagnostics)) {
        survey.flow = flow_build(model);
        survey.reads = reads_cache_new(model);
        survey.equated = find_equated(model);
        find_live_code(&survey);
    }
    warn_of_undefined(&survey);
    if (diagnostics_error_count(model->diagnostics))
        return;
    survey.sources = arena_pointer_map(model->arena);
    survey.stores = find_stores(&survey);
    warn_of_routes(&survey);
    warn_of_unset(&survey);
    warn_of_delays(&survey);
    warn_of_classes(&survey);
    warn_of_tables(&survey);
    warn_of_commands(&survey);
    warn_of_rates(&survey);
    warn_of_seeds(&survey);
    /* A block that is replaced, or performed from elsewhere, has no one place on a path. */
    if (!model->replacements.count && !uses_verb(model, GP_VERB_EXECUTE)) {
        warn_of_pairs(&survey);
        warn_of_loops(&survey);
        warn_of_arrivals(&survey);
        warn_of_counts(&survey);
    }
}

Models review_deck(Arena *arena, Diagnostics *diagnostics, const Deck *deck)
{
    Models models = {0};
    FOR_EACH (Job, job, deck->jobs)
        LIST_PUSH(arena, models, model_build(arena, diagnostics, deck, job));
    FOR_EACH (Model, model, models)
        review_model(model);
    int statements = 0;
    FOR_EACH (Job, job, deck->jobs)
        statements += job->statements.count;
    Span start = {deck->file, 0, 0};
    if (statements == 0 && diagnostics_error_count(diagnostics) == 0)
        report_error(diagnostics, start, "the file has no block and no command");
    if (deck->compat && deck->dialect == GP_DIALECT_CLASSIC)
        report_error(diagnostics, start,
                     "--compat cannot serve the classic dialect: IBM's generator is not known");
    if (diagnostics_error_count(diagnostics) > 0)
        suggest_dialect(diagnostics, deck);
    return models;
}
