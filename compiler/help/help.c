#include "help/compose.h"

#include <string.h>

const char *as_sentence(Arena *arena, const char *phrase)
{
    return arena_printf(arena, "%c%s.", g_ascii_toupper(*phrase), phrase + 1);
}

void add_detail(Arena *arena, Help *help, const char *sentence)
{
    help->details =
        *help->details ? arena_printf(arena, "%s %s", help->details, sentence) : sentence;
}

HelpPart *part_new(Arena *arena, const char *name, const char *text)
{
    HelpPart *part = ARENA_NEW(arena, HelpPart);
    part->is_optional = *name == '[';
    part->repeats = g_str_has_suffix(name, "...");
    name += part->is_optional;
    part->name = arena_copy(arena, name, strcspn(name, "]."));
    part->text = text;
    return part;
}

void write_part(Arena *arena, Help *help, const char *separator, HelpPart *part)
{
    const char *label =
        part->letter ? arena_printf(arena, "%c:%s", part->letter, part->name) : part->name;
    if (part->is_optional)
        label = arena_printf(arena, "[%s]", label);
    part->start = (int)(strlen(help->form) + strlen(separator));
    part->end = part->start + (int)strlen(label);
    help->form =
        arena_printf(arena, "%s%s%s%s", help->form, separator, label, part->repeats ? ",..." : "");
}

const Help *help_on_entry(Arena *arena, const Row *entry, unsigned dialects, Written written)
{
    if (!entry)
        return NULL;
    Help *help = ARENA_NEW(arena, Help);
    *help = (Help){.dialects = entry->dialects,
                   .name = entry->name,
                   .form = entry->form ? entry->form : entry->name,
                   .summary = entry->summary,
                   .details = row_text(arena, entry, dialects)};
    switch (entry->kind) {
    case ROW_SNA:
        return describe_sna(arena, help, entry, dialects) ? help : NULL;
    case ROW_ROUTINE:
        return describe_routine(arena, help, entry, dialects) ? help : NULL;
    case ROW_PLUS:
        help->kind = "statement";
        return help;
    default:
        return describe_statement(arena, help, entry, dialects, written) ? help : NULL;
    }
}

/* One word may be a verb in one dialect and a directive in another, as READ is. */
const Help *help_on_statement(Arena *arena, const char *operation, GpDialect dialect,
                              Written written)
{
    unsigned dialects = 1U << dialect;
    const char *word = arena_copy(arena, operation, strcspn(operation, "*"));
    const Row *directive = find_row(ROW_DIRECTIVE, word, dialects);
    return help_on_entry(arena, directive ? directive : find_row(ROW_VERB, word, dialects),
                         dialects, written);
}

const Help *help_on_routine(Arena *arena, const char *name, GpDialect dialect)
{
    return help_on_entry(arena, find_row(ROW_ROUTINE, name, GP_ALL), 1U << dialect, (Written){0});
}

const Help *help_on_plus(Arena *arena, const char *keyword)
{
    char *word = arena_adopt(arena, g_ascii_strup(keyword, -1), g_free);
    const char *between_blanks = arena_printf(arena, " %s ", word);
    const Row *entry = find_row(ROW_DIRECTIVE, word, GP_IN_WORLD);
    for (const Row *row = help_rows; row->kind; row++)
        if (row->kind == ROW_PLUS && strstr(arena_printf(arena, " %s ", row->name), between_blanks))
            entry = row;
    return help_on_entry(arena, entry, GP_IN_WORLD, (Written){0});
}

const Help *help_on_sna(Arena *arena, GpSna sna, GpDialect dialect)
{
    for (const Row *row = help_rows; row->kind; row++)
        if (row->kind == ROW_SNA && row->index == (int)sna)
            return help_on_entry(arena, row, 1U << dialect, (Written){0});
    return NULL;
}

/* The bytes of FILE= in an option such as FILE=name, or else 0. */
static size_t key_length(const HelpPart *part)
{
    size_t length = strcspn(part->name, "=");
    return g_ascii_isupper(*part->name) && part->name[length] ? length + 1 : 0;
}

const HelpPart *help_part_at(const Help *help, int index, const char *text)
{
    bool has_options = false;
    FOR_EACH (HelpPart, part, help->parts) {
        size_t length = key_length(part);
        has_options |= length > 0;
        if (length ? text && g_ascii_strncasecmp(text, part->name, length) == 0
                   : has_options || part->repeats || part_index == index)
            return part;
    }
    return NULL;
}

const char *help_on_keyword(const HelpPart *part, const char *word)
{
    if (!part)
        return NULL;
    FOR_EACH (HelpKeyword, keyword, part->keywords)
        if (g_ascii_strcasecmp(keyword->word, word) == 0)
            return keyword->text;
    return NULL;
}

const char *help_on_common_keyword(Arena *arena, const char *word)
{
    GpSna sna;
    if (gp_find_state(word, &sna))
        return as_sentence(arena, state_in_words(arena, sna));
    const Row *row = find_row(ROW_COMMON_KEYWORD, word, GP_ALL);
    return row ? row->text : NULL;
}
