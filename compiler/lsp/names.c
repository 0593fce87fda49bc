/* Sorts the occurrences into names, and answers questions about those. */
#include "lsp/names.h"

#include <string.h>

#include "lsp/occurrences.h"
#include "lsp/place.h"

static guint hash_name(const void *pointer)
{
    const Name *name = pointer;
    return g_str_hash(name->text) ^ g_direct_hash(name->procedure) ^ g_direct_hash(name->job);
}

static gboolean is_same_name(const void *left, const void *right)
{
    const Name *a = left;
    const Name *b = right;
    return a->space == b->space && a->job == b->job && a->procedure == b->procedure &&
           g_str_equal(a->text, b->text);
}

static int compare_places(const Occurrence *a, const Occurrence *b)
{
    return a->part != b->part ? a->part->index - b->part->index
                              : a->mention.span.offset - b->mention.span.offset;
}

static int compare_occurrences(const void *left, const void *right)
{
    const Occurrence *a = *(Occurrence *const *)left;
    const Occurrence *b = *(Occurrence *const *)right;
    int order = compare_places(a, b);
    return order ? order : a->rank - b->rank;
}

/* Macros and pictures serve all the jobs of a deck. */
static Name local_key(const Mention *mention)
{
    bool is_shared = mention->space == SPACE_MACROS || mention->space == SPACE_PICTURES;
    return (Name){.text = mention->text,
                  .space = mention->space,
                  .job = is_shared ? NULL : mention->passage->job,
                  .procedure = is_procedure(mention->passage) ? mention->passage : NULL};
}

static Name *intern(Arena *arena, Names *names, GHashTable *table, Name key)
{
    Name *name = g_hash_table_lookup(table, &key);
    if (name)
        return name;
    name = ARENA_NEW(arena, Name);
    *name = key;
    g_hash_table_add(table, name);
    LIST_PUSH(arena, names->all, name);
    return name;
}

const Names *names_of(Program *program)
{
    if (program->names)
        return program->names;
    Arena *arena = program->arena;
    Names *names = program->names = ARENA_NEW(arena, Names);
    OccurrenceList all = names->occurrences = find_occurrences(program);
    if (all.count)
        qsort(all.items, (size_t)all.count, sizeof *all.items, compare_occurrences);
    g_autoptr(GHashTable) table = g_hash_table_new(hash_name, is_same_name);
    FOR_EACH (Occurrence, occurrence, all)
        if (occurrence->mention.is_local)
            intern(arena, names, table, local_key(&occurrence->mention));
    FOR_EACH (Occurrence, occurrence, all) {
        Name key = local_key(&occurrence->mention);
        if (key.procedure && key.space != SPACE_PLACES &&
            (occurrence->is_quoted || !g_hash_table_contains(table, &key)))
            key.procedure = NULL;
        occurrence->name = intern(arena, names, table, key);
        LIST_PUSH(arena, occurrence->name->occurrences, occurrence);
    }
    return names;
}

const Occurrence *occurrence_at(Arena *arena, Program *program, Span cursor)
{
    const Token *token = place_written(arena, program, cursor).token;
    if (token && token->mention)
        cursor = token->mention->span;
    const Part *part = program_part_of(program, cursor.file);
    const Occurrence *found = NULL;
    OccurrenceList all = names_of(program)->occurrences;
    FOR_EACH (Occurrence, occurrence, all) {
        Span span = occurrence->mention.span;
        if (occurrence->part == part && occurrence->mention.is_spelt &&
            span.offset <= cursor.offset && cursor.offset <= span.offset + span.length &&
            (!found || found->mention.span.offset < span.offset))
            found = occurrence;
    }
    return found;
}

bool is_repeated(const Name *name, int index)
{
    Occurrence **at = name->occurrences.items + index;
    return index > 0 && compare_places(at[-1], at[0]) == 0;
}

/* How likely it is to be the use that makes an entity: the SEIZE rather than an F$ or a RELEASE. */
static int rank_use(const Mention *mention)
{
    Operation operation = mention->passage->operation;
    Span span = mention->span;
    if (is_verb(operation, GP_VERB_INITIAL))
        return 2;
    if (!is_block(operation) || !span.offset || strchr("$*(", span.file->text[span.offset - 1]))
        return 0;
    return gp_verbs[operation.verb].flags & (GP_JOINS | GP_ASSIGNS) ? 2 : 1;
}

OccurrenceList definitions_of(Arena *arena, const Program *program, const Occurrence *occurrence)
{
    const Name *name = occurrence->name;
    GpClass class = occurrence->mention.class;
    OccurrenceList fitting = {0};
    OccurrenceList others = {0};
    Occurrence *first_use = NULL;
    FOR_EACH (Occurrence, each, name->occurrences) {
        const Mention *mention = &each->mention;
        bool fits = mention->class == class || mention->class == GP_NO_CLASS;
        if (mention->defines && !is_repeated(name, each_index)) {
            OccurrenceList *list = fits ? &fitting : &others;
            LIST_PUSH(arena, *list, each);
        }
        if (mention->class == class &&
            (!first_use || rank_use(mention) > rank_use(&first_use->mention)))
            first_use = each;
    }
    if (class == GP_NO_CLASS && !fitting.count)
        fitting = others;
    bool is_made_by_use =
        name->space == SPACE_VALUES && name->text[0] != '&' &&
        (class == GP_NO_CLASS || !needs_definition(program->models.items[0], class));
    if (!fitting.count && is_made_by_use)
        LIST_PUSH(arena, fitting, first_use);
    return fitting;
}

const Name *find_spelt(Program *program, const char *text)
{
    const Names *names = names_of(program);
    FOR_EACH (Name, name, names->all)
        if (g_str_equal(name->text, text))
            return name;
    return NULL;
}

const char *spelling_of(Arena *arena, const Name *name)
{
    const Mention *best = NULL;
    FOR_EACH (Occurrence, occurrence, name->occurrences) {
        const Mention *mention = &occurrence->mention;
        if (mention->is_spelt && (!best || mention->defines > best->defines))
            best = mention;
    }
    return best ? span_text(arena, best->span) : name->text;
}

const char *occurrence_noun(const Occurrence *occurrence)
{
    static const char *const nouns[] = {[SPACE_PLACES] = "statement label",
                                        [SPACE_PROCEDURES] = "procedure",
                                        [SPACE_MACROS] = "macro",
                                        [SPACE_PICTURES] = "picture",
                                        [SPACE_FILES] = "logical file"};
    const Mention *mention = &occurrence->mention;
    if (mention->space != SPACE_VALUES)
        return nouns[mention->space];
    if (occurrence->name->procedure)
        return "local variable";
    if (mention->text[0] == '&')
        return "ampervariable";
    if (mention->class != GP_NO_CLASS)
        return mention->class == GP_BLOCK ? "block label" : gp_classes[mention->class].noun;
    return mention->defines || is_procedure(mention->passage) ? "named value" : NULL;
}
