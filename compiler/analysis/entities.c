/* Tells, as far as translation can, whether two operands mean the same entity. */
#include "analysis/survey.h"
#include "language/spelling.h"

struct EntitySet {
    const Survey *survey;
    GHashTable *ids;
    ExprList named;
    bool has_any[GP_CLASS_COUNT], has_unknown[GP_CLASS_COUNT];
};

static int64_t entity_number(const Survey *survey, const Expr *designator)
{
    const Symbol *symbol = designator->symbol;
    double value;
    if (!is_direct(designator))
        return 0;
    if (symbol && symbol->numbers[designator->class])
        return symbol->numbers[designator->class];
    if (symbol && !symbol->is_equated)
        return GP_NUMBER_RANGE + symbol->index;
    bool is_fixed = is_constant(survey, designator, &value) && value >= 1 && value <= INT32_MAX;
    return is_fixed ? (int64_t)value : 0;
}

int64_t entity_id(const Survey *survey, const Expr *designator)
{
    int64_t number = entity_number(survey, designator);
    return number ? number * GP_CLASS_COUNT + designator->class : 0;
}

const char *entity_phrase(const Survey *survey, const Expr *designator)
{
    Arena *arena = survey->model->arena;
    const char *noun = gp_classes[designator->class].noun;
    if (!is_direct(designator))
        return arena_printf(arena, "its %s", noun);
    return designator->symbol ? arena_printf(arena, "the %s %s", noun, designator->text)
                              : arena_printf(arena, "%s %.0f", noun, designator->number);
}

EntitySet *entity_set_new(const Survey *survey)
{
    Arena *arena = survey->model->arena;
    EntitySet *set = ARENA_NEW(arena, EntitySet);
    set->survey = survey;
    set->ids = arena_pointer_map(arena);
    return set;
}

void entity_set_add(EntitySet *set, const Expr *designator)
{
    int64_t id = entity_id(set->survey, designator);
    set->has_any[designator->class] = true;
    set->has_unknown[designator->class] |= !id;
    if (id && g_hash_table_add(set->ids, GSIZE_TO_POINTER(id)) && designator->symbol)
        LIST_PUSH(set->survey->model->arena, set->named, (Expr *)designator);
}

void entity_set_add_subjects(EntitySet *set, GpVerb verb)
{
    FOR_EACH (Stmt, stmt, set->survey->model->statements)
        if (has_verb(stmt, verb))
            entity_set_add(set, stmt_operand(stmt, A));
}

bool entity_set_holds(const EntitySet *set, const Expr *designator)
{
    return g_hash_table_contains(set->ids, GSIZE_TO_POINTER(entity_id(set->survey, designator)));
}

bool entity_set_may_hold(const EntitySet *set, const Expr *designator)
{
    if (!entity_id(set->survey, designator))
        return set->has_any[designator->class];
    return set->has_unknown[designator->class] || entity_set_holds(set, designator);
}

const char *entity_set_suggest(const EntitySet *set, const Expr *designator)
{
    const Model *model = set->survey->model;
    GpSpelling spelling = {.typed = designator->text};
    if (designator->kind == EXPR_NAME && diagnostics_want_hints(model->diagnostics))
        FOR_EACH (Expr, member, set->named)
            if (member->class == designator->class && member->symbol != designator->symbol)
                gp_spelling_offer(&spelling, member->text);
    return offer_spelling(model, designator, &spelling);
}

static bool is_target(const Stmt *stmt, int operand)
{
    return operand == A && (stmt->kind == STMT_ASSIGN || has_verb(stmt, GP_VERB_INITIAL));
}

static bool only_reads(const Stmt *stmt)
{
    return has_verb(stmt, GP_VERB_GATE) || has_verb(stmt, GP_VERB_LOOP) ||
           (has_verb(stmt, GP_VERB_LOGIC) && is_keyword(stmt->operator, "R"));
}

EntitySet *find_changed(const Survey *survey, bool (*is_left_out)(const Expr *operand))
{
    EntitySet *changed = entity_set_new(survey);
    FOR_EACH (Stmt, stmt, survey->model->statements) {
        if (has_verb(stmt, GP_VERB_INDEX))
            entity_set_add(changed, &(Expr){EXPR_NUMBER, .number = 1, .class = GP_PARAMETER});
        FOR_EACH (Expr, operand, stmt->operands) {
            const Expr *subject = operand;
            if (operand && operand->kind == EXPR_SNA && operand->args.count &&
                is_target(stmt, operand_index))
                subject = operand->args.items[0];
            if (subject && subject->class != GP_NO_CLASS && !only_reads(stmt) &&
                !(is_left_out && is_left_out(subject)))
                entity_set_add(changed, subject);
        }
    }
    return changed;
}
