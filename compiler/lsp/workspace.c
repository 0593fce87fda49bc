#include "lsp/workspace.h"

#include "lsp/includers.h"

Workspace *workspace_new(void)
{
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)document_free);
    workspace->programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
    workspace->folders = g_ptr_array_new_with_free_func(g_free);
    return workspace;
}

void workspace_free(Workspace *workspace)
{
    g_hash_table_unref(workspace->documents);
    g_ptr_array_unref(workspace->programs);
    g_ptr_array_unref(workspace->folders);
    g_free(workspace);
}

static gboolean has_uri(void *key, void *document, void *uri)
{
    (void)key;
    return g_str_equal(((const Document *)document)->uri, uri);
}

Document *workspace_document(const Workspace *workspace, const char *uri)
{
    Document *document = g_hash_table_find(workspace->documents, has_uri, (char *)uri);
    if (document)
        return document;
    g_autofree char *path = path_of_uri(uri);
    g_autofree char *key = key_of_path(path);
    return g_hash_table_lookup(workspace->documents, key);
}

/* Any error may be that of an INCLUDE whose file was missing. */
static void doubt_errors(Workspace *workspace)
{
    Program *program;
    for (guint i = 0; (program = program_at(workspace, i)); i++)
        program->is_stale |= diagnostics_error_count(program->diagnostics) > 0;
}

void workspace_note_edit(Workspace *workspace, const Document *document)
{
    Program *program;
    for (guint i = 0; (program = program_at(workspace, i)); i++)
        program->is_stale |= program_part(program, document->key) != NULL;
}

void workspace_open(Workspace *workspace, Document *document)
{
    g_hash_table_replace(workspace->documents, document->key, document);
    workspace_note_edit(workspace, document);
    doubt_errors(workspace);
}

void workspace_close(Workspace *workspace, const Document *document)
{
    workspace_note_edit(workspace, document);
    g_hash_table_remove(workspace->documents, document->key);
}

static void forget_search(void *key, void *document, void *unused)
{
    (void)key, (void)unused;
    ((Document *)document)->is_placed = false;
}

void workspace_note_disk(Workspace *workspace)
{
    doubt_errors(workspace);
    g_hash_table_foreach(workspace->documents, forget_search, NULL);
}

void workspace_configure(Workspace *workspace, Settings settings)
{
    workspace->settings = settings;
    Program *program;
    for (guint i = 0; (program = program_at(workspace, i)); i++)
        program->is_stale = true;
    workspace_note_disk(workspace);
}

/* A container that is open is not the text that a model includes from it. */
static bool holds(const Workspace *workspace, const Program *program, const char *key)
{
    const Part *part = program_part(program, key);
    return part && (part->is_open || !g_hash_table_contains(workspace->documents, key));
}

Program *workspace_program(const Workspace *workspace, const char *key)
{
    Program *found = NULL;
    Program *program;
    for (guint i = 0; (program = program_at(workspace, i)); i++)
        if (holds(workspace, program, key) && (!found || !found->parts.items[0]->is_open))
            found = program;
    return found;
}

static Program *check(const Workspace *workspace, const char *path)
{
    return program_check(path, workspace->documents, &workspace->settings);
}

static bool has_open_part(const Program *program)
{
    FOR_EACH (Part, part, program->parts)
        if (part->is_open)
            return true;
    return false;
}

static bool renew_programs(Workspace *workspace)
{
    bool has_changed = false;
    for (guint i = workspace->programs->len; i-- > 0;) {
        Program *old = program_at(workspace, i);
        if (!old->is_stale && has_open_part(old) && !program_is_outdated(old))
            continue;
        Program *program = has_open_part(old) ? check(workspace, old->deck->file->path) : NULL;
        program_free(old);
        workspace->programs->pdata[i] = program;
        if (!program || !has_open_part(program))
            g_ptr_array_remove_index(workspace->programs, i);
        has_changed = true;
    }
    return has_changed;
}

/* Of programs that include one another, one stays. */
static void drop_included_programs(Workspace *workspace)
{
    for (guint i = workspace->programs->len; i-- > 0;) {
        const char *key = program_at(workspace, i)->parts.items[0]->key;
        bool is_included = false;
        const Program *other;
        for (guint j = 0; (other = program_at(workspace, j)); j++)
            is_included |= j != i && holds(workspace, other, key);
        if (is_included)
            g_ptr_array_remove_index(workspace->programs, i);
    }
}

/* Such a file makes sense alone, so it is spared the search. */
static bool is_whole_model(const Program *program, const Document *document)
{
    const Model *model = program->models.items[0];
    return g_str_equal(program->parts.items[0]->key, document->key) &&
           !diagnostics_error_count(program->diagnostics) && uses_verb(model, GP_VERB_GENERATE) &&
           uses_flag(model, GP_RUNS);
}

static bool place_document(Workspace *workspace, Document *document)
{
    guint count = workspace->programs->len;
    Program *program = workspace_program(workspace, document->key);
    if (!program) {
        program = check(workspace, document->path);
        /* The path leads elsewhere than it did, through a link that has changed. */
        if (!program || !program_part(program, document->key)) {
            program_free(program);
            return false;
        }
        g_ptr_array_add(workspace->programs, program);
        document->is_placed = false;
    }
    if (!document->is_placed && !is_whole_model(program, document))
        add_includers(workspace, document->path, document->key);
    document->is_placed = true;
    return workspace->programs->len > count;
}

bool workspace_update(Workspace *workspace)
{
    bool has_changed = renew_programs(workspace);
    GHashTableIter documents;
    g_hash_table_iter_init(&documents, workspace->documents);
    for (void *document; g_hash_table_iter_next(&documents, NULL, &document);)
        has_changed |= place_document(workspace, document);
    if (has_changed)
        drop_included_programs(workspace);
    return has_changed;
}
