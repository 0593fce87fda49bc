/* Keeps the protocol's order of events, and hands each message to the function that knows it. */
#include "lsp/server.h"

#include "language/version.h"
#include "lsp/positions.h"
#include "lsp/problems.h"

enum { INCREMENTAL_SYNC = 2, ERROR_MESSAGE = 1 };

typedef struct {
    Transport transport;
    enum { STARTING, SERVING, SHUT_DOWN } stage;
    bool has_exited;
    Workspace *workspace;
    Settings defaults;
    Arena *settings_arena;
    json_t *abilities;
    json_t *shown;       /* see publish_problems() */
    const char *touched; /* the URI of the document that the present message has changed */
} Server;

typedef struct {
    const char *method;
    json_t *(*answer)(Request *request);
    bool takes_position;
    const char *capability, *options; /* the latter in JSON */
} Question;

static const Question questions[] = {
    {"textDocument/codeAction", answer_code_action, false, "codeActionProvider",
     "{\"codeActionKinds\":[\"quickfix\"]}"},
    {"textDocument/hover", answer_hover, true, "hoverProvider", "true"},
    {"textDocument/signatureHelp", answer_signature_help, true, "signatureHelpProvider",
     "{\"triggerCharacters\":[\" \",\",\",\"(\"]}"},
    {"textDocument/completion", answer_completion, true, "completionProvider",
     "{\"triggerCharacters\":[\"$\",\"&\"]}"},
    {"textDocument/definition", answer_definition, true, "definitionProvider", "true"},
    {"textDocument/references", answer_references, true, "referencesProvider", "true"},
    {"textDocument/documentHighlight", answer_highlight, true, "documentHighlightProvider", "true"},
    {"textDocument/prepareRename", answer_prepare_rename, true, NULL, NULL},
    {"textDocument/rename", answer_rename, true, "renameProvider", "{\"prepareProvider\":true}"},
    {"textDocument/documentSymbol", answer_outline, false, "documentSymbolProvider", "true"},
};

/* The settings may stand in a section of their own. */
static void configure(Server *server, const json_t *object)
{
    const json_t *section = json_object_get(object, "gpssc");
    section = section ? section : json_object_get(object, "gpss");
    Arena *arena = arena_new();
    Settings settings = server->defaults;
    const char *problem = settings_apply(arena, &settings, section ? section : object);
    if (problem)
        transport_warn(&server->transport, arena_printf(arena, "gpssc: the setting %s", problem));
    workspace_configure(server->workspace, settings);
    arena_free(server->settings_arena);
    server->settings_arena = arena;
}

static void add_folder(Server *server, const json_t *uri)
{
    if (json_is_string(uri))
        g_ptr_array_add(server->workspace->folders, path_of_uri(json_string_value(uri)));
}

static json_t *initialize(Server *server, const json_t *params)
{
    server->stage = SERVING;
    server->abilities =
        json_incref(json_object_get(json_object_get(params, "capabilities"), "textDocument"));
    const json_t *folders = json_object_get(params, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(server, json_object_get(json_array_get(folders, i), "uri"));
    if (json_array_size(folders) == 0)
        add_folder(server, json_object_get(params, "rootUri"));
    configure(server, json_object_get(params, "initializationOptions"));
    json_t *capabilities =
        json_pack("{s{sbsi}}", "textDocumentSync", "openClose", true, "change", INCREMENTAL_SYNC);
    for (const Question *row = questions; row < questions + G_N_ELEMENTS(questions); row++)
        if (row->capability)
            json_object_set_new(capabilities, row->capability,
                                json_loads(row->options, JSON_DECODE_ANY, NULL));
    return json_pack("{sos{ssss}}", "capabilities", capabilities, "serverInfo", "name", "gpssc",
                     "version", GP_VERSION);
}

static void update(Server *server)
{
    if (workspace_update(server->workspace) || server->touched)
        server->shown =
            publish_problems(&server->transport, server->workspace, server->shown, server->touched);
    server->touched = NULL;
}

static const json_t *about_document(const Request *request, const char *key)
{
    return json_object_get(json_object_get(request->params, "textDocument"), key);
}

/* NULL after a failure. */
static Document *find_document(Request *request)
{
    const char *uri = json_string_value(about_document(request, "uri"));
    Document *document = uri ? workspace_document(request->workspace, uri) : NULL;
    if (!document)
        request_fail(request, INVALID_PARAMS, "textDocument.uri names no open document");
    return document;
}

static json_t *ask(Server *server, Request *request, const Question *question)
{
    const Document *document = find_document(request);
    if (!document)
        return NULL;
    update(server);
    request->program = workspace_program(server->workspace, document->key);
    if (!request->program)
        return request_fail(request, REQUEST_FAILED, "the file has moved; open it again");
    const Part *part = request->part = program_part(request->program, document->key);
    Point point = {0};
    if (question->takes_position &&
        !read_point(json_object_get(request->params, "position"), &point))
        return request_fail(request, INVALID_PARAMS, "the position is malformed");
    if (!document_has_line(document, point.line))
        return request_fail(request, INVALID_PARAMS, "the position is past the last line");
    request->cursor = (Span){part->file, offset_of_point(part->file, part->has_mark, point), 0};
    return question->answer(request);
}

static json_t *answer(Server *server, Request *request, const char *method)
{
    bool is_first = g_str_equal(method, "initialize");
    if (server->stage == STARTING && !is_first)
        return request_fail(request, NOT_INITIALIZED, "the first request must be 'initialize'");
    if (server->stage == SHUT_DOWN)
        return request_fail(request, INVALID_REQUEST, "only 'exit' may follow 'shutdown'");
    if (is_first && server->stage == SERVING)
        return request_fail(request, INVALID_REQUEST, "'initialize' may come only once");
    if (is_first)
        return json_is_object(request->params)
                   ? initialize(server, request->params)
                   : request_fail(request, INVALID_PARAMS, "the parameters must be an object");
    if (g_str_equal(method, "shutdown")) {
        server->stage = SHUT_DOWN;
        return NULL;
    }
    for (const Question *row = questions; row < questions + G_N_ELEMENTS(questions); row++)
        if (g_str_equal(method, row->method))
            return ask(server, request, row);
    return request_fail(request, METHOD_NOT_FOUND, "there is no method '%.100s'", method);
}

static void touch(Server *server, const Request *request, Document *document)
{
    if (json_is_integer(about_document(request, "version")))
        document->version = json_integer_value(about_document(request, "version"));
    server->touched = arena_printf(request->arena, "%s", document->uri);
}

static void open_document(Server *server, Request *request)
{
    const char *uri = json_string_value(about_document(request, "uri"));
    const json_t *text = about_document(request, "text");
    if (!uri || !*uri || !json_is_string(text)) {
        request_fail(request, INVALID_PARAMS, "textDocument needs a uri and a text");
        return;
    }
    Document *document = document_new(uri, json_string_value(text), json_string_length(text));
    workspace_open(server->workspace, document);
    touch(server, request, document);
}

static void change_document(Server *server, Request *request)
{
    Document *document = find_document(request);
    if (!document)
        return;
    const json_t *changes = json_object_get(request->params, "contentChanges");
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
        is_sound = document_change(document, json_array_get(changes, i));
    if (!is_sound)
        request_fail(request, INVALID_PARAMS, "contentChanges is malformed");
    workspace_note_edit(server->workspace, document);
    touch(server, request, document);
}

static void close_document(Server *server, Request *request)
{
    Document *document = find_document(request);
    if (!document)
        return;
    touch(server, request, document);
    workspace_close(server->workspace, document);
}

/* Saving an open document changes nothing that the server goes by. */
static void note_files(Workspace *workspace, const json_t *changes)
{
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *uri = json_string_value(json_object_get(json_array_get(changes, i), "uri"));
        if (uri && !workspace_document(workspace, uri))
            workspace_note_disk(workspace);
    }
}

/* A notification has no reply, so what is wrong with one goes to the editor's log. */
static void take_notice(Server *server, Request *request, const char *method)
{
    server->has_exited = g_str_equal(method, "exit");
    if (server->stage != SERVING)
        return;
    const json_t *settings = json_object_get(request->params, "settings");
    if (g_str_equal(method, "textDocument/didOpen"))
        open_document(server, request);
    else if (g_str_equal(method, "textDocument/didChange"))
        change_document(server, request);
    else if (g_str_equal(method, "textDocument/didClose"))
        close_document(server, request);
    else if (g_str_equal(method, "workspace/didChangeWatchedFiles"))
        note_files(server->workspace, json_object_get(request->params, "changes"));
    else if (g_str_equal(method, "workspace/didChangeConfiguration") && json_object_size(settings))
        configure(server, settings);
    if (request->code)
        transport_notify(
            &server->transport, "window/logMessage",
            json_pack("{siso}", "type", ERROR_MESSAGE, "message",
                      json_text(arena_printf(request->arena, "%s: %s", method, request->problem))));
    update(server);
}

static void reply(Server *server, const Request *request, json_t *id, json_t *result)
{
    transport_send(&server->transport,
                   request->code ? json_pack("{sO?s{siso}}", "id", id, "error", "code",
                                             request->code, "message", json_text(request->problem))
                                 : json_pack("{sOso?}", "id", id, "result", result));
}

static void handle(Server *server, Request *request, const json_t *message)
{
    json_t *id = json_object_get(message, "id");
    bool has_id = json_is_number(id) || json_is_string(id);
    const char *method = json_string_value(json_object_get(message, "method"));
    const char *version = json_string_value(json_object_get(message, "jsonrpc"));
    request->params = json_object_get(message, "params");
    if (!method && (json_object_get(message, "result") || json_object_get(message, "error")))
        return; /* a reply, though nothing was asked */
    if (!method || (id && !has_id) || g_strcmp0(version, "2.0") != 0)
        reply(server, request, has_id ? id : NULL,
              request_fail(request, INVALID_REQUEST, "this is not a request of JSON-RPC 2.0"));
    else if (has_id)
        reply(server, request, id, answer(server, request, method));
    else
        take_notice(server, request, method);
}

static void serve_message(Server *server)
{
    Request request = {.arena = arena_new(),
                       .transport = &server->transport,
                       .workspace = server->workspace,
                       .abilities = server->abilities};
    const char *problem;
    json_t *message = transport_receive(&server->transport, request.arena, &problem);
    if (message)
        handle(server, &request, message);
    else if (problem)
        reply(server, &request, NULL, request_fail(&request, PARSE_ERROR, "%s", problem));
    else
        server->has_exited = true;
    json_decref(message);
    arena_free(request.arena);
}

bool lsp_serve(FILE *in, FILE *out, ParseOptions parse, WarningOptions warnings)
{
    Server server = {.transport = {.in = in, .out = out},
                     .workspace = workspace_new(),
                     .defaults = {parse, warnings},
                     .settings_arena = arena_new(),
                     .shown = json_object()};
    while (!server.has_exited && !ferror(out))
        serve_message(&server);
    json_decref(server.shown);
    json_decref(server.abilities);
    workspace_free(server.workspace);
    arena_free(server.settings_arena);
    return server.stage == SHUT_DOWN;
}
