/* What is drawn inside a chart. */
#include <math.h>

#include "writers/html/chart.h"
#include "writers/html/page.h"

enum { BAY_BAR_WIDTH = 24, ARROW_SPACING = 5 };

/* They stand out from white and from black, and from each other for most colour-blind readers. */
static const char *const colours[] = {"#3b82d0", "#e07b1a", "#1f9e78",
                                      "#cc5fa0", "#8a6fd6", "#b39a16",
                                      "#d1493f", "#7d8793", [GP_INK] = "currentColor"};

#define STROKED "fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\""
#define FILLED "fill=\"%s\""
#define CIRCLE(radius, diameter)                                                         \
    "m-" #radius " 0a" #radius " " #radius " 0 1 0 " #diameter " 0a" #radius " " #radius \
    " 0 1 0 -" #diameter " 0"

/* The paint takes the colour. The outline is of a point, or of a sample in the key. */
static const struct {
    const char *name, *paint, *outline;
} marks[] = {
    [GP_LINE] = {"line", STROKED " stroke-linejoin=\"round\"", "m-8 0h16"},
    [GP_DASHES] = {"dashes", STROKED " stroke-dasharray=\"5 3\"", "m-8 0h16"},
    [GP_SHADE] = {"shade", FILLED " stroke=\"%s\" opacity=\"0.25\"", "m-8 -5h16v10h-16z"},
    [GP_BOX] = {"box", FILLED, "m-5 -5h10v10h-10z"},
    [GP_WHISKERS] = {"whiskers", STROKED, "m-4 -5h8m-4 0v10m-4 0h8"},
    [GP_DOT] = {"dot", FILLED, CIRCLE(3, 6)},
    [GP_SPECK] = {"speck", FILLED " opacity=\"0.65\"", CIRCLE(2, 4)},
    [GP_RING] = {"ring", STROKED " pointer-events=\"all\"", CIRCLE(5, 10)},
    [GP_ARROW_UP] = {"arrow", FILLED, "m0 -5l5 9h-10z"},
    [GP_ARROW_DOWN] = {"arrow", FILLED, "m0 5l5 -9h-10z"},
    [GP_ARROW_LEFT] = {"arrow", FILLED, "m-5 0l9 5v-10z"},
    [GP_ARROW_RIGHT] = {"arrow", FILLED, "m5 0l-9 5v-10z"},
};

double gp_picture_x(const GpChart *chart, double x)
{
    return chart->left + gp_share_of_axis(&chart->x, x) * (chart->right - chart->left);
}

double gp_picture_y(const GpChart *chart, double y)
{
    if (chart->row_count)
        return chart->top + (y + 0.5) * chart->row_height;
    return chart->bottom - gp_share_of_axis(&chart->y, y) * (chart->bottom - chart->top);
}

static void begin_path(FILE *out, GpMark mark, int colour)
{
    gp_markup(out, "<path class=\"%s\" ", marks[mark].name);
    gp_markup(out, marks[mark].paint, colours[colour], colours[colour]);
    fputs(" d=\"", out);
}

static void put_step(FILE *out, char command, double x, double y)
{
    GpDigits digits;
    putc_unlocked(command, out);
    fputs_unlocked(gp_fixed_digits(&digits, x, 1), out);
    putc_unlocked(' ', out);
    fputs_unlocked(gp_fixed_digits(&digits, y, 1), out);
}

static void end_path(FILE *out, const char *tip)
{
    gp_markup(out, tip ? "\"><title>%s</title></path>\n" : "\"/>\n", tip);
}

void gp_put_symbol(FILE *out, GpMark mark, int colour, double x, double y, const char *tip)
{
    begin_path(out, mark, colour);
    put_step(out, 'M', x, y);
    fputs(marks[mark].outline, out);
    end_path(out, tip);
}

static void put_box(const GpChart *chart, int colour, double left, double width, double y0,
                    double y1, const char *tip)
{
    begin_path(chart->out, GP_BOX, colour);
    put_step(chart->out, 'M', left, gp_picture_y(chart, y0));
    fprintf(chart->out, "h%.1fV%.1fh-%.1fz", width, gp_picture_y(chart, y1), width);
    end_path(chart->out, tip);
}

void gp_draw_box(GpChart *chart, int colour, double x0, double y0, double x1, double y1,
                 const char *tip)
{
    double left = gp_picture_x(chart, x0);
    double width = gp_picture_x(chart, x1) - left;
    double gap = !chart->row_count && width > 4 ? 1 : 0;
    put_box(chart, colour, left + gap / 2, fmax(width - gap, 0.5), y0, y1, tip);
}

void gp_draw_bay(GpChart *chart, int colour, int bay, double y, const char *tip)
{
    put_box(chart, colour, chart->bay_middles[bay] - BAY_BAR_WIDTH / 2.0, BAY_BAR_WIDTH, 0, y, tip);
}

void gp_draw_point(GpChart *chart, GpMark mark, int colour, double x, double y, const char *tip)
{
    if (!isfinite(x) || !isfinite(y))
        return;
    double shift = 0;
    if (!chart->row_count && gp_is_off_scale(&chart->y, y)) {
        mark = y > chart->y.high ? GP_ARROW_UP : GP_ARROW_DOWN;
        shift = chart->curve_count ? ARROW_SPACING * (colour - (chart->curve_count - 1) / 2.0) : 0;
    } else if (gp_is_off_scale(&chart->x, x)) {
        mark = x > chart->x.high ? GP_ARROW_RIGHT : GP_ARROW_LEFT;
    }
    gp_put_symbol(chart->out, mark, colour, gp_picture_x(chart, x) + shift, gp_picture_y(chart, y),
                  tip);
}

void gp_begin_line(GpChart *chart, int colour, GpMark mark)
{
    begin_path(chart->out, mark, colour);
    chart->is_drawing = false;
}

void gp_line_to(GpChart *chart, double x, double y)
{
    bool is_point = isfinite(x) && isfinite(y);
    if (is_point)
        put_step(chart->out, chart->is_drawing ? 'L' : 'M', gp_picture_x(chart, x),
                 gp_picture_y(chart, y));
    chart->is_drawing = is_point;
}

void gp_end_line(GpChart *chart)
{
    end_path(chart->out, NULL);
}

void gp_draw_segment(GpChart *chart, int colour, GpMark mark, double x0, double y0, double x1,
                     double y1)
{
    gp_begin_line(chart, colour, mark);
    gp_line_to(chart, x0, y0);
    gp_line_to(chart, x1, y1);
    gp_end_line(chart);
}

void gp_draw_whiskers(GpChart *chart, int colour, double x0, double y0, double x1, double y1)
{
    if (!isfinite(x0) || !isfinite(y0) || !isfinite(x1) || !isfinite(y1))
        return;
    bool is_upright = x0 == x1 && !chart->row_count;
    gp_begin_line(chart, colour, GP_WHISKERS);
    for (int end = 0; end < 2; end++) {
        double x = end ? x1 : x0;
        double y = end ? y1 : y0;
        gp_line_to(chart, x, y);
        if (is_upright ? !gp_is_off_scale(&chart->y, y) : !gp_is_off_scale(&chart->x, x))
            fputs(is_upright ? "m-4 0h8m-4 0" : "m0 -4v8m0 -4", chart->out);
    }
    gp_end_line(chart);
}
