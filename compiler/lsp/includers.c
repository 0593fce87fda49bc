/* Looks in the file's folder, in the one above, and then through the editor's folders. */
#include "lsp/includers.h"

#include <string.h>

#include "os/paths.h"

/* The editor waits meanwhile, and its folder may be a whole disk. */
enum { ENTRY_LIMIT = 5000, SIZE_LIMIT = 1 << 20, TOTAL_LIMIT = 32 << 20 };

/* A file that has an INCLUDE. */
typedef struct {
    const char *path;
    const char *text; /* in lower case */
    bool is_taken;
} Candidate;

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    const char *extension; /* the file's own */
    GHashTable *seen;      /* the keys of folders */
    LIST(Candidate) candidates;
    int entries;
    int64_t bytes;
} Search;

static const char *lower_case(Arena *arena, const char *text)
{
    return arena_adopt(arena, g_ascii_strdown(text, -1), g_free);
}

static const char *extension_of(const char *path)
{
    const char *point = strrchr(gp_base_name(path), '.');
    return point ? point : "";
}

static bool may_be_model(const Search *search, const char *path)
{
    const char *extensions[] = {".gps", ".gpss", ".txt", search->extension};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (*extensions[i] && g_ascii_strcasecmp(extension_of(path), extensions[i]) == 0)
            return true;
    return false;
}

static void read_candidate(Search *search, const char *path)
{
    Arena *scratch = arena_new();
    const SourceFile *file = source_read(scratch, path, search->workspace->settings.parse.encoding,
                                         &(const char *){NULL});
    const char *text = lower_case(scratch, file ? file->text : "");
    /* GPSS/PC also includes a file by an @ before its name. */
    if (strstr(text, "include") || strchr(text, '@')) {
        Candidate *candidate = ARENA_NEW(search->arena, Candidate);
        candidate->path = path;
        candidate->text = arena_copy(search->arena, text, strlen(text));
        LIST_PUSH(search->arena, search->candidates, candidate);
    }
    arena_free(scratch);
}

/* Adds the folders within it to `inner`, if that is not NULL. */
static void read_folder(Search *search, const char *path, GQueue *inner)
{
    Arena *arena = search->arena;
    bool is_new = g_hash_table_add(search->seen, arena_adopt(arena, key_of_path(path), g_free));
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && search->entries++ < ENTRY_LIMIT &&
                           search->bytes < TOTAL_LIMIT && (name = g_dir_read_name(folder));) {
        if (name[0] == '.')
            continue;
        char *entry = arena_printf(arena, "%s/%s", path, name);
        GpFileStatus status = gp_file_status(entry);
        if (status.kind == GP_FOLDER && inner) {
            g_queue_push_tail(inner, entry);
        } else if (is_new && status.kind == GP_REGULAR_FILE && status.size <= SIZE_LIMIT &&
                   may_be_model(search, name)) {
            search->bytes += status.size;
            read_candidate(search, entry);
        }
    }
}

static void find_candidates(Search *search, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    read_folder(search, folder, NULL);
    read_folder(search, above, NULL);
    GQueue pending = G_QUEUE_INIT;
    const GPtrArray *folders = search->workspace->folders;
    for (guint i = 0; i < folders->len; i++)
        g_queue_push_tail(&pending, folders->pdata[i]);
    while (pending.length > 0 && search->entries < ENTRY_LIMIT)
        read_folder(search, g_queue_pop_head(&pending), &pending);
    g_queue_clear(&pending);
}

/* Only the compiler can tell whether a file that holds the name does include it. */
static bool add_if_including(Workspace *workspace, const char *path, const char *key)
{
    g_autofree char *own_key = key_of_path(path);
    Program *program = workspace_program(workspace, own_key);
    if (program && program_part(program, key))
        return true;
    program = program_check(path, workspace->documents, &workspace->settings);
    if (!program || !program_part(program, key)) {
        program_free(program);
        return false;
    }
    g_ptr_array_add(workspace->programs, program);
    return true;
}

static void follow(Search *search, Workspace *workspace, const char *path, const char *key)
{
    const char *name = lower_case(search->arena, gp_base_name(path));
    FOR_EACH (Candidate, candidate, search->candidates) {
        if (candidate->is_taken || !strstr(candidate->text, name))
            continue;
        candidate->is_taken = add_if_including(workspace, candidate->path, key);
        if (candidate->is_taken)
            follow(search, workspace, candidate->path, key);
    }
}

void add_includers(Workspace *workspace, const char *path, const char *key)
{
    if (!gp_is_absolute(path))
        return;
    Arena *arena = arena_new();
    Search search = {.arena = arena,
                     .workspace = workspace,
                     .extension = extension_of(path),
                     .seen = arena_string_map(arena)};
    find_candidates(&search, path);
    follow(&search, workspace, path, key);
    arena_free(arena);
}
