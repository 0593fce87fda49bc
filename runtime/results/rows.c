#include "results/rows.h"

#include <inttypes.h>

void gp_expect_rows(GpReport *report, GpSectionKind kind, size_t count)
{
    GpCells *cells = &report->sections[kind].cells;
    cells->capacity = cells->count + count * gp_layouts[kind].column_count;
    cells->items = gp_reallocate(cells->items, cells->capacity * sizeof *cells->items);
}

void gp_add_row(GpReport *report, GpSectionKind kind, const GpRow cells)
{
    GpSection *section = &report->sections[kind];
    const GpLayout *layout = &gp_layouts[kind];
    for (size_t i = 0; i < layout->column_count; i++)
        GP_PUSH(section->cells, cells[i]);
    if (layout->detail)
        GP_PUSH(section->detail_ends, section->details.count / layout->detail->column_count);
}

void gp_add_detail(GpReport *report, GpSectionKind kind, const GpRow cells)
{
    GpSection *section = &report->sections[kind];
    for (size_t i = 0; i < gp_layouts[kind].detail->column_count; i++)
        GP_PUSH(section->details, cells[i]);
    section->detail_ends.items[section->detail_ends.count - 1]++;
}

GpCell gp_value_cell(GpReport *report, GpValue value)
{
    if (gp_string_of(value))
        return GP_WORD(gp_keep(&report->texts, "%s", gp_string_of(value)->text));
    return GP_FIGURE(value.tag == GP_UNSPECIFIED ? NAN : value.number);
}

static const char *type_prefix(const GpEntity *entity)
{
    static const char *const of_class[GP_CLASS_COUNT] = {
        [GP_HALF_SAVEVALUE] = "XH", [GP_BYTE_SAVEVALUE] = "XB", [GP_FLOAT_SAVEVALUE] = "XL",
        [GP_HALF_MATRIX] = "MH",    [GP_BYTE_MATRIX] = "MB",    [GP_FLOAT_MATRIX] = "ML"};
    static const char *const of_family[GP_FAMILY_COUNT] = {
        [GP_HALF] = "PH", [GP_BYTE] = "PB", [GP_FLOAT] = "PL", [GP_FULL] = "PF"};
    int64_t family = entity->number / GP_NUMBER_RANGE;
    return entity->class == GP_PARAMETER && family < GP_FAMILY_COUNT ? of_family[family]
                                                                     : of_class[entity->class];
}

GpCell gp_name_cell(GpReport *report, const GpSim *sim, const GpEntity *entity)
{
    const char *prefix = type_prefix(entity);
    const char *name = gp_entity_name(sim, entity);
    if (name)
        return GP_WORD(
            gp_keep(&report->texts, "%s%s%s", prefix ? prefix : "", prefix ? "$" : "", name));
    return GP_WORD(gp_keep(&report->texts, "%s%" PRId64, prefix ? prefix : "",
                           prefix ? entity->number % GP_NUMBER_RANGE : entity->number));
}
