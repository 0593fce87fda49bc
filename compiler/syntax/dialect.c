/* A simple model is valid in every dialect and gives different numbers in each, so only a mark that
 * GPSS World rejects may choose another. */
#include "syntax/dialect.h"

#include <string.h>

#include "syntax/marks.h"

static GpDialect older_dialect(const Marks *marks)
{
    if (marks->has_fractions)
        return GP_DIALECT_H;
    bool is_numbered = marks->numbered_blocks > marks->blocks / 2;
    return is_numbered && !marks->ibm.what ? GP_DIALECT_PC : GP_DIALECT_CLASSIC;
}

/* GPSS/H extends GPSS V, so no mark tells a model of GPSS V from a plain one of GPSS/H. */
static void announce(Reader *reader, const Marks *marks, GpDialect dialect, Mark found)
{
    Span span = text_span(found.where);
    bool by_fractions = dialect == GP_DIALECT_H && !marks->h.what;
    const char *choice = arena_printf(
        reader->arena, "reading the model as dialect %s, because of %s%s",
        gp_dialects[dialect].name, found.what, by_fractions ? " and fractional times" : "");
    if (gp_dialects[dialect].rules & GP_WHOLE_NUMBERS && marks->library.what)
        report_warning(reader->diagnostics, WARN_GUESSED_DIALECT, span,
                       "%s, but only GPSS World has " TEXT_FORMAT
                       ", and its clock keeps the fractions that this one drops; settle it with "
                       "--dialect, or a first line such as '* dialect: %s'",
                       choice, TEXT_ARGS(marks->library.where), gp_dialects[dialect].name);
    else if (dialect == GP_DIALECT_CLASSIC)
        report_warning(reader->diagnostics, WARN_GUESSED_DIALECT, span,
                       "%s, but it may be GPSS/H: the clock of classic counts whole units and "
                       "drops every time's fraction, and that of h is real; settle it with "
                       "--dialect h or --dialect classic, or a first line such as '* dialect: h'",
                       choice);
    else
        report_note(reader->diagnostics, span, "%s; --dialect chooses another", choice);
}

static Mark first_of(Mark first, Mark second)
{
    return first.what ? first : second;
}

static void choose_by_marks(Reader *reader, Deck *deck)
{
    Marks marks = find_marks(reader->arena, deck->file);
    if (marks.has_procedure)
        return;
    Mark proof = first_of(marks.h, marks.ibm);
    bool is_world = marks.library.what && !proof.what && !(marks.end.what && marks.hint.what);
    if (!is_world && (proof.what || marks.end.what))
        marks.h = first_of(marks.h, marks.newer);
    Mark found = first_of(first_of(marks.h, marks.ibm), marks.end);
    if (!marks.has_fractions && !marks.has_parentheses)
        found = first_of(found, marks.weak);
    deck->likely_dialect = marks.h.what ? GP_DIALECT_H : older_dialect(&marks);
    if (found.what && is_world) {
        deck->hint = text_span(found.where);
        announce(reader, &marks, GP_DIALECT_WORLD, marks.library);
    } else if (found.what) {
        deck->dialect = deck->likely_dialect;
        announce(reader, &marks, deck->dialect, found);
    } else if (marks.hint.what || marks.weak.what) {
        deck->hint = text_span(first_of(marks.hint, marks.weak).where);
    } else {
        deck->likely_dialect = GP_DIALECT_WORLD;
    }
}

/* A first line such as "; dialect: classic". */
static bool read_declaration(Reader *reader, Deck *deck)
{
    Text lines = text_of_file(deck->file);
    Text line = text_skip_blanks(take_line(&lines));
    if (!text_has(line, 0, ";*"))
        return false;
    line = text_skip_blanks(text_from(line, 1));
    if (!text_starts(line, "DIALECT:"))
        return false;
    line = text_from(line, (int)strlen("DIALECT:"));
    Text word = take_word(&line, ";,.");
    g_autofree char *name = g_ascii_strdown(word.chars, word.length);
    return gp_find_dialect(name, &deck->dialect) ||
           REFUSE(reader, word,
                  "unknown dialect '" TEXT_FORMAT "'; they are world, classic, pc and h",
                  TEXT_ARGS(word));
}

void choose_dialect(Reader *reader, Deck *deck)
{
    if (reader->options->has_dialect)
        deck->dialect = reader->options->dialect;
    if (reader->options->has_dialect || read_declaration(reader, deck))
        deck->likely_dialect = deck->dialect;
    else
        choose_by_marks(reader, deck);
}

void suggest_dialect(Diagnostics *diagnostics, const Deck *deck)
{
    if (deck->likely_dialect != deck->dialect)
        report_note(diagnostics, deck->hint,
                    "this is not how GPSS World is written; if the model is in an older dialect, "
                    "try --dialect %s",
                    gp_dialects[deck->likely_dialect].name);
}
