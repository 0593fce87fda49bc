/* The cache is one folder. Each file is an executable, named by its key and dated by its last use.
 * Each subfolder is a build in progress, whose result enters by an atomic rename: no locks.
 * An entry ends in a seal, by which one that a power cut or anything else has damaged is known. */
#include "driver/cache.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/digest.h"
#include "driver/failure.h"
#include "driver/platform.h"
#include "os/files.h"

enum { CACHE_LIMIT = 256 << 20, ABANDONED_AFTER_SECONDS = 24 * 60 * 60, NANOSECONDS = 1000000000 };

typedef struct {
    char *path;
    GpFileStatus status;
} Entry;

typedef struct {
    char text[CACHE_SEAL_SIZE + 1];
} Seal;

/* Of the cache itself, if `name` is NULL. */
static char *cache_path(const char *name)
{
    g_autofree char *folder = platform_cache_folder();
    return g_build_filename(folder, name, NULL);
}

static Seal seal_of(GpDigest contents, const char *key)
{
    Seal seal;
    snprintf(seal.text, sizeof seal.text, "%0*" PRIx32, CACHE_SEAL_SIZE,
             gp_digest_bytes(contents, key, strlen(key)).crc);
    return seal;
}

static bool is_whole(FILE *entry, const char *key)
{
    g_autoptr(GMappedFile) file = platform_map(entry, NULL);
    if (!file || g_mapped_file_get_length(file) < CACHE_SEAL_SIZE)
        return false;
    const char *bytes = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file) - CACHE_SEAL_SIZE;
    Seal seal = seal_of(gp_digest_bytes((GpDigest){0}, bytes, size), key);
    return memcmp(bytes + size, seal.text, CACHE_SEAL_SIZE) == 0;
}

static bool add_seal(const char *path, const char *key)
{
    GpDigest contents;
    FILE *file = gp_digest_file(path, &contents) ? gp_open_file(path, GP_TO_APPEND) : NULL;
    if (!file)
        return false;
    fputs(seal_of(contents, key).text, file);
    return fclose(file) == 0;
}

FILE *cache_find(const char *key)
{
    g_autofree char *path = cache_path(key);
    FILE *executable = gp_open_file(path, GP_TO_READ);
    if (!executable)
        return NULL;
    if (!is_whole(executable, key)) {
        fclose(executable);
        return NULL;
    }
    platform_touch(executable);
    return executable;
}

static void remove_tree(const char *path)
{
    GDir *listing = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_clear_pointer(&listing, g_dir_close);
    g_remove(path);
}

static int newest_first(const void *left, const void *right)
{
    uint64_t a = ((const Entry *)left)->status.changed_at;
    uint64_t b = ((const Entry *)right)->status.changed_at;
    return (a < b) - (a > b);
}

static void evict(const char *cache)
{
    g_autoptr(GDir) listing = g_dir_open(cache, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = cache_path(name);
        GpFileStatus status = gp_file_status(path);
        if (status.kind != GP_FOLDER) {
            Entry entry = {g_steal_pointer(&path), status};
            g_array_append_val(entries, entry);
        } else if (time(NULL) - (time_t)(status.changed_at / NANOSECONDS) >
                   ABANDONED_AFTER_SECONDS) {
            remove_tree(path);
        }
    }
    g_array_sort(entries, newest_first);
    int64_t total = 0;
    for (guint i = 0; i < entries->len; i++) {
        Entry entry = g_array_index(entries, Entry, i);
        total += entry.status.size;
        if (total > CACHE_LIMIT)
            gp_remove_file(entry.path);
        g_free(entry.path);
    }
}

static char *make_workshop(const char *parent)
{
    g_autofree char *path = g_build_filename(parent, "gpssc-XXXXXX", NULL);
    return g_mkdir_with_parents(parent, 0700) == 0 && g_mkdtemp(path) ? g_steal_pointer(&path)
                                                                      : NULL;
}

static FILE *build_in(const char *workshop, const char *key, const Toolchain *toolchain,
                      Units units)
{
    const char *built = toolchain_compile(toolchain, units, workshop);
    if (!built)
        return NULL;
    FILE *executable = add_seal(built, key) ? gp_open_file(built, GP_TO_READ) : NULL;
    g_autofree char *entry = cache_path(key);
    if (!executable) {
        complain("cannot finish the C compiler's executable: %s", gp_cause());
        return NULL;
    }
    /* On Windows this fails if another gpssc has the entry open, where gp_rename_file would take it
     * away from under that one. It is opened anew, since Wine knows an open file by its old name.
     */
    FILE *cached = g_rename(built, entry) == 0 ? gp_open_file(entry, GP_TO_READ) : cache_find(key);
    if (cached)
        fclose(executable);
    return cached ? cached : executable;
}

FILE *cache_build(const char *key, const Toolchain *toolchain, Units units)
{
    platform_defer_signals();
    g_autofree char *cache = cache_path(NULL);
    g_autofree char *workshop = make_workshop(cache);
    if (!workshop)
        workshop = make_workshop(g_get_tmp_dir());
    FILE *executable = NULL;
    if (workshop) {
        executable = build_in(workshop, key, toolchain, units);
        g_autofree char *entry = cache_path(key);
        if (!executable || platform.starts_removed_files || gp_name_is_taken(entry))
            remove_tree(workshop);
        evict(cache);
    } else {
        complain("cannot write in %s or in %s: %s", cache, g_get_tmp_dir(), g_strerror(errno));
    }
    platform_obey_signals();
    return executable;
}
