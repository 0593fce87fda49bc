#include "options/scenarios.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "options/data.h"
#include "options/settings.h"
#include "options/sweeps.h"
#include "os/paths.h"
#include "results/complaint.h"

#define LABELS "scenario"

enum { NO_COLUMN = -1 };

typedef struct {
    GpCsv *csv;
    GpStudy *study;
    GP_ARRAY(int) sweeps; /* for each column up to the header's last; NO_COLUMN if it has no name */
    GpDictionary labels;
} Reader;

static GpSettingName heading_of(const GpCsv *csv, size_t column)
{
    char *text = gp_csv_text(csv, column);
    GpSettingName name = gp_name_in(strchr(text, '=') ? "?" : text);
    free(text);
    return name;
}

static bool is_setting(const char *name)
{
    return gp_find_setting(gp_jobs[0], name) != GP_NO_SETTING;
}

static size_t count_names(const GpCsv *csv)
{
    size_t count = 0;
    for (size_t column = csv->first; column < csv->end; column++) {
        GpSettingName name = heading_of(csv, column);
        bool is_text = gp_csv_cell(csv, column).kind == GP_TEXT_CELL;
        count += is_text && (strcasecmp(name.text, LABELS) == 0 || is_setting(name.text) ||
                             gp_takes_data(name.text));
    }
    return count;
}

static bool has_number(const GpCsv *csv)
{
    for (size_t column = csv->first; column < csv->end; column++)
        if (gp_csv_cell(csv, column).kind != GP_TEXT_CELL)
            return true;
    return false;
}

/* It is the row with the most known names, since a title may be one of them, as "Tellers" is. With
 * none, the last row above the numbers is the one to complain of. */
static int64_t find_header(GpCsv *csv)
{
    int64_t header = 0;
    size_t most = 0;
    bool has_passed_numbers = false;
    while (gp_next_row(csv) && !(most && has_number(csv))) {
        size_t count = count_names(csv);
        has_passed_numbers |= has_number(csv);
        bool is_as_good =
            most ? count == most && count == csv->end - csv->first : !has_passed_numbers;
        if (count > most || is_as_good || !header) {
            header = csv->row;
            most = count;
        }
    }
    return header;
}

static bool add_column(Reader *reader, size_t column)
{
    GpCsv *csv = reader->csv;
    GpStudy *study = reader->study;
    GpSettingName name = heading_of(csv, column);
    bool is_labels = strcasecmp(name.text, LABELS) == 0;
    GP_PUSH(reader->sweeps, !*name.text ? NO_COLUMN : is_labels ? 0 : (int)study->sweeps.count);
    for (size_t i = 0; is_labels && i < column; i++)
        if (reader->sweeps.items[i] == 0)
            return gp_refuse_cell(csv, column, "heads an earlier column too");
    if (!*name.text || is_labels)
        return true;
    bool takes_numbers = is_setting(name.text);
    if (!takes_numbers && !gp_takes_data(name.text)) {
        GpSettingName suggested = gp_suggest_setting(name.text);
        const char *meant = suggested.text;
        return gp_refuse_cell(
            csv, column, "is not '%s', or a name that --set or --data takes; %s%s%s", LABELS,
            *meant ? "did you mean '" : "--help lists them", meant, *meant ? "'?" : "");
    }
    if (takes_numbers && gp_find_sweep(study, name.text) != GP_NO_SWEEP)
        return gp_refuse_cell(csv, column, "heads an earlier column too");
    GP_PUSH(study->sweeps, (GpSweep){.name = gp_keep(&study->texts, "%s", name.text),
                                     .kind = takes_numbers ? GP_SWEEP_SETTING : GP_SWEEP_FILE});
    return true;
}

static bool read_header(Reader *reader)
{
    GpCsv *csv = reader->csv;
    int64_t header = find_header(csv);
    if (!header)
        return gp_refuse_csv(csv, "it is empty");
    gp_rewind_csv(csv, csv->separator);
    while (csv->row < header)
        gp_next_row(csv);
    /* Under a single name, a comma can only be a decimal mark or a part of a file's name. */
    if (csv->cells.count == 1)
        csv->separator = '\n';
    GP_PUSH(reader->study->sweeps, (GpSweep){.name = LABELS, .kind = GP_SWEEP_SCENARIOS});
    for (size_t column = 0; column < csv->end; column++)
        if (!add_column(reader, column))
            return false;
    return true;
}

static bool is_printable(const char *text)
{
    for (int length; *text; text += length) {
        length = *text >= ' ' && *text <= '~' ? 1 : gp_utf8_length((const unsigned char *)text);
        if (!length)
            return false;
    }
    return true;
}

static bool check_text(GpCsv *csv, size_t column, char *text)
{
    for (char *gap = text; (gap = strpbrk(gap, "\t\r\n"));)
        *gap = ' ';
    if (!*text)
        return gp_refuse_cell(csv, column, "is empty, and every scenario needs this column");
    return is_printable(text) ||
           gp_refuse_cell(
               csv, column,
               "is not plain text in UTF-8; save the file so, or name its encoding, as in "
               "--encoding CP1251");
}

static bool read_label(Reader *reader, size_t column, GpSweep *sweep, char *text)
{
    if (gp_look_up(&reader->labels, text))
        return gp_refuse_cell(reader->csv, column, "labels an earlier scenario too");
    gp_record_for(&reader->labels, text, sizeof(const char *));
    gp_keep(&sweep->texts, "%s", text);
    return true;
}

static void read_path(const GpCsv *csv, GpSweep *sweep, char *text)
{
    const char *name = gp_native_name(text);
    int folder = gp_is_absolute(name) ? 0 : (int)(gp_base_name(csv->path) - csv->path);
    gp_keep(&sweep->texts, "%.*s%s", folder, csv->path, name);
}

static bool read_setting(Reader *reader, size_t column, GpSweep *sweep)
{
    GpCsv *csv = reader->csv;
    int setting = gp_find_setting(gp_jobs[0], sweep->name);
    double number = 0;
    if (!gp_csv_number(csv, column, &number))
        return false;
    GP_PUSH(sweep->values, number);
    const char *fault = gp_fault_of_value(&gp_jobs[0]->settings[setting], gp_real(number));
    return !fault || gp_refuse_cell(csv, column, "is refused: %s", fault);
}

static bool read_cell(Reader *reader, size_t column)
{
    GpCsv *csv = reader->csv;
    GpDataCell cell = gp_csv_cell(csv, column);
    if (column >= reader->sweeps.count || reader->sweeps.items[column] == NO_COLUMN)
        return cell.start == cell.end || gp_refuse_cell(csv, column, "has no heading above it");
    GpSweep *sweep = &reader->study->sweeps.items[reader->sweeps.items[column]];
    /* A matrix's name may have an EQU too, and then the first cell tells which is meant. */
    if (sweep->kind == GP_SWEEP_SETTING && !sweep->values.count && cell.kind == GP_TEXT_CELL &&
        gp_takes_data(sweep->name))
        sweep->kind = GP_SWEEP_FILE;
    if (sweep->kind == GP_SWEEP_SETTING)
        return read_setting(reader, column, sweep);
    char *text = gp_csv_text(csv, column);
    bool is_read = check_text(csv, column, text);
    if (is_read && sweep->kind == GP_SWEEP_FILE)
        read_path(csv, sweep, text);
    else if (is_read)
        is_read = read_label(reader, column, sweep, text);
    free(text);
    return is_read;
}

static bool read_rows(Reader *reader)
{
    GpCsv *csv = reader->csv;
    GpSweep *sweeps = reader->study->sweeps.items;
    size_t count = 0;
    while (gp_next_row(csv)) {
        if (++count > GP_MAX_POINTS)
            return gp_refuse_csv(csv, "it has more scenarios than the limit of %d", GP_MAX_POINTS);
        for (size_t column = 0; column < reader->sweeps.count || column < csv->end; column++)
            if (!read_cell(reader, column))
                return false;
        if (sweeps[0].texts.count < count)
            gp_keep(&sweeps[0].texts, "%zu", count);
        for (size_t i = 0; i < reader->study->sweeps.count; i++)
            if (sweeps[i].texts.count)
                GP_PUSH(sweeps[i].values, (double)count);
    }
    return count ? gp_check_marks(csv) : gp_refuse_csv(csv, "it has no row below its header");
}

bool gp_take_scenarios(GpCsv *csv, GpStudy *study)
{
    Reader reader = {.csv = csv, .study = study};
    bool is_read = read_header(&reader) && read_rows(&reader);
    free(reader.sweeps.items);
    gp_free_dictionary(&reader.labels);
    return is_read;
}

bool gp_read_scenarios(const GpOptions *options, GpStudy *study, GpResult *result)
{
    if (!options->scenarios)
        return true;
    const GpModel *model = gp_jobs[0];
    GpCsv csv;
    bool is_read = (gp_open_csv(&csv, options->scenarios, model->encoding) &&
                    gp_take_scenarios(&csv, study)) ||
                   gp_complain("%s", csv.fault);
    gp_close_csv(&csv);
    for (size_t i = 0; is_read && i < study->sweeps.count; i++)
        is_read = study->sweeps.items[i].kind != GP_SWEEP_SETTING ||
                  gp_check_unset(model, gp_find_setting(model, study->sweeps.items[i].name),
                                 &result->origin.settings);
    return is_read && gp_enter_data_file(options, "scenarios", options->scenarios, result);
}
