#include "archive/checkpoint_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"

#define MAGIC "gpssc checkpoint"

enum {
    VERSION_AT = sizeof MAGIC - 1,
    LENGTH_AT = VERSION_AT + sizeof(uint32_t),
    BODY_AT = LENGTH_AT + sizeof(uint64_t),
    CHECKSUM_SIZE = sizeof(uint32_t),
};

static uint32_t checksum_of(const char *header, const char *body, size_t length)
{
    return gp_digest_bytes(gp_digest_bytes((GpDigest){0}, header, BODY_AT), body, length).crc;
}

static void put_fixed(char *bytes, size_t size, uint64_t number)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(uint8_t)(number >> 8 * i);
}

static uint64_t get_fixed(const char *bytes, size_t size)
{
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | (uint8_t)bytes[size];
    return number;
}

/* These return why the file is refused, or NULL. */
static const char *check_header(const char *header, size_t size)
{
    if (size == 0 || memcmp(header, MAGIC, size < VERSION_AT ? size : VERSION_AT) != 0)
        return size ? "it is not a checkpoint" : "it is empty";
    if (size < BODY_AT + CHECKSUM_SIZE)
        return "it has been cut short";
    uint64_t version = get_fixed(header + VERSION_AT, sizeof(uint32_t));
    if (version < 1 || version > GP_CHECKPOINT_VERSION)
        return "it is in a version of the format that this gpssc does not know";
    uint64_t length = get_fixed(header + LENGTH_AT, sizeof length);
    if (length > size - BODY_AT - CHECKSUM_SIZE)
        return "it has been cut short";
    return length < size - BODY_AT - CHECKSUM_SIZE ? "it is damaged: it is too long" : NULL;
}

static const char *load_body(FILE *file, size_t size, GpCheckpointFile *checkpoint)
{
    char header[BODY_AT];
    size_t header_size = size < BODY_AT ? size : BODY_AT;
    if (fread(header, 1, header_size, file) < header_size)
        return gp_cause();
    const char *reason = check_header(header, size);
    if (reason)
        return reason;
    checkpoint->version = (int)get_fixed(header + VERSION_AT, sizeof(uint32_t));
    size_t length = checkpoint->size = size - BODY_AT - CHECKSUM_SIZE;
    char *body = checkpoint->body = gp_allocate(size - BODY_AT);
    if (fread(body, size - BODY_AT, 1, file) != 1)
        return gp_cause();
    uint32_t checksum = checksum_of(header, body, length);
    return checksum == get_fixed(body + length, CHECKSUM_SIZE)
               ? NULL
               : "it is damaged: its checksum does not match";
}

const char *gp_load_checkpoint(const char *path, GpCheckpointFile *checkpoint)
{
    FILE *file = gp_open_file(path, GP_TO_READ);
    if (!file)
        return gp_why_unreadable();
    const char *reason = load_body(file, (size_t)gp_file_size(file), checkpoint);
    fclose(file);
    return reason;
}

void gp_put_checkpoint(FILE *out, GpSlice body)
{
    char header[BODY_AT] = MAGIC;
    char checksum[CHECKSUM_SIZE];
    put_fixed(header + VERSION_AT, sizeof(uint32_t), GP_CHECKPOINT_VERSION);
    put_fixed(header + LENGTH_AT, sizeof(uint64_t), body.size);
    put_fixed(checksum, sizeof checksum, checksum_of(header, body.bytes, body.size));
    fwrite(header, 1, sizeof header, out);
    fwrite(body.bytes, 1, body.size, out);
    fwrite(checksum, 1, sizeof checksum, out);
}

bool gp_archive_is_finished(GpArchive *a, bool is_finished)
{
    return a->version >= 2 && gp_archive_flag(a, is_finished);
}

bool gp_is_checkpoint(const char *path)
{
    FILE *file = gp_open_file(path, GP_TO_READ);
    if (!file)
        return false;
    char magic[VERSION_AT];
    bool is_one = fread(magic, sizeof magic, 1, file) == 1 && !memcmp(magic, MAGIC, sizeof magic);
    fclose(file);
    return is_one;
}

static void read_is_finished(GpArchive *a, void *is_finished)
{
    *(bool *)is_finished = gp_archive_is_finished(a, false);
    a->unread.size = 0;
}

bool gp_holds_unfinished_run(const char *path)
{
    if (!gp_is_checkpoint(path))
        return false;
    GpCheckpointFile checkpoint = {0};
    GpFault fault;
    bool is_finished = false;
    if (!gp_load_checkpoint(path, &checkpoint))
        gp_read_archive((GpSlice){checkpoint.body, checkpoint.size}, checkpoint.version,
                        read_is_finished, &is_finished, &fault);
    free(checkpoint.body);
    return !is_finished;
}
