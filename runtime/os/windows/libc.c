/* What the C library of Windows lacks of os/libc.h, and the functions that it does badly. */
#include "os/libc.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "os/editing.h"
#include "os/process.h"

enum { SHORT_TEXT = 1024 };

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *stpncpy(char *to, const char *from, size_t size)
{
    size_t length = strnlen(from, size);
    return memset(mempcpy(to, from, length), 0, size - length);
}

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size)
{
    const char *start = bytes;
    if (!part_size)
        return (void *)start;
    for (const char *at = start; part_size <= size - (size_t)(at - start); at++) {
        at = memchr(at, *(const char *)part, size - (size_t)(at - start) - part_size + 1);
        if (!at || memcmp(at, part, part_size) == 0)
            return (void *)at;
    }
    return NULL;
}

double __lgamma_r(double x, int *sign);

double lgamma_r(double x, int *sign)
{
    return __lgamma_r(x, sign);
}

void flockfile(FILE *file)
{
    _lock_file(file);
}

/* Read as a file, the console of Windows 10 gives a NUL for each letter beyond ASCII. */
static int next_typed_byte(void)
{
    static char *line;
    static size_t next;
    if (!line && !(line = gp_edit_line(&(GpEditor){.prompt = ""})))
        return EOF;
    if (line[next])
        return (unsigned char)line[next++];
    free(line);
    line = NULL;
    next = 0;
    return '\n';
}

int(getc_unlocked)(FILE *file)
{
    if (file->_cnt <= 0 && file == stdin && gp_is_terminal(file))
        return next_typed_byte();
    return _getc_nolock(file);
}

int(putc_unlocked)(int byte, FILE *file)
{
    return _putc_nolock(byte, file);
}

/* Every printf ends here. MinGW's own puts out a byte at a time, which for a console or standard
 * error is a call of the system for each, and lets the lines of two threads mingle. */
int __mingw_vfprintf(FILE *restrict file, const char *restrict format, va_list arguments)
{
    char start[SHORT_TEXT];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(start, sizeof start, format, arguments);
    size_t size = (size_t)length;
    char *text = length < 0 ? NULL : size < sizeof start ? start : malloc(size + 1);
    if (text && text != start)
        vsnprintf(text, size + 1, format, again);
    va_end(again);
    bool is_written = text && fwrite(text, 1, size, file) == size;
    if (text != start)
        free(text);
    return is_written ? length : -1;
}

typedef int Order(const void *left, const void *right);

static void merge_sort(char *items, size_t count, size_t size, Order *order, char *room)
{
    if (count < 2)
        return;
    char *right = items + count / 2 * size;
    const char *end = items + count * size;
    merge_sort(items, count / 2, size, order, room);
    merge_sort(right, count - count / 2, size, order, room);
    const char *left_end = mempcpy(room, items, (size_t)(right - items));
    for (char *left = room; left < left_end; items += size) {
        char **least = right < end && order(left, right) > 0 ? &right : &left;
        memcpy(items, *least, size);
        *least += size;
    }
}

/* Equal items keep their order, as with the GNU C library, so that both systems print the same.
 * The parameters are named as in stdlib.h. */
void qsort(void *base, size_t numOfElements, size_t sizeOfElements, Order *compare)
{
    char *room = malloc(numOfElements / 2 * sizeOfElements + 1);
    if (!room)
        abort();
    merge_sort(base, numOfElements, sizeOfElements, compare, room);
    free(room);
}
