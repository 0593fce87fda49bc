/* Says what the word under the cursor is, and what its place in the statement means. */
#include <string.h>

#include "lsp/names.h"
#include "lsp/place.h"
#include "lsp/request.h"

enum { LONGEST_LINE = 300 };

G_GNUC_PRINTF(2, 3) static void add_paragraph(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(out, out->len ? "\n\n" : "");
    g_string_append_vprintf(out, format, arguments);
    va_end(arguments);
}

static void describe(GString *out, const Help *help)
{
    if (!help)
        return;
    add_paragraph(out, "```gpss\n%s\n```", help->form);
    add_paragraph(out, "%s%s%s", help->summary, *help->details ? " " : "", help->details);
}

static void describe_parts(GString *out, const Help *help)
{
    if (!help)
        return;
    g_string_append(out, help->operator|| help->parts.count ? "\n" : "");
    if (help->operator)
        g_string_append_printf(out, "\n- **%s**: %s", help->operator->name, help->operator->text);
    FOR_EACH (HelpPart, part, help->parts)
        g_string_append_printf(out, "\n- **%.1s%s%s**: %s", &part->letter, part->letter ? ", " : "",
                               part->name, part->text);
}

static void describe_part(GString *out, const Help *help, const HelpPart *part, const char *word)
{
    if (!help || !part)
        return;
    const char *keyword = help_on_keyword(part, word);
    if (keyword)
        add_paragraph(out, "**%s**: %s", word, keyword);
    if (part->letter)
        add_paragraph(out, "**Operand %c of %s**, %s: %s", part->letter, help->name, part->name,
                      part->text);
    else
        add_paragraph(out, "**%s**, %s: %s", help->name, part->name, part->text);
}

/* As an indented block, in which none of the user's text is markup. */
static void show_definition(const Request *request, GString *out, const Occurrence *definition)
{
    Span span = definition->mention.span;
    int number = span_position(span).line;
    Text rest = text_from(text_of_file(span.file), span.file->line_starts[number - 1]);
    Text line = text_trim(text_head(take_line(&rest), LONGEST_LINE));
    add_paragraph(out, "%s on line %d%s:", definition->mention.defines ? "Defined" : "First used",
                  number, definition->part == request->part ? "" : " of another file");
    add_paragraph(out, "    %.*s", line.length, line.chars);
}

static void describe_name(const Request *request, GString *out, const Occurrence *occurrence)
{
    Arena *arena = request->arena;
    const Name *name = occurrence->name;
    OccurrenceList definitions = definitions_of(arena, request->program, occurrence);
    const Help *routine = name->space == SPACE_PROCEDURES && !definitions.count
                              ? help_on_routine(arena, name->text, request->program->deck->dialect)
                              : NULL;
    if (routine) {
        describe(out, routine);
        describe_parts(out, routine);
        return;
    }
    const char *noun = occurrence_noun(definitions.count ? definitions.items[0] : occurrence);
    add_paragraph(out, "`%s`: %s%s", spelling_of(arena, name), noun ? noun : "name",
                  definitions.count ? "" : ", not defined");
    if (definitions.count && definitions.items[0] != occurrence)
        show_definition(request, out, definitions.items[0]);
}

/* An SNA's letters say what it is, and so does the bare class in operand E of COUNT. */
static const Help *help_on_token(const Request *request, const Place *place)
{
    GpDialect dialect = request->program->deck->dialect;
    const Expr *expr = place->token->expr;
    GpSna sna;
    if (expr && expr->kind == EXPR_SNA)
        return help_on_sna(request->arena, expr->sna, dialect);
    if (expr && g_strcmp0(wish_at(&place->sketch, place->token, dialect).role, "sna") == 0 &&
        gp_find_sna(expr->text, strlen(expr->text), dialect, &sna))
        return help_on_sna(request->arena, sna, dialect);
    if (!expr && is_procedure(place->passage))
        return help_on_plus(request->arena, span_text(request->arena, place->span));
    return NULL;
}

static void describe_argument(const Request *request, GString *out, const Token *token)
{
    if (!token->head || token->head->kind != EXPR_CALL)
        return;
    const Help *help =
        help_on_routine(request->arena, token->head->text, request->program->deck->dialect);
    if (help)
        describe_part(out, help, help_part_at(help, token->argument, NULL), "");
}

json_t *answer_hover(Request *request)
{
    Arena *arena = request->arena;
    Place place = place_written(arena, request->program, request->cursor);
    /* An operand that is left out has only its comma. */
    if (place.kind == NOWHERE && request->cursor.file->text[request->cursor.offset] == ',')
        place = place_typed(arena, request->program, request->cursor);
    const Occurrence *occurrence = occurrence_at(request->arena, request->program, request->cursor);
    const Help *help = place.sketch.is_guess
                           ? NULL
                           : help_on_place(arena, &place, request->program->deck->dialect);
    const HelpPart *part = part_at_place(arena, &place, help);
    const char *word = part ? span_text(arena, place.span) : "";
    g_autoptr(GString) out = g_string_new(NULL);
    if (place.kind == AT_OPERATION) {
        describe(out, help);
        describe_parts(out, help);
    }
    if (place.kind == AT_TOKEN && !help_on_keyword(part, word))
        describe(out, help_on_token(request, &place));
    if (occurrence && place.kind != AT_OPERATION)
        describe_name(request, out, occurrence);
    if (place.kind == AT_TOKEN)
        describe_argument(request, out, place.token);
    describe_part(out, help, part, word);
    if (!out->len)
        return NULL;
    Span span = place.kind == NOWHERE && occurrence ? occurrence->mention.span : place.span;
    return json_pack("{soso}", "contents", json_markdown(out->str), "range",
                     program_range(request->program, span));
}
