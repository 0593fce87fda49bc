/* Checks a verb's operator and operands against their patterns in blocks.def and commands.def. */
#include <string.h>

#include "model/resolver.h"

static const char *describe_choice(Arena *arena, const char *choice)
{
    GpClass class = class_of_role(choice);
    if (strcmp(choice, "relation") == 0)
        return "a relation (E, NE, G, GE, L, LE)";
    if (strcmp(choice, "state") == 0)
        return "a state (U, NU, I, NI, FV, FNV, SE, SNE, SF, SNF, SV, SNV, LS, LR)";
    if (g_ascii_isupper(*choice))
        return choice;
    return arena_printf(arena, "a %s", class == GP_NO_CLASS ? choice : gp_classes[class].noun);
}

static const char *describe(Arena *arena, const GpPattern *pattern)
{
    const char *text = "";
    for (int i = 0; *pattern->choices[i]; i++)
        text = arena_printf(arena, "%s%s%s", text,
                            !*text                     ? ""
                            : *pattern->choices[i + 1] ? ", "
                                                       : " or ",
                            describe_choice(arena, pattern->choices[i]));
    return text;
}

GpClass class_of_role(const char *role)
{
    for (GpClass each = 0; *role && each < GP_CLASS_COUNT; each++)
        if (strcmp(gp_classes[each].role, role) == 0)
            return each;
    return GP_NO_CLASS;
}

/* The two blocks whose form is most often mistaken. */
static const char *example_of(const Stmt *stmt)
{
    return stmt->verb == GP_VERB_TEST   ? ", as in TEST L Q$Line,3"
           : stmt->verb == GP_VERB_GATE ? ", as in GATE NU Desk"
                                        : "";
}

const char *suggest_keyword(const Model *model, const Expr *word, const GpPattern *pattern)
{
    static const char *const states[] = {
#define GP_STATE(word, id) word,
#include "language/states.def"
    };
    /* Each with its spelling in other languages, which is too short to pass for a slip. */
    static const char *const relations[][2] = {{"E", "EQ"},   {"NE", "NEQ"}, {"G", "GT"},
                                               {"GE", "GTE"}, {"L", "LT"},   {"LE", "LTE"}};
    if (!word || word->kind != EXPR_NAME || word->parenthesised)
        return "";
    GpSpelling spelling = {.typed = word->text};
    for (size_t i = 0; gp_offers(pattern, "relation") && i < G_N_ELEMENTS(relations); i++) {
        if (g_str_equal(word->text, relations[i][1]))
            return offer_spelling(model, word, &(GpSpelling){.best = relations[i][0]});
        gp_spelling_offer(&spelling, relations[i][0]);
    }
    for (size_t i = 0; gp_offers(pattern, "state") && i < G_N_ELEMENTS(states); i++)
        gp_spelling_offer(&spelling, states[i]);
    for (int i = 0; *pattern->choices[i]; i++)
        if (g_ascii_isupper(*pattern->choices[i]))
            gp_spelling_offer(&spelling, arena_printf(model->arena, "%s", pattern->choices[i]));
    return offer_spelling(model, word, &spelling);
}

static bool accept_operator(const GpPattern *pattern, Expr *word)
{
    GpRelation relation;
    word->is_keyword = (g_ascii_isupper(*word->text) && gp_offers(pattern, word->text)) ||
                       (gp_offers(pattern, "state") && gp_find_state(word->text, &word->sna)) ||
                       (gp_offers(pattern, "relation") && gp_find_relation(word->text, &relation) &&
                        relation < GP_MIN);
    return word->is_keyword;
}

static bool accept_keyword(const GpPattern *pattern, Expr *expr)
{
    if (is_attribute(expr, GP_SNA_PR) && gp_offers(pattern, "PR")) {
        expr->kind = EXPR_NAME;
        expr->text = "PR";
    }
    expr->is_keyword =
        expr->kind == EXPR_NAME && !expr->parenthesised && gp_offers(pattern, expr->text);
    return expr->is_keyword;
}

bool expect_operand(Stmt *stmt, int index, GpPattern *pattern, const char **role)
{
    const GpVerbInfo *verb = &gp_verbs[stmt->verb];
    *pattern = gp_read_pattern(&(const char *){verb->operators});
    bool has_operator = stmt->operator&& accept_operator(pattern, stmt->operator);
    const char *words = verb->operands;
    for (int at = 0; at <= index && !pattern->repeats; at++) {
        if (!*words)
            return false;
        *pattern = gp_read_pattern(&words);
        if (stmt_operand(stmt, at))
            accept_keyword(pattern, stmt_operand(stmt, at));
    }
    *role = gp_role_in(pattern);
    if (*role && (has_operator || stmt->verb != GP_VERB_GATE))
        *role = refine_role(stmt, index, *role);
    return true;
}

static bool check_operator(Scope *scope, const Stmt *stmt)
{
    const GpVerbInfo *verb = &gp_verbs[stmt->verb];
    if (!verb->operators || !*verb->operators)
        return true;
    GpPattern pattern = gp_read_pattern(&(const char *){verb->operators});
    Expr *word = stmt->operator;
    bool fits = word ? accept_operator(&pattern, word) : pattern.is_optional;
    if (fits)
        return true;
    const char *hint = suggest_keyword(scope->model, word, &pattern);
    reject(scope, word ? word->span : stmt->span, "%s must be followed by %s%s", verb->name,
           describe(scope->model->arena, &pattern), *hint ? hint : example_of(stmt));
    return false;
}

static void resolve_class_name(Scope *scope, Expr *expr)
{
    expr->is_keyword =
        expr->kind == EXPR_NAME &&
        gp_find_sna(expr->text, strlen(expr->text), scope->model->dialect, &expr->sna) &&
        gp_snas[expr->sna].class != GP_NO_CLASS && gp_snas[expr->sna].form != GP_FORM_CELL;
    if (expr->is_keyword)
        LIST_PUSH(scope->model->arena, scope->model->attributes, expr);
    else
        reject(scope, expr->span, "this must be an SNA without an entity, such as Q, FR or X");
}

static void resolve_target(Scope *scope, const Stmt *stmt, Expr *expr)
{
    bool is_sna = expr->kind == EXPR_SNA;
    if (stmt->verb == GP_VERB_INITIAL && expr->kind == EXPR_NAME)
        resolve_designator(scope, expr, GP_MATRIX);
    else if (stmt->verb == GP_VERB_INITIAL && !(is_sna && gp_can_be_set(expr->sna)))
        reject(scope, expr->span,
               "INITIAL sets a savevalue (X$Name), a logic switch (LS$Name), a matrix element "
               "(MX$Name(1,2)) or a whole matrix");
    else if (!is_sna || !gp_can_be_spared(expr->sna))
        reject(scope, expr->span, "this must be an SNA of an entity to spare, such as X$Total");
    else
        resolve_expression(scope, expr);
}

static void resolve_in_role(Scope *scope, const Stmt *stmt, Expr *expr, const char *role)
{
    GpClass class = class_of_role(role);
    if (class != GP_NO_CLASS)
        resolve_designator(scope, expr, class);
    else if (strcmp(role, "sna") == 0)
        resolve_class_name(scope, expr);
    else if (strcmp(role, "target") == 0)
        resolve_target(scope, stmt, expr);
    else if (strcmp(role, "name") == 0 && expr->kind != EXPR_NAME)
        reject(scope, expr->span, "this must be a name");
    else if (strcmp(role, "expression") == 0)
        resolve_expression(scope, expr);
    else if (strcmp(role, "ignored") != 0)
        resolve_operand(scope, expr);
}

static void resolve_one(Scope *scope, Stmt *stmt, int index, GpPattern pattern)
{
    Arena *arena = scope->model->arena;
    const char *verb = gp_verbs[stmt->verb].name;
    const char *role = gp_role_in(&pattern);
    Expr *expr = stmt_operand(stmt, index);
    char letter = (char)('A' + MIN(index, 25));
    if (!expr) {
        if (!pattern.is_optional)
            reject(scope, stmt->span, "%s needs operand %c: %s%s", verb, letter,
                   describe(arena, &pattern), example_of(stmt));
        return;
    }
    if (expr->sign && !pattern.allows_sign)
        reject(scope, expr->span, "operand %c of %s takes no %c after it", letter, verb,
               expr->sign);
    if (accept_keyword(&pattern, expr))
        return;
    if (role)
        resolve_in_role(scope, stmt, expr, refine_role(stmt, index, role));
    else
        reject(scope, expr->span, "operand %c of %s must be %s%s", letter, verb,
               describe(arena, &pattern), suggest_keyword(scope->model, expr, &pattern));
}

static void reject_surplus(Scope *scope, const Stmt *stmt, int allowed)
{
    int index = allowed;
    while (!stmt->operands.items[index])
        index++;
    const char *verb = gp_verbs[stmt->verb].name;
    Span span = stmt->operands.items[index]->span;
    if (allowed)
        reject(scope, span, "%s takes no operand after %c; a comment must begin with ;", verb,
               'A' + allowed - 1);
    else
        reject(scope, span, "%s takes no operand; a comment must begin with ;", verb);
}

/* Under --compat a blank after a comma moves the next operand, and has a warning of its own. */
static bool was_moved(const Model *model, Span operand)
{
    const char *text = operand.file->text;
    int before = operand.offset;
    while (before > 0 && (text[before - 1] == ' ' || text[before - 1] == '\t'))
        before--;
    return model->rules & GP_IMITATES && model->dialect == GP_DIALECT_WORLD && before > 0 &&
           before < operand.offset && text[before - 1] == ',';
}

static void check_combinations(Scope *scope, const Stmt *stmt)
{
    for (const GpRule *rule = gp_rules_of(stmt->verb); rule->kind; rule++) {
        if (rule->kind == RULE_USES || !rule_holds(rule, stmt, scope->model->dialect))
            continue;
        const Expr *subject = rule_subject(rule, stmt);
        Span span = subject ? subject->span : stmt->span;
        const char *verb = gp_verbs[stmt->verb].name;
        if (rule->kind == RULE_REFUSED)
            reject(scope, span, "this %s %s", verb, rule->text);
        else if (!was_moved(scope->model, span))
            report_warning(scope->model->diagnostics, WARN_IGNORED_OPERAND, span, "this %s %s",
                           verb, rule->text);
        return;
    }
}

void resolve_operands(Scope *scope, Stmt *stmt)
{
    if (!check_operator(scope, stmt))
        return;
    int index = 0;
    for (const char *words = gp_verbs[stmt->verb].operands; *words;) {
        GpPattern pattern = gp_read_pattern(&words);
        do
            resolve_one(scope, stmt, index++, pattern);
        while (pattern.repeats && index < stmt->operands.count);
    }
    if (index < stmt->operands.count)
        reject_surplus(scope, stmt, index);
    else
        check_combinations(scope, stmt);
}
