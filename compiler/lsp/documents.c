#include "lsp/documents.h"

#include <string.h>

#include "base/confinement.h"
#include "lsp/positions.h"

char *path_of_uri(const char *uri)
{
    g_autofree char *host = NULL;
    /* A buffer that has never been saved may already know its place: untitled:/home/model.gps */
    g_autofree char *file = g_str_has_prefix(uri, "untitled:/")
                                ? g_strconcat("file", strchr(uri, ':'), NULL)
                                : g_strdup(uri);
    g_autofree char *path = g_filename_from_uri(file, &host, NULL);
    if (!path)
        return g_strdup(uri);
    g_strdelimit(path, G_DIR_SEPARATOR_S, '/');
    /* Editors differ in the case of a drive's letter. */
    char *drive = path + (path[0] == '/');
    if (drive[0] && drive[1] == ':')
        drive[0] = g_ascii_toupper(drive[0]);
    bool is_shared = host && g_ascii_strcasecmp(host, "localhost") != 0;
    return is_shared ? g_strconcat("//", host, path, NULL) : g_steal_pointer(&path);
}

char *uri_of_path(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_strdelimit(whole, G_DIR_SEPARATOR_S, '/');
    g_autofree char *escaped = g_uri_escape_string(whole, "/:", FALSE);
    const char *slashes = g_str_has_prefix(whole, "//") ? "" : whole[0] == '/' ? "//" : "///";
    return g_strconcat("file:", slashes, escaped, NULL);
}

char *key_of_path(const char *path)
{
    char *real = gp_real_path(path);
    char *key = g_canonicalize_filename(real, NULL);
    free(real);
    return key;
}

Document *document_new(const char *uri, const char *text, size_t length)
{
    Document *document = g_new0(Document, 1);
    document->uri = g_strdup(uri);
    document->path = path_of_uri(uri);
    document->key = key_of_path(document->path);
    document->text = g_string_new_len(text, (gssize)length);
    return document;
}

void document_free(Document *document)
{
    g_free(document->uri);
    g_free(document->path);
    g_free(document->key);
    g_string_free(document->text, TRUE);
    g_free(document);
}

/* NULL if there is no such line. */
static const char *line_start(const GString *text, int line)
{
    const char *at = text->str;
    for (; line > 0 && at < text->str + text->len; at++)
        line -= *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line == 0 ? at : NULL;
}

bool document_has_line(const Document *document, int line)
{
    return line_start(document->text, line);
}

/* Some editors name the line after the last for the end. */
static size_t offset_in(const GString *text, Point point)
{
    const char *line = line_start(text, point.line);
    return line ? (size_t)(skip_units(line, text->str + text->len, point.character) - text->str)
                : text->len;
}

bool document_change(Document *document, const json_t *change)
{
    GString *text = document->text;
    const json_t *inserted = json_object_get(change, "text");
    const json_t *range = json_object_get(change, "range");
    size_t start = 0;
    size_t end = text->len;
    if (range && !json_is_null(range)) {
        Point from;
        Point to;
        if (!read_range(range, &from, &to))
            return false;
        start = offset_in(text, from);
        end = offset_in(text, to);
    }
    if (!json_is_string(inserted))
        return false;
    g_string_erase(text, (gssize)start, (gssize)(end - start));
    g_string_insert_len(text, (gssize)start, json_string_value(inserted),
                        (gssize)json_string_length(inserted));
    return true;
}
