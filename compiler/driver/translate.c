#include "driver/translate.h"

#include <string.h>

#include "analysis/review.h"
#include "base/format.h"
#include "emit/emit.h"
#include "emit/graph.h"
#include "os/paths.h"

/* From the model's folder, or else bare. */
static const char *portable_name(const Deck *deck, const char *path)
{
    const char *model = deck->file->path;
    size_t folder = (size_t)(gp_base_name(model) - model);
    /* An included file is joined to the folder by a slash, where the user may have typed a \. */
    bool is_within = strncmp(path, model, folder) == 0 ||
                     (strncmp(path, model, folder - 1) == 0 && path[folder - 1] == '/');
    return is_within && !gp_is_absolute(path + folder) ? path + folder : gp_base_name(path);
}

/* A built executable is given to others, so it tells nothing of its builder unless asked to. */
static GHashTable *find_stand_ins(Arena *arena, const Deck *deck, const TranslateOptions *options)
{
    GHashTable *stand_ins = arena_pointer_map(arena);
    FOR_EACH (const SourceFile, file, deck->files) {
        const SourceFile *shown = file;
        if (options->is_built)
            shown = source_from_text(arena, portable_name(deck, file->path),
                                     options->embeds_source ? file->text : file->code,
                                     (size_t)file->length);
        g_hash_table_insert(stand_ins, (void *)file, (void *)shown);
    }
    return stand_ins;
}

static const char *printed(Arena *arena, Diagnostics *diagnostics, GHashTable *stand_ins)
{
    GpText text;
    diagnostics_print_as(diagnostics, stand_ins, gp_begin_text(&text));
    return arena_adopt(arena, gp_end_text(&text), free);
}

static void make_units(Arena *arena, Translation *translation, const TranslateOptions *options)
{
    EmitOptions emit = {.deck = translation->deck,
                        .is_built = options->is_built,
                        .stand_ins = find_stand_ins(arena, translation->deck, options),
                        .encoding = options->parse.encoding};
    emit.warnings = printed(arena, translation->diagnostics, emit.stand_ins);
    FOR_EACH (Model, model, translation->models) {
        const Facts *facts = find_facts(model, options->facts);
        emit.job = model_index + 1;
        Emitted unit = options->product == MAKE_C       ? emit_model(facts, &emit)
                       : options->product == MAKE_GRAPH ? (Emitted){.code = emit_graph(facts)}
                                                        : (Emitted){.code = describe_facts(facts)};
        LIST_PUSH(arena, translation->units, unit.code);
        if (!translation->digest)
            translation->digest = unit.digest;
    }
}

Translation translate(Arena *arena, const SourceFile *file, const TranslateOptions *options)
{
    Diagnostics *diagnostics = diagnostics_new(arena);
    diagnostics_configure(diagnostics, options->warnings);
    const Deck *deck = parse_deck(arena, diagnostics, file, &options->parse);
    Translation translation = {
        .deck = deck, .models = review_deck(arena, diagnostics, deck), .diagnostics = diagnostics};
    if (diagnostics_error_count(diagnostics) == 0 && options->product != MAKE_NOTHING)
        make_units(arena, &translation, options);
    return translation;
}
