/* What the HTML report of a run says before its tables. */
#include <math.h>
#include <string.h>

#include "writers/html/chart.h"
#include "writers/html/page.h"

enum { LEADERS = 10 };

typedef struct {
    GpSectionKind kind;
    size_t row;
    double value;
} Leader;

/* The greatest values that are above 0, in descending order. */
typedef struct {
    Leader items[LEADERS];
    int count;
    int64_t rivals;
} Leaders;

static void rank(Leaders *leaders, const GpReport *report, GpSectionKind kind, size_t column)
{
    for (size_t row = 0; row < gp_row_count(report, kind); row++, leaders->rivals++) {
        Leader leader = {kind, row, gp_row(report, kind, row)[column].number};
        if (!(leader.value > (leaders->count == LEADERS ? leaders->items[LEADERS - 1].value : 0)))
            continue;
        int place = leaders->count < LEADERS ? leaders->count++ : LEADERS - 1;
        for (; place > 0 && leaders->items[place - 1].value < leader.value; place--)
            leaders->items[place] = leaders->items[place - 1];
        leaders->items[place] = leader;
    }
}

static GpCell cell_of(const GpReport *report, const Leader *leader, size_t column)
{
    return gp_row(report, leader->kind, leader->row)[column];
}

static const char *name_of(const GpReport *report, const Leader *leader)
{
    return cell_of(report, leader, gp_layouts[leader->kind].identity).text;
}

static const char *noun_of(const Leader *leader)
{
    return leader->kind == GP_SECTION_FACILITIES ? "facility"
           : leader->kind == GP_SECTION_STORAGES ? "storage"
           : leader->kind == GP_SECTION_QUEUES   ? "queue"
                                                 : "user chain";
}

static void begin_card(FILE *out, const char *title, const GpReport *report, const Leader *leader)
{
    gp_markup(out, "<div class=card><h3>%s</h3><b><small>%s</small> %s</b><p>", title,
              noun_of(leader), name_of(report, leader));
}

static void tell_busiest(FILE *out, const GpReport *report, const Leader *leader)
{
    GpDigits digits;
    const char *percent = gp_percent(&digits, leader->value);
    begin_card(out, "Busiest resource", report, leader);
    if (leader->kind == GP_SECTION_FACILITIES) {
        gp_markup(out, "Busy %s%% of the time.", percent);
    } else {
        double used = cell_of(report, leader, GP_STORAGE_mean_content).number;
        double last = cell_of(report, leader, GP_STORAGE_capacity).number;
        double mean = used / leader->value; /* of a capacity that BSTORAGE may have changed */
        bool is_fixed = fabs(mean - last) <= 1e-9 * last;
        gp_markup(out,
                  is_fixed ? "%s%% in use: on average %g of its %g units."
                           : "%s%% in use: on average %g, of a mean capacity of %g.",
                  percent, used, is_fixed ? last : mean);
    }
    fputs("</p></div>\n", out);
}

static void tell_longest_wait(FILE *out, const GpReport *report, const Leader *leader)
{
    GpDigits digits;
    begin_card(out, "Longest wait", report, leader);
    gp_markup(out, "%g time units on average", leader->value);
    if (leader->kind == GP_SECTION_QUEUES) {
        double unhindered = cell_of(report, leader, GP_QUEUE_zero_entries).number /
                            cell_of(report, leader, GP_QUEUE_entries).number;
        gp_markup(out, "; %s%% had to wait", gp_percent(&digits, 1 - unhindered));
    }
    size_t peak = leader->kind == GP_SECTION_QUEUES ? GP_QUEUE_max : GP_USER_CHAIN_max;
    gp_markup(out, ". It held at most %g at once.</p></div>\n",
              cell_of(report, leader, peak).number);
}

static void tell_length(FILE *out, const GpReport *report)
{
    double start = gp_row(report, GP_SECTION_RUN, 0)[GP_RUN_start_time].number;
    double end = gp_row(report, GP_SECTION_RUN, 0)[GP_RUN_end_time].number;
    double entries = 0;
    double present = 0;
    for (size_t row = 0; row < gp_row_count(report, GP_SECTION_BLOCKS); row++) {
        entries += gp_row(report, GP_SECTION_BLOCKS, row)[GP_BLOCK_entries].number;
        present += gp_row(report, GP_SECTION_BLOCKS, row)[GP_BLOCK_current].number;
    }
    gp_markup(out,
              "<div class=card><h3>Time measured</h3><b>%g to %g</b>"
              "<p>%g block entries; %g %s in the model at the end.</p></div>\n",
              start, end, entries, present, present == 1 ? "transaction" : "transactions");
}

/* A bare number, or a name that two classes share, says too little. */
static const char *label_of(GpTexts *texts, const GpReport *report, const Leaders *leaders,
                            int index)
{
    const char *name = name_of(report, &leaders->items[index]);
    bool is_unclear = *name >= '0' && *name <= '9';
    for (int i = 0; i < leaders->count; i++)
        is_unclear |= i != index && strcmp(name, name_of(report, &leaders->items[i])) == 0;
    return is_unclear ? gp_keep(texts, "%s %s", noun_of(&leaders->items[index]), name) : name;
}

static void draw_leaders(FILE *out, const GpReport *report, const Leaders *leaders,
                         const char *title, bool are_shares)
{
    GpDigits digits;
    const char *names[LEADERS];
    const char *notes[LEADERS];
    if (leaders->count < 2)
        return;
    double scale = are_shares ? 100 : 1;
    GpChart chart = {.out = out,
                     .title = title,
                     .x = {are_shares ? "Per cent" : "Time units", 0,
                           .high = fmax(scale * leaders->items[0].value, are_shares ? 100 : 0)},
                     .rows = names,
                     .notes = notes,
                     .row_count = leaders->count};
    if (leaders->count == LEADERS && leaders->rivals > LEADERS)
        chart.subtitle =
            gp_keep(&chart.texts, "The top %d of %lld", LEADERS, (long long)leaders->rivals);
    for (int i = 0; i < leaders->count; i++) {
        double value = leaders->items[i].value;
        names[i] = label_of(&chart.texts, report, leaders, i);
        notes[i] = are_shares ? gp_keep(&chart.texts, "%s%%", gp_percent(&digits, value))
                              : gp_keep(&chart.texts, "%s", gp_brief(&digits, value));
    }
    gp_begin_chart(&chart);
    for (int i = 0; i < leaders->count; i++)
        gp_draw_box(&chart, !are_shares, 0, i - 0.32, scale * leaders->items[i].value, i + 0.32,
                    NULL);
    gp_end_chart(&chart);
}

void gp_put_findings(FILE *out, const GpReport *report)
{
    Leaders busiest = {0};
    Leaders slowest = {0};
    rank(&busiest, report, GP_SECTION_FACILITIES, GP_FACILITY_utilization);
    rank(&busiest, report, GP_SECTION_STORAGES, GP_STORAGE_utilization);
    rank(&slowest, report, GP_SECTION_QUEUES, GP_QUEUE_mean_time);
    rank(&slowest, report, GP_SECTION_USER_CHAINS, GP_USER_CHAIN_mean_time);
    fputs("<div class=cards>\n", out);
    if (busiest.count)
        tell_busiest(out, report, busiest.items);
    if (slowest.count)
        tell_longest_wait(out, report, slowest.items);
    else if (slowest.rivals)
        fputs("<div class=card><h3>Longest wait</h3><b>None</b>"
              "<p>No time was spent in any queue.</p></div>\n",
              out);
    tell_length(out, report);
    fputs("</div>\n<div class=figures>\n", out);
    draw_leaders(out, report, &busiest, "Utilisation", true);
    draw_leaders(out, report, &slowest, "Mean wait", false);
    fputs("</div>\n", out);
}
