#include "os/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>

bool gp_open_memory(GpText *text)
{
    *text = (GpText){0};
    text->file = open_memstream(&text->bytes, &text->size);
    return text->file;
}

bool gp_close_memory(GpText *text)
{
    return fclose(text->file) == 0 && text->bytes;
}

FILE *gp_read_memory(char *bytes, size_t size)
{
    return fmemopen(bytes, size, "r");
}

GpConverter *gp_open_converter(const char *to, const char *from)
{
    iconv_t converter = iconv_open(to, from);
    return (intptr_t)converter == -1 ? NULL : (GpConverter *)converter;
}

void gp_close_converter(GpConverter *converter)
{
    iconv_close((iconv_t)converter);
}

bool gp_convert(GpConverter *converter, const char *text, size_t length, FILE *out)
{
    for (char *next = (char *)text; length > 0;) {
        char block[BUFSIZ];
        char *end = block;
        size_t room = sizeof block;
        bool is_valid =
            iconv((iconv_t)converter, &next, &length, &end, &room) != (size_t)-1 || errno == E2BIG;
        size_t size = sizeof block - room;
        if ((out && fwrite(block, 1, size, out) < size) || !is_valid)
            return false;
    }
    return true;
}
