/* Reads a model's file, tells what kind of file it is, and decodes it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "os/files.h"
#include "source/file.h"
#include "source/rtf.h"

enum { SOURCE_LIMIT = SOURCE_LIMIT_MIB << 20, REPORT_OPENING = 1000 };

typedef struct {
    Arena *arena;
    GString *bytes;
    bool is_unwrapped;
} Reading;

/* Each step returns the reason why the file cannot be read, or NULL. */

static const char *load(Reading *reading, const char *path)
{
    FILE *in = fopen(path, "rb");
    if (!in)
        return g_strerror(errno);
    bool is_too_large = gp_file_size(in) > SOURCE_LIMIT;
    while (!is_too_large && !feof(in) && !ferror(in)) {
        char block[BUFSIZ];
        g_string_append_len(reading->bytes, block, (gssize)fread(block, 1, sizeof block, in));
        is_too_large = reading->bytes->len > SOURCE_LIMIT;
    }
    const char *problem = ferror(in) ? g_strerror(errno) : NULL;
    fclose(in);
    if (is_too_large)
        return arena_printf(reading->arena, "the file is larger than the limit of %d MiB",
                            SOURCE_LIMIT_MIB);
    return problem;
}

/* GPSS World puts a binary header before the RTF, and a word processor puts nothing. */
static const char *find_rtf(const GString *bytes)
{
    const char *rtf = memmem(bytes->str, bytes->len, "{\\rtf", strlen("{\\rtf"));
    bool is_container =
        rtf && (rtf == bytes->str || memchr(bytes->str, '\0', (size_t)(rtf - bytes->str)));
    return is_container ? rtf : NULL;
}

bool source_is_container(const GString *bytes)
{
    return find_rtf(bytes);
}

static const char *unwrap(Reading *reading, const char *rtf)
{
    reading->is_unwrapped = true;
    GString *bytes = reading->bytes;
    reading->bytes = rtf_text(rtf, bytes->len - (size_t)(rtf - bytes->str));
    g_string_free(bytes, TRUE);
    return reading->bytes ? NULL : "this file from GPSS World is cut short or damaged";
}

bool source_knows_encoding(const char *name)
{
    g_autofree char *nothing = g_convert("", 0, "UTF-8", name, NULL, NULL, NULL);
    return nothing;
}

static const char *convert(Reading *reading, const char *encoding)
{
    GString *bytes = reading->bytes;
    gsize read = 0;
    gsize written = 0;
    g_autoptr(GError) error = NULL;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, &read, &written, &error);
    if (g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        return arena_printf(reading->arena, "unknown encoding '%s'", encoding);
    if (!text || read < bytes->len)
        return arena_printf(reading->arena, "byte %zu is not valid in %s; check --encoding",
                            read + 1, encoding);
    g_string_append_len(g_string_truncate(bytes, 0), text, (gssize)written);
    return NULL;
}

static bool looks_like_utf16(const GString *bytes)
{
    const char *text = bytes->str;
    return g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff") ||
           (bytes->len >= 4 && !text[0] == !text[2] && !text[1] == !text[3] &&
            !text[0] != !text[1]);
}

/* NUL bytes at the end are only padding. */
bool source_is_binary(const GString *bytes)
{
    for (size_t at = strlen(bytes->str); at < bytes->len; at++)
        if (bytes->str[at] != '\0')
            return true;
    return false;
}

static const char *decode(Reading *reading, const char *encoding)
{
    const char *rtf = find_rtf(reading->bytes);
    if (rtf)
        return unwrap(reading, rtf);
    if (encoding)
        return convert(reading, encoding);
    if (looks_like_utf16(reading->bytes))
        return "the file seems to be in UTF-16; save it as UTF-8, or name its encoding, as in "
               "--encoding UTF-16";
    return NULL;
}

const SourceFile *source_read(Arena *arena, const char *path, const char *encoding,
                              const char **problem)
{
    Reading reading = {.arena = arena, .bytes = g_string_new(NULL)};
    *problem = load(&reading, path);
    GpDigest digest = gp_digest_bytes((GpDigest){0}, reading.bytes->str, reading.bytes->len);
    if (!*problem)
        *problem = decode(&reading, encoding);
    g_autoptr(GString) text = reading.bytes;
    if (!*problem && source_is_binary(text))
        *problem = "this is neither text nor a model that GPSS World saved";
    if (*problem)
        return NULL;
    SourceFile *file = source_from_text(arena, path, text->str, text->len);
    file->digest = digest;
    file->is_unwrapped = reading.is_unwrapped;
    return file;
}

/* A report opens with a title and the heading of its first section. */
bool source_is_report(const SourceFile *file)
{
    g_autofree char *opening = g_strndup(file->text, REPORT_OPENING);
    return g_regex_match_simple(
        "\\A\\s*GPSS World Simulation Report|^[ \t]*START TIME +END TIME +BLOCKS +FACILITIES",
        opening, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}
