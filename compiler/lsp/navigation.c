/* Finds a name's definition and its uses. */
#include "lsp/names.h"
#include "lsp/place.h"
#include "lsp/request.h"

enum { READ_HIGHLIGHT = 2, WRITE_HIGHLIGHT };

json_t *answer_definition(Request *request)
{
    Program *program = request->program;
    const Passage *passage = passage_at(program, request->cursor);
    if (passage && passage->included)
        return json_pack("[o]", program_location(program, (Span){passage->included, 0, 0}));
    const Occurrence *occurrence = occurrence_at(request->arena, program, request->cursor);
    if (!occurrence)
        return NULL;
    json_t *locations = json_array();
    OccurrenceList definitions = definitions_of(request->arena, program, occurrence);
    FOR_EACH (Occurrence, definition, definitions)
        json_array_append_new(locations, program_location(program, definition->mention.span));
    return locations;
}

json_t *answer_references(Request *request)
{
    const Occurrence *start = occurrence_at(request->arena, request->program, request->cursor);
    if (!start)
        return NULL;
    const json_t *context = json_object_get(request->params, "context");
    bool wants_uses_only = json_is_false(json_object_get(context, "includeDeclaration"));
    json_t *locations = json_array();
    FOR_EACH (Occurrence, occurrence, start->name->occurrences)
        if (!is_repeated(start->name, occurrence_index) &&
            !(wants_uses_only && occurrence->mention.defines))
            json_array_append_new(locations,
                                  program_location(request->program, occurrence->mention.span));
    return locations;
}

json_t *answer_highlight(Request *request)
{
    const Occurrence *start = occurrence_at(request->arena, request->program, request->cursor);
    if (!start)
        return NULL;
    json_t *highlights = json_array();
    FOR_EACH (Occurrence, occurrence, start->name->occurrences) {
        const Mention *mention = &occurrence->mention;
        if (occurrence->part == request->part && mention->is_spelt &&
            !is_repeated(start->name, occurrence_index))
            json_array_append_new(highlights,
                                  json_pack("{sosi}", "range",
                                            program_range(request->program, mention->span), "kind",
                                            mention->defines ? WRITE_HIGHLIGHT : READ_HIGHLIGHT));
    }
    return highlights;
}
