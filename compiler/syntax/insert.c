/* Finds included files and expands macros, within limits on their depth and size. */
#include "syntax/insert.h"

#include <errno.h>
#include <string.h>

#include "base/confinement.h"
#include "os/files.h"
#include "os/paths.h"
#include "syntax/words.h"

enum {
    DEPTH_LIMIT = 20,
    INSERTION_LIMIT_MIB = 16,
    SMALLEST_FILE = 1024, /* what an inclusion counts as at least, as each costs system calls */
    MACRO_ARGUMENTS = 26,
};

static bool has_room(Reader *reader, Text where, size_t size)
{
    if (reader->has_overflowed)
        return false;
    reader->inserted += size;
    if (reader->depth >= DEPTH_LIMIT)
        COMPLAIN(reader, where,
                 "included files and macros are nested deeper than the limit of %d; does one use "
                 "itself?",
                 DEPTH_LIMIT);
    else if (reader->inserted > (size_t)INSERTION_LIMIT_MIB << 20)
        COMPLAIN(reader, where, "included files and macros add more than the limit of %d MiB",
                 INSERTION_LIMIT_MIB);
    else
        return true;
    reader->has_overflowed = true;
    return false;
}

static char *locate(Reader *reader, Text name)
{
    const char *written = arena_copy(reader->arena, name.chars, (size_t)name.length);
    if (name.length > 1 && text_has(name, 0, "\"") && text_has(name, name.length - 1, "\"")) {
        const Expr *string = read_string(reader, name);
        if (!string)
            return NULL;
        written = string->text;
    }
    g_autofree char *home = g_path_get_dirname(reader->file->path);
    const char *what = gp_forbidden_name(written, home, reader->options->allowed_folders);
    if (what) {
        COMPLAIN(reader, name, "cannot include %s: it names %s", written, what);
        return NULL;
    }
    g_autofree char *relative = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *folder = g_path_get_dirname(name.file->path);
    char *path = gp_is_absolute(relative) || strcmp(folder, ".") == 0
                     ? g_steal_pointer(&relative)
                     : g_build_path("/", folder, relative, NULL);
    gp_match_case(path);
    return path;
}

bool include_file(Reader *reader, Text name, Text *inserted)
{
    if (name.length == 0)
        return REFUSE(reader, name, "expected the name of a file to include");
    if (!reader->file)
        return REFUSE(reader, name, "a command string cannot include a file");
    g_autofree char *path = has_room(reader, name, SMALLEST_FILE) ? locate(reader, name) : NULL;
    if (!path)
        return false;
    const ParseOptions *options = reader->options;
    const GString *unsaved =
        options->find_unsaved ? options->find_unsaved(options->editor, path) : NULL;
    char real_path[GP_MAX_PATH];
    bool exists = gp_resolve_path(path, real_path);
    if (!exists && !unsaved)
        return REFUSE(reader, name, "cannot include %s: %s", path, g_strerror(errno));
    g_autofree char *home = g_path_get_dirname(reader->file->path);
    if (exists && !gp_confine(real_path, home, options->allowed_folders))
        return REFUSE(reader, name,
                      "cannot include %s: it lies outside the model's folder and the working "
                      "directory; --allow-folder admits another",
                      path);
    GpFileStatus status = gp_file_status(path);
    if (exists && status.kind != GP_REGULAR_FILE)
        return REFUSE(reader, name, "cannot include %s: it is not a plain file", path);
    if (!has_room(reader, name, unsaved ? unsaved->len : (size_t)status.size))
        return false;
    const char *problem = NULL;
    const SourceFile *file = unsaved
                                 ? source_from_text(reader->arena, path, unsaved->str, unsaved->len)
                                 : source_read(reader->arena, path, options->encoding, &problem);
    if (!file)
        return REFUSE(reader, name, "cannot include %s: %s", path, problem);
    *inserted = text_of_file(file);
    return true;
}

void define_macro(Reader *reader, const Card *card, Text *lines)
{
    Text *body = ARENA_NEW(reader->arena, Text);
    *body = *lines;
    const char *name = text_upper(reader->arena, card->label);
    note_word(reader, card->label, SPACE_MACROS, true);
    while (lines->length > 0) {
        Text rest = *lines;
        Card inner = split_card(take_line(lines), 1U << reader->dialect);
        note_passage(reader, &(Passage){.text = text_head(rest, rest.length - lines->length),
                                        .operation = inner.operation,
                                        .macro = name});
        if (inner.operation.action == ACTION_STARTMACRO && text_is(inner.verb, "STARTMACRO"))
            COMPLAIN(reader, inner.verb, "a macro cannot be defined inside another");
        if (inner.operation.action != ACTION_ENDMACRO)
            continue;
        text_mark_code(inner.verb);
        if (card->label.length == 0)
            COMPLAIN(reader, card->verb, "STARTMACRO needs the macro's name as its label");
        body->length -= rest.length;
        g_hash_table_insert(reader->macros, (char *)name, body);
        return;
    }
    COMPLAIN(reader, card->verb, "this STARTMACRO has no ENDMACRO");
}

int argument_at(Text body, int index)
{
    char letter = text_at(body, index + 1);
    return body.chars[index] == '#' && g_ascii_isupper(letter) ? letter - 'A' : -1;
}

static bool refuse_macro(Reader *reader, Text name)
{
    GpSpelling spelling = {.typed = text_upper(reader->arena, name)};
    GHashTableIter macros;
    g_hash_table_iter_init(&macros, reader->macros);
    for (void *known; diagnostics_want_hints(reader->diagnostics) &&
                      g_hash_table_iter_next(&macros, &known, NULL);)
        gp_spelling_offer(&spelling, known);
    const char *hint = "";
    if (spelling.best) {
        offer_text(reader, name, name, spelling.best);
        hint = arena_printf(reader->arena, "; did you mean %s?", spelling.best);
    }
    return REFUSE(reader, name, "no macro named " TEXT_FORMAT " is defined above%s",
                  TEXT_ARGS(name), hint);
}

bool expand_macro(Reader *reader, const Card *card, Text field, Text *inserted)
{
    if (card->label.length == 0)
        return REFUSE(reader, card->verb, "MACRO needs the macro's name as its label");
    note_word(reader, card->label, SPACE_MACROS, false);
    const Text *found = g_hash_table_lookup(reader->macros, text_upper(reader->arena, card->label));
    if (!found)
        return refuse_macro(reader, card->label);
    TextList arguments = text_split(reader->arena, field, ",", quotes_of(reader));
    if (arguments.count > MACRO_ARGUMENTS)
        return REFUSE(reader, field, "a macro takes at most %d arguments", MACRO_ARGUMENTS);
    if (reader->has_overflowed)
        return false;
    Text body = *found;
    bool fits = has_room(reader, card->label, (size_t)body.length);
    TextBuilder builder = {0};
    for (int at = 0; fits && at < body.length; at++) {
        int index = argument_at(body, at);
        if (index < 0) {
            builder_add_as(&builder, text_head(text_from(body, at), 1), text_span(card->label));
            continue;
        }
        at++;
        if (index < arguments.count) {
            builder_add(&builder, *arguments.items[index]);
            fits = has_room(reader, card->label, (size_t)arguments.items[index]->length);
        }
    }
    *inserted = builder_finish(reader->arena, &builder, card->label);
    return fits;
}
