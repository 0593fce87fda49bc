/* The blocks as straight-line code, in parts of a size that C compilers handle quickly.
 *
 * Stretches of blocks that are alike share one copy. If that leaves more copies than the C compiler
 * has time for, single blocks share theirs, at the price of a jump after each. If there are still
 * too many, the operands of the odd blocks move into functions of their own. */
#include <stdlib.h>
#include <string.h>

#include "emit/folding.h"

/* In copies of a block's code. */
enum { AMPLE_COPIES = 40, COPIES_PER_PART = 128, VAST_COPIES = 400 };

/* With fewer alike, reading constants from tables costs more than the jumps that it saves. */
enum { MANY_STRETCHES = 4 };

typedef struct {
    int end;        /* the place past the last block */
    Piece **pieces; /* by place, from 1 */
    CopyList copies;
    int temporaries[C_TYPE_COUNT];
} Layout;

static void emit_place(Emitter *e, int number)
{
    const Stmt *block = model_block(e->model, number);
    if (!block) {
        say(e, "gp_fall_off_end(sim, x);");
        return;
    }
    begin_line(e, block->span);
    FOR_EACH (Stmt, replacement, e->model->replacements) {
        if (replacement->block != number)
            continue;
        begin_line(e, replacement->span);
        say(e, "if (sim->blocks[#].row == #) { ", number, row_of(e->model, replacement));
        emit_block(e, replacement);
        say(e, " }");
        begin_line(e, block->span);
    }
    emit_block(e, block);
}

static void make_piece(Emitter *e, Layout *layout, int number, bool has_evaluators)
{
    Function function;
    begin_function(e, &function, NULL);
    function.is_folded = true;
    function.has_evaluators = has_evaluators;
    emit_place(e, number);
    for (CType type = 0; type < C_TYPE_COUNT; type++)
        layout->temporaries[type] = MAX(layout->temporaries[type], function.temporaries[type]);
    layout->pieces[number] = new_piece(e, number, end_text(e));
}

static int count_in(GHashTable *counts, const void *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, key));
}

static void add_to(GHashTable *counts, const void *key)
{
    g_hash_table_insert(counts, (void *)key, GINT_TO_POINTER(count_in(counts, key) + 1));
}

static GHashTable *count_shapes(Emitter *e, const Layout *layout)
{
    GHashTable *counts = arena_pointer_map(e->arena);
    for (int number = 1; number <= layout->end; number++)
        add_to(counts, layout->pieces[number]->shape);
    return counts;
}

/* The commonest shapes keep their operands. */
static void part_with_operands(Emitter *e, Layout *layout)
{
    GHashTable *counts = count_shapes(e, layout);
    if (g_hash_table_size(counts) <= COPIES_PER_PART)
        return;
    for (int number = 1; number < layout->end; number++)
        if (count_in(counts, layout->pieces[number]->shape) * AMPLE_COPIES < layout->end)
            make_piece(e, layout, number, true);
}

typedef struct {
    const char *key;
    int first, length, count;
    bool is_whole; /* it has a copy to itself and its likes */
} Stretch;

typedef LIST(Stretch) StretchList;

static int by_count(const void *left, const void *right)
{
    const Stretch *a = *(Stretch *const *)left;
    const Stretch *b = *(Stretch *const *)right;
    return a->count != b->count ? b->count - a->count : a->first - b->first;
}

/* Gives, for each place, the first of the stretches that are like its own. */
static Stretch **find_stretches(Emitter *e, const Layout *layout, StretchList *distinct)
{
    Stretch **stretches = ARENA_ARRAY(e->arena, Stretch *, layout->end + 1);
    GHashTable *by_key = arena_string_map(e->arena);
    for (int first = 1, next = 1; first <= layout->end; first = next) {
        g_autoptr(GString) shapes = g_string_new(NULL);
        do
            g_string_append_printf(shapes, "%p", (const void *)layout->pieces[next++]->shape);
        while (next <= layout->end && !e->facts->begins_stretch[next]);
        Stretch *stretch = g_hash_table_lookup(by_key, shapes->str);
        if (!stretch) {
            stretch = ARENA_NEW(e->arena, Stretch);
            *stretch = (Stretch){arena_copy(e->arena, shapes->str, shapes->len), first,
                                 next - first, 0, false};
            g_hash_table_insert(by_key, (char *)stretch->key, stretch);
            LIST_PUSH(e->arena, *distinct, stretch);
        }
        stretch->count++;
        for (int number = first; number < next; number++)
            stretches[number] = stretch;
    }
    return stretches;
}

/* A stretch costs a copy for each of its blocks that some other stretch needs a copy of too. */
static void choose_whole_stretches(Emitter *e, const Layout *layout, StretchList distinct)
{
    GHashTable *users = arena_pointer_map(e->arena);
    FOR_EACH (Stretch, stretch, distinct)
        for (int i = 0; i < stretch->length; i++)
            add_to(users, layout->pieces[stretch->first + i]->shape);
    int spare = AMPLE_COPIES - (int)g_hash_table_size(users);
    if (distinct.items)
        qsort(distinct.items, (size_t)distinct.count, sizeof(Stretch *), by_count);
    FOR_EACH (Stretch, stretch, distinct) {
        int cost = 0;
        for (int i = 0; i < stretch->length; i++)
            cost += count_in(users, layout->pieces[stretch->first + i]->shape) > 1;
        stretch->is_whole = cost <= spare;
        for (int i = 0; stretch->is_whole && i < stretch->length; i++) {
            const char *shape = layout->pieces[stretch->first + i]->shape;
            g_hash_table_insert(users, (void *)shape, GINT_TO_POINTER(count_in(users, shape) - 1));
        }
        spare -= stretch->is_whole ? cost : 0;
    }
}

static void choose_copies(Emitter *e, Layout *layout)
{
    StretchList distinct = {0};
    Stretch **stretches = find_stretches(e, layout, &distinct);
    GHashTable *by_key = arena_string_map(e->arena);
    choose_whole_stretches(e, layout, distinct);
    for (int number = 1, place = 0; number <= layout->end; number++, place++) {
        Piece *piece = layout->pieces[number];
        bool folds = !e->facts->assumes_nothing &&
                     (layout->end > AMPLE_COPIES || stretches[number]->count >= MANY_STRETCHES);
        place = e->facts->begins_stretch[number] ? 0 : place;
        const char *key = !folds ? arena_printf(e->arena, "%d", number)
                          : stretches[number]->is_whole
                              ? arena_printf(e->arena, "%d", stretches[number]->first + place)
                              : arena_printf(e->arena, "%p", (const void *)piece->shape);
        join_copy(e, &layout->copies, by_key, key, piece);
    }
}

static int part_of(const Copy *copy)
{
    return copy->number / COPIES_PER_PART;
}

/* A copy is named after its first block. */
static int label_of(const Copy *copy)
{
    return copy->pieces.items[0]->block;
}

static void write_jump(Emitter *e, const Copy *copy, int index, void *data)
{
    const Layout *layout = data;
    GString *body = e->function->body;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    CopyList targets = {0};
    bool needs_number = false;
    FOR_EACH (Piece, piece, copy->pieces) {
        Copy *target = layout->pieces[strtol(piece->constants.items[index] + 1, NULL, 10)]->copy;
        if (g_hash_table_add(seen, target))
            LIST_PUSH(e->arena, targets, target);
        needs_number |=
            targets.count > 1 || target->pieces.count > 1 || part_of(target) != part_of(copy);
    }
    if (needs_number)
        g_string_append_printf(body, "b = %s; ", folded_number(e, copy, index));
    if (targets.count > 1)
        g_string_append(body, "switch (copy_of[b]) { ");
    FOR_EACH (Copy, target, targets) {
        if (targets.count > 1)
            g_string_append_printf(body, target_index ? "case %d: " : "default: ", target->number);
        if (part_of(target) == part_of(copy))
            g_string_append_printf(body, "goto block_%d; ", label_of(target));
        else
            g_string_append(body, "x->next_block = b; return x; ");
    }
    g_string_append(body, targets.count > 1 ? "}" : "");
}

static CopyList copies_with(Emitter *e, CopyList copies, const bool *fact)
{
    CopyList found = {0};
    FOR_EACH (Copy, copy, copies) {
        bool holds = false;
        FOR_EACH (Piece, piece, copy->pieces)
            holds |= fact[piece->block];
        if (holds)
            LIST_PUSH(e->arena, found, copy);
    }
    return found;
}

static void emit_switch(Emitter *e, const Layout *layout, CopyList cases, const char *otherwise)
{
    bool is_folded = layout->copies.count < layout->end;
    say(e, "switch (@) {\n", is_folded ? "copy_of[b]" : "b");
    FOR_EACH (Copy, copy, cases)
        say(e, "case #: goto block_#;\n", is_folded ? copy->number : label_of(copy),
            label_of(copy));
    say(e, "default: @;\n}\n", otherwise);
}

/* A few comparisons are predicted better than a table of jumps, so the usual entries come first. */
static void emit_dispatcher(Emitter *e, const Layout *layout, CopyList copies)
{
    bool is_whole = layout->copies.count <= COPIES_PER_PART;
    CopyList entries = is_whole ? copies_with(e, copies, e->facts->is_entry) : copies;
    CopyList usual = copies_with(e, copies, e->facts->resumes);
    say(e, "@ 1 \"(scheduler)\"\n", "#line");
    say(e, "step: if (gp_is_outranked(sim, x, x->next_block)) goto next;\n"
           "if (gp_pauses(sim, x, x->next_block)) return NULL;\n"
           "goto dispatch;\n"
           "refused: if (gp_tries_another(sim, x)) goto dispatch;\n"
           "next: if (!(x = gp_next(sim))) return NULL;\n");
    if (usual.count < COMPARED_CASES && entries.count >= COMPARED_CASES &&
        !e->facts->pauses_everywhere) {
        say(e, "b = x->next_block;\n");
        emit_switch(e, layout, usual, "break");
    }
    say(e, "dispatch: b = gp_destination(sim, x);\n");
    emit_switch(e, layout, entries, is_whole ? "__builtin_unreachable()" : "return x");
}

static void emit_part(Emitter *e, Layout *layout, int first)
{
    CopyList copies = {layout->copies.items + first,
                       MIN(COPIES_PER_PART, layout->copies.count - first)};
    Function part;
    begin_function(e, &part, NULL);
    part.family = "block";
    memcpy(part.temporaries, layout->temporaries, sizeof part.temporaries);
    say(e, "ptrdiff_t b;\ngoto dispatch;\n");
    FOR_EACH (Copy, copy, copies) {
        say(e, "block_#:\n", label_of(copy));
        write_copy(e, copy, write_jump, layout);
    }
    emit_dispatcher(e, layout, copies);
    end_function(e, arena_printf(e->arena, "static GpXact *part_%d(GpSim *sim, GpXact *x)",
                                 first / COPIES_PER_PART + 1));
}

static void emit_mover(Emitter *e, const Layout *layout)
{
    g_string_append_printf(e->declarations, "static const %s copy_of[] = {0,",
                           layout->copies.count <= UINT8_MAX ? "uint8_t" : "int32_t");
    for (int number = 1; number <= layout->end; number++)
        g_string_append_printf(e->declarations, "%s%d,", number % 30 ? "" : "\n    ",
                               layout->pieces[number]->copy->number);
    g_string_append(e->declarations, "};\n");
    Function mover;
    begin_function(e, &mover, NULL);
    say(e, "static GpXact *(*const parts[])(GpSim *, GpXact *) = {");
    for (int first = 0; first < layout->copies.count; first += COPIES_PER_PART)
        say(e, "part_#, ", first / COPIES_PER_PART + 1);
    say(e, "};\nwhile (x) x = parts[copy_of[x->next_block] / #](sim, x);", COPIES_PER_PART);
    end_function(e, "static void move(GpSim *sim, GpXact *x)");
}

void emit_parts(Emitter *e)
{
    int end = e->facts->flow->end;
    Layout layout = {end, ARENA_ARRAY(e->arena, Piece *, end + 1), {0}, {0}};
    for (int number = 1; number <= end; number++)
        make_piece(e, &layout, number, false);
    if (!e->facts->assumes_nothing)
        part_with_operands(e, &layout);
    choose_copies(e, &layout);
    e->shares_code = e->facts->pauses_everywhere || layout.copies.count > 2 * AMPLE_COPIES;
    e->is_vast = layout.copies.count + (int)g_hash_table_size(e->evaluators) > VAST_COPIES;
    for (int first = 0; first < layout.copies.count; first += COPIES_PER_PART)
        emit_part(e, &layout, first);
    emit_mover(e, &layout);
}
