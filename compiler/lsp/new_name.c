#include "lsp/new_name.h"

#include <string.h>

#include "model/routines.h"
#include "os/paths.h"
#include "syntax/grammar.h"
#include "syntax/words.h"

static const char *check_occurrence(Arena *arena, const Occurrence *occurrence)
{
    Span span = occurrence->mention.span;
    if (occurrence->mention.is_spelt && !span.file->is_unwrapped)
        return NULL;
    const char *where = arena_printf(arena, "on line %d of %s", span_position(span).line,
                                     gp_base_name(span.file->path));
    const char *name = spelling_of(arena, occurrence->name);
    if (span.file->is_unwrapped)
        return arena_printf(
            arena, "%s stands %s, which GPSS World saved and which is not plain text", name, where);
    if (occurrence->is_quoted)
        return arena_printf(arena,
                            "%s stands in a DoCommand's string %s, and strings are never changed; "
                            "write the new name there first",
                            name, where);
    return arena_printf(arena, "%s is put together from pieces %s", name, where);
}

const char *check_old_name(Arena *arena, const Program *program, const Name *name)
{
    bool is_defined = false;
    FOR_EACH (Occurrence, occurrence, name->occurrences) {
        const char *problem = check_occurrence(arena, occurrence);
        if (problem)
            return problem;
        is_defined |= occurrence->mention.defines;
    }
    if (!is_defined && name->space == SPACE_FILES)
        return "with no FILEDEF, this is the name of the file itself";
    if (!is_defined && name->space == SPACE_PROCEDURES &&
        find_routine(name->text, program->deck->dialect))
        return "this procedure belongs to the language";
    return NULL;
}

/* A name must do as a label, wherever it stands. */
static const char *check_spelling(Arena *arena, const Deck *deck, Text word)
{
    Reader reader = {
        .arena = arena, .diagnostics = diagnostics_new(arena), .dialect = deck->dialect};
    read_label(&reader, word);
    MessageList messages = diagnostics_messages(reader.diagnostics);
    if (messages.count)
        return messages.items[0]->text;
    return text_is_name(word) ? NULL : "a name starts with a letter";
}

/* Single letters, such as the P of TRANSFER P, make good names elsewhere. */
static bool is_reserved(Text word, const char *upper, GpDialect dialect)
{
    unsigned dialects = 1U << dialect;
    for (GpVerb verb = 0; verb < GP_VERB_TOTAL && word.length > 1; verb++)
        for (const char *words = gp_verbs[verb].operands; *words;) {
            GpPattern pattern = gp_read_pattern(&words);
            if (gp_verbs[verb].dialects & dialects && gp_offers(&pattern, upper))
                return true;
        }
    for (int i = 0; dialects & GP_IN_WORLD && plus_keyword(i); i++)
        if (g_str_equal(plus_keyword(i), upper))
            return true;
    return find_operation(word, dialects).action || find_routine(upper, dialect);
}

static bool can_meet(const Name *a, const Name *b)
{
    return (!a->job || !b->job || a->job == b->job) &&
           (!a->procedure || !b->procedure || a->procedure == b->procedure);
}

const char *check_new_name(Arena *arena, Program *program, const Name *name, const char *text)
{
    bool is_ampervariable = name->text[0] == '&';
    Text word = text_pinned(text + is_ampervariable, (Span){0});
    const char *upper = text_upper(arena, text_pinned(text, (Span){0}));
    if (g_str_equal(upper, name->text))
        return NULL;
    if (is_ampervariable ? !text_is_name(word) : !word.length)
        return "a name is a letter, then letters, digits or _";
    const char *problem = is_ampervariable ? NULL : check_spelling(arena, program->deck, word);
    if (problem)
        return problem;
    if (!is_ampervariable && is_reserved(word, upper, program->deck->dialect))
        return arena_printf(arena, "%s is a word of the language", upper);
    const Names *names = names_of(program);
    FOR_EACH (Occurrence, other, names->occurrences)
        if (!other->is_quoted && g_str_equal(other->name->text, upper) &&
            can_meet(other->name, name))
            return arena_printf(arena, "the name %s is taken: see line %d of %s", text,
                                span_position(other->mention.span).line,
                                gp_base_name(other->mention.span.file->path));
    return NULL;
}
