/* Offers the words that fit where the cursor is. The editor narrows them by what is typed. */
#include <string.h>

#include "lsp/names.h"
#include "lsp/place.h"
#include "lsp/request.h"
#include "model/routines.h"
#include "syntax/grammar.h"

/* The protocol's kinds, of which editors make icons. */
typedef enum {
    FUNCTION_ITEM = 3,
    VARIABLE_ITEM = 6,
    PROPERTY_ITEM = 10,
    KEYWORD_ITEM = 14,
    REFERENCE_ITEM = 18
} ItemKind;

typedef struct {
    Request *request;
    Arena *arena;
    GpDialect dialect;
    Place place;
    json_t *items, *range;
    GHashTable *offered; /* the names */
    const char *lead;    /* goes before what is inserted */
    int group;           /* the items are sorted by this, and then by their labels */
} Menu;

/* The detail and the text may be NULL. */
static void offer(Menu *menu, ItemKind kind, const char *label, const char *detail,
                  const char *text)
{
    char *order = arena_printf(menu->arena, "%c%s", 'a' + menu->group, label);
    json_t *item = json_object();
    json_object_set_new_nocheck(item, "label", json_string_nocheck(label));
    json_object_set_new_nocheck(item, "kind", json_integer(kind));
    json_object_set_new_nocheck(item, "sortText", json_string_nocheck(order));
    if (detail)
        json_object_set_new_nocheck(item, "detail", json_string_nocheck(detail));
    if (text)
        json_object_set_new_nocheck(item, "documentation", json_markdown(text));
    /* Elsewhere the editor's own idea of a word will do, and the reply is half as long. */
    const char *before = menu->place.span.file->text + menu->place.span.offset;
    if (*menu->lead || *label == '&' || (menu->place.span.offset && strchr("$*", before[-1])))
        json_object_set_new_nocheck(
            item, "textEdit",
            json_pack("{sOss+}", "range", menu->range, "newText", menu->lead, label));
    json_array_append_new(menu->items, item);
}

static void offer_help(Menu *menu, ItemKind kind, const char *label, const Help *help)
{
    offer(menu, kind, label, help ? help->form : NULL, help ? help->summary : NULL);
}

/* An operand does not say which type of savevalue or matrix it means, as an SNA does. */
static bool is_of_class(GpClass class, const Wish *wish)
{
    bool has_types = wish->role && (wish->class == GP_SAVEVALUE || wish->class == GP_MATRIX);
    return class == wish->class ||
           (has_types && class > wish->class && class <= wish->class + GP_FLOAT);
}

/* The word that is being typed is no evidence of its own name. */
static const Occurrence *find_evidence(const Menu *menu, const Name *name, const Wish *wish)
{
    const Model *model = menu->request->program->models.items[0];
    bool is_value = wish->class == GP_NO_CLASS;
    bool must_be_defined = is_value || needs_definition(model, wish->class);
    FOR_EACH (Occurrence, occurrence, name->occurrences) {
        const Mention *mention = &occurrence->mention;
        if (occurrence->part == menu->request->part &&
            mention->span.offset == menu->place.span.offset)
            continue;
        if (wish->takes_any && mention->class != GP_NO_CLASS &&
            (mention->defines || !needs_definition(model, mention->class)))
            return occurrence;
        bool is_assigned =
            is_value && wish->space == SPACE_VALUES && is_procedure(mention->passage);
        if ((is_value && name->procedure) ||
            (is_of_class(mention->class, wish) &&
             (mention->defines || is_assigned || !must_be_defined)))
            return occurrence;
    }
    return NULL;
}

static bool is_in_scope(const Name *name, const Passage *passage)
{
    if (name->procedure || (name->space == SPACE_PLACES && is_procedure(passage)))
        return name->procedure == passage;
    return !name->job || name->job == passage->job;
}

static void offer_names(Menu *menu, Wish wish)
{
    const Names *names = names_of(menu->request->program);
    bool wants_ampervariable =
        menu->place.span.file->text[menu->place.span.offset] == '&' && menu->place.span.length;
    FOR_EACH (Name, name, names->all) {
        if (name->space != wish.space || !is_in_scope(name, menu->place.passage) ||
            (wants_ampervariable && name->text[0] != '&') || !g_str_is_ascii(name->text))
            continue;
        const Occurrence *evidence = find_evidence(menu, name, &wish);
        if (!evidence || !g_hash_table_add(menu->offered, name))
            continue;
        bool is_label = wish.space != SPACE_VALUES || evidence->mention.class == GP_BLOCK;
        ItemKind kind = wish.space == SPACE_PROCEDURES ? FUNCTION_ITEM
                        : is_label                     ? REFERENCE_ITEM
                                                       : VARIABLE_ITEM;
        offer(menu, kind, spelling_of(menu->arena, name), occurrence_noun(evidence), NULL);
    }
    menu->group++;
}

static void offer_operations(Menu *menu)
{
    Operation operation;
    for (int index = 0; (operation = next_operation(&index, menu->dialect)).action;)
        if (operation.action != ACTION_REFUSE && operation.action != ACTION_FOREIGN)
            offer_help(menu, KEYWORD_ITEM, operation.name,
                       help_on_statement(menu->arena, operation.name, menu->dialect, (Written){0}));
    if (!menu->place.sketch.card.label.length && !menu->place.token)
        offer_names(menu, (Wish){.space = SPACE_MACROS, .class = GP_NO_CLASS});
}

static void offer_operators(Menu *menu, const Help *help)
{
    if (help && help->operator)
        FOR_EACH (HelpKeyword, keyword, help->operator->keywords)
            offer(menu, KEYWORD_ITEM, keyword->word, help->operator->name, keyword->text);
    menu->group++;
}

static void offer_keywords(Menu *menu, const Wish *wish, const HelpPart *part)
{
    for (int i = 0; *wish->pattern.choices[i]; i++) {
        const char *word = wish->pattern.choices[i];
        if (g_ascii_isupper(*word))
            offer(menu, KEYWORD_ITEM, word, part ? part->name : NULL, help_on_keyword(part, word));
    }
    menu->group++;
}

static bool is_any_sna(GpSna sna)
{
    return sna < GP_SNA_COUNT;
}

static bool is_sna_class(GpSna sna)
{
    return gp_snas[sna].class != GP_NO_CLASS && gp_snas[sna].form != GP_FORM_CELL;
}

static void offer_snas(Menu *menu, bool (*fits)(GpSna sna), const char *joint)
{
    for (GpSna sna = 0; sna < GP_SNA_COUNT; sna++) {
        const GpSnaInfo *info = &gp_snas[sna];
        if (!(info->dialects & 1U << menu->dialect) || !fits(sna))
            continue;
        bool takes_name = info->class != GP_NO_CLASS && info->class != GP_STREAM;
        offer_help(menu, PROPERTY_ITEM,
                   arena_printf(menu->arena, "%s%s", info->spelling, takes_name ? joint : ""),
                   help_on_sna(menu->arena, sna, menu->dialect));
    }
    menu->group++;
}

/* A whole operand, a FUNCTION's point and a macro's argument may be any name. */
static bool takes_any_name(const Place *place, const Wish *wish)
{
    if (is_procedure(place->passage) || place->token->is_nested)
        return false;
    return wish->role ? !g_str_equal(wish->role, "expression")
                      : place->token->operand == NO_OPERAND ||
                            place->sketch.card.operation.action == ACTION_MACRO;
}

static void offer_values(Menu *menu, const Wish *wish)
{
    offer_names(menu, (Wish){.space = SPACE_VALUES, .class = GP_NO_CLASS});
    offer_snas(menu, is_any_sna, "$");
    offer_names(menu, (Wish){.space = SPACE_PROCEDURES, .class = GP_NO_CLASS});
    for (const Routine *routine = NULL; (routine = next_routine(routine, menu->dialect));)
        offer_help(menu, FUNCTION_ITEM, routine->name,
                   help_on_routine(menu->arena, routine->name, menu->dialect));
    const char *word;
    for (int i = 0; is_procedure(menu->place.passage) && (word = plus_keyword(i)); i++)
        offer_help(menu, KEYWORD_ITEM, word, help_on_plus(menu->arena, word));
    menu->group++;
    if (takes_any_name(&menu->place, wish))
        offer_names(menu, (Wish){.space = SPACE_VALUES, .class = GP_NO_CLASS, .takes_any = true});
    else if (menu->dialect == GP_DIALECT_WORLD) /* which writes an element as Name[1,2] */
        offer_names(menu, (Wish){.space = SPACE_VALUES, .class = GP_MATRIX});
}

static void offer_operand(Menu *menu, const Help *help)
{
    const Sketch *sketch = &menu->place.sketch;
    const Token *token = menu->place.token;
    Wish wish = wish_at(sketch, token, menu->dialect);
    bool is_first = wish.role && token->operand == 0;
    if (is_first && !sketch->card.operator.length)
        offer_operators(menu, help);
    /* The commonest TRANSFER leaves out operand A. */
    if (is_first && has_verb(sketch->stmt, GP_VERB_TRANSFER)) {
        menu->lead = ",";
        offer_names(menu, (Wish){.space = SPACE_VALUES, .class = GP_BLOCK});
        menu->lead = "";
    }
    offer_keywords(menu, &wish, part_at_place(menu->arena, &menu->place, help));
    if (g_strcmp0(wish.role, "sna") == 0)
        offer_snas(menu, is_sna_class, "");
    else if (!wish.takes_names || token->mention->defines)
        return;
    else if (text_has(token->text, 0, "&") || g_strcmp0(wish.role, "name") == 0)
        offer_names(menu, (Wish){.space = SPACE_VALUES, .class = GP_NO_CLASS});
    else if (g_strcmp0(wish.role, "target") == 0)
        offer_snas(menu, has_verb(sketch->stmt, GP_VERB_INITIAL) ? gp_can_be_set : gp_can_be_spared,
                   "$");
    else if (wish.class != GP_NO_CLASS || wish.space != SPACE_VALUES)
        offer_names(menu, wish);
    else
        offer_values(menu, &wish);
}

json_t *answer_completion(Request *request)
{
    Menu menu = {.request = request,
                 .arena = request->arena,
                 .dialect = request->program->deck->dialect,
                 .place = place_typed(request->arena, request->program, request->cursor),
                 .items = json_array(),
                 .offered = arena_pointer_map(request->arena),
                 .lead = ""};
    Span span = menu.place.span;
    /* A number is no start of a word. */
    if (menu.place.kind == NOWHERE ||
        (span.length && g_ascii_isdigit(span.file->text[span.offset])))
        return menu.items;
    menu.range = program_range(request->program, span);
    const Help *help = help_on_place(menu.arena, &menu.place, menu.dialect);
    if (menu.place.kind == AT_OPERATION)
        offer_operations(&menu);
    else if (menu.place.kind == AT_OPERATOR)
        offer_operators(&menu, help);
    else
        offer_operand(&menu, help);
    json_decref(menu.range);
    return menu.items;
}
