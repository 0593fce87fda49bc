/* Lists what a document defines, its segments, and the entities that it makes by using them. */
#include "lsp/names.h"
#include "lsp/request.h"
#include "syntax/sketch.h"

/* The protocol's kinds, of which editors make icons. */
typedef enum {
    FUNCTION_SYMBOL = 12,
    VARIABLE_SYMBOL = 13,
    CONSTANT_SYMBOL = 14,
    ARRAY_SYMBOL = 18,
    OBJECT_SYMBOL = 19,
    KEY_SYMBOL = 20,
    EVENT_SYMBOL = 24,
} SymbolKind;

static SymbolKind kind_of(const Mention *mention)
{
    GpClass class = mention->class;
    if (mention->space == SPACE_PROCEDURES || mention->space == SPACE_MACROS ||
        is_formula_class(class))
        return FUNCTION_SYMBOL;
    if (mention->space == SPACE_PLACES || class == GP_BLOCK)
        return KEY_SYMBOL;
    if (class >= GP_MATRIX && class <= GP_FLOAT_MATRIX)
        return ARRAY_SYMBOL;
    if (is_verb(mention->passage->operation, GP_VERB_EQU))
        return CONSTANT_SYMBOL;
    return class == GP_NO_CLASS ? VARIABLE_SYMBOL : OBJECT_SYMBOL;
}

/* The statement that a label or a heading begins, without its last line end. */
static Span extent_of(const Mention *mention)
{
    Text text = mention->passage->text;
    if (!mention->defines || mention->is_local || mention->text[0] == '&' || text.origins ||
        (is_procedure(mention->passage) && mention->space != SPACE_PROCEDURES))
        return mention->span;
    text = text_skip_blanks(text);
    while (g_ascii_isspace(text_at(text, text.length - 1)))
        text.length--;
    return text_span(text);
}

typedef struct {
    const char *name, *detail;
    SymbolKind kind;
    Span span, extent;
} Entry;

static json_t *json_symbol(const Request *request, Entry entry, bool is_tree)
{
    json_t *name = json_text(entry.name);
    if (!is_tree)
        return json_pack("{sosiso}", "name", name, "kind", entry.kind, "location",
                         program_location(request->program, entry.extent));
    return json_pack("{sosiss*soso}", "name", name, "kind", entry.kind, "detail", entry.detail,
                     "range", program_range(request->program, entry.extent), "selectionRange",
                     program_range(request->program, entry.span));
}

static Entry entry_of(Arena *arena, const Occurrence *occurrence)
{
    const Mention *mention = &occurrence->mention;
    Operation operation = mention->passage->operation;
    bool is_label = mention->class == GP_BLOCK && operation.name;
    return (Entry){span_text(arena, mention->span),
                   is_label ? operation.name : occurrence_noun(occurrence), kind_of(mention),
                   mention->span, extent_of(mention)};
}

typedef LIST(Entry) EntryList;

/* A GENERATE with no label goes by its own words, as far as its first line has them. */
static EntryList find_segments(const Request *request)
{
    const Deck *deck = request->program->deck;
    EntryList segments = {0};
    int last = -1; /* A file may be included twice. */
    FOR_EACH (Passage, passage, deck->notes->passages) {
        Text text = passage->text;
        if (!is_verb(passage->operation, GP_VERB_GENERATE) || text.origins || text.offset <= last ||
            program_part_of(request->program, text.file) != request->part)
            continue;
        last = text.offset;
        Sketch sketch = sketch_passage(request->arena, deck->dialect, passage, text);
        if (sketch.label)
            continue;
        Span verb = text_span(sketch.card.verb);
        Span extent = verb;
        if (sketch.operands.count)
            extent = span_join(verb, text_span(*sketch.operands.items[sketch.operands.count - 1]));
        Text words = text_head(text_from(text, verb.offset - text.offset), extent.length);
        Text operands = text_trim(text_from(take_line(&words), verb.length));
        Entry *entry = ARENA_NEW(request->arena, Entry);
        *entry = (Entry){
            g_strchomp(arena_printf(request->arena, "GENERATE " TEXT_FORMAT, TEXT_ARGS(operands))),
            "segment", EVENT_SYMBOL, verb, extent};
        LIST_PUSH(request->arena, segments, entry);
    }
    return segments;
}

/* A name may make an entity of each class. The first use of each is looked at once. */
static GHashTable *find_listed(const Request *request, const Names *names)
{
    GHashTable *listed = arena_pointer_map(request->arena);
    FOR_EACH (Name, name, names->all) {
        unsigned seen = 0;
        FOR_EACH (Occurrence, occurrence, name->occurrences) {
            GpClass class = occurrence->mention.class;
            if (occurrence->mention.defines && !is_repeated(name, occurrence_index))
                g_hash_table_add(listed, occurrence);
            if (class == GP_NO_CLASS || class == GP_BLOCK || class >= GP_STREAM ||
                name->procedure || seen & 1U << class)
                continue;
            seen |= 1U << class;
            OccurrenceList found = definitions_of(request->arena, request->program, occurrence);
            if (found.count)
                g_hash_table_add(listed, found.items[0]);
        }
    }
    return listed;
}

json_t *answer_outline(Request *request)
{
    bool is_tree =
        json_is_true(json_object_get(json_object_get(request->abilities, "documentSymbol"),
                                     "hierarchicalDocumentSymbolSupport"));
    const Names *names = names_of(request->program);
    GHashTable *listed = find_listed(request, names);
    json_t *symbols = json_array();
    json_t *locals = NULL; /* of the last procedure */
    EntryList segments = find_segments(request);
    int next = 0;
    FOR_EACH (Occurrence, occurrence, names->occurrences) {
        if (occurrence->part != request->part || !occurrence->mention.is_spelt ||
            !g_hash_table_contains(listed, occurrence))
            continue;
        json_t *list = occurrence->name->procedure ? locals : symbols;
        if (!list)
            continue;
        Entry entry = entry_of(request->arena, occurrence);
        while (next < segments.count && segments.items[next]->span.offset < entry.span.offset)
            json_array_append_new(symbols, json_symbol(request, *segments.items[next++], is_tree));
        json_t *symbol = json_symbol(request, entry, is_tree);
        if (is_tree && occurrence->mention.space == SPACE_PROCEDURES)
            json_object_set_new(symbol, "children", locals = json_array());
        json_array_append_new(list, symbol);
    }
    while (next < segments.count)
        json_array_append_new(symbols, json_symbol(request, *segments.items[next++], is_tree));
    return symbols;
}
