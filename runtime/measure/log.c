#include "measure/log.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/format.h"
#include "language/tables.h"
#include "measure/peek.h"
#include "reader/expression.h"
#include "results/complaint.h"
#include "results/digits.h"
#include "watch/trace.h"
#include "writers/csv.h"

/* A piece is large enough to write cheaply, and small enough to stay in the cache. */
enum { PIECE_SIZE = 1 << 18 };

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
    char *rows;
    size_t size;
    GpText swept;
    GpDigits replication_digits;
    GpSlice replication_text;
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
    gp_end_text(&text);
    log->sink(log->target, (GpLogPlace){.point = GP_HEADING_POINT},
              (GpSlice){text.bytes, text.size});
    free(text.bytes);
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
    logger->rows = gp_reallocate(NULL, PIECE_SIZE);
    FILE *out = gp_begin_text(&logger->swept);
    for (size_t i = 0; i < log->study->sweeps.count; i++)
        gp_put_csv_cell(out, gp_swept_cell(log->study, point, i), ',');
    gp_end_text(&logger->swept);
    return logger;
}

void gp_free_logger(GpLogger *logger)
{
    if (!logger)
        return;
    for (int block = 1; block <= logger->log->model->block_count; block++)
        free(logger->blocks[block].cells.bytes);
    free(logger->blocks);
    free(logger->swept.bytes);
    free(logger->rows);
    free(logger);
}

static GpSlice digits_of(GpDigits *digits, double number)
{
    const char *text = gp_exact_digits(digits, number);
    return (GpSlice){text, (size_t)(digits->text + sizeof digits->text - 1 - text)};
}

void gp_begin_rows(GpLogger *logger, int64_t replication)
{
    if (!logger)
        return;
    logger->place.replication = replication;
    logger->place.position = 0;
    logger->replication_text = digits_of(&logger->replication_digits, (double)replication + 1);
}

static void flush(GpLogger *logger)
{
    if (!logger->size)
        return;
    logger->log->sink(logger->log->target, logger->place, (GpSlice){logger->rows, logger->size});
    logger->place.position += (int64_t)logger->size;
    logger->size = 0;
}

void gp_end_rows(GpLogger *logger)
{
    if (logger)
        flush(logger);
}

void gp_archive_logger(GpArchive *a, GpLogger *logger)
{
    if (!logger)
        return;
    flush(logger);
    GP_ARCHIVE_TALLY(a, logger->place.position);
}

/* A piece may end anywhere, even within a cell. */
GP_INLINE void put(GpLogger *logger, GpSlice text)
{
    for (size_t room; GP_UNLIKELY(text.size > (room = PIECE_SIZE - logger->size));) {
        memcpy(logger->rows + logger->size, text.bytes, room);
        logger->size = PIECE_SIZE;
        flush(logger);
        text = (GpSlice){text.bytes + room, text.size - room};
    }
    memcpy(logger->rows + logger->size, text.bytes, text.size);
    logger->size += text.size;
}

GP_INLINE void put_sign(GpLogger *logger, char sign)
{
    if (GP_UNLIKELY(logger->size == PIECE_SIZE))
        flush(logger);
    logger->rows[logger->size++] = sign;
}

static bool is_word(const char *text)
{
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return !*text;
}

static void put_cell(GpLogger *logger, GpCell cell, char after)
{
    if (cell.text && !is_word(cell.text)) {
        GpText quoted;
        gp_put_csv_text(gp_begin_text(&quoted), cell.text, after);
        gp_end_text(&quoted);
        put(logger, (GpSlice){quoted.bytes, quoted.size});
        free(quoted.bytes);
        return;
    }
    GpDigits digits;
    put(logger,
        cell.text ? (GpSlice){cell.text, strlen(cell.text)} : digits_of(&digits, cell.number));
    put_sign(logger, after);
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

static void put_row(GpLogger *logger, const GpEntering *entering, const Block *block)
{
    const GpLog *log = logger->log;
    if (entering->sim->now != logger->time)
        logger->time_text = digits_of(&logger->time_digits, logger->time = entering->sim->now);
    put(logger, (GpSlice){logger->swept.bytes, logger->swept.size});
    put(logger, logger->replication_text);
    put_sign(logger, ',');
    put_cell(logger, (GpCell){.number = (double)entering->x->number}, ',');
    put(logger, logger->time_text);
    put(logger, (GpSlice){block->cells.bytes, block->cells.size});
    if (block->info->entity_number)
        put_cell(logger, gp_peek_entity(entering), separator(log, 0));
    for (size_t i = 0; i < log->values.count; i++)
        put_cell(logger, gp_peek_value(entering, log->values.items[i].query),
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
    if (it->is_wanted && gp_traces_now(sim, x))
        put_row(logger, &(GpEntering){sim, (GpXact *)x, block}, it);
}
