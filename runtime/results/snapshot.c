#include "results/snapshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "entities/all.h"
#include "results/rows.h"

/* A matrix with more elements than this lists only those that are not 0. */
enum { SMALL_MATRIX = 1000 };

static void add_classes(GpReport *report, const GpTable *it, double count)
{
    int64_t last = it->class_count - 1;
    while (last >= 0 && it->frequencies[last] == 0)
        last--;
    double so_far = 0;
    for (int64_t i = 0; i <= last; i++) {
        so_far += it->frequencies[i];
        double above = i > 0 ? it->upper + (double)(i - 1) * it->width : NAN;
        double up_to = i < it->class_count - 1 ? it->upper + (double)i * it->width : NAN;
        if (so_far > 0)
            GP_ADD_DETAIL(report, GP_SECTION_TABLES, [GP_BIN_class] = GP_FIGURE(i + 1),
                          [GP_BIN_above] = GP_FIGURE(above), [GP_BIN_up_to] = GP_FIGURE(up_to),
                          [GP_BIN_frequency] = GP_FIGURE(it->frequencies[i]),
                          [GP_BIN_cumulative_percent] = GP_FIGURE(100 * so_far / count));
    }
}

/* The subscripts of an element, with blanks between them. */
static GpCell indices_cell(GpReport *report, const GpMatrix *matrix, int64_t element)
{
    char text[GP_MAX_DIMENSIONS * sizeof " 2147483647"] = " ";
    int length = 0;
    int64_t stride = matrix->count;
    for (int i = 0; i < matrix->rank; i++) {
        stride /= matrix->extents[i];
        length += sprintf(text + length, " %" PRId64, element / stride % matrix->extents[i] + 1);
    }
    return GP_WORD(gp_keep(&report->texts, "%s", text + 1));
}

static void add_elements(GpReport *report, const GpMatrix *it)
{
    for (int64_t i = 0; i < it->count; i++) {
        GpValue value = it->elements[i];
        if (it->count <= SMALL_MATRIX || value.number != 0 || value.tag >= GP_UNSPECIFIED)
            GP_ADD_DETAIL(report,
                          GP_SECTION_MATRICES, [GP_ELEMENT_indices] = indices_cell(report, it, i),
                          [GP_ELEMENT_value] = gp_value_cell(report, value));
    }
}

/* The typed savevalues and matrices are listed with the plain ones. */
static GpClass plain_class(GpClass class)
{
    return gp_is_savevalue(class) ? GP_SAVEVALUE : gp_is_matrix(class) ? GP_MATRIX : class;
}

static const GpSectionKind section_of[GP_CLASS_COUNT] = {[GP_FACILITY] = GP_SECTION_FACILITIES,
                                                         [GP_QUEUE] = GP_SECTION_QUEUES,
                                                         [GP_STORAGE] = GP_SECTION_STORAGES,
                                                         [GP_TABLE] = GP_SECTION_TABLES,
                                                         [GP_USER_CHAIN] = GP_SECTION_USER_CHAINS,
                                                         [GP_XACT_GROUP] = GP_SECTION_XACT_GROUPS,
                                                         [GP_NUMERIC_GROUP] =
                                                             GP_SECTION_NUMERIC_GROUPS,
                                                         [GP_SWITCH] = GP_SECTION_SWITCHES,
                                                         [GP_SAVEVALUE] = GP_SECTION_SAVEVALUES,
                                                         [GP_MATRIX] = GP_SECTION_MATRICES};

static GpFigure *const figures[GP_CLASS_COUNT][GP_MOST_COLUMNS] = {
#define GP_ON_FIELD(...)
#define GP_ON_COLUMN(class, key, ...) [GP_##class][GP_##class##_##key] = gp_##class##_##key,
#include "language/figures.def"
};

GpSectionKind gp_list_entity(GpReport *report, GpSim *sim, GpEntity *entity)
{
    GpClass class = plain_class(entity->class);
    GpSectionKind kind = section_of[class];
    const GpMatrix *matrix = class == GP_MATRIX ? (GpMatrix *)entity : NULL;
    if (kind == GP_SECTION_RUN || (matrix && entity->number >= GP_NUMBER_RANGE))
        return kind;
    /* Every class begins with the same two columns. */
    GpRow cells = {[GP_QUEUE_name] = gp_name_cell(report, sim, entity),
                   [GP_QUEUE_number] = GP_FIGURE(entity->number)};
    for (size_t i = 0; i < gp_layouts[kind].column_count; i++)
        if (figures[class][i])
            cells[i] = GP_FIGURE(figures[class][i](sim, entity, GP_FOR_REPORT));
    if (class == GP_SAVEVALUE)
        cells[GP_SAVEVALUE_value] = gp_value_cell(report, ((GpSavevalue *)entity)->value);
    if (matrix)
        cells[GP_MATRIX_extents] = indices_cell(report, matrix, matrix->count - 1);
    gp_add_row(report, kind, cells);
    if (class == GP_TABLE)
        add_classes(report, (GpTable *)entity, cells[GP_TABLE_entries].number);
    if (matrix)
        add_elements(report, matrix);
    return kind;
}

static int by_number(const void *left, const void *right)
{
    int64_t a = (*(GpEntity *const *)left)->number;
    int64_t b = (*(GpEntity *const *)right)->number;
    return (a > b) - (a < b);
}

static void add_entities(GpReport *report, GpSim *sim, const GpRegistry *registry)
{
    size_t count = registry->all.count;
    if (!count)
        return;
    GpEntity **sorted = gp_allocate(count * sizeof *sorted);
    memcpy(sorted, registry->all.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_number);
    gp_expect_rows(report, section_of[plain_class(sorted[0]->class)], count);
    for (size_t i = 0; i < count; i++)
        gp_list_entity(report, sim, sorted[i]);
    free(sorted);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const GpCell *)left)[GP_NAME_name].text,
                  ((const GpCell *)right)[GP_NAME_name].text);
}

static void add_names(GpReport *report, const GpSim *sim)
{
    for (const GpName *name = sim->names; name < sim->names + sim->name_count; name++) {
        bool shows_number = name->value.tag == GP_UNSPECIFIED && name->system_number;
        if (strncmp(name->text, "&#", 2) != 0)
            GP_ADD_ROW(report, GP_SECTION_NAMES,
                       [GP_NAME_name] = GP_WORD(gp_keep(&report->texts, "%s", name->text)),
                       [GP_NAME_value] = shows_number ? GP_FIGURE(name->system_number)
                                                      : gp_value_cell(report, name->value));
    }
    GpCell *cells = report->sections[GP_SECTION_NAMES].cells.items;
    if (cells)
        qsort(cells, gp_row_count(report, GP_SECTION_NAMES), GP_NAME_COLUMNS * sizeof *cells,
              by_text);
}

/* The model's own texts are constants, and outlive the simulation. */
static void add_blocks(GpReport *report, GpSim *sim)
{
    const GpModel *model = sim->model;
    gp_count_occupants(sim);
    for (int block = 1; block <= model->block_count; block++) {
        const GpBlockInfo *info = gp_block_info(sim, block);
        const GpSite *site = gp_block_site(sim, block);
        const GpEntity *watched = gp_find_entity(sim, GP_BLOCK, block);
        const char *label = info->label == GP_NO_NAME ? NULL : model->names[info->label].text;
        GP_ADD_ROW(report, GP_SECTION_BLOCKS, [GP_BLOCK_label] = GP_WORD(label),
                   [GP_BLOCK_number] = GP_FIGURE(block), [GP_BLOCK_type] = GP_WORD(info->verb),
                   [GP_BLOCK_entries] = GP_FIGURE(gp_block_entries(sim, block)),
                   [GP_BLOCK_current] = GP_FIGURE(sim->occupants[block]),
                   [GP_BLOCK_retry] = GP_FIGURE(watched ? gp_retry_count(watched) : 0),
                   [GP_BLOCK_file] = GP_WORD(model->files[site->file]),
                   [GP_BLOCK_line] = GP_FIGURE(site->line));
    }
}

GpReport *gp_take_snapshot(GpSim *sim, bool lists_all_xacts)
{
    GpReport *report = gp_allocate(sizeof *report);
    sim->is_observed = true;
    GP_ADD_ROW(report,
               GP_SECTION_RUN, [GP_RUN_start_time] = GP_FIGURE(gp_seen_from(sim, sim->reset_at)),
               [GP_RUN_end_time] = GP_FIGURE(sim->now),
               [GP_RUN_blocks] = GP_FIGURE(sim->model->block_count),
               [GP_RUN_facilities] = GP_FIGURE(sim->registries[GP_FACILITY].all.count),
               [GP_RUN_storages] = GP_FIGURE(sim->registries[GP_STORAGE].all.count));
    add_names(report, sim);
    add_blocks(report, sim);
    for (GpClass class = 0; class < GP_CLASS_COUNT; class ++)
        if (section_of[plain_class(class)] != GP_SECTION_RUN)
            add_entities(report, sim, &sim->registries[class]);
    gp_list_event_chains(report, sim, lists_all_xacts ? SIZE_MAX : GP_LISTED_XACTS);
    sim->is_observed = false;
    return report;
}
