#include "files/cells.h"

#include <string.h>

#include "base/decimal.h"

#define DIGITS "0123456789"

enum { GROUP = 3 };

/* A doubled quote stands for itself. NULL if there is none. */
static const char *closing_quote(const char *opening)
{
    const char *quote = strchr(opening + 1, *opening);
    while (quote && quote[1] == *opening)
        quote = strchr(quote + 2, *opening);
    return quote;
}

static const char *skip_digits(const char *text)
{
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

bool gp_has_thousands(GpDataCell cell, char separator, char point)
{
    const char *first = skip_sign(cell.start);
    const char *next = skip_digits(first);
    if (next == first || next > first + GROUP || *first == '0' || *next != separator)
        return false;
    while (next < cell.end && *next == separator && skip_digits(next + 1) == next + 1 + GROUP)
        next += 1 + GROUP;
    return next == cell.end || (*next == point && skip_digits(next + 1) == cell.end);
}

GpDataKind gp_kind_of(GpDataCell cell)
{
    const char *first = skip_sign(cell.start);
    const char *mark = skip_digits(first);
    GpDataKind kind = mark == cell.end ? GP_WHOLE_CELL
                      : *mark == '.'   ? GP_POINT_CELL
                      : *mark == ','   ? GP_COMMA_CELL
                                       : GP_WHOLE_CELL;
    const char *next = kind == GP_WHOLE_CELL ? mark : skip_digits(mark + 1);
    bool has_digits =
        kind == GP_COMMA_CELL ? mark > first && next > mark + 1 : mark > first || next > mark + 1;
    if (next < cell.end && (*next == 'e' || *next == 'E') && strspn(skip_sign(next + 1), DIGITS))
        next = skip_digits(skip_sign(next + 1));
    if (has_digits && next == cell.end)
        return kind;
    return gp_has_thousands(cell, ',', '.') || gp_has_thousands(cell, '.', ',') ? GP_THOUSANDS_CELL
                                                                                : GP_TEXT_CELL;
}

GpDataCell gp_cell_at(const char *text, const char *ends)
{
    const char *closing = *text == '"' || *text == '\'' ? closing_quote(text) : NULL;
    const char *after = closing ? closing + 1 : text + strcspn(text, ends);
    GpDataCell cell = {closing ? text + 1 : text, closing ? closing : after, after, closing != NULL,
                       GP_TEXT_CELL};
    cell.kind = gp_kind_of(cell);
    return cell;
}

double gp_cell_number(GpDataCell cell)
{
    return gp_read_decimal(cell.start, cell.end, true).number;
}

/* The rows that one delimiter makes. */
typedef struct {
    size_t width, filled; /* of the first, in cells */
    bool is_ragged, has_holes;
} Table;

static const char delimiters[] = "\t;,";

typedef struct {
    bool has[GP_THOUSANDS_CELL + 1];
    bool has_fraction; /* a comma that cannot stand between thousands */
    bool has_quoted_comma, has_separator, has_semicolon, has_columns;
    bool has_rows, has_text_in_rows; /* a row is a line from the first that opens with a number */
    Table tables[sizeof delimiters - 1];
} Survey;

static void add_row(Table *table, const char *line, char delimiter)
{
    size_t width = 1;
    size_t filled = 0;
    bool is_filled = false;
    for (bool is_quoted = false; *line; line++) {
        is_quoted ^= *line == '"';
        bool is_between = *line == delimiter && !is_quoted;
        filled += !is_between && !is_filled && *line != ' ';
        is_filled = !is_between && (is_filled || *line != ' ');
        width += is_between;
    }
    if (width == 1 || !filled)
        return;
    if (!table->width)
        *table = (Table){.width = width, .filled = filled};
    table->is_ragged |= width != table->width;
    table->has_holes |= filled != table->filled;
}

/* In prose a comma follows a word, and a blank follows the comma. */
static bool holds_separator(GpDataCell cell)
{
    if (cell.is_quoted)
        return *cell.after == ',';
    const char *comma = memchr(cell.start, ',', (size_t)(cell.end - cell.start));
    return comma && cell.kind == GP_TEXT_CELL &&
           (comma + 1 < cell.end || comma == cell.start || strchr(DIGITS, comma[-1]));
}

static bool is_row_of_numbers(const char *line)
{
    for (const char *next = line; *(next += strspn(next, GP_GAPS ","));) {
        GpDataCell cell = gp_cell_at(next, GP_GAPS ",");
        if (cell.kind == GP_TEXT_CELL && cell.start < cell.end)
            return false;
        next = cell.after;
    }
    return true;
}

/* Whether the delimiter stands beside the cell, with at most blanks between. */
static bool touches(const char *line, const char *start, const char *end, char delimiter)
{
    while (start > line && start[-1] == ' ')
        start--;
    return end[strspn(end, " ")] == delimiter || (start > line && start[-1] == delimiter);
}

static void add_line(Survey *survey, const char *line)
{
    for (const char *next = line; *(next += strspn(next, GP_GAPS));) {
        GpDataCell cell = gp_cell_at(next, GP_GAPS);
        survey->has[cell.kind] = true;
        survey->has_separator |= holds_separator(cell);
        if (cell.kind == GP_COMMA_CELL) {
            survey->has_fraction |= !gp_has_thousands(cell, ',', '.');
            survey->has_quoted_comma |= cell.is_quoted;
            survey->has_semicolon |= touches(line, next, cell.after, ';');
            survey->has_columns |= touches(line, next, cell.after, '\t');
        }
        next = cell.after;
    }
    const char *first = line + strspn(line, GP_GAPS ",");
    survey->has_rows |= gp_cell_at(first, GP_GAPS ",").kind != GP_TEXT_CELL;
    survey->has_text_in_rows |= survey->has_rows && !is_row_of_numbers(line);
    for (size_t i = 0; i < GP_COUNT_OF(survey->tables); i++)
        add_row(&survey->tables[i], line, delimiters[i]);
}

/* 1,234 is a decimal among its like, but beside 999 or in quotes it may be a thousand. */
static bool has_decimal_commas(const Survey *survey)
{
    bool may_be_thousands = !survey->has_fraction && !survey->has_semicolon &&
                            (survey->has[GP_WHOLE_CELL] || survey->has_quoted_comma);
    return !survey->has[GP_POINT_CELL] && !survey->has[GP_THOUSANDS_CELL] && !may_be_thousands;
}

static unsigned findings_of(const Survey *survey)
{
    unsigned findings = GP_SURVEYED;
    if (survey->has_separator && !survey->has_semicolon)
        findings |= GP_COMMAS_SEPARATE;
    if (has_decimal_commas(survey))
        findings |= GP_COMMAS_ARE_DECIMAL;
    if (survey->has_semicolon || survey->has_columns)
        findings |= GP_HAS_COLUMNS;
    if (survey->has_rows && !survey->has_text_in_rows)
        findings |= GP_HAS_ONLY_NUMBERS;
    for (const Table *table = survey->tables; table < survey->tables + GP_COUNT_OF(survey->tables);
         table++)
        if (table->has_holes && !table->is_ragged)
            findings |= GP_HAS_HOLES;
    return findings;
}

unsigned gp_survey_lines(GpLineReader *reader)
{
    Survey survey = {0};
    while (gp_next_line(reader))
        add_line(&survey, reader->line.items);
    return findings_of(&survey);
}

unsigned gp_survey_line(const char *line)
{
    Survey survey = {0};
    add_line(&survey, line);
    return findings_of(&survey);
}
