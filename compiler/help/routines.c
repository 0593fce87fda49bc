/* The words for a procedure of the library, or a distribution. */
#include "help/compose.h"

typedef struct {
    const char *name;
    unsigned dialects;
    const char *help;               /* of a procedure */
    const char *arguments, *demand; /* of a distribution */
} Wording;

static const Wording wordings[] = {
#define GP_PROCEDURE(name, function, dialects, type, signature, effects, help) \
    {name, dialects, help, NULL, NULL},
#include "language/procedures.def"
#define GP_DISTRIBUTION(NAME, name, dialects, type, arity, known, condition, arguments, demand) \
    {#NAME, dialects, NULL, arguments, demand},
#include "language/distributions.def"
};

static void describe_distribution(Arena *arena, Help *help, const Row *entry,
                                  const Wording *wording)
{
    help->kind = "distribution";
    add_detail(arena, help, arena_printf(arena, "The %s.", wording->demand));
    LIST_PUSH(
        arena, help->parts,
        part_new(arena, "stream", "The number of a random stream: write `1`, and not `RN1`."));
    char **names =
        arena_adopt(arena, g_strsplit(wording->arguments, ", ", -1), (GDestroyNotify)g_strfreev);
    for (const Row *row = entry + 1; *names && row->kind == ROW_PART; row++)
        LIST_PUSH(arena, help->parts, part_new(arena, *names++, row->text));
}

static void describe_procedure(Arena *arena, Help *help, const Row *entry, const Wording *wording)
{
    help->kind = "procedure";
    help->summary = as_sentence(arena, wording->help);
    for (const Row *row = entry + 1; row->kind == ROW_PART; row++)
        LIST_PUSH(arena, help->parts, part_new(arena, row->name, row->text));
}

bool describe_routine(Arena *arena, Help *help, const Row *entry, unsigned dialects)
{
    for (const Wording *it = wordings; it < wordings + G_N_ELEMENTS(wordings); it++) {
        if (!(it->dialects & dialects) || g_ascii_strcasecmp(it->name, entry->name) != 0)
            continue;
        help->dialects = it->dialects;
        (it->help ? describe_procedure : describe_distribution)(arena, help, entry, it);
        FOR_EACH (HelpPart, part, help->parts)
            write_part(arena, help, part_index ? "," : "(", part);
        help->form = arena_printf(arena, "%s)", help->form);
        return true;
    }
    return false;
}
