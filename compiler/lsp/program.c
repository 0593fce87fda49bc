#include "lsp/program.h"

#include "analysis/review.h"
#include "lsp/positions.h"

typedef struct {
    Program *program;
    GHashTable *documents;
} Lookup;

static const Document *find_document(const Lookup *lookup, const char *path)
{
    g_autofree char *key = key_of_path(path);
    return g_hash_table_lookup(lookup->documents, key);
}

/* The editor's view of a container is no use to the compiler. */
static const GString *find_unsaved(const void *lookup, const char *path)
{
    const Document *document = find_document(lookup, path);
    return document && !source_is_container(document->text) ? document->text : NULL;
}

/* A file that is included twice is one part, with the text that was read first. */
static void add_part(const Lookup *lookup, const SourceFile *file)
{
    Program *program = lookup->program;
    Arena *arena = program->arena;
    char *key = arena_adopt(arena, key_of_path(file->path), g_free);
    Part *part = g_hash_table_lookup(program->parts_by_key, key);
    if (!part) {
        const Document *document = g_hash_table_lookup(lookup->documents, key);
        char *uri = document ? g_strdup(document->uri) : uri_of_path(file->path);
        part = ARENA_NEW(arena, Part);
        *part = (Part){file,
                       program->parts.count,
                       key,
                       arena_adopt(arena, uri, g_free),
                       document && !file->is_unwrapped,
                       document && g_str_has_prefix(document->text->str, BYTE_ORDER_MARK),
                       gp_file_status(key)};
        LIST_PUSH(arena, program->parts, part);
        g_hash_table_insert(program->parts_by_key, key, part);
    }
    g_hash_table_insert(program->parts_by_file, (void *)file, part);
}

/* What to say of a file that would draw an error on every line, or NULL. */
static const char *find_obstacle(const Document *document, const SourceFile *file)
{
    if (document && source_is_container(document->text))
        return "this file was saved by GPSS World, and is not plain text; gpssc runs it as it is, "
               "and 'gpssc text FILE' prints its text to edit";
    if (document && source_is_binary(document->text))
        return "this is not text; if the file is in UTF-16, open it in that encoding";
    return source_is_report(file) ? "this is a simulation's report, not a model" : NULL;
}

static void run_passes(Lookup *lookup, const SourceFile *file, const Settings *settings)
{
    Program *program = lookup->program;
    Arena *arena = program->arena;
    ParseOptions options = settings->parse;
    options.takes_notes = true;
    options.find_unsaved = find_unsaved;
    options.editor = lookup;
    const char *obstacle = find_obstacle(find_document(lookup, file->path), file);
    if (obstacle) {
        file = source_from_text(arena, file->path, "", 0);
        report_error(program->diagnostics, (Span){file, 0, 0}, "%s", obstacle);
    }
    program->deck = parse_deck(arena, program->diagnostics, file, &options);
    program->models = review_deck(arena, program->diagnostics, program->deck);
}

Program *program_check(const char *path, GHashTable *documents, const Settings *settings)
{
    Arena *arena = arena_new();
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.arena = arena,
                         .parts_by_key = arena_string_map(arena),
                         .parts_by_file = arena_pointer_map(arena),
                         .diagnostics = diagnostics_new(arena)};
    Lookup lookup = {program, documents};
    const Document *document = find_document(&lookup, path);
    const SourceFile *file = NULL;
    if (document)
        file = source_from_text(arena, path, document->text->str, document->text->len);
    else if (gp_file_status(path).kind == GP_REGULAR_FILE)
        file = source_read(arena, path, settings->parse.encoding, &(const char *){NULL});
    if (!file) {
        arena_free(arena);
        return NULL;
    }
    diagnostics_configure(program->diagnostics, settings->warnings);
    run_passes(&lookup, file, settings);
    FOR_EACH (const SourceFile, each, program->deck->files)
        add_part(&lookup, each);
    return program;
}

void program_free(Program *program)
{
    if (program)
        arena_free(program->arena);
}

const Part *program_part(const Program *program, const char *key)
{
    return g_hash_table_lookup(program->parts_by_key, key);
}

const Part *program_part_of(const Program *program, const SourceFile *file)
{
    return g_hash_table_lookup(program->parts_by_file, file);
}

bool program_is_outdated(const Program *program)
{
    FOR_EACH (Part, part, program->parts) {
        GpFileStatus now = part->is_open ? part->status : gp_file_status(part->key);
        if (now.changed_at != part->status.changed_at || now.size != part->status.size)
            return true;
    }
    return false;
}

json_t *program_range(const Program *program, Span span)
{
    return json_range(span, program_part_of(program, span.file)->has_mark);
}

json_t *program_location(const Program *program, Span span)
{
    return json_pack("{ssso}", "uri", program_part_of(program, span.file)->uri, "range",
                     program_range(program, span));
}
