/* The words for an SNA. */
#include <string.h>

#include "help/compose.h"

static const char *const figures[GP_SNA_COUNT] = {
#define GP_ON_SNA(class, key, id, ...) [GP_SNA_##id] = #class "." #key,
#include "language/figures.def"
};

static const struct {
    const char *figure, *heading;
} columns[] = {
#define GP_ON_FIELD(...)
#define GP_ON_COLUMN(class, key, type, gap, width, place, title, heading, help) \
    {#class "." #key, heading},
#include "language/figures.def"
};

/* NULL if the text report has no column for the SNA. */
static const char *heading_of(GpSna sna)
{
    for (size_t i = 0; figures[sna] && i < G_N_ELEMENTS(columns); i++)
        if (strcmp(columns[i].figure, figures[sna]) == 0)
            return columns[i].heading;
    return NULL;
}

const char *state_in_words(Arena *arena, GpSna sna)
{
    static const char start[] = "1 if ";
    const GpSnaInfo *info = &gp_snas[sna];
    if (!figures[sna] || !g_str_has_prefix(info->help, start))
        return NULL;
    return arena_printf(arena, "the %s is %s", gp_classes[info->class].noun,
                        info->help + strlen(start));
}

static void write_form(Arena *arena, Help *help, const GpSnaInfo *info)
{
    help->form = info->spelling;
    if (info->class == GP_NO_CLASS)
        return;
    const char *noun = gp_classes[info->class].noun;
    const char *blank = strrchr(noun, ' ');
    help->form = info->class == GP_STREAM
                     ? arena_printf(arena, "%s1", info->spelling)
                     : arena_printf(arena, "%s$%s", info->spelling, blank ? blank + 1 : noun);
    if (info->form != GP_FORM_CELL)
        return;
    LIST_PUSH(arena, help->parts, part_new(arena, "row", "The row, counting from 1."));
    LIST_PUSH(arena, help->parts, part_new(arena, "column", "The column, counting from 1."));
    FOR_EACH (HelpPart, part, help->parts)
        write_part(arena, help, part_index ? "," : "(", part);
    help->form = arena_printf(arena, "%s)", help->form);
}

static bool counts_whole_units(unsigned dialects)
{
    for (GpDialect dialect = 0; dialect < GP_DIALECT_COUNT; dialect++)
        if (dialects & 1U << dialect && !(gp_dialects[dialect].rules & GP_WHOLE_NUMBERS))
            return false;
    return true;
}

bool describe_sna(Arena *arena, Help *help, const Row *entry, unsigned dialects)
{
    GpSna sna = (GpSna)entry->index;
    const GpSnaInfo *info = &gp_snas[sna];
    const char *state = state_in_words(arena, sna);
    help->dialects = info->dialects;
    help->name = info->spelling;
    help->kind =
        figures[sna] ? arena_printf(arena, "SNA of a %s", gp_classes[info->class].noun) : "SNA";
    help->summary = state ? arena_printf(arena, "1 if %s, and otherwise 0.", state)
                          : as_sentence(arena, info->help);
    if (figures[sna] && info->type == GP_TYPE_REAL && counts_whole_units(dialects))
        add_detail(arena, help, "In this dialect it loses its fraction.");
    if (heading_of(sna))
        add_detail(arena, help,
                   arena_printf(arena, "It goes with the report's column `%s`.", heading_of(sna)));
    write_form(arena, help, info);
    return info->dialects & dialects;
}
