/* Finds the names that must be defined somewhere, and are not. */
#include "language/spelling.h"
#include "model/resolver.h"

const char *offer_spelling(const Model *model, const Expr *name, const GpSpelling *spelling)
{
    if (!spelling->best)
        return "";
    offer_fix(model->diagnostics, name->span, (Fix){name->spelling, spelling->best});
    return arena_printf(model->arena, "; did you mean %s?", spelling->best);
}

const char *suggest_name(Model *model, const Expr *name,
                         bool (*accepts)(const Symbol *symbol, GpClass class), GpClass class)
{
    GpSpelling spelling = {.typed = name->text};
    if (diagnostics_want_hints(model->diagnostics))
        FOR_EACH (Symbol, symbol, model->names)
            if (accepts(symbol, class))
                gp_spelling_offer(&spelling, symbol->text);
    return offer_spelling(model, name, &spelling);
}

static bool is_defined(const Symbol *symbol, GpClass class)
{
    return class == GP_BLOCK ? symbol->block != NULL : symbol->defined_as & 1U << class;
}

static const char *defining_verb(GpClass class)
{
    if (class == GP_VARIABLE)
        return "VARIABLE";
    return class >= GP_MATRIX && class <= GP_FLOAT_MATRIX ? "MATRIX" : gp_classes[class].id;
}

bool needs_definition(const Model *model, GpClass class)
{
    if (class == GP_STORAGE && model->rules & GP_HAS_DEFAULTS)
        return false;
    return class == GP_BLOCK ||
           (gp_classes[class].needs_definition && !model->has_computed_commands);
}

/* GPSS World keeps variables and Boolean variables in one class, and takes V and BV for either. */
static void cross_variables(const Model *model, Expr *designator)
{
    GpClass class = designator->class;
    GpClass other = class == GP_VARIABLE ? GP_BVARIABLE : GP_VARIABLE;
    if ((class == GP_VARIABLE || class == GP_BVARIABLE) && !(model->rules & GP_NUMBERS_PER_CLASS) &&
        !is_defined(designator->symbol, class) && is_defined(designator->symbol, other))
        designator->class = other;
}

void find_undefined(Model *model)
{
    FOR_EACH (Expr, designator, model->designators) {
        const Symbol *symbol = designator->symbol;
        if (!symbol)
            continue;
        cross_variables(model, designator);
        GpClass class = designator->class;
        if (needs_definition(model, class) && !is_defined(symbol, class) && !symbol->is_equated &&
            !symbol->is_assigned)
            LIST_PUSH(model->arena, model->undefined, designator);
    }
}

const char *describe_undefined(Model *model, const Expr *designator)
{
    const char *name = designator->symbol->text;
    GpClass class = designator->class;
    const char *hint = suggest_name(model, designator, is_defined, class);
    if (class == GP_BLOCK)
        return arena_printf(model->arena, "no block has the label %s%s", name, hint);
    if (!*hint)
        hint = arena_printf(model->arena, "; add a line that begins: %s %s", name,
                            defining_verb(class));
    return arena_printf(model->arena, "the %s %s is not defined%s", gp_classes[class].noun, name,
                        hint);
}
