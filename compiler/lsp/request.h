/* A question about a document, and the functions that answer each kind. */
#ifndef LSP_REQUEST_H
#define LSP_REQUEST_H

#include "lsp/transport.h"
#include "lsp/workspace.h"

typedef enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803,
} ErrorCode;

typedef struct {
    Arena *arena; /* lives as long as the request */
    Transport *transport;
    Workspace *workspace;
    const json_t *abilities; /* the editor's, for text documents; may be NULL */
    const json_t *params;

    Program *program;
    const Part *part;
    Span cursor; /* empty; its file is the part's */

    ErrorCode code; /* 0 unless it has failed */
    const char *problem;
} Request;

/* Returns NULL. */
json_t *request_fail(Request *request, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The protocol's MarkupContent. */
json_t *json_markdown(const char *text);

/* Adds an item to the array under the key, which it makes if there is none. */
void json_append_at(json_t *object, const char *key, json_t *item);

/* Each returns its result, or NULL if there is none or it has failed. */
json_t *answer_code_action(Request *request);
json_t *answer_hover(Request *request);
json_t *answer_signature_help(Request *request);
json_t *answer_completion(Request *request);
json_t *answer_definition(Request *request);
json_t *answer_references(Request *request);
json_t *answer_highlight(Request *request);
json_t *answer_prepare_rename(Request *request);
json_t *answer_rename(Request *request);
json_t *answer_outline(Request *request);

#endif
