/* The first rows show where the numbers lie. A row that may be data is never passed over as a
 * heading: it is read, and so refused if it is faulty. */
#include "files/sheet.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLED_ROWS = 64, SHORTEST_INDEX = 3 };

/* Of a text. "12 min" and "about 1.5" are like either. */
typedef enum { LIKE_HEADING, LIKE_EITHER, LIKE_NUMBER } Likeness;

typedef struct {
    int64_t row;
    size_t first, end, width;
    double lead, last;         /* its first number and its last */
    bool is_labelled;          /* that cell is a text, and others follow */
    bool has_number, has_text; /* besides such a label */
    Likeness likeness;         /* the greatest among those texts */
    bool counts;               /* its numbers run 1, 2, 3 or 0, 1, 2 */
    bool is_prose;             /* a blank follows its first comma */
} Row;

typedef struct {
    Row rows[SAMPLED_ROWS];
    int count;
    const Row *usual; /* one of the commonest form among those with numbers, or NULL */
    int start;        /* the first that is data */
} Sample;

static bool is_among(GpDataCell cell, const char *const *words)
{
    size_t length = (size_t)(cell.end - cell.start);
    while (*words && (length != strlen(*words) || strncasecmp(cell.start, *words, length) != 0))
        words++;
    return *words != NULL;
}

static bool is_summary(GpDataCell label)
{
    return is_among(label, (const char *const[]){"Total", "Grand Total", "Sum", "Average", "Mean",
                                                 "Итого", "Всего", "Среднее", NULL});
}

static bool is_digit(const char *text)
{
    bool is_wide = strncmp(text, "\xEF\xBC", 2) == 0 && ((unsigned char)text[2] & 0xF0) == 0x90;
    return is_wide || (*text >= '0' && *text <= '9');
}

/* In UTF-8, signs such as the minus and those of currencies begin with 0xC2, 0xE2 or 0xEF. */
static bool is_letter(unsigned char byte)
{
    return byte < 0x80 ? isalpha(byte) : byte > 0xC2 && byte != 0xE2 && byte != 0xEF;
}

/* A heading has letters, and a faulty number has few or none: 1O5, 20%, $5. Others are known words,
 * or a spreadsheet's errors such as #DIV/0!. */
static Likeness likeness_of(GpDataCell cell)
{
    if (is_among(cell, (const char *const[]){"NA", "N/A", "#N/A", "NaN", "Inf", "-Inf", "null",
                                             "None", "missing", "-", "?", NULL}))
        return LIKE_NUMBER;
    int digits = 0;
    int letters = 0;
    bool has_fraction = false;
    for (const char *next = cell.start; next < cell.end; next++) {
        digits += is_digit(next);
        letters += is_letter((unsigned char)*next);
        has_fraction |=
            next + 2 < cell.end && is_digit(next) && next[1] == '.' && is_digit(next + 2);
    }
    size_t length = (size_t)(cell.end - cell.start);
    bool is_one_word = length && !memchr(cell.start, ' ', length);
    bool has_hash = is_one_word && *cell.start == '#';
    if ((has_hash && strchr("!?", cell.end[-1])) ||
        (digits && (!letters || (is_digit(cell.start) && digits >= letters))))
        return LIKE_NUMBER;
    bool is_date = is_one_word && memchr(cell.start, '-', length);
    bool ends_like_one = digits && is_digit(cell.end - 1) && (has_fraction || is_date);
    return has_hash || ends_like_one || (digits && is_digit(cell.start)) ? LIKE_EITHER
                                                                         : LIKE_HEADING;
}

static Row describe_row(const GpCsv *csv)
{
    const GpDataCell *cells = csv->cells.items;
    GpDataCell lead = cells[csv->first];
    Row row = {csv->row, csv->first, csv->end, csv->cells.count, .counts = true};
    row.is_labelled = lead.kind == GP_TEXT_CELL && row.end > row.first + 1 && lead.end[-1] != '%';
    row.is_prose = row.width > 1 && cells[0].after[1] == ' ';
    for (size_t i = row.first + row.is_labelled; i < row.end; i++) {
        bool is_text = cells[i].kind == GP_TEXT_CELL;
        double number = is_text ? -1 : csv->numbers.items[i];
        row.lead = i == row.first + row.is_labelled ? number : row.lead;
        row.counts &= number == row.last + 1 || (number == 0 && !row.has_number);
        row.last = number;
        row.has_number |= !is_text;
        row.has_text |= is_text && cells[i].start < cells[i].end;
        Likeness likeness = is_text ? likeness_of(cells[i]) : LIKE_HEADING;
        row.likeness = likeness > row.likeness ? likeness : row.likeness;
    }
    return row;
}

static bool have_same_columns(const Row *a, const Row *b)
{
    return a->first == b->first && a->end == b->end;
}

static bool are_alike(const Row *a, const Row *b)
{
    return a->has_number && b->has_number && have_same_columns(a, b) &&
           a->is_labelled == b->is_labelled;
}

static bool has_empty_corner(const Row *heading, const Row *usual)
{
    return heading->first == usual->first + 1 && heading->end == usual->end;
}

/* Whether the row above this one has a word for each column of the data. */
static bool follows_header(const Sample *sample, const Row *row)
{
    const Row *above = row > sample->rows ? row - 1 : NULL;
    return above && !above->has_number &&
           (have_same_columns(above, sample->usual) || has_empty_corner(above, sample->usual));
}

/* Of a row that stands directly above the data. */
static bool may_be_data(const Sample *sample, const Row *row)
{
    const Row *usual = sample->usual;
    if (row->counts && has_empty_corner(row, usual))
        return false;
    if (row->has_number)
        return !row->is_labelled || usual->is_labelled || have_same_columns(row, usual);
    bool is_second = follows_header(sample, row) && row[-1].row == row->row - 1;
    if (is_second && usual->is_labelled && !row[-1].is_prose && row->first == usual->first &&
        row->end <= usual->end && row[-1].first == usual->first)
        return true;
    return row->likeness >= (is_second ? LIKE_EITHER : LIKE_NUMBER) &&
           have_same_columns(row, usual);
}

/* A title may have numbers too. Of two forms that are as common, the later is therefore the data's,
 * unless it is only a row that has been cut short. */
static void find_usual(Sample *sample)
{
    int most = 1;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        int alike = 0;
        for (int i = 0; i < sample->count; i++)
            alike += are_alike(row, &sample->rows[i]);
        bool follows_usual = sample->usual && are_alike(&row[-1], sample->usual) &&
                             sample->usual->is_labelled <= row->is_labelled;
        if (alike > most || (alike == most && !follows_usual)) {
            most = alike;
            sample->usual = row;
        }
    }
}

static void take_sample(GpCsv *csv, Sample *sample)
{
    while (sample->count < SAMPLED_ROWS && gp_next_row(csv))
        sample->rows[sample->count++] = describe_row(csv);
    find_usual(sample);
    if (!sample->usual)
        return;
    /* Only a row that opens with a text can be a title above the header. */
    const Row *rows = sample->rows;
    while (!are_alike(&rows[sample->start], sample->usual) &&
           (rows[sample->start].is_labelled || !rows[sample->start].has_number ||
            rows[sample->start].counts || rows[sample->start].end == rows[sample->start].first + 1))
        sample->start++;
    while (sample->start && may_be_data(sample, &rows[sample->start - 1]))
        sample->start--;
}

/* Labels that are numbers need a header, or a shape, that says so. */
static bool has_labels(const Sample *sample, GpShape wanted)
{
    const Row *rows = sample->rows + sample->start;
    int count = sample->count - sample->start;
    size_t width = sample->usual->end - sample->usual->first;
    int labels = 0;
    bool counts = rows[0].lead == 0 || rows[0].lead == 1;
    for (int i = 0; i < count; i++) {
        labels += rows[i].is_labelled || !rows[i].has_number;
        counts &= !rows[i].is_labelled && rows[i].lead == rows[0].lead + i;
    }
    bool has_corner = sample->start && has_empty_corner(&rows[-1], sample->usual);
    if (width == 1 || (labels == count && sample->usual->is_labelled))
        return width > 1;
    if (width == wanted.columns + 1)
        return labels || has_corner ||
               (counts && follows_header(sample, rows) && count >= SHORTEST_INDEX);
    return has_corner && counts && (wanted.takes_one_column || !wanted.columns);
}

static bool read_numbers(GpCsv *csv, size_t first, size_t end, GpSheet *sheet)
{
    if (csv->first < first || csv->end > end)
        return gp_refuse_cell(csv, csv->end > end ? csv->end - 1 : csv->first,
                              "lies outside the %zu column%s of the other rows", end - first,
                              end - first == 1 ? "" : "s");
    if (sheet->numbers.count + sheet->columns > GP_MAX_SHEET_CELLS)
        return gp_refuse_csv(csv, "it has more numbers than the limit of %d", GP_MAX_SHEET_CELLS);
    for (size_t column = sheet->first_column; column < end; column++) {
        double number = 0;
        if (!gp_csv_number(csv, column, &number))
            return false;
        GP_PUSH(sheet->numbers, number);
    }
    sheet->rows++;
    return true;
}

/* Under two names, one column is x without y, and not observations. */
static bool lacks_second_column(const Sample *sample)
{
    const Row *usual = sample->usual;
    const Row *heading = sample->start ? &sample->rows[sample->start - 1] : usual;
    return usual->end == usual->first + 1 && heading->first == usual->first &&
           heading->end == usual->end + 1 && !heading->has_number && !heading->is_prose;
}

static bool read_body(GpCsv *csv, const Sample *sample, GpShape wanted, GpSheet *sheet)
{
    const Row *usual = sample->usual;
    sheet->numbers.count = sheet->rows = 0;
    sheet->has_labels = has_labels(sample, wanted);
    sheet->first_row = sample->rows[sample->start].row;
    sheet->first_column = usual->first + sheet->has_labels;
    gp_rewind_csv(csv, csv->separator);
    size_t end = usual->end + (wanted.takes_one_column && lacks_second_column(sample));
    sheet->columns = end - sheet->first_column;
    while (gp_next_row(csv)) {
        if (csv->row < sheet->first_row)
            continue;
        if (sheet->has_labels && !wanted.rows && is_summary(gp_csv_cell(csv, usual->first)))
            return gp_refuse_cell(csv, usual->first,
                                  "labels a summary, which is not data; remove the row");
        if (!read_numbers(csv, usual->first, end, sheet))
            return false;
    }
    return gp_check_marks(csv);
}

bool gp_sheet_fits(const GpSheet *sheet, GpShape wanted)
{
    return (!wanted.rows || sheet->rows == wanted.rows) &&
           (!wanted.columns || sheet->columns == wanted.columns ||
            (wanted.takes_one_column && sheet->columns == 1));
}

static bool refuse_text(GpCsv *csv)
{
    gp_rewind_csv(csv, csv->separator);
    if (!gp_next_row(csv))
        return gp_refuse_csv(csv, "it is empty");
    bool has_digits = false;
    for (int i = 0; i < 2 && !has_digits; i++) {
        has_digits = is_digit(csv->cells.items[csv->end - 1].start);
        gp_refuse_cell(csv, csv->end - 1,
                       "is not a number, and none comes in the first %d rows; commas, semicolons "
                       "or tabs part the columns",
                       SAMPLED_ROWS);
        if (!gp_next_row(csv))
            break;
    }
    return false;
}

/* The file as one separator makes it. */
typedef struct {
    GpSheet sheet;
    Row heading;    /* the row above the data; all zeros if there is none */
    bool is_header; /* and not a title, which more empty rows part from the data */
    char separator;
    bool fits;
    char *fault;
} Reading;

/* Of the first row that was taken for data. "machine,1,2,3" may be one, unless the next row goes on
 * counting. */
static bool may_be_header(const Sample *sample)
{
    const Row *row = &sample->rows[sample->start];
    if (!row->has_number || follows_header(sample, row))
        return !row->has_number;
    bool numbers_columns = row->is_labelled && row->counts &&
                           row->end - row->first > SHORTEST_INDEX && row[1].lead != row->last + 1;
    return row->has_text || numbers_columns || has_empty_corner(row, sample->usual);
}

/* Such a header is known by leaving just the rows that are wanted. */
static bool read_below_header(GpCsv *csv, Sample *sample, GpShape wanted, GpSheet *sheet)
{
    if (!wanted.rows || sample->start + 1 == sample->count || !may_be_header(sample))
        return false;
    sample->start++;
    bool fits = read_body(csv, sample, wanted, sheet) && gp_sheet_fits(sheet, wanted);
    sample->start -= !fits;
    return fits;
}

static Reading read_with(GpCsv *csv, char separator, GpShape wanted)
{
    Reading it = {.separator = separator};
    Sample sample = {0};
    gp_rewind_csv(csv, separator);
    take_sample(csv, &sample);
    bool is_read = sample.usual ? read_below_header(csv, &sample, wanted, &it.sheet) ||
                                      read_body(csv, &sample, wanted, &it.sheet)
                                : refuse_text(csv);
    it.fits = is_read && gp_sheet_fits(&it.sheet, wanted);
    it.heading = sample.start ? sample.rows[sample.start - 1] : (Row){0};
    const Row *first = &sample.rows[sample.start];
    int64_t spacing = sample.start + 1 < sample.count ? first[1].row - first->row : 1;
    it.is_header = sample.start && first->row - it.heading.row <= spacing;
    it.fault = csv->fault;
    csv->fault = NULL;
    return it;
}

static void go_to_row(GpCsv *csv, char separator, int64_t row)
{
    gp_rewind_csv(csv, separator);
    while (gp_next_row(csv) && csv->row < row)
        continue;
}

/* Lines such as 1,5 are two columns or one. NULL if nothing tells which. */
static Reading *choose(Reading *two, Reading *one)
{
    if (!one->sheet.columns || one->sheet.first_row > two->sheet.first_row)
        return two;
    if (two->heading.width > 1 && !two->heading.is_prose)
        return two;
    bool may_name_two = two->heading.is_prose && two->is_header && !two->fault;
    if (one->fits && (two->fits || may_name_two))
        return two->heading.width == 1 && two->is_header ? one : NULL;
    return one->fits || (!two->fits && two->fault && two->heading.width == 1) ? one : two;
}

bool gp_read_sheet(GpCsv *csv, GpShape wanted, GpSheet *sheet)
{
    Reading readings[2] = {read_with(csv, csv->separator, wanted)};
    Reading *chosen = &readings[0];
    size_t width = chosen->sheet.columns + chosen->sheet.has_labels;
    if (csv->separator == ',' && (width == 2 || (width < 2 && chosen->fault))) {
        readings[1] = read_with(csv, '\n', wanted);
        chosen = choose(&readings[0], &readings[1]);
    }
    *sheet = chosen ? chosen->sheet : (GpSheet){0};
    for (Reading *it = readings; it < readings + GP_COUNT_OF(readings); it++) {
        if (it != chosen) {
            free(it->sheet.numbers.items);
            free(it->fault);
        }
    }
    if (!chosen) {
        go_to_row(csv, '\n', readings[1].sheet.first_row);
        return gp_refuse_cell(csv, 0,
                              "may be one number with a decimal comma, or two numbers; add a "
                              "header that names each column, such as 'time' or 'x,y'");
    }
    csv->separator = chosen->separator;
    csv->fault = chosen->fault;
    return !csv->fault;
}

bool gp_refuse_number(GpCsv *csv, const GpSheet *sheet, size_t index, const char *words)
{
    go_to_row(csv, csv->separator, sheet->first_row);
    for (size_t row = 0; row < index / sheet->columns; row++)
        gp_next_row(csv);
    return gp_refuse_cell(csv, sheet->first_column + index % sheet->columns, "%s", words);
}
