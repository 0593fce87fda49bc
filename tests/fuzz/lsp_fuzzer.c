/* A session of the language server, after its `initialize`. An input that opens with a header is
 * sent as it is, and one that opens with a brace has a message on each line. Any other is a model,
 * about which each question is asked at a few places. */
#include <jansson.h>
#include <string.h>

#include "fuzzer.h"
#include "lsp/server.h"

enum { PLACES = 4 };

static FILE *nowhere;

int LLVMFuzzerInitialize(int *count, char ***words)
{
    (void)count, (void)words;
    nowhere = fopen("/dev/null", "w");
    return 0;
}

static void add_body(GString *session, const char *body)
{
    g_string_append_printf(session, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

static void add_message(GString *session, const char *method, json_t *params)
{
    json_t *id = strstr(method, "/did") ? NULL : json_integer(1);
    json_t *message =
        json_pack("{ssso*ssso}", "jsonrpc", "2.0", "id", id, "method", method, "params", params);
    char *body = json_dumps(message, 0);
    add_body(session, body);
    free(body);
    json_decref(message);
}

static void add_questions(GString *session, int line, int character)
{
    static const char *const questions[] = {"hover",      "signatureHelp", "completion",
                                            "definition", "references",    "prepareRename",
                                            "rename",     "codeAction",    "documentSymbol"};
    json_t *place = json_pack("{sisi}", "line", line, "character", character);
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        g_autofree char *method = g_strconcat("textDocument/", questions[i], NULL);
        add_message(session, method,
                    json_pack("{s{ss}sOs{sOsO}ss}", "textDocument", "uri", "untitled:m", "position",
                              place, "range", "start", place, "end", place, "newName", "Fresh"));
    }
    json_decref(place);
}

static void add_model(GString *session, const char *bytes)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    add_message(session, "textDocument/didOpen",
                json_pack("{s{ssss}}", "textDocument", "uri", "untitled:m", "text", text));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(text));
    for (int i = 0; i < PLACES && *lines; i++) {
        int line = g_rand_int_range(random, 0, (int)g_strv_length(lines));
        add_questions(session, line, g_rand_int_range(random, 0, (int)strlen(lines[line]) + 1));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);
    /* No URI is to lead out of the fuzzer's own folder. */
    g_string_replace(input, ":/", ":_", 0);
    g_string_replace(input, ":\\", ":_", 0);
    g_autoptr(GString) session = g_string_new(NULL);
    add_message(session, "initialize", json_object());
    if (g_str_has_prefix(input->str, "Content")) {
        g_string_append_len(session, input->str, (gssize)input->len);
    } else if (input->str[0] == '{') {
        g_auto(GStrv) lines = g_strsplit(input->str, "\n", -1);
        for (char **line = lines; *line; line++)
            add_body(session, *line);
    } else {
        add_model(session, input->str);
    }
    FILE *in = fmemopen(session->str, session->len, "rb");
    lsp_serve(in, nowhere, (ParseOptions){0}, (WarningOptions){0});
    fclose(in);
    return 0;
}
