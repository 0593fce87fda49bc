#include "emit/folding.h"

#include <stdlib.h>
#include <string.h>

/* Each constant that varies takes a table as long as the model. */
enum { MAX_CONSTANTS = 40 };

/* C that a model's text leads to holds no control character. */
#define OPENING "\1"
#define CLOSING "\2"

/* Rows of a table by block, with designators. */
struct Column {
    GString *rows;
    const char *type, *name;
    int next;      /* the block that a row without a designator stands for */
    int shortcuts; /* where its own begin, if it holds slots; otherwise negative */
};

const char *constant(Emitter *e, ConstantKind kind, const char *text)
{
    return e->function && e->function->is_folded
               ? arena_printf(e->arena, OPENING "%c%s" CLOSING, kind, text)
               : text;
}

const char *whole_constant(Emitter *e, int number)
{
    return constant(e, WHOLE, arena_printf(e->arena, "%d", number));
}

const char *own_number(Emitter *e)
{
    return whole_constant(e, e->block->block);
}

Piece *new_piece(Emitter *e, int block, const char *text)
{
    Piece *piece = ARENA_NEW(e->arena, Piece);
    *piece = (Piece){.block = block, .text = text};
    g_autoptr(GString) shape = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (g_str_has_prefix(at, "#line") && (at == text || at[-1] == '\n'))
            at = strchr(at, '\n');
        g_string_append_c(shape, *at);
        if (*at != *OPENING)
            continue;
        size_t length = strcspn(++at, CLOSING);
        g_string_append_c(shape, *at);
        LIST_PUSH(e->arena, piece->constants, arena_copy(e->arena, at, length));
        at += length;
    }
    if (piece->constants.count > MAX_CONSTANTS)
        g_string_append_printf(shape, "%d", block);
    piece->shape = g_hash_table_lookup(e->shapes, shape->str);
    if (!piece->shape) {
        piece->shape = arena_copy(e->arena, shape->str, shape->len);
        g_hash_table_add(e->shapes, (char *)piece->shape);
    }
    return piece;
}

void join_copy(Emitter *e, CopyList *copies, GHashTable *by_key, const char *key, Piece *piece)
{
    piece->copy = g_hash_table_lookup(by_key, key);
    if (!piece->copy) {
        piece->copy = ARENA_NEW(e->arena, Copy);
        piece->copy->number = copies->count;
        LIST_PUSH(e->arena, *copies, piece->copy);
        g_hash_table_insert(by_key, (char *)key, piece->copy);
    }
    LIST_PUSH(e->arena, piece->copy->pieces, piece);
}

static const char *value_at(const Piece *piece, int index)
{
    return piece->constants.items[index] + 1;
}

static bool varies(const Copy *copy, int index)
{
    FOR_EACH (Piece, piece, copy->pieces)
        if (strcmp(value_at(piece, index), value_at(copy->pieces.items[0], index)) != 0)
            return true;
    return false;
}

/* Whether the constant is a number that lies at one distance from the block's own. */
static bool find_offset(const Copy *copy, int index, long *offset)
{
    FOR_EACH (Piece, piece, copy->pieces) {
        const char *value = value_at(piece, index);
        long distance = strtol(value, NULL, 10) - piece->block;
        if (!g_ascii_isdigit(*value) || (piece_index && distance != *offset))
            return false;
        *offset = distance;
    }
    return true;
}

/* No two copies of one family share a block, so they can share their tables. */
static Column *next_column(Emitter *e, const char *type, const char *noun)
{
    const char *name = NULL;
    int number = 0;
    do
        name = arena_printf(e->arena, "%s_%s_%d", e->function->family, noun, ++number);
    while (!g_hash_table_add(e->used_columns, (char *)name));
    FOR_EACH (Column, column, e->columns)
        if (strcmp(column->name, name) == 0)
            return column;
    Column *column = ARENA_NEW(e->arena, Column);
    *column = (Column){g_string_new(NULL), type, name, 0, -1};
    LIST_PUSH(e->arena, e->columns, column);
    return column;
}

static Column *fill_column(Emitter *e, const Copy *copy, int index, const char *type,
                           const char *noun)
{
    Column *column = next_column(e, type, noun);
    FOR_EACH (Piece, piece, copy->pieces) {
        if (piece->block != column->next)
            g_string_append_printf(column->rows, "\n    [%d] = ", piece->block);
        g_string_append_printf(column->rows, "%s,", value_at(piece, index));
        column->next = piece->block + 1;
    }
    return column;
}

static const char *from_column(Emitter *e, const Copy *copy, int index, const char *type,
                               const char *noun)
{
    return arena_printf(e->arena, "%s[b]", fill_column(e, copy, index, type, noun)->name);
}

static const char *folded_entity(Emitter *e, const Copy *copy, int index)
{
    Column *column = fill_column(e, copy, index, "const int32_t", "slots");
    if (column->shortcuts < 0) {
        column->shortcuts = e->shortcut_count;
        e->shortcut_count += e->facts->flow->end;
    }
    return arena_printf(e->arena, "gp_by_shortcut(sim, GP_SLOT_COUNT + %d + b, &%s[b])",
                        column->shortcuts, column->name);
}

const char *folded_number(Emitter *e, const Copy *copy, int index)
{
    long offset = 0;
    if (!varies(copy, index))
        return value_at(copy->pieces.items[0], index);
    if (!find_offset(copy, index, &offset))
        return from_column(e, copy, index, "const int32_t", "wholes");
    return offset ? arena_printf(e->arena, "(b + %ld)", offset) : "b";
}

static const char *folded_constant(Emitter *e, const Copy *copy, int index)
{
    const Piece *first = copy->pieces.items[0];
    ConstantKind kind = (ConstantKind)*first->constants.items[index];
    if (kind == WHOLE)
        return folded_number(e, copy, index);
    if ((kind == SLOT || kind == SURE_SLOT) && varies(copy, index))
        return folded_entity(e, copy, index);
    if (kind == SLOT)
        return g_hash_table_lookup(e->references, value_at(first, index));
    if (kind == SURE_SLOT)
        return arena_printf(e->arena, "GP_SURE(sim, x, %s)", value_at(first, index));
    if (!varies(copy, index))
        return value_at(first, index);
    return kind == REAL ? from_column(e, copy, index, "const double", "reals")
                        : from_column(e, copy, index, "GpEvaluate *const", "evaluators");
}

void write_copy(Emitter *e, const Copy *copy, JumpWriter *jump, void *data)
{
    const char *text = copy->pieces.items[0]->text;
    GString *body = e->function->body;
    g_hash_table_remove_all(e->used_columns);
    for (int index = 0;; index++) {
        size_t length = strcspn(text, OPENING);
        g_string_append_len(body, text, (gssize)length);
        if (!text[length])
            break;
        if (text[length + 1] == JUMP)
            jump(e, copy, index, data);
        else
            g_string_append(body, folded_constant(e, copy, index));
        text = strchr(text + length, *CLOSING) + 1;
    }
}

void write_columns(const Emitter *e, GString *out)
{
    FOR_EACH (Column, column, e->columns) {
        g_string_append_printf(out, "\nstatic %s %s[] = {%s\n};\n", column->type, column->name,
                               column->rows->str);
        g_string_free(column->rows, TRUE);
    }
}
