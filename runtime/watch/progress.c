#include "watch/progress.h"

#include <math.h>
#include <stdio.h>

#include "os/process.h"
#include "os/threads.h"

enum { BAR_WIDTH = 20, USUAL_WIDTH = 80, MINUTE = 60, HOUR = 60 * MINUTE };

static const double first_pause = 0.5, later_pause = 0.2;

GpProgress gp_begin_progress(const char *unit)
{
    double now = gp_seconds();
    return (GpProgress){unit, gp_is_terminal(stderr), false, now, now + first_pause};
}

bool gp_progress_is_due(const GpProgress *progress)
{
    return progress->is_wanted && gp_seconds() >= progress->next_drawing;
}

/* A line that wraps could not be drawn over. */
static int line_width(void)
{
    int columns = gp_terminal_columns();
    return columns ? columns : USUAL_WIDTH;
}

/* Blanks wipe what was there, since not every console knows the code that does. */
static void draw(const char *line)
{
    int width = line_width() - 1;
    fprintf(stderr, "\r%*s\r%.*s", width, "", width, line);
}

void gp_draw_progress(GpProgress *progress, double done, double total)
{
    double now = gp_seconds();
    double share = total > 0 ? fmin(done / total, 1) : 0;
    int filled = (int)(share * BAR_WIDTH);
    char line[160];
    int length =
        snprintf(line, sizeof line, "[%-*.*s] %3.0f%%  %.15g of %.15g %s", BAR_WIDTH, filled,
                 "####################", floor(100 * share), done, total, progress->unit);
    if (share > 0) {
        double left = ceil((now - progress->began) * (1 - share) / share);
        snprintf(line + length, sizeof line - (size_t)length, ", %.0f:%02.0f:%02.0f left",
                 floor(left / HOUR), floor(fmod(left, HOUR) / MINUTE), fmod(left, MINUTE));
    }
    draw(line);
    progress->is_shown = true;
    progress->next_drawing = now + later_pause;
}

void gp_erase_progress(GpProgress *progress)
{
    if (progress->is_shown)
        draw("");
    progress->is_shown = false;
}
