/* The model's text in the HTML report, with the counts of each block beside its line. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "writers/html/page.h"

enum { LINES_PER_PAGE = 1000, SHORT_LISTING = 60 /* lines */, BUSIEST = 5 };

typedef struct {
    const char *file; /* one of the model's, and so compared by address */
    double line, entries, current;
    size_t row;
} Block;

typedef struct {
    GpGrid grid;
    const GpReport *report;
    Block *blocks; /* by file, line and number */
    size_t count, next;
    double most_entries;
} Listing;

static int by_place(const void *left, const void *right)
{
    const Block *a = left;
    const Block *b = right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static void gather_blocks(Listing *listing)
{
    const GpReport *report = listing->report;
    listing->count = report ? gp_row_count(report, GP_SECTION_BLOCKS) : 0;
    listing->blocks = gp_allocate((listing->count + 1) * sizeof(Block));
    for (size_t row = 0; row < listing->count; row++) {
        listing->blocks[row] =
            (Block){gp_row(report, GP_SECTION_BLOCKS, row)[GP_BLOCK_file].text,
                    gp_row(report, GP_SECTION_BLOCKS, row)[GP_BLOCK_line].number,
                    gp_row(report, GP_SECTION_BLOCKS, row)[GP_BLOCK_entries].number,
                    gp_row(report, GP_SECTION_BLOCKS, row)[GP_BLOCK_current].number, row};
        listing->most_entries = fmax(listing->most_entries, listing->blocks[row].entries);
    }
    qsort(listing->blocks, listing->count, sizeof(Block), by_place);
}

/* Where the line's comment begins. In PLUS a semicolon right after a word ends a statement. */
static size_t find_comment(const char *line, size_t length, bool is_block)
{
    bool is_quoted = false;
    for (size_t i = 0; i < length; i++) {
        is_quoted ^= line[i] == '"';
        if (i == 0 ? *line == '*' || *line == ';'
                   : line[i] == ';' && !is_quoted && (is_block || strchr(" \t;", line[i - 1])))
            return i;
    }
    return length;
}

/* The shade follows the root of the traffic, or one busy loop would leave all else blank. */
static void put_counts(Listing *listing, const Block *block)
{
    FILE *out = listing->grid.out;
    if (!block) {
        fputs(listing->report ? "<td><td><td>" : "", out);
        return;
    }
    double heat = block->entries > 0 ? sqrt(block->entries / listing->most_entries) : 0;
    gp_markup(out, "<td>%d<td class=heat style=--heat:%d%%>%g", (int64_t)block->row + 1,
              (int64_t)(100 * heat), block->entries);
    gp_markup(out, block->current > 0 ? "<td class=held>%g" : "<td>", block->current);
}

static const Block *take_block(Listing *listing, const char *file, int line)
{
    const Block *block = &listing->blocks[listing->next];
    if (block->file != file || block->line != line)
        return NULL;
    listing->next++;
    return block;
}

/* A macro makes several blocks of one line: the later ones get rows of their own. */
static void put_line(Listing *listing, const char *file, int number, const char *text,
                     size_t length)
{
    FILE *out = listing->grid.out;
    const Block *block = take_block(listing, file, number);
    size_t code = find_comment(text, length, block);
    gp_grid_row(&listing->grid);
    gp_grid_number(&listing->grid, number);
    put_counts(listing, block);
    gp_grid_text(&listing->grid, "");
    gp_put_html_span(out, text, code);
    if (code < length) {
        fputs("<em>", out);
        gp_put_html_span(out, text + code, length - code);
        fputs("</em>", out);
    }
    while ((block = take_block(listing, file, number))) {
        gp_grid_row(&listing->grid);
        gp_grid_number(&listing->grid, number);
        put_counts(listing, block);
        gp_markup(out, "<td class=t><em>  ↳ %s</em>",
                  gp_row(listing->report, GP_SECTION_BLOCKS, block->row)[GP_BLOCK_type].text);
    }
}

/* The blocks of a straight run have much the same count, so each run is named once. */
typedef struct {
    double entries, first_line, last_line;
} Stretch;

static int by_traffic(const void *left, const void *right)
{
    const Stretch *a = left;
    const Stretch *b = right;
    if (a->entries != b->entries)
        return a->entries > b->entries ? -1 : 1;
    return (a->first_line > b->first_line) - (a->first_line < b->first_line);
}

static void put_busiest(const Listing *listing, const char *file)
{
    GP_ARRAY(Stretch) stretches = {0};
    double present = 0;
    for (const Block *it = &listing->blocks[listing->next]; it->file == file; it++) {
        if (!stretches.count || it->entries != it[-1].entries - present)
            GP_PUSH(stretches, (Stretch){it->entries, it->line, it->line});
        stretches.items[stretches.count - 1].last_line = it->line;
        present = it->current;
    }
    if (stretches.count)
        qsort(stretches.items, stretches.count, sizeof(Stretch), by_traffic);
    FILE *out = listing->grid.out;
    size_t count = 0;
    for (; count < stretches.count && count < BUSIEST && stretches.items[count].entries > 0;
         count++) {
        Stretch it = stretches.items[count];
        gp_markup(out, count ? ", " : "<p class=busiest>Busiest lines: ");
        gp_markup(out, "<a data-line=%g>%g", it.first_line, it.first_line);
        gp_markup(out, it.last_line > it.first_line ? "–%g" : "", it.last_line);
        gp_markup(out, count ? "</a> (%g)" : "</a> (%g entries)", it.entries);
    }
    fputs(count ? ".</p>\n" : "", out);
    free(stretches.items);
}

static void put_file(Listing *listing, const char *file, const char *text)
{
    static const GpHeading line = {.key = "line", .title = "Line"};
    static const GpHeading statement = {.key = "text", .title = "Statement", .is_text = true};
    static const GpHeading counts[] = {
        {.key = "number", .title = "Block"},
        {"entries", "Entries", "ENTRY COUNT",
         .help = "transactions that have entered the block; the stronger the shade, the more."},
        {"current", "Now", "CURRENT COUNT",
         .help = "those in it at the end, with any that the next block refuses."},
    };
    listing->next = 0;
    while (listing->next < listing->count && listing->blocks[listing->next].file != file)
        listing->next++;
    size_t line_count = 0;
    for (const char *end = text; (end = strchr(end, '\n')); end++)
        line_count++;
    fputs("<div class=listing>\n", listing->grid.out);
    if (line_count > SHORT_LISTING)
        put_busiest(listing, file);
    gp_begin_grid(&listing->grid);
    gp_grid_heading(&listing->grid, &line);
    for (size_t i = 0; listing->report && i < GP_COUNT_OF(counts); i++)
        gp_grid_heading(&listing->grid, &counts[i]);
    gp_grid_heading(&listing->grid, &statement);
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        put_line(listing, file, number, text, length);
        text += length + (text[length] != '\0');
    }
    gp_end_grid(&listing->grid);
    fputs("</div>\n", listing->grid.out);
}

void gp_put_source(FILE *out, const GpModel *model, const GpReport *report)
{
    Listing listing = {.report = report};
    gather_blocks(&listing);
    for (size_t i = 0; model->files[i]; i++) {
        char *text = gp_join_pieces(model->texts[i]);
        listing.grid = (GpGrid){.out = out, .key = "source", .page_length = LINES_PER_PAGE};
        if (model->files[1])
            gp_markup(out, "<h3>%s</h3>\n", model->files[i]);
        if (*text)
            put_file(&listing, model->files[i], text);
        else
            fputs("<p class=aside>The text is too long to show.</p>\n", out);
        free(text);
    }
    free(listing.blocks);
}
