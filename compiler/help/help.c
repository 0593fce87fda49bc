#include "help/help.h"

#include <string.h>

#include "help/rows.h"
#include "language/operands.h"
#include "model/routines.h"

static const char *sentence(Arena *arena, const char *phrase)
{
    return arena_printf(arena, "%c%s.", g_ascii_toupper(*phrase), phrase + 1);
}

static Help *help_new(Arena *arena, const char *name, const char *kind, const char *phrase)
{
    Help *help = ARENA_NEW(arena, Help);
    *help = (Help){.name = name, .kind = kind, .form = name, .details = ""};
    help->summary = sentence(arena, phrase);
    return help;
}

const Help *help_on_statement(Arena *arena, const char *operation, GpDialect dialect,
                              Written written)
{
    (void)written;
    GpVerb verb;
    if (!gp_find_verb(arena_adopt(arena, g_ascii_strup(operation, -1), g_free), dialect, &verb))
        return NULL;
    const GpVerbInfo *info = &gp_verbs[verb];
    Help *help =
        help_new(arena, info->name, info->flags & GP_IS_BLOCK ? "block" : "command", info->help);
    const Row *entry = find_entry(ROW_STATEMENT, operation, dialect);
    for (const char *words = info->operands; *words;) {
        GpPattern pattern = gp_read_pattern(&words);
        HelpPart *part = ARENA_NEW(arena, HelpPart);
        *part = (HelpPart){.letter = (char)('A' + help->parts.count),
                           .name = arena_printf(arena, "%s", pattern.choices[0]),
                           .is_optional = pattern.is_optional,
                           .repeats = pattern.repeats,
                           .start = (int)strlen(help->form) + 1};
        part->text = sentence(arena, part->name);
        for (const Row *row = entry; row && is_detail(++row);)
            if (row->index == help->parts.count)
                part->text = row->text;
        help->form =
            arena_printf(arena, part->is_optional ? "%s%c[%c:%s]" : "%s%c%c:%s", help->form,
                         help->parts.count ? ',' : ' ', part->letter, part->name);
        part->end = (int)strlen(help->form);
        LIST_PUSH(arena, help->parts, part);
    }
    return help;
}

const Help *help_on_routine(Arena *arena, const char *name, GpDialect dialect)
{
    const Routine *routine =
        find_routine(arena_adopt(arena, g_ascii_strup(name, -1), g_free), dialect);
    return routine ? help_new(arena, routine->name, "procedure", "a library procedure") : NULL;
}

const Help *help_on_sna(Arena *arena, GpSna sna, GpDialect dialect)
{
    (void)dialect;
    return help_new(arena, gp_snas[sna].spelling, "SNA", gp_snas[sna].help);
}

const HelpPart *help_part_at(const Help *help, int index, const char *text)
{
    (void)text;
    FOR_EACH (HelpPart, part, help->parts)
        if (part_index == index || part->repeats)
            return part;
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
