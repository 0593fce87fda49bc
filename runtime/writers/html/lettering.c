#include "writers/html/lettering.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "writers/html/page.h"

static const struct {
    const char *attributes;
    double em, line_height;
} styles[] = {
    [GP_TITLE] = {" font-size=\"14\" font-weight=\"bold\"", 14 * 1.14, 18},
    [GP_FLUSH_LEFT] = {"", GP_FONT_SIZE, 15},
    [GP_CENTRED] = {" text-anchor=\"middle\"", GP_FONT_SIZE, 15},
    [GP_FLUSH_RIGHT] = {" text-anchor=\"end\"", GP_FONT_SIZE, 15},
    [GP_UPRIGHT] = {" text-anchor=\"middle\" transform=\"rotate(-90)\"", GP_FONT_SIZE, 15},
};

/* In ems. */
static double letter_width(const unsigned char *letter, int bytes)
{
    if (*letter >= 0x80)
        return bytes == 2 ? 0.85 : bytes == 4 ? 1.3 : 1.03;
    if (strchr(" !'(),-./:;I[\\]fijlrt|", *letter))
        return 0.39;
    if (strchr("%@MWmw", *letter))
        return 1;
    if (strchr("#&+<=>^~", *letter))
        return 0.84;
    return *letter >= 'A' && *letter <= 'Z' ? 0.76 : 0.64;
}

typedef struct {
    size_t length;
    double width;
} Line;

/* It ends at a blank if it can, else after a sign, else anywhere. The blank goes to the side on
 * which it does not spoil the alignment. */
static Line first_line(const char *text, GpLettering lettering, double room)
{
    Line line = {0};
    Line at_blank = {0};
    Line at_sign = {0};
    while (text[line.length]) {
        const unsigned char *letter = (const unsigned char *)text + line.length;
        int bytes = *letter < 0x80 ? 1 : gp_utf8_length(letter);
        double width = line.width + styles[lettering].em * letter_width(letter, bytes);
        if (*letter == ' ' && line.length)
            at_blank = (Line){line.length + (lettering != GP_FLUSH_RIGHT), line.width};
        if (width > room && line.length)
            return at_blank.length ? at_blank : at_sign.length ? at_sign : line;
        line = (Line){line.length + (size_t)(bytes ? bytes : 1), width};
        if (strchr("_,+-#*/", *letter))
            at_sign = line;
    }
    return line;
}

GpSize gp_measure_text(const char *text, GpLettering lettering, double room)
{
    GpSize size = {0};
    while (text && *text) {
        Line line = first_line(text, lettering, room);
        size = (GpSize){fmax(size.width, line.width), size.height + styles[lettering].line_height};
        text += line.length;
    }
    return size;
}

void gp_put_svg_text(FILE *out, const char *text, GpLettering lettering, double room, double x,
                     double top)
{
    if (!text || !*text)
        return;
    double y = top + styles[lettering].line_height - 3.5;
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\"%s>", x, y, styles[lettering].attributes);
    for (const char *rest = text; *rest;) {
        Line line = first_line(rest, lettering, room);
        if (rest > text)
            fprintf(out, "<tspan x=\"%.1f\" y=\"%.1f\">", x, y += styles[lettering].line_height);
        gp_put_html_span(out, rest, line.length);
        fputs(rest > text ? "</tspan>" : "", out);
        rest += line.length;
    }
    fputs("</text>\n", out);
}
