/* Charts as SVG. Each has its own title, key, colours and font, so that it can be saved alone. */
#ifndef GP_WRITERS_HTML_CHART_H
#define GP_WRITERS_HTML_CHART_H

#include <stdio.h>

#include "results/result.h"
#include "writers/html/axis.h"

enum { GP_COLOURS = 8, GP_INK = GP_COLOURS /* that of the text */, GP_MOST_KEYS = GP_COLOURS + 5 };

typedef enum {
    GP_LINE,
    GP_DASHES,
    GP_SHADE,
    GP_BOX,
    GP_WHISKERS,
    GP_DOT,
    GP_SPECK,
    GP_RING,
    GP_ARROW_UP,
    GP_ARROW_DOWN,
    GP_ARROW_LEFT,
    GP_ARROW_RIGHT,
} GpMark;

typedef struct {
    GpMark mark;
    int colour;
    const char *text;
} GpKey;

typedef struct {
    FILE *out;
    const char *title, *subtitle; /* the second may be NULL */
    GpAxis x, y;
    /* If there are rows, they take the place of the y axis: row i is at y = i. */
    const char *const *rows;
    const char *const *notes; /* for the right of each row; or NULL */
    int row_count;
    const char *bays[2]; /* labels of what stands before and after the x axis; or NULL */
    GpKey keys[GP_MOST_KEYS];
    int key_count;
    int curve_count; /* whose arrows stand side by side, by colour */
    GpTexts texts;   /* freed at the chart's end */

    double left, right, top, bottom; /* of the plot, in the picture */
    double edge;                     /* of the labels at its left */
    double row_height, bay_width, bay_middles[2];
    bool is_drawing; /* a line has its first point */
} GpChart;

/* chart.c */

void gp_add_key(GpChart *chart, GpMark mark, int colour, const char *text);

/* Fits one of its axes, and adds a key for any values that this leaves off the scale. */
void gp_fit_chart(GpChart *chart, GpAxis *axis, const GpExtent *extents, size_t count,
                  const char *unit, bool may_adapt);

void gp_begin_chart(GpChart *chart);
void gp_end_chart(GpChart *chart);

/* shapes.c. All coordinates are the data's, and `tip` may be NULL. */

double gp_picture_x(const GpChart *chart, double x);
double gp_picture_y(const GpChart *chart, double y);

/* At a place in the picture. */
void gp_put_symbol(FILE *out, GpMark mark, int colour, double x, double y, const char *tip);

void gp_draw_box(GpChart *chart, int colour, double x0, double y0, double x1, double y1,
                 const char *tip);

/* A bar of that height in bay 0 or 1. */
void gp_draw_bay(GpChart *chart, int colour, int bay, double y, const char *tip);

/* One that is off the scale becomes an arrow at the edge. */
void gp_draw_point(GpChart *chart, GpMark mark, int colour, double x, double y, const char *tip);

/* Of GP_LINE, GP_DASHES or GP_SHADE. A point that is not finite lifts the pen. */
void gp_begin_line(GpChart *chart, int colour, GpMark mark);
void gp_line_to(GpChart *chart, double x, double y);
void gp_end_line(GpChart *chart);
void gp_draw_segment(GpChart *chart, int colour, GpMark mark, double x0, double y0, double x1,
                     double y1);

/* A level or upright line with a cap at each end that is on the scale. */
void gp_draw_whiskers(GpChart *chart, int colour, double x0, double y0, double x1, double y1);

#endif
