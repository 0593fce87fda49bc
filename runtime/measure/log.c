#include "measure/log.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "language/tables.h"
#include "measure/peek.h"
#include "os/files.h"
#include "reader/expression.h"
#include "results/complaint.h"
#include "results/digits.h"
#include "watch/trace.h"
#include "writers/csv.h"

/* A piece is large enough to write cheaply, and small enough to stay in the cache. */
enum { PIECE_SIZE = 200000, ROWS_PER_LOOK = 64 };

static const char *const columns[] = {"replication", "transaction", "time",  "block",
                                      "label",       "type",        "entity"};

/* The cells that a block gives every row, from `block` on. */
typedef struct {
    const GpBlockInfo *info; /* that they were made from, or NULL */
    bool is_wanted;
    GpText cells;
} Block;

struct GpLogger {
    const GpLog *log;
    GpLogPlace place; /* of the rows in hand */
    GpText rows;
    unsigned row_count;
    char *swept;
    GpText start; /* of a row, up to its transaction */
    Block *blocks;
    double time; /* many rows in turn have the same */
    GpDigits time_digits;
    GpSlice time_text;
};

static bool has_column(const GpLog *log, const char *name)
{
    bool has = false;
    for (size_t i = 0; i < log->study->sweeps.count; i++)
        has |= strcmp(name, log->study->sweeps.items[i].name) == 0;
    for (size_t i = 0; i < GP_COUNT_OF(columns); i++)
        has |= strcmp(name, columns[i]) == 0;
    for (size_t i = 0; i + 1 < log->values.count; i++)
        has |= strcmp(name, log->values.items[i].name) == 0;
    return has;
}

bool gp_add_log_value(GpLog *log, const char *text)
{
    GP_PUSH(log->values, (GpMetric){0});
    GpMetric *value = &log->values.items[log->values.count - 1];
    if (!gp_read_xact_metric(log->model, "--log-value", text, value))
        return false;
    for (size_t i = 0; i < value->query->nodes.count; i++) {
        const GpNode *node = value->query->nodes.items[i];
        if (node->kind == GP_NODE_LIBRARY && gp_calls[node->index].effects & GP_ACTS)
            return gp_complain("--log-value %s: it calls %s, which would change the run", text,
                               gp_calls[node->index].name);
    }
    return !has_column(log, value->name) ||
           gp_complain("--log-value %s: the log already has a column %s", text, value->name);
}

void gp_free_log(GpLog *log)
{
    for (size_t i = 0; i < log->values.count; i++)
        gp_free_metric(&log->values.items[i]);
    free(log->values.items);
}

static void hand_over(const GpLog *log, GpLogPlace place, GpText *text)
{
    gp_end_text(text);
    if (text->size)
        log->sink(log->target, place, (GpSlice){text->bytes, text->size});
    free(text->bytes);
}

void gp_log_heading(const GpLog *log)
{
    GpText text;
    FILE *out = gp_begin_text(&text);
    for (size_t i = 0; i < log->study->sweeps.count; i++)
        gp_put_csv_text(out, log->study->sweeps.items[i].name, ',');
    for (size_t i = 0, end = GP_COUNT_OF(columns) + log->values.count; i < end; i++)
        gp_put_csv_text(out,
                        i < GP_COUNT_OF(columns) ? columns[i]
                                                 : log->values.items[i - GP_COUNT_OF(columns)].name,
                        i + 1 < end ? ',' : '\n');
    hand_over(log, (GpLogPlace){.point = GP_HEADING_POINT}, &text);
}

GpLogger *gp_new_logger(const GpLog *log, size_t point)
{
    if (!log->sink)
        return NULL;
    GpLogger *logger = gp_allocate(sizeof *logger);
    logger->log = log;
    logger->place.point = (int64_t)point;
    logger->blocks = gp_allocate(((size_t)log->model->block_count + 1) * sizeof(Block));
    logger->time = NAN;
    GpText text;
    FILE *out = gp_begin_text(&text);
    for (size_t i = 0; i < log->study->sweeps.count; i++)
        gp_put_csv_cell(out, gp_swept_cell(log->study, point, i), ',');
    logger->swept = gp_end_text(&text);
    return logger;
}

void gp_free_logger(GpLogger *logger)
{
    if (!logger)
        return;
    for (int block = 1; block <= logger->log->model->block_count; block++)
        free(logger->blocks[block].cells.bytes);
    free(logger->blocks);
    free(logger->swept);
    free(logger);
}

void gp_begin_rows(GpLogger *logger, int64_t replication)
{
    if (!logger)
        return;
    logger->place.replication = replication;
    logger->place.position = 0;
    fprintf(gp_begin_text(&logger->start), "%s%" PRId64 ",", logger->swept, replication + 1);
    gp_end_text(&logger->start);
    gp_begin_text(&logger->rows);
}

void gp_end_rows(GpLogger *logger)
{
    if (!logger)
        return;
    hand_over(logger->log, logger->place, &logger->rows);
    free(logger->start.bytes);
}

static void flush(GpLogger *logger)
{
    hand_over(logger->log, logger->place, &logger->rows);
    logger->place.position += (int64_t)logger->rows.size;
    gp_begin_text(&logger->rows);
}

void gp_archive_logger(GpArchive *a, GpLogger *logger)
{
    if (!logger)
        return;
    flush(logger);
    GP_ARCHIVE_TALLY(a, logger->place.position);
}

/* What follows the cell of the entity, or of the value before this one. */
static char separator(const GpLog *log, size_t value)
{
    return value < log->values.count ? ',' : '\n';
}

static void describe_block(const GpLog *log, const GpSim *sim, int number, Block *block)
{
    const GpBlockInfo *info = block->info = gp_block_info(sim, number);
    block->is_wanted = gp_traces_block(sim, number);
    free(block->cells.bytes);
    FILE *out = gp_begin_text(&block->cells);
    fprintf(out, ",%d,", number);
    gp_put_csv_text(out, gp_label_of(sim->model, number), ',');
    gp_put_csv_text(out, info->verb, ',');
    if (!info->entity_number)
        gp_put_csv_text(out, info->entity ? info->entity : "", separator(log, 0));
    gp_end_text(&block->cells);
}

static void put_read_cells(const GpLog *log, FILE *out, GpEntering entering)
{
    if (gp_block_info(entering.sim, entering.block)->entity_number)
        gp_put_csv_cell(out, gp_peek_entity(entering), separator(log, 0));
    for (size_t i = 0; i < log->values.count; i++)
        gp_put_csv_cell(out, gp_peek_value(entering, log->values.items[i].query),
                        separator(log, i + 1));
}

void gp_log_entry(GpLogger *logger, GpSim *sim, const GpXact *x, int block,
                  const GpRefusal *refusal)
{
    if (!logger || refusal)
        return;
    Block *it = &logger->blocks[block];
    if (it->info != gp_block_info(sim, block))
        describe_block(logger->log, sim, block, it);
    if (!it->is_wanted || !gp_traces_now(sim, x))
        return;
    if (sim->now != logger->time) {
        const char *digits = gp_exact_digits(&logger->time_digits, logger->time = sim->now);
        logger->time_text = (GpSlice){digits, strlen(digits)};
    }
    FILE *out = logger->rows.file;
    fwrite_unlocked(logger->start.bytes, 1, logger->start.size, out);
    gp_put_csv_number(out, (double)x->number, ',');
    fwrite_unlocked(logger->time_text.bytes, 1, logger->time_text.size, out);
    fwrite_unlocked(it->cells.bytes, 1, it->cells.size, out);
    put_read_cells(logger->log, out, (GpEntering){sim, (GpXact *)x, block});
    if (++logger->row_count % ROWS_PER_LOOK == 0 && gp_file_position(out) >= PIECE_SIZE)
        flush(logger);
}
