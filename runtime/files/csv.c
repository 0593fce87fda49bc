#include "files/csv.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/decimal.h"
#include "base/format.h"
#include "base/utf8.h"
#include "os/files.h"

enum { SAMPLED_ROWS = 100, SHOWN_BYTES = 60, DOS_END_OF_FILE = 0x1A };

#define NO_BREAK_SPACE "\xC2\xA0"

static bool refuse(GpCsv *csv, char *fault)
{
    free(csv->fault);
    csv->fault = fault;
    return false;
}

bool gp_refuse_csv(GpCsv *csv, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *words = gp_format_list(format, arguments);
    va_end(arguments);
    refuse(csv, gp_format("%s: %s", csv->path, words));
    free(words);
    return false;
}

/* A terminal would obey a control character, and choke on a stray byte. */
static void show_cell(FILE *out, GpDataCell cell)
{
    const char *next = cell.start;
    fputs(next < cell.end ? "'" : "the cell", out);
    for (int length; next < cell.end && next < cell.start + SHOWN_BYTES; next += length) {
        length = *next >= ' ' && *next <= '~' ? 1 : gp_utf8_length((const unsigned char *)next);
        if (length)
            fwrite(next, 1, (size_t)length, out);
        else
            fprintf(out, "\\x%02X", (unsigned char)*next++);
    }
    fputs(next < cell.end ? "...'" : next > cell.start ? "'" : "", out);
}

static bool refuse_place(GpCsv *csv, GpCsvPlace place, const char *words)
{
    GpText text;
    FILE *out = gp_begin_text(&text);
    fprintf(out, "%s: row %" PRId64 ", column %zu: ", csv->path, place.row, place.column);
    show_cell(out, place.cell);
    fprintf(out, " %s", words);
    return refuse(csv, gp_end_text(&text));
}

static GpCsvPlace place_of(const GpCsv *csv, size_t column)
{
    return (GpCsvPlace){csv->row, column + 1, gp_csv_cell(csv, column)};
}

bool gp_refuse_cell(GpCsv *csv, size_t column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *words = gp_format_list(format, arguments);
    va_end(arguments);
    refuse_place(csv, place_of(csv, column), words);
    free(words);
    return false;
}

void gp_rewind_csv(GpCsv *csv, char separator)
{
    refuse(csv, NULL);
    csv->separator = separator;
    csv->next = csv->text;
    csv->row = 0;
    csv->marks = (GpCsvMarks){0};
}

/* The length of the blank that starts here, or 0. */
static int blank_at(const char *text, char separator)
{
    if (*text == ' ' || (*text == '\t' && separator != '\t'))
        return 1;
    return text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1] ? 2 : 0;
}

static const char *skip_blanks(const char *text, char separator)
{
    for (int length; (length = blank_at(text, separator));)
        text += length;
    return text;
}

static void trim(GpDataCell *cell)
{
    while (cell->end > cell->start) {
        if (blank_at(cell->end - 1, 0) == 1)
            cell->end--;
        else if (cell->end - cell->start >= 2 && blank_at(cell->end - 2, 0) == 2)
            cell->end -= 2;
        else
            break;
    }
}

static bool ends_cell(char byte, char separator)
{
    return byte == separator || byte == '\n' || byte == '\r' || !byte;
}

/* A quote that does not enclose the whole cell is only a character. */
static GpDataCell cell_at(const char *text, char separator)
{
    GpDataCell cell = {.start = skip_blanks(text, separator)};
    if (*cell.start == '"') {
        GpDataCell quoted = gp_cell_at(cell.start, "\"");
        quoted.after = skip_blanks(quoted.after, separator);
        if (quoted.is_quoted && ends_cell(*quoted.after, separator)) {
            cell = quoted;
            cell.start = skip_blanks(cell.start, 0);
        }
    }
    if (!cell.is_quoted)
        cell.end = cell.after =
            cell.start + strcspn(cell.start, (char[]){separator, '\n', '\r', 0});
    trim(&cell);
    cell.kind = gp_kind_of(cell);
    return cell;
}

/* Most cells are bare numbers, which need only one pass. */
static void add_cell(GpCsv *csv)
{
    GpDecimal it = gp_read_decimal(csv->next, csv->limit, csv->separator != ',');
    if (it.end > csv->next && ends_cell(*it.end, csv->separator)) {
        GpDataKind kind = !it.mark ? GP_WHOLE_CELL : it.mark == '.' ? GP_POINT_CELL : GP_COMMA_CELL;
        GP_PUSH(csv->cells, (GpDataCell){csv->next, it.end, it.end, false, kind});
    } else {
        GpDataCell cell = cell_at(csv->next, csv->separator);
        it = gp_read_decimal(cell.start, cell.end, true);
        GP_PUSH(csv->cells, cell);
    }
    GP_PUSH(csv->numbers, it.number + 0.0);
}

static void read_row(GpCsv *csv)
{
    csv->cells.count = csv->numbers.count = csv->first = csv->end = 0;
    csv->row++;
    for (bool is_last = false; !is_last;) {
        add_cell(csv);
        const GpDataCell *cell = &csv->cells.items[csv->cells.count - 1];
        const char *after = cell->after;
        if (cell->start < cell->end) {
            csv->first = csv->end ? csv->first : csv->cells.count - 1;
            csv->end = csv->cells.count;
        }
        is_last = ends_cell(*after, 0);
        csv->next = after + (*after != '\0') + (*after == '\r' && after[1] == '\n');
    }
}

bool gp_next_row(GpCsv *csv)
{
    while (*csv->next) {
        read_row(csv);
        if (csv->end)
            return true;
    }
    return false;
}

GpDataCell gp_csv_cell(const GpCsv *csv, size_t column)
{
    const char *nothing = "";
    return column < csv->cells.count ? csv->cells.items[column]
                                     : (GpDataCell){nothing, nothing, nothing, false, GP_TEXT_CELL};
}

char *gp_csv_text(const GpCsv *csv, size_t column)
{
    GpDataCell cell = gp_csv_cell(csv, column);
    char *text = gp_allocate((size_t)(cell.end - cell.start) + 1);
    for (char *end = text; cell.start < cell.end;
         cell.start += 1 + (cell.is_quoted && end[-1] == '"'))
        *end++ = *cell.start;
    return text;
}

/* How many of the first rows a separator parts so that a number appears. */
typedef struct {
    int numeric;
    bool parts_last;
} Evidence;

static Evidence try_separator(GpCsv *csv, char separator)
{
    Evidence evidence = {0};
    gp_rewind_csv(csv, separator);
    for (int i = 0; i < SAMPLED_ROWS && gp_next_row(csv); i++) {
        bool has_number = false;
        for (size_t column = csv->first; column < csv->end; column++)
            has_number |= csv->cells.items[column].kind != GP_TEXT_CELL;
        evidence.parts_last = csv->cells.count > 1;
        evidence.numeric += evidence.parts_last && has_number;
    }
    return evidence;
}

/* Commas may be decimal marks, and any of the three may stand in a title or a label. */
static char find_separator(GpCsv *csv)
{
    Evidence comma = try_separator(csv, ',');
    for (const char *other = "\t;"; *other; other++) {
        Evidence it = try_separator(csv, *other);
        if (it.numeric ? it.parts_last || 2 * it.numeric > comma.numeric
                       : it.parts_last && !comma.numeric)
            return *other;
    }
    return ',';
}

void gp_begin_csv(GpCsv *csv, const char *path, char *text)
{
    *csv = (GpCsv){.path = path, .text = text, .limit = text + strlen(text)};
    gp_rewind_csv(csv, find_separator(csv));
}

/* NULL on a fault. */
static char *read_all(GpCsv *csv, GpLineReader *reader, size_t size)
{
    /* In UTF-8 a character of any other encoding takes at most three times the room. */
    size_t room = reader->decoded ? 3 * size : size;
    char *text = gp_reallocate(NULL, room + 1);
    size = fread(text, 1, room, reader->file);
    size -= size && text[size - 1] == DOS_END_OF_FILE;
    text[size] = '\0';
    if (!ferror(reader->file) && strlen(text) == size)
        return text;
    gp_refuse_csv(csv, "%s",
                  ferror(reader->file) ? gp_cause() : "it is not text; save the sheet as CSV");
    free(text);
    return NULL;
}

bool gp_open_csv(GpCsv *csv, const char *path, const char *encoding)
{
    *csv = (GpCsv){.path = path};
    int64_t size = gp_file_status(path).size;
    if (size > GP_MAX_CSV_SIZE)
        return gp_refuse_csv(csv, "it is larger than the limit of %d bytes", GP_MAX_CSV_SIZE);
    GpLineReader reader;
    /* A spreadsheet's "Unicode text" needs no --encoding, which a built executable cannot take. */
    if (!gp_open_lines(&reader, path, encoding) &&
        !(errno == EPROTO && gp_open_lines(&reader, path, "UTF-16")))
        return gp_refuse_csv(csv, "%s", reader.fault);
    char *text = read_all(csv, &reader, (size_t)size);
    gp_close_lines(&reader);
    if (text)
        gp_begin_csv(csv, path, text);
    return text != NULL;
}

void gp_close_csv(GpCsv *csv)
{
    free(csv->text);
    free(csv->cells.items);
    free(csv->numbers.items);
    free(csv->fault);
}

static bool may_be_thousands(GpDataCell cell)
{
    return cell.kind == GP_COMMA_CELL ? gp_has_thousands(cell, ',', '.')
                                      : gp_has_thousands(cell, '.', ',');
}

static bool note_mark(GpCsv *csv, size_t column, GpDataCell cell)
{
    GpCsvMarks *marks = &csv->marks;
    *(cell.kind == GP_WHOLE_CELL ? &marks->whole : &marks->marked) |= (uint64_t)1 << column % 64;
    if (cell.kind == GP_WHOLE_CELL)
        return true;
    if (!marks->first.row)
        marks->first = place_of(csv, column);
    marks->is_decimal = marks->is_decimal || !may_be_thousands(cell);
    bool has_comma = cell.kind == GP_COMMA_CELL;
    return cell.kind == marks->first.cell.kind ||
           gp_refuse_cell(csv, column,
                          "has a %s where row %" PRId64 ", column %zu has a %s; use one decimal "
                          "mark, and none between thousands",
                          has_comma ? "comma" : "point", marks->first.row, marks->first.column,
                          has_comma ? "point" : "comma");
}

/* As in 08:30. */
static bool is_time(GpDataCell cell)
{
    return cell.start + strspn(cell.start, "0123456789:") == cell.end &&
           memchr(cell.start, ':', (size_t)(cell.end - cell.start));
}

bool gp_csv_number(GpCsv *csv, size_t column, double *number)
{
    GpDataCell cell = gp_csv_cell(csv, column);
    if (cell.start == cell.end)
        return gp_refuse_cell(csv, column, "is empty, and a number is needed");
    if (cell.kind == GP_TEXT_CELL)
        return gp_refuse_cell(csv, column, "is not a number%s",
                              is_time(cell) ? "; write a time in the model's unit, such as minutes "
                                              "since the start"
                                            : "");
    if (cell.kind == GP_THOUSANDS_CELL)
        return gp_refuse_cell(csv, column, "has marks between its thousands; save it without them");
    *number = csv->numbers.items[column];
    return isfinite(*number) ? note_mark(csv, column, cell)
                             : gp_refuse_cell(csv, column, "is too large a number");
}

/* 1,234 is a decimal among its like, but in quotes or above 999 it may be a thousand. So may 1.234
 * between semicolons, which go with decimal commas. */
bool gp_check_marks(GpCsv *csv)
{
    GpCsvMarks marks = csv->marks;
    bool has_comma = marks.first.cell.kind == GP_COMMA_CELL;
    if (!marks.first.row || marks.is_decimal || has_comma == (csv->separator == ';'))
        return true;
    if (!(marks.marked & marks.whole) && !(has_comma && marks.first.cell.is_quoted))
        return true;
    return refuse_place(csv, marks.first,
                        has_comma ? "may have a decimal comma or one between thousands; write a "
                                    "decimal point, and no mark between thousands"
                                  : "may have a decimal point or one between thousands; write a "
                                    "decimal comma, and no mark between thousands");
}
