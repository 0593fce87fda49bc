/* Windows converts between its code pages and UTF-16. It knows them by number, and iconv by name.
 */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "os/text.h"
#include "os/windows/system.h"

/* The numbers that Windows gives these, although its functions take none of them. */
enum { UTF16LE = 1200, UTF16BE, UTF32LE = 12000, UTF32BE, ISO_8859 = 28590 };
enum { MARK = 0xFEFF, FIRST_PAIRED = 0x10000, LAST_CHARACTER = 0x10FFFF };

typedef struct {
    const char *name;
    UINT page;
    bool has_mark;
} Encoding;

struct GpConverter {
    Encoding to, from;
};

typedef struct {
    wchar_t *units;
    int count;
} Wide;

static const Encoding named[] = {
    {"UTF8", CP_UTF8, false},    {"UTF16", UTF16LE, true},      {"UTF16LE", UTF16LE, false},
    {"UTF16BE", UTF16BE, false}, {"UTF32", UTF32LE, true},      {"UTF32LE", UTF32LE, false},
    {"UTF32BE", UTF32BE, false}, {"UCS2LE", UTF16LE, false},    {"UCS2BE", UTF16BE, false},
    {"ASCII", 20127, false},     {"USASCII", 20127, false},     {"LATIN1", 28591, false},
    {"LATIN2", 28592, false},    {"KOI8R", 20866, false},       {"KOI8U", 21866, false},
    {"MACINTOSH", 10000, false}, {"MACCYRILLIC", 10007, false}, {"SHIFTJIS", 932, false},
    {"SJIS", 932, false},        {"EUCJP", 20932, false},       {"GBK", 936, false},
    {"GB2312", 936, false},      {"EUCKR", 949, false},         {"BIG5", 950, false}};

static const Encoding numbered[] = {{"CP", 0, false},
                                    {"WINDOWS", 0, false},
                                    {"IBM", 0, false},
                                    {"ISO8859", ISO_8859, false},
                                    {"", 0, false}};

static bool find_encoding(const char *name, Encoding *encoding)
{
    char bare[32] = "";
    for (size_t length = 0; *name && length < sizeof bare - 1; name++)
        if (isalnum((unsigned char)*name))
            bare[length++] = (char)toupper((unsigned char)*name);
    for (size_t i = 0; i < ARRAYSIZE(named); i++) {
        *encoding = named[i];
        if (strcmp(bare, encoding->name) == 0)
            return true;
    }
    for (size_t i = 0; i < ARRAYSIZE(numbered); i++) {
        *encoding = numbered[i];
        size_t length = strlen(encoding->name);
        if (strncmp(bare, encoding->name, length) == 0 && isdigit((unsigned char)bare[length]))
            return IsValidCodePage(encoding->page += strtoul(bare + length, NULL, 10));
    }
    return false;
}

GpConverter *gp_open_converter(const char *to, const char *from)
{
    GpConverter found;
    errno = EINVAL;
    bool is_known = find_encoding(to, &found.to) && find_encoding(from, &found.from);
    GpConverter *converter = is_known ? malloc(sizeof found) : NULL;
    if (converter)
        *converter = found;
    return converter;
}

void gp_close_converter(GpConverter *converter)
{
    free(converter);
}

/* The bytes in a unit of UTF-16 or UTF-32, and 0 for a code page. */
static int unit_size(UINT page)
{
    return page == UTF16LE || page == UTF16BE ? 2 : page == UTF32LE || page == UTF32BE ? 4 : 0;
}

static int shift_of_byte(UINT page, int index)
{
    return CHAR_BIT * (page == UTF16BE || page == UTF32BE ? unit_size(page) - 1 - index : index);
}

static bool decode_units(Encoding *from, const char *text, int length, Wide *wide)
{
    int size = unit_size(from->page);
    for (int at = 0; at + size <= length; at += size) {
        uint32_t unit = 0;
        for (int i = 0; i < size; i++)
            unit |= (uint32_t)(unsigned char)text[at + i] << shift_of_byte(from->page, i);
        bool is_mark = from->has_mark && unit == MARK;
        from->has_mark = false;
        if (unit > LAST_CHARACTER)
            return false;
        if (unit >= FIRST_PAIRED) {
            wide->units[wide->count++] = HIGH_SURROGATE_START + ((unit - FIRST_PAIRED) >> 10);
            unit = LOW_SURROGATE_START + (unit & 0x3FF);
        }
        if (!is_mark)
            wide->units[wide->count++] = (wchar_t)unit;
    }
    return length % size == 0;
}

/* Windows does not say where the wrong bytes are, so it is asked a line at a time. */
static bool decode(Encoding *from, const char *text, int length, Wide *wide)
{
    if (unit_size(from->page))
        return decode_units(from, text, length, wide);
    for (const char *end = text + length; text < end;) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        int size = (int)((line_end ? line_end + 1 : end) - text);
        int count = MultiByteToWideChar(from->page, MB_ERR_INVALID_CHARS, text, size,
                                        wide->units + wide->count, size);
        if (!count)
            return false;
        wide->count += count;
        text += size;
    }
    return true;
}

static void put_unit(UINT page, uint32_t unit, FILE *out)
{
    for (int i = 0; out && i < unit_size(page); i++)
        putc((unsigned char)(unit >> shift_of_byte(page, i)), out);
}

static void encode_units(Encoding *to, Wide wide, FILE *out)
{
    if (to->has_mark)
        put_unit(to->page, MARK, out);
    to->has_mark = false;
    for (int i = 0; i < wide.count; i++) {
        uint32_t unit = wide.units[i];
        if (unit_size(to->page) == 4 && IS_HIGH_SURROGATE(unit) && i + 1 < wide.count)
            unit = FIRST_PAIRED + ((unit & 0x3FF) << 10) + (wide.units[++i] & 0x3FF);
        put_unit(to->page, unit, out);
    }
}

static bool encode(Encoding *to, Wide wide, FILE *out)
{
    if (!wide.count)
        return true;
    if (unit_size(to->page)) {
        encode_units(to, wide, out);
        return true;
    }
    bool is_utf8 = to->page == CP_UTF8;
    DWORD flags = is_utf8 ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS;
    BOOL has_lost = FALSE;
    int size = WideCharToMultiByte(to->page, flags, wide.units, wide.count, NULL, 0, NULL,
                                   is_utf8 ? NULL : &has_lost);
    char *bytes = size && !has_lost ? malloc((size_t)size) : NULL;
    if (!bytes)
        return false;
    WideCharToMultiByte(to->page, flags, wide.units, wide.count, bytes, size, NULL, NULL);
    if (out)
        fwrite(bytes, 1, (size_t)size, out);
    free(bytes);
    return true;
}

bool gp_convert(GpConverter *converter, const char *text, size_t length, FILE *out)
{
    errno = EFBIG;
    Wide wide = {length < INT_MAX ? malloc((length + 1) * sizeof(wchar_t)) : NULL, 0};
    if (!wide.units)
        return false;
    bool is_valid = decode(&converter->from, text, (int)length, &wide);
    is_valid &= encode(&converter->to, wide, out);
    free(wide.units);
    if (!is_valid)
        errno = EILSEQ;
    return is_valid && !(out && ferror(out));
}
