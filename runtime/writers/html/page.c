/* The frame of an HTML report, and the escaping of all text that goes into it. */
#include "writers/html/page.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "base/utf8.h"

enum { SHOWN_WARNINGS = 8 };

static const unsigned char style[] = {
#include "writers/html/page.css.bytes"
};
static const unsigned char script[] = {
#include "writers/html/page.js.bytes"
/* The others use what comes before them. */
#include "writers/html/grid.js.bytes"
#include "writers/html/print.js.bytes"
#include "writers/html/save.js.bytes"
};

void gp_put_html_span(FILE *out, const char *text, size_t length)
{
    const unsigned char *end = (const unsigned char *)text + length;
    for (const unsigned char *next = (const unsigned char *)text; next < end; next++) {
        int bytes = *next < 0x80 ? 0 : gp_utf8_length(next);
        if (bytes && next + bytes <= end) {
            fwrite_unlocked(next, 1, (size_t)bytes, out);
            next += bytes - 1;
        } else if (*next == '<' || *next == '>' || *next == '&' || *next == '"' || *next == '\n') {
            fprintf(out, "&#%d;", *next);
        } else if (*next >= 0x7F || (*next < ' ' && *next != '\t')) {
            fputs_unlocked("\uFFFD", out);
        } else {
            putc_unlocked(*next, out);
        }
    }
}

void gp_put_html(FILE *out, const char *text)
{
    gp_put_html_span(out, text, strlen(text));
}

/* A browser would break a line after the hyphen of an option. */
static void put_command(FILE *out, const char *words)
{
    fputs("<code class=command>", out);
    while (*words) {
        size_t length = strcspn(words, " ");
        fputs("<span>", out);
        gp_put_html_span(out, words, length);
        fputs(words[length] ? "</span> " : "</span>", out);
        words += length + (words[length] != '\0');
    }
    fputs("</code>", out);
}

void gp_markup(FILE *out, const char *format, ...)
{
    GpDigits digits;
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            putc_unlocked(*format, out);
        else if (*++format == 's')
            gp_put_html(out, va_arg(arguments, const char *));
        else if (*format == 'c')
            put_command(out, va_arg(arguments, const char *));
        else if (*format == 'g')
            fputs_unlocked(gp_readable(&digits, va_arg(arguments, double)), out);
        else if (*format == 'd')
            fprintf(out, "%lld", (long long)va_arg(arguments, int64_t));
        else
            putc_unlocked('%', out);
    }
    va_end(arguments);
}

char *gp_join_pieces(GpPieces pieces)
{
    GpText text;
    FILE *memory = gp_begin_text(&text);
    for (; *pieces; pieces++)
        fputs(*pieces, memory);
    return gp_end_text(&text);
}

void gp_begin_page(FILE *out, const GpResult *result, const char *kind)
{
    GpText text;
    GpOrigin brief = result->origin;
    brief.data.count = 0; /* they have a table */
    gp_write_origin(gp_begin_text(&text), &brief);
    char *origin = gp_end_text(&text);
    gp_markup(out,
              "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
              "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
              "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
              "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n"
              "<link rel=icon href=\"data:,\">\n<title>%s – %s</title>\n<style>\n",
              result->origin.model, kind);
    fwrite(style, 1, sizeof style, out);
    gp_markup(out, "</style>\n<header>\n<h1>%s</h1>\n<p>%s%s</p>\n<nav></nav>\n</header>\n<main>\n",
              result->origin.model, kind, origin + strlen(result->origin.model));
    free(origin);
}

static void put_data_files(FILE *out, const GpOrigin *origin)
{
    static const GpHeading headings[] = {
        {"name", "Read into", .is_text = true},
        {"file", "File", .is_text = true},
        {.key = "size", .title = "Bytes"},
        {"crc32", "CRC-32", .help = "a digest of the file, which changes if the file does.",
         .is_text = true},
    };
    GpGrid grid = {.out = out, .key = "data"};
    fputs("<section><h2>Data files</h2>\n", out);
    gp_begin_grid(&grid);
    for (size_t i = 0; i < GP_COUNT_OF(headings); i++)
        gp_grid_heading(&grid, &headings[i]);
    for (const GpDataOrigin *it = origin->data.items; it < origin->data.items + origin->data.count;
         it++) {
        gp_grid_row(&grid);
        gp_grid_text(&grid, it->name);
        gp_grid_text(&grid, it->path);
        gp_grid_number(&grid, (double)it->digest.size);
        fprintf(out, "<td class=t>%08" PRIx32, it->digest.crc);
    }
    gp_end_grid(&grid);
    fputs("</section>\n", out);
}

void gp_end_page(FILE *out, const GpResult *result)
{
    if (result->origin.data.count)
        put_data_files(out, &result->origin);
    gp_markup(out, "</main>\n<footer>gpssc %s · model hash ", result->origin.version);
    gp_put_html_span(out, result->origin.digest, strnlen(result->origin.digest, 12));
    fputs("</footer>\n<script>\n", out);
    fwrite(script, 1, sizeof script, out);
    fputs("</script>\n</html>\n", out);
}

void gp_put_warnings(FILE *out, const GpResult *result)
{
    const GpTexts *warnings = &result->warnings;
    if (warnings->count)
        gp_markup(out, "<div class=trouble><h3>%s</h3>\n",
                  warnings->count == 1 ? "Warning" : "Warnings");
    for (size_t i = 0; i < warnings->count; i++) {
        if (i == SHOWN_WARNINGS)
            gp_markup(out, "<details><summary>%d more</summary>", (int64_t)(warnings->count - i));
        gp_markup(out, "<p>%s</p>\n", warnings->items[i]);
    }
    if (warnings->count)
        fputs(warnings->count > SHOWN_WARNINGS ? "</details></div>\n" : "</div>\n", out);
    if (!result->study && result->jobs && *result->jobs[0]->warnings) {
        char *text = gp_join_pieces(result->jobs[0]->warnings);
        gp_markup(out, "<div class=trouble><h3>From the compiler</h3><pre>%s</pre></div>\n", text);
        free(text);
    }
}
