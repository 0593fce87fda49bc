#include "base/digest.h"

#include "os/files.h"

enum { BLOCK_SIZE = 1 << 16, STRIDE = 8 };

/* The remainder of a byte is the sum of those of its bits, so the table fills by doubling. */
static void make_table(uint32_t table[static 256])
{
    uint32_t remainder = 1;
    table[0] = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
        remainder = remainder >> 1 ^ (remainder & 1 ? 0xEDB88320 : 0);
        for (int higher = 0; higher < 256; higher += 2 * bit)
            table[higher + bit] = table[higher] ^ remainder;
    }
}

GpDigest gp_digest_bytes(GpDigest before, const void *bytes, size_t size)
{
    /* Table n is for a byte that n more follow, so that a stride's look-ups need not wait. */
    uint32_t tables[STRIDE][256];
    make_table(tables[0]);
    for (int n = 1; n < STRIDE; n++)
        for (int byte = 0; byte < 256; byte++)
            tables[n][byte] = tables[n - 1][byte] >> 8 ^ tables[0][(uint8_t)tables[n - 1][byte]];
    uint32_t crc = ~before.crc;
    const uint8_t *next = bytes;
    size_t left = size;
    for (; left >= STRIDE; left -= STRIDE, next += STRIDE) {
        uint64_t carried = crc;
        crc = 0;
        _Pragma("GCC unroll 8") for (int i = 0; i < STRIDE; i++) crc ^=
            tables[STRIDE - 1 - i][next[i] ^ (uint8_t)(carried >> 8 * i)];
    }
    for (; left; left--)
        crc = crc >> 8 ^ tables[0][(uint8_t)crc ^ *next++];
    return (GpDigest){before.size + (int64_t)size, ~crc};
}

bool gp_digest_file(const char *path, GpDigest *digest)
{
    FILE *file = gp_open_file(path, GP_TO_READ);
    *digest = (GpDigest){0};
    if (!file)
        return false;
    while (!feof(file) && !ferror(file)) {
        char block[BLOCK_SIZE];
        *digest = gp_digest_bytes(*digest, block, fread(block, 1, sizeof block, file));
    }
    bool is_read = !ferror(file);
    fclose(file);
    return is_read;
}

bool gp_file_has_digest(const char *path, GpDigest digest)
{
    GpDigest found;
    return gp_file_status(path).size == digest.size && gp_digest_file(path, &found) &&
           gp_same_digest(found, digest);
}
