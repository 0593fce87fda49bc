/* Which entities can have an address that is fixed at translation. */
#include "analysis/passes.h"

/* Whether a name stands for the same entity for as long as the program runs. */
static bool is_settled(const Symbol *symbol)
{
    return !symbol->is_equated && !symbol->is_assigned && !symbol->block;
}

static unsigned find_aliased_classes(const Model *model)
{
    unsigned classes = model->computed_classes;
    FOR_EACH (Stmt, stmt, model->statements)
        if (has_flag(stmt, GP_REACHES_ANY))
            classes |= 1U << gp_snas[searched_sna(stmt)].class;
    FOR_EACH (Expr, designator, model->designators)
        if (designator->symbol ? !is_settled(designator->symbol)
                               : designator->number >= GP_FIRST_SYSTEM_NUMBER)
            classes |= 1U << designator->class;
    return classes | (uses_effect(model, GP_NAMES_PARAMETER) ? 1U << GP_PARAMETER : 0);
}

void find_homes(Facts *facts)
{
    const Model *model = facts->model;
    facts->has_homes = !facts->assumes_nothing && !model->has_computed_commands;
    facts->aliased_classes = find_aliased_classes(model);
}

bool has_named_home(const Facts *facts, GpClass class, const Symbol *name)
{
    return facts->has_homes && is_settled(name) && !(facts->aliased_classes & 1U << class);
}
