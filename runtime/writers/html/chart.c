/* The frame of a chart: its title, axes and key, and the room that each needs. */
#include "writers/html/chart.h"

#include <math.h>

#include "writers/html/lettering.h"
#include "writers/html/page.h"

/* In the units of the picture, which are pixels at its natural size. */
enum {
    WIDTH = 480,
    MARGIN = 8,
    ROOM = WIDTH - 2 * MARGIN,
    GAP = 6,
    PLOT_HEIGHT = 200,
    LINE_HEIGHT = 15,
    ROW_LABEL_ROOM = 210,
    BAY_LABEL_ROOM = 90,
    MARK_WIDTH = 22,
};
enum { X_TICKS = 8, Y_TICKS = 5 };

void gp_add_key(GpChart *chart, GpMark mark, int colour, const char *text)
{
    if (chart->key_count < GP_MOST_KEYS)
        chart->keys[chart->key_count++] = (GpKey){mark, colour, text};
}

void gp_fit_chart(GpChart *chart, GpAxis *axis, const GpExtent *extents, size_t count,
                  const char *unit, bool may_adapt)
{
    GpDigits low;
    GpDigits high;
    GpAxis beyond = gp_axis(NULL);
    /* Per cents are bounded, and so flatten nothing. */
    for (size_t i = 0; i < count && *unit; i++)
        gp_cover(axis, extents[i].value);
    gp_fit_axis(axis, extents, count, may_adapt && !*unit);
    if (axis->is_logarithmic)
        axis->label = gp_keep(&chart->texts, "%s (log scale)", axis->label);
    for (size_t i = 0; i < count; i++)
        if (gp_is_off_scale(axis, extents[i].value))
            gp_cover(&beyond, extents[i].value);
    if (!isfinite(beyond.low))
        return;
    bool is_above = beyond.high > axis->high;
    GpMark arrow = axis == &chart->y ? (is_above ? GP_ARROW_UP : GP_ARROW_DOWN)
                                     : (is_above ? GP_ARROW_RIGHT : GP_ARROW_LEFT);
    bool is_range = beyond.low < beyond.high;
    gp_add_key(chart, arrow, GP_INK,
               gp_keep(&chart->texts, "off the scale: %s%s%s%s", gp_brief(&low, beyond.low),
                       is_range ? " to " : "", is_range ? gp_brief(&high, beyond.high) : "", unit));
}

static double tick_width(const GpAxis *axis)
{
    GpDigits digits;
    double widest = 0;
    for (int i = 0; !isnan(gp_tick(axis, i)); i++) {
        const char *text = gp_tick_text(&digits, axis, gp_tick(axis, i));
        widest = fmax(widest, gp_measure_text(text, GP_CENTRED, ROOM).width);
    }
    return widest;
}

/* The greatest width and the greatest height among the texts, if there are any. */
static GpSize measure_all(const char *const *texts, int count, GpLettering lettering, double room)
{
    GpSize most = {0};
    for (int i = 0; texts && i < count; i++) {
        GpSize size = gp_measure_text(texts[i], lettering, room);
        most = (GpSize){fmax(most.width, size.width), fmax(most.height, size.height)};
    }
    return most;
}

/* The parts above and below the plot are laid out twice: to find their height, with no file, and
 * then to draw them. Each takes its top and returns its bottom. */
static double stack(FILE *out, const char *text, GpLettering lettering, double room, double x,
                    double top)
{
    if (out)
        gp_put_svg_text(out, text, lettering, room, x, top);
    return top + gp_measure_text(text, lettering, room).height;
}

static double place_head(const GpChart *chart, FILE *out)
{
    double y = stack(out, chart->title, GP_TITLE, ROOM, MARGIN, GAP);
    return stack(out, chart->subtitle, GP_FLUSH_LEFT, ROOM, MARGIN, y) + 2 * GAP;
}

static double place_key(const GpChart *chart, FILE *out, double top)
{
    double bottom = top;
    double x = MARGIN;
    for (const GpKey *key = chart->keys; key < chart->keys + chart->key_count; key++) {
        double width = MARK_WIDTH + gp_measure_text(key->text, GP_FLUSH_LEFT, INFINITY).width;
        /* What explains the marks begins a line of its own. */
        if (key == chart->keys || x + width > WIDTH - MARGIN ||
            (key->colour == GP_INK && key[-1].colour != GP_INK)) {
            x = MARGIN;
            top = bottom + 2;
        }
        if (out)
            gp_put_symbol(out, key->mark, key->colour, x + 8, top + LINE_HEIGHT / 2.0, NULL);
        bottom = stack(out, key->text, GP_FLUSH_LEFT, ROOM - MARK_WIDTH, x + MARK_WIDTH, top);
        x += width + 2 * GAP;
    }
    return bottom;
}

static double place_foot(const GpChart *chart, FILE *out)
{
    double middle = (chart->left + chart->right) / 2;
    double top = chart->bottom + GAP;
    double y = top + LINE_HEIGHT;
    for (int i = 0; i < 2; i++)
        y = fmax(
            y, stack(out, chart->bays[i], GP_CENTRED, BAY_LABEL_ROOM, chart->bay_middles[i], top));
    double room = 2 * fmin(middle, WIDTH - middle) - 2 * MARGIN;
    y = stack(out, chart->x.label, GP_CENTRED, room, middle, y + 2);
    return place_key(chart, out, y + 2) + GAP;
}

static void lay_out(GpChart *chart)
{
    GpSize labels = measure_all(chart->rows, chart->row_count, GP_FLUSH_RIGHT, ROW_LABEL_ROOM);
    double notes = measure_all(chart->notes, chart->row_count, GP_FLUSH_RIGHT, ROOM).width;
    if (!chart->row_count) {
        gp_choose_ticks(&chart->y, Y_TICKS);
        labels.width = gp_measure_text(chart->y.label, GP_UPRIGHT, PLOT_HEIGHT).height + GAP +
                       tick_width(&chart->y);
    }
    chart->row_height = fmax(labels.height, LINE_HEIGHT) + GAP;
    chart->bay_width = fmax(measure_all(chart->bays, 2, GP_CENTRED, BAY_LABEL_ROOM).width, 30);
    chart->edge = MARGIN + labels.width + GAP;
    chart->bay_middles[0] = chart->edge + chart->bay_width / 2;
    chart->bay_middles[1] = WIDTH - MARGIN - chart->bay_width / 2;
    chart->top = place_head(chart, NULL);
    chart->bottom =
        chart->top + (chart->row_count ? chart->row_count * chart->row_height : PLOT_HEIGHT);
    /* Fewer ticks, until their numbers no longer touch. */
    const GpAxis data = chart->x;
    for (int most = X_TICKS; most >= 1; most--) {
        chart->x = data;
        gp_choose_ticks(&chart->x, most);
        double width = tick_width(&chart->x);
        double bay = chart->bay_width + 2 * GAP + width / 2;
        chart->left = chart->bays[0] ? chart->edge + bay : fmax(chart->edge, MARGIN + width / 2);
        chart->right = WIDTH - MARGIN - (chart->bays[1] ? bay : fmax(width / 2, notes + 2 * GAP));
        double second = gp_tick(&chart->x, 1);
        if (isnan(second) ||
            gp_picture_x(chart, second) - gp_picture_x(chart, gp_tick(&chart->x, 0)) >= width + GAP)
            break;
    }
}

static void put_rule(const GpChart *chart, double x0, double y0, double x1, double y1,
                     double opacity)
{
    fprintf(chart->out,
            "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"currentColor\" opacity=\"%.2f\"/>\n", x0, y0,
            x1, y1, opacity);
}

static void draw_x_axis(const GpChart *chart)
{
    GpDigits digits;
    for (int i = 0; !isnan(gp_tick(&chart->x, i)); i++) {
        double x = gp_picture_x(chart, gp_tick(&chart->x, i));
        put_rule(chart, x, chart->row_count ? chart->top : chart->bottom, x, chart->bottom + 4,
                 chart->row_count ? 0.14 : 0.5);
        gp_put_svg_text(chart->out, gp_tick_text(&digits, &chart->x, gp_tick(&chart->x, i)),
                        GP_CENTRED, ROOM, x, chart->bottom + GAP);
    }
    put_rule(chart, chart->left, chart->bottom, chart->right, chart->bottom, 0.5);
}

static void put_level_label(const GpChart *chart, const char *text, double x, double y)
{
    double height = gp_measure_text(text, GP_FLUSH_RIGHT, ROW_LABEL_ROOM).height;
    gp_put_svg_text(chart->out, text, GP_FLUSH_RIGHT, ROW_LABEL_ROOM, x,
                    gp_picture_y(chart, y) - height / 2);
}

static void draw_y_axis(const GpChart *chart)
{
    GpDigits digits;
    for (int i = 0; !isnan(gp_tick(&chart->y, i)); i++) {
        double value = gp_tick(&chart->y, i);
        double y = gp_picture_y(chart, value);
        put_rule(chart, chart->edge, y, chart->bays[1] ? WIDTH - MARGIN : chart->right, y, 0.14);
        put_level_label(chart, gp_tick_text(&digits, &chart->y, value), chart->edge - GAP, value);
    }
    gp_put_svg_text(chart->out, chart->y.label, GP_UPRIGHT, PLOT_HEIGHT,
                    -(chart->top + chart->bottom) / 2, MARGIN - 2);
}

void gp_begin_chart(GpChart *chart)
{
    lay_out(chart);
    int64_t height = (int64_t)ceil(place_foot(chart, NULL));
    gp_markup(chart->out,
              "<figure><svg viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\" role=\"img\" "
              "aria-label=\"%s%s%s\" font-family=\"system-ui, Arial, sans-serif\" "
              "font-size=\"%d\" fill=\"currentColor\">\n",
              (int64_t)WIDTH, height, (int64_t)WIDTH, height, chart->title,
              chart->subtitle ? ". " : "", chart->subtitle ? chart->subtitle : "",
              (int64_t)GP_FONT_SIZE);
    place_head(chart, chart->out);
    draw_x_axis(chart);
    if (!chart->row_count)
        draw_y_axis(chart);
    for (int i = 0; i < chart->row_count; i++) {
        put_level_label(chart, chart->rows[i], chart->edge - GAP, i);
        put_level_label(chart, chart->notes ? chart->notes[i] : NULL, WIDTH - MARGIN, i);
    }
    place_foot(chart, chart->out);
}

void gp_end_chart(GpChart *chart)
{
    fputs("</svg></figure>\n", chart->out);
    gp_free_texts(&chart->texts);
}
