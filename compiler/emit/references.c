/* How code refers to entities, names, strings and places, and the tables that list them. */
#include <inttypes.h>
#include <string.h>

#include "emit/emitter.h"

enum { MAX_SITE_TEXT = 200 };

void begin_tables(Emitter *e)
{
    Table *tables[] = {&e->slots, &e->strings, &e->settings, &e->sites, &e->files};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = (Table){arena_string_map(e->arena), g_string_new(NULL), 0};
}

/* Adds the row, unless the table has one with that key. */
static int row_index(Table *table, const char *key, const char *row)
{
    void *found = NULL;
    if (key && g_hash_table_lookup_extended(table->indexes, key, NULL, &found))
        return GPOINTER_TO_INT(found);
    if (key)
        g_hash_table_insert(table->indexes, (char *)key, GINT_TO_POINTER(table->count));
    g_string_append_printf(table->rows, "    %s,\n", row);
    return table->count++;
}

const char *identifier(Emitter *e, const char *kind, const Symbol *symbol)
{
    const char *text = symbol->text + is_ampervariable(symbol);
    bool is_plain = g_ascii_isupper(*text) && strlen(text) < 64 &&
                    !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
    if (!is_plain)
        return arena_printf(e->arena, "%s_n%d", kind, symbol->index);
    return arena_printf(e->arena, "%s_%s%s", kind, is_ampervariable(symbol) ? "amp_" : "", text);
}

int string_index(Emitter *e, const char *text)
{
    return row_index(&e->strings, text, c_string(e, text));
}

/* From `start` to the end of its line, without a comment. */
static const char *code_text(Emitter *e, const SourceFile *file, int start, int most)
{
    const char *text = file->code + start;
    int length = 0;
    while (length < MIN(most, MAX_SITE_TEXT) && text[length] && text[length] != '\n')
        length++;
    const char *end = NULL;
    g_utf8_validate(text, length, &end);
    return g_strchomp(arena_copy(e->arena, text, (size_t)(end - text)));
}

static const char *file_name(Emitter *e, const SourceFile *file)
{
    const SourceFile *shown = g_hash_table_lookup(e->options.stand_ins, file);
    return c_string(e, shown->path);
}

int site_index(Emitter *e, Span span)
{
    int file = row_index(&e->files, span.file->path, file_name(e, span.file));
    if (file == e->sources.count)
        LIST_PUSH(e->arena, e->sources, span.file);
    Position position = span_position(span);
    const char *text = code_text(e, span.file, span.file->line_starts[position.line - 1], INT_MAX);
    return row_index(&e->sites, NULL,
                     arena_printf(e->arena, "{%d, %d, %d, %s}", file, position.line,
                                  position.column, c_string(e, text)));
}

int setting_index(Emitter *e, const char *kind, const Expr *label, const Expr *value)
{
    const char *name = c_string(
        e, label->kind == EXPR_NAME ? label->text : arena_printf(e->arena, "%.0f", label->number));
    const char *text = "1";
    if (value)
        text = code_text(e, value->span.file, value->span.offset, value->span.length);
    return row_index(&e->settings, arena_printf(e->arena, "%s %s", kind, name),
                     arena_printf(e->arena, "{GP_SET_%s, %s, %s}", kind, name, c_string(e, text)));
}

void begin_line(Emitter *e, Span span)
{
    end_line(e);
    say(e, "@ # @\n", "#line", span_position(span).line, file_name(e, span.file));
}

static bool earns_home(Emitter *e, GpClass class, const Symbol *symbol, int64_t number)
{
    if (!e->facts->has_homes || e->slots.count >= GP_MAX_HOMES)
        return false;
    if (!number)
        return has_named_home(e->facts, class, symbol);
    /* Two names may have been given one number. */
    char *key = arena_printf(e->arena, "%d %" PRId64, class, number);
    return g_hash_table_add(e->references, key);
}

static const char *slot_name(Emitter *e, GpClass class, const Symbol *symbol, int64_t number)
{
    g_autofree char *kind = g_ascii_strdown(gp_classes[class].id, -1);
    const char *name = symbol ? identifier(e, kind, symbol) : kind;
    if (!symbol || (class == GP_PARAMETER && number > GP_NUMBER_RANGE))
        return arena_printf(e->arena, "%s_%s%" PRId64, name, symbol ? "n" : "", number);
    return name;
}

/* Adds the slot, and returns the C that reaches its entity. */
static char *add_slot(Emitter *e, const char *name, GpClass class, const Symbol *symbol,
                      int64_t number)
{
    bool has_home = earns_home(e, class, symbol, number);
    int cell = has_home && class == GP_PARAMETER ? e->fixed_cells++ : -1;
    const char *home = has_home ? arena_printf(e->arena, ", GP_HOME_OF(%s), %d", name, cell) : "";
    const char *row =
        arena_printf(e->arena, "{GP_%s, %s, %" PRId64 "%s}", gp_classes[class].id,
                     symbol ? identifier(e, "name", symbol) : "GP_NO_NAME", number, home);
    g_string_append_printf(e->declarations, "enum { %s = %d };\n", name,
                           row_index(&e->slots, NULL, row));
    /* Streams are large, and go last so that the rest lie close together. */
    if (has_home)
        g_string_insert(cell >= 0 ? e->cells : e->homes,
                        cell >= 0 || class == GP_STREAM || class == GP_SUBSTREAM ? -1 : 0,
                        arena_printf(e->arena, "    %s %s;\n", gp_classes[class].c_type, name));
    return arena_printf(e->arena, has_home ? "GP_AT(sim, %s)" : "gp_slot(sim, %s)", name);
}

typedef enum { USES, DECLARES, SURELY_HAS } Use;

static Code slot(Emitter *e, GpClass class, const Symbol *symbol, int64_t number, Use use)
{
    const char *name = slot_name(e, class, symbol, number);
    char *reference = g_hash_table_lookup(e->references, name);
    if (!reference)
        g_hash_table_insert(e->references, (char *)name,
                            reference = add_slot(e, name, class, symbol, number));
    if (use == DECLARES || e->function->is_scripted)
        return code(e, C_POINTER, use == DECLARES ? "gp_declare_slot(sim, @)" : "gp_slot(sim, @)",
                    name);
    if (use == SURELY_HAS && g_str_has_prefix(reference, "GP_AT"))
        return code(e, C_POINTER, "@", constant(e, SURE_SLOT, name));
    return code(e, C_POINTER, "@", e->function->is_folded ? constant(e, SLOT, name) : reference);
}

/* Each type of parameter has numbers of its own, and the usual type shares the plain ones. */
static int64_t family_offset(const Emitter *e, GpClass class, GpFamily family)
{
    return class == GP_PARAMETER && family != e->model->default_family ? family * GP_NUMBER_RANGE
                                                                       : 0;
}

static Code offset_number(Emitter *e, Code number, int64_t offset)
{
    number = as_number(e, number);
    return offset ? pure(e, C_REAL, "$ + $", number, number_code(e, (double)offset, true)) : number;
}

Code computed_entity(Emitter *e, GpClass class, GpFamily family, Code number)
{
    return code(e, C_POINTER, "gp_entity(sim, GP_@, $)", gp_classes[class].id,
                offset_number(e, number, family_offset(e, class, family)));
}

Code numbered_entity(Emitter *e, GpClass class, int64_t number)
{
    return slot(e, class, NULL, number, USES);
}

/* 0 if only the run can tell. */
static int64_t translated_number(const Expr *designator)
{
    const Symbol *symbol = designator->symbol;
    if (!is_direct(designator))
        return 0;
    if (!symbol)
        return (int64_t)designator->number;
    return symbol->array ? GP_NUMBER_RANGE + symbol->index : symbol->numbers[designator->class];
}

Code entity_number(Emitter *e, const Expr *designator)
{
    int64_t number = translated_number(designator);
    return number ? number_code(e, (double)number, true) : as_number(e, operand(e, designator));
}

/* Only a block's own code is sure to run for the transaction that has come to it. */
static bool surely_has(const Emitter *e, const Expr *designator, GpFamily family)
{
    return designator->class == GP_PARAMETER && e->block && e->function->is_folded &&
           !e->function->xact && is_surely_set(e->facts, e->block, designator, family);
}

static Code reach(Emitter *e, const Expr *designator, GpFamily family, bool declares)
{
    GpClass class = designator->class;
    const Symbol *symbol = designator->kind == EXPR_NAME ? designator->symbol : NULL;
    if (symbol && symbol->is_local && symbol->array)
        return (Code){.type = C_POINTER, .text = local_variable(e, symbol)};
    int64_t number = translated_number(designator);
    int64_t offset = family_offset(e, class, family);
    if (is_direct(designator) && (number || !offset))
        return slot(e, class, symbol, number + offset,
                    declares                            ? DECLARES
                    : surely_has(e, designator, family) ? SURELY_HAS
                                                        : USES);
    if (declares)
        return code(e, C_POINTER, "gp_declare(sim, GP_@, $)", gp_classes[class].id,
                    entity_number(e, designator));
    return computed_entity(e, class, family, entity_number(e, designator));
}

Code entity(Emitter *e, const Expr *designator)
{
    return reach(e, designator, designator->family, false);
}

Code declared_entity(Emitter *e, const Expr *designator)
{
    return reach(e, designator, designator->family, true);
}

Code parameter(Emitter *e, const Expr *designator, GpFamily family)
{
    return reach(e, designator, family, false);
}

Code optional_parameter(Emitter *e, const Expr *designator)
{
    return designator && !designator->is_keyword ? entity(e, designator)
                                                 : (Code){.type = C_POINTER, .text = "NULL"};
}

Code block_number(Emitter *e, const Expr *designator)
{
    int block = fixed_block(designator);
    if (block)
        return pure(e, C_INT, "@", whole_constant(e, block));
    return code(e, C_INT, "gp_block_number(sim, $)", as_number(e, operand(e, designator)));
}

Code block_stream(Emitter *e)
{
    return has_trait(e, GP_IMITATES) ? numbered_entity(e, GP_STREAM, 1)
                                     : numbered_entity(e, GP_SUBSTREAM, e->block->block);
}
