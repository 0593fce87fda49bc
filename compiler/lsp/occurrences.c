/* The resolved tree has the answer for most statements. The others are sketched: those with errors,
 * procedures, and the macros that nothing calls. */
#include "lsp/occurrences.h"

#include <string.h>

#include "lsp/place.h"

typedef struct {
    const Program *program;
    Arena *scratch;
    OccurrenceList all;
    GHashTable *by_place;   /* by the address of their first bytes */
    GHashTable *unresolved; /* the passages that model/ has not seen all of */
    GHashTable *called;     /* the names of macros */
} Finder;

static const char *address_of(Span span)
{
    return span.file->text + span.offset;
}

static Occurrence *add(Finder *finder, Mention mention)
{
    Arena *arena = finder->program->arena;
    Occurrence *occurrence = ARENA_NEW(arena, Occurrence);
    if (mention.text[0] == '&')
        mention.class = GP_NO_CLASS;
    *occurrence = (Occurrence){.mention = mention,
                               .part = program_part_of(finder->program, mention.span.file)};
    occurrence->rank = finder->all.count;
    LIST_PUSH(arena, finder->all, occurrence);
    if (mention.is_spelt)
        g_hash_table_insert(finder->by_place, (char *)address_of(mention.span), occurrence);
    return occurrence;
}

static void add_noted(Finder *finder, Mention mention)
{
    const Expr *expr = mention.expr;
    Operation operation = mention.passage->operation;
    if (mention.space == SPACE_MACROS && !mention.defines)
        g_hash_table_add(finder->called, (char *)mention.text);
    settle_jump(operation, &mention.space, &mention.class);
    if (is_verb(operation, GP_VERB_BSTORAGE) && mention.class != GP_BLOCK)
        mention.defines = false;
    if (!expr || mention.space != SPACE_VALUES || mention.class == GP_BLOCK) {
        add(finder, mention);
    } else if (expr->kind == EXPR_CALL) {
        mention.space = SPACE_PROCEDURES;
        add(finder, mention);
    } else if (expr->kind == EXPR_ELEMENT || expr->symbol || mention.defines) {
        mention.class = expr->kind == EXPR_ELEMENT ? GP_MATRIX : expr->class;
        add(finder, mention);
    } else if (expr->kind == EXPR_NAME && !expr->is_keyword) {
        g_hash_table_add(finder->unresolved, (void *)mention.passage);
    }
}

static void add_sketched(Finder *finder, const Passage *passage, Mention mention)
{
    Arena *arena = finder->program->arena;
    Span span = mention.span;
    Occurrence *known = g_hash_table_lookup(finder->by_place, address_of(span));
    if (known && is_procedure(passage)) {
        known->mention.space = mention.space;
        known->mention.defines = mention.defines;
        known->mention.is_local = mention.is_local;
    }
    if (known || !mention.is_spelt || memchr(address_of(span), '#', (size_t)span.length))
        return;
    mention.text = arena_adopt(arena, g_utf8_strup(address_of(span), span.length), g_free);
    mention.passage = passage;
    mention.expr = NULL;
    add(finder, mention);
}

static void add_label(Finder *finder, const Passage *passage, const Sketch *sketch)
{
    Mention label = *sketch->label;
    Operation operation = sketch->card.operation;
    label.defines = operation.action != ACTION_MACRO;
    if (!label.defines)
        label.space = SPACE_MACROS;
    else if (sketch->stmt && defines_label(sketch->stmt))
        label.class = class_of_role(gp_verbs[operation.verb].label);
    else if (operation.action)
        label.space = SPACE_PLACES;
    else
        label.class = GP_BLOCK;
    add_sketched(finder, passage, label);
}

static void add_passage(Finder *finder, const Passage *passage)
{
    Arena *scratch = finder->scratch;
    GpDialect dialect = finder->program->deck->dialect;
    Sketch sketch = sketch_passage(scratch, dialect, passage, passage->text);
    if (sketch.label)
        add_label(finder, passage, &sketch);
    FOR_EACH (Token, token, sketch.tokens) {
        if (!token->mention)
            continue;
        Wish wish = wish_at(&sketch, token, dialect);
        Mention mention = *token->mention;
        mention.class = wish.class;
        mention.space = wish.space;
        if (wish.takes_names && !is_keyword_token(scratch, &wish, token))
            add_sketched(finder, passage, mention);
    }
}

static void add_quoted(Finder *finder, const Passage *passage, const Expr *expr)
{
    if (!expr)
        return;
    if (expr->symbol) {
        Mention mention = {.text = expr->text,
                           .span = expr->span,
                           .space = expr->kind == EXPR_CALL ? SPACE_PROCEDURES : SPACE_VALUES,
                           .class = expr->class,
                           .passage = passage};
        add(finder, mention)->is_quoted = true;
    }
    FOR_EACH (Expr, argument, expr->args)
        add_quoted(finder, passage, argument);
}

static void add_command_strings(Finder *finder, const Model *model)
{
    FOR_EACH (Expr, call, model->calls) {
        const StmtList *statements = model_command_string(model, call);
        const Passage *passage = statements ? passage_at(finder->program, call->span) : NULL;
        if (!passage)
            continue;
        FOR_EACH (Stmt, stmt, *statements) {
            add_quoted(finder, passage, stmt->label);
            FOR_EACH (Expr, operand, stmt->operands)
                add_quoted(finder, passage, operand);
        }
    }
}

OccurrenceList find_occurrences(const Program *program)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unresolved = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) called = g_hash_table_new(g_str_hash, g_str_equal);
    Finder finder = {program, arena_new(), {0}, by_place, unresolved, called};
    const Notes *notes = program->deck->notes;
    FOR_EACH (Mention, mention, notes->mentions)
        add_noted(&finder, *mention);
    FOR_EACH (Passage, passage, notes->passages)
        if (passage->macro ? !g_hash_table_contains(called, passage->macro)
                           : passage->has_error || is_procedure(passage) ||
                                 g_hash_table_contains(unresolved, passage))
            add_passage(&finder, passage);
    FOR_EACH (Model, model, program->models)
        add_command_strings(&finder, model);
    arena_free(finder.scratch);
    return finder.all;
}
