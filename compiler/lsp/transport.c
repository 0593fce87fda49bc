#include "lsp/transport.h"

#include <string.h>

#include "source/file.h"

/* JSON's escapes may double a model's text. */
enum { BODY_LIMIT_MIB = 2 * SOURCE_LIMIT_MIB, LINE_LIMIT = 1024 };
enum { NO_LENGTH = -1, WARNING_MESSAGE = 2 };
enum { ESCAPE_LENGTH = 6, HALF_MASK = 0xfc00, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };

/* In lower case. Of a long line only the end is kept, which is where a header would start after a
 * message whose length was wrong. */
static bool read_line(FILE *in, GString *line)
{
    g_string_truncate(line, 0);
    for (int byte; (byte = getc(in)) != '\n';) {
        if (byte == EOF)
            return false;
        if (line->len == LINE_LIMIT)
            g_string_erase(line, 0, LINE_LIMIT / 2);
        g_string_append_c(line, byte ? g_ascii_tolower((char)byte) : '?');
    }
    g_string_truncate(line, strlen(g_strchomp(line->str)));
    return true;
}

static bool is_field(const char *line)
{
    size_t length = strspn(line, G_CSET_a_2_z G_CSET_DIGITS "-");
    return length > 0 && line[length] == ':';
}

/* Gives one complaint about a bad header, and then passes over all up to the next good one. */
static gint64 read_header(Transport *transport, Arena *arena, const char **problem)
{
    static const char name[] = "content-length:";
    g_autoptr(GString) line = g_string_new(NULL);
    gint64 length = NO_LENGTH;
    bool has_begun = false;
    while (!*problem && read_line(transport->in, line)) {
        char *value = g_strrstr(line->str, name);
        if (value) {
            transport->is_lost = false;
            if (!g_ascii_string_to_signed(g_strchug(value + strlen(name)), 10, 0,
                                          (gint64)BODY_LIMIT_MIB << 20, &length, NULL))
                *problem = arena_printf(arena, "Content-Length must be a number, of at most %d MiB",
                                        BODY_LIMIT_MIB);
        } else if (!line->len && length != NO_LENGTH) {
            return length;
        } else if (!transport->is_lost && (line->len ? !is_field(line->str) : has_begun)) {
            *problem = "expected a header with Content-Length, and then an empty line";
        }
        has_begun |= line->len > 0;
    }
    transport->is_lost = true;
    return NO_LENGTH;
}

/* The code unit of the \u escape that starts the text, or 0. */
static unsigned escaped_unit(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u')
        return 0;
    unsigned unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return 0;
        unit = unit << 4 | (unsigned)g_ascii_xdigit_value(text[i]);
    }
    return unit;
}

/* An editor's text may hold half a surrogate pair, for which Jansson refuses the whole message.
 * U+FFFD is one code unit too, so later positions stay right. */
static void replace_lone_surrogates(char *body)
{
    static const char replacement[ESCAPE_LENGTH] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    for (char *at = body; (at = strchr(at, '\\')) && at[1]; at += 2) {
        unsigned half = escaped_unit(at) & HALF_MASK;
        if (half == HIGH_HALF && (escaped_unit(at + ESCAPE_LENGTH) & HALF_MASK) == LOW_HALF)
            at += ESCAPE_LENGTH;
        else if (half == HIGH_HALF || half == LOW_HALF)
            memcpy(at, replacement, sizeof replacement);
    }
}

json_t *transport_receive(Transport *transport, Arena *arena, const char **problem)
{
    *problem = NULL;
    gint64 length = read_header(transport, arena, problem);
    if (length == NO_LENGTH)
        return NULL;
    g_autofree char *body = g_malloc((size_t)length + 1);
    if (fread(body, 1, (size_t)length, transport->in) < (size_t)length)
        return NULL;
    body[length] = '\0';
    replace_lone_surrogates(body);
    json_error_t error;
    json_t *message = json_loadb(body, (size_t)length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!message)
        *problem = arena_printf(arena, "the message is not JSON: %s", error.text);
    return message;
}

void transport_send(Transport *transport, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (!body)
        g_error("failed to allocate a message");
    fprintf(transport->out, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(transport->out);
    free(body);
    json_decref(message);
}

void transport_notify(Transport *transport, const char *method, json_t *params)
{
    transport_send(transport, json_pack("{ssso}", "method", method, "params", params));
}

void transport_warn(Transport *transport, const char *text)
{
    transport_notify(transport, "window/showMessage",
                     json_pack("{siso}", "type", WARNING_MESSAGE, "message", json_text(text)));
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}
