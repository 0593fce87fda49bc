/* Shows the form of the statement or the call that is being typed, and which part comes next. */
#include <string.h>

#include "lsp/names.h"
#include "lsp/place.h"
#include "lsp/request.h"

static const Help *help_on_own_procedure(Arena *arena, const Stmt *procedure)
{
    Help *help = ARENA_NEW(arena, Help);
    GString *form = g_string_new(span_text(arena, procedure->span));
    g_string_append_c(form, '(');
    FOR_EACH (Expr, argument, procedure->operands) {
        HelpPart *part = ARENA_NEW(arena, HelpPart);
        g_string_append(form, argument_index ? "," : "");
        part->start = (int)form->len;
        part->name = span_text(arena, argument->span);
        part->text = "";
        g_string_append(form, part->name);
        part->end = (int)form->len;
        LIST_PUSH(arena, help->parts, part);
    }
    g_string_append_c(form, ')');
    help->form = arena_adopt(arena, g_string_free(form, FALSE), g_free);
    help->summary = "A procedure of this model.";
    return help;
}

static const Help *help_on_call(const Request *request, const char *name)
{
    const Stmt *last = NULL;
    FOR_EACH (Passage, passage, request->program->deck->notes->passages)
        if (passage->procedure && g_str_equal(passage->procedure->name, name))
            last = passage->procedure;
    return last ? help_on_own_procedure(request->arena, last)
                : help_on_routine(request->arena, name, request->program->deck->dialect);
}

static json_t *json_parameter(const Request *request, const Help *help, const HelpPart *part)
{
    const json_t *abilities = json_object_get(request->abilities, "signatureHelp");
    abilities =
        json_object_get(json_object_get(abilities, "signatureInformation"), "parameterInformation");
    json_t *label = json_is_true(json_object_get(abilities, "labelOffsetSupport"))
                        ? json_pack("[ii]", part->start, part->end)
                        : json_stringn(help->form + part->start, (size_t)(part->end - part->start));
    const char *text = part->letter ? arena_printf(request->arena, "Operand %c, %s: %s",
                                                   part->letter, part->name, part->text)
                                    : part->text;
    return json_pack("{soso}", "label", label, "documentation", json_markdown(text));
}

/* With no active part, the index is past the last. */
static json_t *json_signature(const Request *request, const Help *help, const HelpPart *active)
{
    json_t *parameters = json_array();
    if (help->operator)
        json_array_append_new(parameters, json_parameter(request, help, help->operator));
    int first = (int)json_array_size(parameters);
    int index = active && active == help->operator? 0 : first + help->parts.count;
    FOR_EACH (HelpPart, part, help->parts) {
        index = part == active ? first + part_index : index;
        json_array_append_new(parameters, json_parameter(request, help, part));
    }
    return json_pack("{s[{sssoso}]sisi}", "signatures", "label", help->form, "documentation",
                     json_markdown(help->summary), "parameters", parameters, "activeSignature", 0,
                     "activeParameter", index);
}

json_t *answer_signature_help(Request *request)
{
    Arena *arena = request->arena;
    Place place = place_typed(arena, request->program, request->cursor);
    if (place.kind != AT_OPERATOR && place.kind != AT_TOKEN)
        return NULL;
    const Expr *head = place.kind == AT_TOKEN ? place.token->head : NULL;
    const Help *help = head && head->kind == EXPR_CALL ? help_on_call(request, head->text) : NULL;
    if (help)
        return json_signature(request, help, help_part_at(help, place.token->argument, NULL));
    if (place.kind == AT_TOKEN && place.token->operand == NO_OPERAND)
        return NULL;
    /* The operands after the cursor, and the rest of the one that it is in, may tell the form. */
    Place whole = place_written(arena, request->program, request->cursor);
    bool is_same = whole.sketch.card.operation.name == place.sketch.card.operation.name;
    help = help_on_place(arena, is_same ? &whole : &place, request->program->deck->dialect);
    return help ? json_signature(request, help, part_at_place(arena, &place, help)) : NULL;
}
