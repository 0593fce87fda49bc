/* Text in a chart. SVG does not break lines, and no text is ever cut short, so they are broken
 * here, by the widths that the letters have in the broadest of the common fonts. */
#ifndef GP_WRITERS_HTML_LETTERING_H
#define GP_WRITERS_HTML_LETTERING_H

#include <stdio.h>

#include "base/base.h"

enum { GP_FONT_SIZE = 12 };

typedef enum {
    GP_TITLE,
    GP_FLUSH_LEFT,
    GP_CENTRED,
    GP_FLUSH_RIGHT,
    GP_UPRIGHT, /* centred, and read from below; its x and y turn with it */
} GpLettering;

typedef struct {
    double width, height;
} GpSize;

/* In lines that are no wider than `room`. A text that is NULL has no size, and is not drawn. */
GpSize gp_measure_text(const char *text, GpLettering lettering, double room);

/* From `top` down. */
void gp_put_svg_text(FILE *out, const char *text, GpLettering lettering, double room, double x,
                     double top);

#endif
