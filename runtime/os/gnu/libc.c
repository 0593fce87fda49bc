/* The parts of os/libc.h that only the GNU C library has. */
#include "os/libc.h"

#include <ctype.h>
#include <string.h>

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

/* Numbers go by their size. One with a leading zero counts as a fraction, and goes by its text. */
int strverscmp(const char *left, const char *right)
{
    size_t same = 0;
    while (left[same] && left[same] == right[same])
        same++;
    size_t start = same;
    while (start > 0 && isdigit((unsigned char)left[start - 1]))
        start--;
    size_t a = digits_at(left + start);
    size_t b = digits_at(right + start);
    if (a && b && a != b && left[start] != '0' && right[start] != '0')
        return a < b ? -1 : 1;
    return strcmp(left + same, right + same);
}

void *mempcpy(void *dst, const void *src, size_t size)
{
    return (char *)memcpy(dst, src, size) + size;
}

int(fputs_unlocked)(const char *text, FILE *file)
{
    return fputs(text, file);
}

size_t(fwrite_unlocked)(const void *items, size_t size, size_t count, FILE *file)
{
    return fwrite(items, size, count, file);
}
