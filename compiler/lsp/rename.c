/* Renames a name in every model that shares its files. The edited models are compiled again first,
 * and must read as they did: a new name may pass for a keyword, or move a line's columns. */
#include <string.h>

#include "lsp/includers.h"
#include "lsp/new_name.h"
#include "lsp/request.h"

typedef struct {
    Program *program;
    const Name *name;
} Target;

typedef struct {
    const Program *program;
    const Occurrence *occurrence;
    Span span; /* with any blanks that go too */
    const char *text;
} Edit;

typedef struct {
    Request *request;
    Arena *arena;
    const char *text;
    LIST(Target) targets;
    LIST(Edit) edits; /* those of each file are together, and in order */
    GHashTable *places;
    bool marks_dialect; /* so with the new name another would be guessed */
} Renaming;

static char *place_of(Arena *arena, const Occurrence *occurrence)
{
    return arena_printf(arena, "%d %s", occurrence->mention.span.offset, occurrence->part->key);
}

static void add_target(Renaming *renaming, Program *program, const Name *name)
{
    Arena *arena = renaming->arena;
    Target *target = ARENA_NEW(arena, Target);
    *target = (Target){program, name};
    LIST_PUSH(arena, renaming->targets, target);
    FOR_EACH (Occurrence, occurrence, name->occurrences) {
        if (!g_hash_table_add(renaming->places, place_of(arena, occurrence)))
            continue;
        Edit *edit = ARENA_NEW(arena, Edit);
        *edit = (Edit){program, occurrence, occurrence->mention.span, renaming->text};
        LIST_PUSH(arena, renaming->edits, edit);
    }
}

/* The name in a program that some edit would change, and that is no target yet; or NULL. */
static const Name *find_affected(const Renaming *renaming, Program *program)
{
    const Names *names = names_of(program);
    FOR_EACH (Name, name, names->all) {
        bool is_new = g_str_equal(name->text, renaming->targets.items[0]->name->text);
        FOR_EACH (Target, target, renaming->targets)
            is_new &= target->name != name;
        if (!is_new)
            continue;
        FOR_EACH (Occurrence, occurrence, name->occurrences)
            if (g_hash_table_contains(renaming->places, place_of(renaming->arena, occurrence)))
                return name;
    }
    return NULL;
}

static int compare_edits(const void *left, const void *right)
{
    const Edit *a = *(Edit *const *)left;
    const Edit *b = *(Edit *const *)right;
    int order = strcmp(a->occurrence->part->key, b->occurrence->part->key);
    return order ? order : a->span.offset - b->span.offset;
}

static void find_edits(Renaming *renaming, const Name *first)
{
    add_target(renaming, renaming->request->program, first);
    /* Models that are not open may share an included file. */
    const Part *last = NULL;
    FOR_EACH (Occurrence, occurrence, first->occurrences) {
        if (occurrence->part != last && occurrence->part->index > 0)
            add_includers(renaming->request->workspace, occurrence->part->file->path,
                          occurrence->part->key);
        last = occurrence->part;
    }
    Program *program;
    for (guint i = 0; (program = program_at(renaming->request->workspace, i));) {
        const Name *name = find_affected(renaming, program);
        if (name)
            add_target(renaming, program, name);
        i = name ? 0 : i + 1;
    }
    if (renaming->edits.count > 1)
        qsort(renaming->edits.items, (size_t)renaming->edits.count, sizeof(Edit *), compare_edits);
}

/* The blanks after a label make up for its new length. */
static void keep_columns(Renaming *renaming)
{
    FOR_EACH (Edit, edit, renaming->edits) {
        Span *span = &edit->span;
        int blanks = (int)strspn(span->file->text + span->offset + span->length, " ");
        if (!blanks || !edit->occurrence->mention.defines)
            continue;
        span->length += blanks;
        edit->text = arena_printf(renaming->arena, "%-*s ", span->length - 1, renaming->text);
    }
}

static void copy_entry(void *key, void *document, void *table)
{
    g_hash_table_insert(table, key, document);
}

static GHashTable *edited_documents(const Renaming *renaming)
{
    GHashTable *documents = arena_string_map(renaming->arena);
    g_hash_table_foreach(renaming->request->workspace->documents, copy_entry, documents);
    Document *document = NULL;
    const char *key = NULL;
    for (int i = renaming->edits.count; i-- > 0;) {
        const Edit *edit = renaming->edits.items[i];
        const Part *part = edit->occurrence->part;
        if (!document || !g_str_equal(key, part->key)) {
            key = part->key;
            document = document_new(part->uri, part->file->text, (size_t)part->file->length);
            arena_adopt(renaming->arena, document, (GDestroyNotify)document_free);
            g_hash_table_insert(documents, (char *)part->key, document);
        }
        g_string_erase(document->text, edit->span.offset, edit->span.length);
        g_string_insert(document->text, edit->span.offset, edit->text);
    }
    return documents;
}

static bool have_same_statements(const Model *before, const Model *after)
{
    if (before->statements.count != after->statements.count)
        return false;
    FOR_EACH (Stmt, old, before->statements) {
        const Stmt *new = after->statements.items[old_index];
        if (old->verb != new->verb || old->operands.count != new->operands.count)
            return false;
    }
    return true;
}

static bool have_same_names(const Renaming *renaming, const Names *before, const Names *after)
{
    if (before->occurrences.count != after->occurrences.count)
        return false;
    FOR_EACH (Occurrence, old, before->occurrences) {
        const Occurrence *new = after->occurrences.items[old_index];
        const char *text = old->name->text;
        FOR_EACH (Target, target, renaming->targets)
            text = target->name == old->name ? renaming->text : text;
        if (g_ascii_strcasecmp(new->name->text, text) != 0 ||
            old->name->space != new->name->space || !old->name->procedure != !new->name->procedure)
            return false;
    }
    return true;
}

static bool reads_the_same(Renaming *renaming, Program *before, Program *after)
{
    renaming->marks_dialect = after && before->deck->dialect != after->deck->dialect;
    if (!after || renaming->marks_dialect || before->models.count != after->models.count)
        return false;
    FOR_EACH (Model, model, before->models)
        if (!have_same_statements(model, after->models.items[model_index]))
            return false;
    return diagnostics_error_count(after->diagnostics) <=
               diagnostics_error_count(before->diagnostics) &&
           have_same_names(renaming, names_of(before), names_of(after));
}

static bool keeps_meaning(Renaming *renaming)
{
    GHashTable *documents = edited_documents(renaming);
    FOR_EACH (Target, target, renaming->targets) {
        Program *after = program_check(target->program->deck->file->path, documents,
                                       &renaming->request->workspace->settings);
        bool is_same = reads_the_same(renaming, target->program, after);
        program_free(after);
        if (!is_same)
            return false;
    }
    return true;
}

static const char *check_edits(Renaming *renaming)
{
    FOR_EACH (Target, target, renaming->targets) {
        const char *problem = check_old_name(renaming->arena, target->program, target->name);
        if (!problem)
            problem =
                check_new_name(renaming->arena, target->program, target->name, renaming->text);
        if (problem)
            return problem;
    }
    /* A name in another alphabet is an error, so a new one is meant to change how lines read. */
    if (!g_str_is_ascii(renaming->targets.items[0]->name->text) || keeps_meaning(renaming))
        return NULL;
    keep_columns(renaming);
    if (keeps_meaning(renaming))
        return NULL;
    if (renaming->marks_dialect)
        return arena_printf(renaming->arena,
                            "with the name %s, another dialect would be guessed; settle it with a "
                            "first line such as '* dialect: %s'",
                            renaming->text,
                            gp_dialects[renaming->request->program->deck->dialect].name);
    return arena_printf(renaming->arena, "with the name %s, some line would be read differently",
                        renaming->text);
}

static bool holds_word(const Expr *expr, const GRegex *word)
{
    if (expr->kind == EXPR_STRING)
        return g_regex_match(word, expr->text, 0, NULL);
    FOR_EACH (Expr, argument, expr->args)
        if (holds_word(argument, word))
            return true;
    return false;
}

/* The compiler cannot read a command that is put together during the run. */
static void warn_of_strings(const Renaming *renaming, const Target *target)
{
    Arena *arena = renaming->arena;
    const Model *model = target->program->models.items[0];
    if (!model->has_computed_commands || target->name->procedure)
        return;
    g_autoptr(GRegex) word = g_regex_new(arena_printf(arena, "\\b\\Q%s\\E\\b", target->name->text),
                                         G_REGEX_CASELESS, 0, NULL);
    FOR_EACH (Stmt, stmt, model->statements)
        FOR_EACH (Expr, operand, stmt->operands)
            if (operand && holds_word(operand, word)) {
                transport_warn(renaming->request->transport,
                               arena_printf(arena,
                                            "A string on line %d still holds %s. If a DoCommand "
                                            "runs it, write the new name there too.",
                                            span_position(operand->span).line,
                                            spelling_of(arena, target->name)));
                return;
            }
}

json_t *answer_prepare_rename(Request *request)
{
    const Occurrence *occurrence = occurrence_at(request->arena, request->program, request->cursor);
    if (!occurrence)
        return NULL;
    const char *problem = check_old_name(request->arena, request->program, occurrence->name);
    if (problem)
        return request_fail(request, REQUEST_FAILED, "%s", problem);
    Span span = occurrence->mention.span;
    return json_pack("{soso}", "range", program_range(request->program, span), "placeholder",
                     json_text(span_text(request->arena, span)));
}

json_t *answer_rename(Request *request)
{
    const json_t *given = json_object_get(request->params, "newName");
    const char *text = json_string_value(given);
    if (!text || strlen(text) < json_string_length(given))
        return request_fail(request, INVALID_PARAMS, "newName must be a string");
    const Occurrence *occurrence = occurrence_at(request->arena, request->program, request->cursor);
    if (!occurrence)
        return request_fail(request, REQUEST_FAILED, "there is no name here");
    if (occurrence->name->text[0] == '&' && text[0] != '&')
        text = arena_printf(request->arena, "&%s", text);
    Renaming renaming = {.request = request,
                         .arena = request->arena,
                         .text = text,
                         .places = arena_string_map(request->arena)};
    find_edits(&renaming, occurrence->name);
    const char *problem = check_edits(&renaming);
    if (problem)
        return request_fail(request, REQUEST_FAILED, "%s", problem);
    warn_of_strings(&renaming, renaming.targets.items[0]);
    json_t *changes = json_object();
    FOR_EACH (Edit, edit, renaming.edits)
        json_append_at(changes, edit->occurrence->part->uri,
                       json_pack("{soss}", "range", program_range(edit->program, edit->span),
                                 "newText", edit->text));
    return json_pack("{so}", "changes", changes);
}
