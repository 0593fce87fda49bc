#include "lsp/problems.h"

#include "lsp/names.h"
#include "lsp/place.h"
#include "lsp/positions.h"

enum { ERROR_SEVERITY = 1, WARNING_SEVERITY, NOTE_SEVERITY };

/* A message about a macro's body points at the first letter of the call. */
static Span underlined(const Program *program, const Message *message)
{
    Span span = message->span;
    const Passage *call = span.length == 1 ? passage_at(program, span) : NULL;
    if (!call || call->operation.action != ACTION_MACRO)
        return span;
    Text lines = call->text;
    Span name = text_span(split_card(take_line(&lines), 1U << program->deck->dialect).label);
    if (name.offset != span.offset)
        return span;
    return message->fix.span.length ? message->fix.span : name;
}

static json_t *json_diagnostic(const Program *program, const Message *message)
{
    int severity = *message->severity == 'e'   ? ERROR_SEVERITY
                   : *message->severity == 'w' ? WARNING_SEVERITY
                                               : NOTE_SEVERITY;
    return json_pack("{sosisssoss*}", "range", program_range(program, underlined(program, message)),
                     "severity", severity, "source", "gpssc", "message", json_text(message->text),
                     "code", message->warning ? message->warning->name : NULL);
}

/* A file that is not open has its diagnostics only while its model is open. */
static void add_problems(json_t *by_uri, GHashTable *seen, const Program *program)
{
    MessageList messages = diagnostics_messages(program->diagnostics);
    FOR_EACH (Message, message, messages) {
        const Part *part = program_part_of(program, message->span.file);
        if (!part || !(part->is_open || program->parts.items[0]->is_open) ||
            !g_hash_table_add(seen,
                              g_strdup_printf("%s %d %s", part->key,
                                              underlined(program, message).offset, message->text)))
            continue;
        json_append_at(by_uri, part->uri, json_diagnostic(program, message));
    }
}

static void publish(Transport *transport, const Workspace *workspace, const char *uri, json_t *list)
{
    json_t *params =
        json_pack("{ssso}", "uri", uri, "diagnostics", list ? json_incref(list) : json_array());
    const Document *document = workspace_document(workspace, uri);
    if (document)
        json_object_set_new(params, "version", json_integer(document->version));
    transport_notify(transport, "textDocument/publishDiagnostics", params);
}

json_t *publish_problems(Transport *transport, const Workspace *workspace, json_t *shown,
                         const char *touched)
{
    json_t *by_uri = json_object();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Program *program;
    for (guint i = 0; (program = program_at(workspace, i)); i++)
        add_problems(by_uri, seen, program);
    if (touched)
        json_object_set_new(shown, touched, json_null());
    const char *uri;
    json_t *list;
    json_object_foreach(shown, uri, list) if (!json_object_get(by_uri, uri))
        publish(transport, workspace, uri, NULL);
    json_object_foreach(by_uri, uri, list) if (!json_equal(list, json_object_get(shown, uri)))
        publish(transport, workspace, uri, list);
    json_decref(shown);
    return by_uri;
}

/* The compiler has names in upper case, and the model may spell them otherwise. */
static const char *replacement_of(const Request *request, Fix fix)
{
    const Name *name = find_spelt(request->program, fix.text);
    return name ? spelling_of(request->arena, name) : fix.text;
}

static json_t *json_quick_fix(const Request *request, const Message *message)
{
    Span span = message->fix.span;
    const char *text = replacement_of(request, message->fix);
    const char *title = !span.length ? arena_printf(request->arena, "Insert '%s'", text)
                        : *text      ? arena_printf(request->arena, "Change to '%s'", text)
                                     : arena_printf(request->arena, "Remove '%.*s'", span.length,
                                                    span.file->text + span.offset);
    return json_pack("{sosssbs[o]s{s{s[{soso}]}}}", "title", json_text(title), "kind", "quickfix",
                     "isPreferred", true, "diagnostics", json_diagnostic(request->program, message),
                     "edit", "changes", request->part->uri, "range",
                     program_range(request->program, span), "newText", json_text(text));
}

static bool wants_quick_fixes(const json_t *params)
{
    const json_t *kinds = json_object_get(json_object_get(params, "context"), "only");
    for (size_t i = 0; i < json_array_size(kinds); i++)
        if (g_strcmp0(json_string_value(json_array_get(kinds, i)), "quickfix") == 0)
            return true;
    return json_array_size(kinds) == 0;
}

/* The cursor need only be on the message's line. */
json_t *answer_code_action(Request *request)
{
    Point from;
    Point to;
    if (!read_range(json_object_get(request->params, "range"), &from, &to))
        return request_fail(request, INVALID_PARAMS, "the range is malformed");
    json_t *actions = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    MessageList messages = diagnostics_messages(request->program->diagnostics);
    FOR_EACH (Message, message, messages) {
        if (!message->fix.text || !wants_quick_fixes(request->params) ||
            program_part_of(request->program, message->span.file) != request->part)
            continue;
        Span span = underlined(request->program, message);
        int line = line_index(span.file, span.offset);
        if (line >= from.line && line <= to.line &&
            g_hash_table_add(seen, g_strdup_printf("%d %s", span.offset, message->text)))
            json_array_append_new(actions, json_quick_fix(request, message));
    }
    return actions;
}
