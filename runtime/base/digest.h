/* Tells whether some bytes are the same as before. It guards against accidents, not forgery. */
#ifndef GP_BASE_DIGEST_H
#define GP_BASE_DIGEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is the digest of no bytes. */
typedef struct {
    int64_t size;
    uint32_t crc; /* CRC-32, as in zlib and PNG */
} GpDigest;

/* The digest of what `before` stands for, followed by these bytes. */
GpDigest gp_digest_bytes(GpDigest before, const void *bytes, size_t size);

/* False if the path is no regular file, or cannot be read. */
bool gp_digest_file(const char *path, GpDigest *digest);

/* Reads the file only if its size fits. */
bool gp_file_has_digest(const char *path, GpDigest digest);

static inline bool gp_same_digest(GpDigest a, GpDigest b)
{
    return a.size == b.size && a.crc == b.crc;
}

#endif
