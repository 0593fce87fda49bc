/* Names, parameters, savevalues, switches and other entities that are read and never set. */
#include "analysis/survey.h"
#include "language/spelling.h"

/* The switch that a block waits to be set, or NULL. */
static const Expr *awaited_switch(const Stmt *block)
{
    const Expr *a = stmt_operand(block, A);
    const Expr *b = stmt_operand(block, B);
    if (has_verb(block, GP_VERB_GATE))
        return !b && is_keyword(block->operator, "LS") ? a : NULL;
    if (!has_verb(block, GP_VERB_TEST) || !can_refuse(block) || !is_attribute(a, GP_SNA_LS) ||
        b->kind != EXPR_NUMBER)
        return NULL;
    bool wants_set = b->number == 0
                         ? is_keyword(block->operator, "NE") || is_keyword(block->operator, "G")
                         : is_keyword(block->operator, "E");
    return wants_set ? a->args.items[0] : NULL;
}

static void check_wait(const Survey *survey, const EntitySet *changed, const Stmt *block)
{
    const Expr *awaited = awaited_switch(block);
    if (!awaited || entity_set_may_hold(changed, awaited))
        return;
    const char *hint = entity_set_suggest(changed, awaited);
    warn(survey, UNSET_SWITCH, awaited->span, "transactions wait here for ever: nothing sets %s%s",
         entity_phrase(survey, awaited), *hint ? hint : "; add a LOGIC S or an INITIAL");
}

/* An entity that no block uses is a fair thing to ask about, unless it looks like a slip. */
static void check_entity(const Survey *survey, const EntitySet *changed, const Expr *designator)
{
    GpClass class = designator->class;
    bool is_parameter = class == GP_PARAMETER;
    bool is_made_by_use = class == GP_FACILITY || class == GP_QUEUE || class == GP_USER_CHAIN ||
                          (class >= GP_SAVEVALUE && class <= GP_FLOAT_SAVEVALUE);
    if (!(is_parameter || is_made_by_use) || !is_direct(designator) ||
        entity_set_may_hold(changed, designator))
        return;
    const char *hint = entity_set_suggest(changed, designator);
    const char *entity = entity_phrase(survey, designator);
    if (is_parameter && !(survey->model->rules & GP_HAS_DEFAULTS))
        warn(survey, UNSET_NAME, designator->span, "nothing gives %s a value%s", entity,
             *hint ? hint : "; add an ASSIGN");
    else if (designator->symbol)
        warn(survey, UNSET_NAME, designator->span, "nothing changes %s, so it always reads 0%s",
             entity, hint);
}

static bool has_value(const Symbol *symbol)
{
    return symbol->is_equated || symbol->is_assigned || symbol->is_local || symbol->block ||
           symbol->declaration || symbol->value;
}

/* How to read the entity that a bare name was probably meant for, or NULL. */
static const char *mend_entity(const Survey *survey, const EntitySet *changed, const Expr *name)
{
    static const GpSna readers[] = {GP_SNA_V,  GP_SNA_BV, GP_SNA_FN, GP_SNA_X,  GP_SNA_XH,
                                    GP_SNA_XB, GP_SNA_XL, GP_SNA_P,  GP_SNA_Q,  GP_SNA_S,
                                    GP_SNA_CH, GP_SNA_F,  GP_SNA_LS, GP_SNA_TB, GP_SNA_N};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        const GpSnaInfo *sna = &gp_snas[readers[i]];
        Expr entity = *name;
        entity.class = sna->class;
        bool exists = sna->class == GP_BLOCK ? name->symbol->block != NULL
                                             : name->symbol->defined_as & 1U << sna->class ||
                                                   entity_set_holds(changed, &entity);
        if (!exists)
            continue;
        const Model *model = survey->model;
        const char *prefix = arena_printf(model->arena, "%s$", sna->spelling);
        Span before = {name->spelling.file, name->spelling.offset, 0};
        offer_fix(model->diagnostics, name->span, (Fix){before, prefix});
        return arena_printf(model->arena, "; the %s is read as %s%s", gp_classes[sna->class].noun,
                            prefix, name->text);
    }
    return NULL;
}

static const char *mend_name(const Survey *survey, const EntitySet *changed, const Expr *name,
                             SymbolList locals)
{
    const Model *model = survey->model;
    const char *mend = mend_entity(survey, changed, name);
    if (mend)
        return mend;
    GpSpelling spelling = {.typed = name->text};
    if (diagnostics_want_hints(model->diagnostics)) {
        FOR_EACH (Symbol, local, locals)
            gp_spelling_offer(&spelling, local->text);
        FOR_EACH (Symbol, symbol, model->names)
            if (symbol->is_equated || symbol->is_assigned)
                gp_spelling_offer(&spelling, symbol->text);
    }
    return spelling.best
               ? offer_spelling(model, name, &spelling)
               : arena_printf(model->arena, "; add a line that begins: %s EQU", name->text);
}

static bool is_unset(const Expr *name)
{
    return name && name->kind == EXPR_NAME && name->symbol && name->class == GP_NO_CLASS &&
           !has_value(name->symbol);
}

static void warn_of_name(const Survey *survey, const Expr *name, const char *mend)
{
    warn(survey, UNSET_NAME, name->span, "the name %s is never given a value%s", name->text, mend);
}

static int count_uses(GHashTable *uses, const Expr *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(uses, name->symbol));
}

/* The library takes a whole name only where it needs no value. */
static void gather_unset(Arena *arena, ExprList expressions, bool takes_names, ExprList *found)
{
    FOR_EACH (Expr, expr, expressions) {
        if (is_unset(expr) && (expr->is_read || !takes_names))
            LIST_PUSH(arena, *found, expr);
        gather_unset(arena, expr->args, expr->routine, found);
    }
}

static void gather_in_body(Arena *arena, StmtList body, ExprList *found)
{
    FOR_EACH (Stmt, stmt, body) {
        gather_unset(arena, stmt->operands, false, found);
        gather_in_body(arena, stmt->body, found);
    }
}

/* A name that is returned, stored or passed whole is a fair tag, if it is used elsewhere. */
static void check_procedure(const Survey *survey, const EntitySet *changed, const Stmt *stmt,
                            GHashTable *checked)
{
    const Model *model = survey->model;
    ExprList names = {0};
    gather_in_body(model->arena, stmt->body, &names);
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    FOR_EACH (Expr, name, names)
        g_hash_table_insert(uses, name->symbol, GINT_TO_POINTER(count_uses(uses, name) + 1));
    SymbolList locals = model->procedures.items[stmt->definition]->locals;
    FOR_EACH (Expr, name, names) {
        g_hash_table_add(checked, name);
        if (name->is_read || count_uses(uses, name) == name->symbol->references)
            warn_of_name(survey, name, mend_name(survey, changed, name, locals));
    }
}

/* As a whole operand, a name with no value stands for a number of its own: a fair tag to store or
 * to compare for equality, and never a fair time or amount. */
static bool takes_amounts(const Stmt *stmt)
{
    static const GpVerb verbs[] = {
        GP_VERB_GENERATE, GP_VERB_ADVANCE, GP_VERB_TERMINATE, GP_VERB_SPLIT,    GP_VERB_ASSEMBLE,
        GP_VERB_GATHER,   GP_VERB_ENTER,   GP_VERB_LEAVE,     GP_VERB_QUEUE,    GP_VERB_DEPART,
        GP_VERB_TRANSFER, GP_VERB_STORAGE, GP_VERB_START,     GP_VERB_PRIORITY, GP_VERB_TABLE};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (has_verb(stmt, verbs[i]))
            return true;
    return has_verb(stmt, GP_VERB_TEST) && !is_keyword(stmt->operator, "E") &&
           !is_keyword(stmt->operator, "NE");
}

static void check_operand(const Survey *survey, const EntitySet *changed, Stmt *stmt, int index)
{
    const Expr *name = stmt_operand(stmt, index);
    GpPattern pattern;
    const char *role;
    if (stmt->kind != STMT_VERB || !is_unset(name) || name->is_read)
        return;
    const char *hint = expect_operand(stmt, index, &pattern, &role)
                           ? suggest_keyword(survey->model, name, &pattern)
                           : "";
    if (*hint)
        warn_of_name(survey, name, hint);
    else if (takes_amounts(stmt))
        warn_of_name(survey, name, mend_name(survey, changed, name, (SymbolList){0}));
}

/* A label, and any name in the IBM dialects, has its entity's number for a value. That is no fair
 * time, and nothing to compare with a constant. */
static void check_entity_number(const Survey *survey, const EntitySet *changed, const Stmt *stmt,
                                int index)
{
    const Expr *name = stmt_operand(stmt, index);
    if (!name || name->kind != EXPR_NAME || !is_direct(name) || name->symbol->is_equated ||
        name->symbol->declaration || (!has_value(name->symbol) && takes_amounts(stmt)))
        return;
    double value;
    bool is_amount = has_verb(stmt, GP_VERB_TEST)
                         ? is_constant(survey, stmt_operand(stmt, index == A ? B : A), &value)
                         : has_verb(stmt, GP_VERB_ADVANCE) || has_verb(stmt, GP_VERB_GENERATE);
    const char *mend = is_amount ? mend_entity(survey, changed, name) : NULL;
    if (mend)
        warn(survey, UNSET_NAME, name->span, "the name %s alone is only its entity's number%s",
             name->text, mend);
}

void warn_of_unset(const Survey *survey)
{
    if (survey->model->has_computed_commands)
        return;
    const EntitySet *changed = find_changed(survey, NULL);
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    FOR_EACH (Stmt, stmt, survey->live_statements) {
        check_wait(survey, changed, stmt);
        check_entity_number(survey, changed, stmt, A);
        check_entity_number(survey, changed, stmt, B);
        for (int i = 0; i < stmt->operands.count; i++)
            check_operand(survey, changed, stmt, i);
        if (stmt->kind == STMT_PROCEDURE)
            check_procedure(survey, changed, stmt, checked);
    }
    FOR_EACH (Expr, expr, survey->live_expressions) {
        if (expr->is_read && is_unset(expr) && !g_hash_table_contains(checked, expr))
            warn_of_name(survey, expr, mend_name(survey, changed, expr, (SymbolList){0}));
        else if (expr->kind == EXPR_SNA && expr->args.count)
            check_entity(survey, changed, expr->args.items[0]);
    }
}
