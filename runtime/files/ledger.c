#include "files/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/confinement.h"
#include "base/format.h"
#include "files/paths.h"
#include "files/sources.h"
#include "os/paths.h"
#include "os/threads.h"

enum { OPENED = 1, READ = 2, WRITTEN = 4, ALL_USES = 7, NO_DIGEST = -1 };

typedef struct {
    const char *path;
    char *name; /* by which it was first opened, or NULL */
    unsigned uses;
    GpDigest digest; /* at that moment */
    bool has_changed;
} Entry;

struct GpLedger {
    GpLock lock;
    GpDictionary entries;
    GP_ARRAY(Entry *) news;
    GP_ARRAY(char *) checkpoints;
};

GpLedger *gp_new_ledger(void)
{
    GpLedger *ledger = gp_allocate(sizeof *ledger);
    gp_init_lock(&ledger->lock);
    return ledger;
}

void gp_free_ledger(GpLedger *ledger)
{
    if (!ledger)
        return;
    for (size_t i = 0; i < ledger->entries.records.count; i++)
        free(((Entry *)ledger->entries.records.items[i])->name);
    for (size_t i = 0; i < ledger->checkpoints.count; i++)
        free(ledger->checkpoints.items[i]);
    gp_free_dictionary(&ledger->entries);
    free(ledger->news.items);
    free(ledger->checkpoints.items);
    gp_destroy_lock(&ledger->lock);
    free(ledger);
}

void gp_reserve_checkpoint(GpLedger *ledger, const char *path)
{
    GP_PUSH(ledger->checkpoints, gp_real_path(path));
}

bool gp_is_reserved(GpLedger *ledger, const char *path)
{
    for (size_t i = 0; ledger && i < ledger->checkpoints.count; i++)
        if (gp_is_same_name(path, ledger->checkpoints.items[i]))
            return true;
    return false;
}

static GpDigest digest_of(const char *path)
{
    GpDigest digest;
    return gp_digest_file(path, &digest) ? digest : (GpDigest){.size = NO_DIGEST};
}

/* The digest of an opening is taken here, unless it is given. Returns the entry as it then is. */
static Entry enter(GpLedger *ledger, const char *path, unsigned uses, const char *name,
                   const GpDigest *digest)
{
    if (!ledger)
        return (Entry){0};
    gp_lock(&ledger->lock);
    Entry *entry = gp_record_for(&ledger->entries, path, sizeof *entry);
    if (uses & OPENED && !entry->name) {
        entry->name = gp_format("%s", name);
        if (digest || ledger->checkpoints.count)
            entry->digest = digest ? *digest : digest_of(path);
    }
    if (uses & ~entry->uses && !digest)
        GP_PUSH(ledger->news, entry);
    entry->uses |= uses;
    Entry result = *entry;
    gp_unlock(&ledger->lock);
    return result;
}

void gp_enter_opening(GpLedger *ledger, const char *path, const char *name)
{
    enter(ledger, path, OPENED, name, NULL);
}

void gp_enter_writing(GpLedger *ledger, const char *path)
{
    enter(ledger, path, WRITTEN, NULL, NULL);
}

bool gp_enter_reading(GpLedger *ledger, const char *path)
{
    Entry entry = enter(ledger, path, READ, NULL, NULL);
    return !entry.has_changed || entry.uses & WRITTEN;
}

bool gp_run_reads(GpLedger *ledger, const char *path)
{
    return (enter(ledger, path, 0, NULL, NULL).uses & (READ | WRITTEN)) == READ;
}

bool gp_run_uses(GpLedger *ledger, const char *path)
{
    char *real = gp_real_path(path);
    bool is_used = enter(ledger, real, 0, NULL, NULL).uses;
    free(real);
    return is_used;
}

const char *gp_next_input(GpLedger *ledger, size_t *next)
{
    while (ledger && *next < ledger->entries.records.count) {
        const Entry *entry = ledger->entries.records.items[(*next)++];
        if ((entry->uses & (READ | WRITTEN)) == READ)
            return entry->path;
    }
    return NULL;
}

char *gp_take_news(GpLedger *ledger)
{
    char *news = NULL;
    gp_lock(&ledger->lock);
    if (ledger->news.count) {
        const Entry *entry = ledger->news.items[--ledger->news.count];
        news = gp_format("%u %" PRId64 " %" PRIu32 " %zu %s%s", entry->uses, entry->digest.size,
                         entry->digest.crc, strlen(entry->path), entry->path,
                         entry->name ? entry->name : "");
    }
    gp_unlock(&ledger->lock);
    return news;
}

void gp_enter_news(GpLedger *ledger, const char *news)
{
    char *next = NULL;
    unsigned uses = (unsigned)strtoul(news, &next, 10);
    GpDigest digest = {.size = strtoll(next, &next, 10)};
    digest.crc = (uint32_t)strtoul(next, &next, 10);
    int length = (int)strtol(next, &next, 10);
    char *path = gp_format("%.*s", length, next + 1);
    enter(ledger, path, uses, next + 1 + length, &digest);
    free(path);
}

/* What the run has written is put back from the checkpoint, so it may well have changed. One that
 * is only open may be a log that the run went on to write, so that is judged if it is read. */
static void restore(GpArchive *a, GpLedger *ledger, char *path, Entry saved)
{
    if (!path)
        gp_refuse(a, "the run has used %.300s, which it may not use here", saved.name);
    enter(ledger, path, saved.uses, saved.name, &saved.digest);
    Entry *entry = gp_look_up(&ledger->entries, path);
    entry->has_changed =
        !(saved.uses & WRITTEN) && !gp_same_digest(saved.digest, digest_of(entry->path));
    free(path);
    if (entry->has_changed && saved.uses & READ)
        gp_refuse(a, "%.300s, which the run has read, has changed or is gone", saved.name);
}

/* A folder may be moved with its checkpoint, so a file within it is named from there. */
static const char *name_of(const Entry *entry, const char *here)
{
    const char *inner = gp_path_within(entry->path, here);
    return entry->name ? entry->name : inner && *inner ? inner + 1 : entry->path;
}

static void archive_entry(GpArchive *a, Entry *entry, const char *name)
{
    entry->name = (char *)gp_archive_text(a, name);
    entry->uses = (unsigned)gp_archive_whole(a, entry->uses, 0, ALL_USES);
    entry->digest.size = gp_archive_whole(a, entry->digest.size, NO_DIGEST, INT64_MAX);
    entry->digest.crc = (uint32_t)gp_archive_whole(a, entry->digest.crc, 0, UINT32_MAX);
}

/* Reading comes before any thread starts, and may end in a refusal, so it holds no lock. */
void gp_archive_ledger(GpArchive *a, GpLedger *ledger, const GpModel *const *jobs,
                       const char *const *allowed)
{
    if (a->is_reading) {
        while (jobs[1] && !(*jobs)->opens_files)
            jobs++;
        for (size_t left = a->version >= 2 ? gp_archive_count(a, 0) : 0; left > 0; left--) {
            Entry saved = {0};
            archive_entry(a, &saved, NULL);
            restore(a, ledger, gp_locate(*jobs, allowed, saved.name), saved);
        }
        return;
    }
    char *here = gp_real_path(".");
    gp_lock(&ledger->lock);
    size_t count = gp_archive_count(a, ledger->entries.records.count);
    for (size_t i = 0; i < count; i++) {
        Entry entry = *(Entry *)ledger->entries.records.items[i];
        archive_entry(a, &entry, name_of(&entry, here));
    }
    gp_unlock(&ledger->lock);
    free(here);
}
