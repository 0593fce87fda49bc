/* Recognises letters from other alphabets, and the punctuation of word processors. */
#include "syntax/stray_characters.h"

enum { WORD_REACH = 40 };

/* The character in `plain` at the place that `character` has in `fancy`, or NUL. */
static char counterpart(const char *character, const char *fancy, const char *plain)
{
    const char *found = character_length(character) > 1
                            ? g_utf8_strchr(fancy, -1, g_utf8_get_char(character))
                            : NULL;
    if (!found)
        return '\0';
    return plain[g_utf8_pointer_to_offset(fancy, found)];
}

static char latin_twin(const char *character)
{
    return counterpart(character, "АВЕКМНОРСТУХІЈЅаекорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο",
                       "ABEKMHOPCTYXIJSaekopcyxijsABEZHIKMNOPTYXo");
}

static char plain_punctuation(const char *character)
{
    return counterpart(character, "“”„«»‘’′‐‑‒–—−，；（）", "\"\"\"\"\"'''------,;()");
}

const char *latin_spelling(Arena *arena, Text word)
{
    char *latin = arena_alloc(arena, (size_t)word.length + 1);
    for (int at = 0, used = 0; at < word.length; at += character_length(word.chars + at)) {
        latin[used] = word.chars[at];
        if ((unsigned char)latin[used] >= 0x80)
            latin[used] = latin_twin(word.chars + at);
        if (!latin[used++])
            return NULL;
    }
    return latin;
}

static Text word_around(Text text, int index)
{
    int start = index;
    while (start > index - WORD_REACH && is_name_character(text_at(text, start - 1)))
        start--;
    text = text_from(text, start);
    text = text_head(text, text_shown_length(text));
    return take_word(&text, "\n,;()[]$+-*/#=<>");
}

void report_stray_character(Reader *reader, Text text, int index)
{
    Text stray = text_head(text_from(text, index), character_length(text.chars + index));
    unsigned char byte = (unsigned char)stray.chars[0];
    Text word = word_around(text, index);
    const char *latin = latin_spelling(reader->arena, word);
    char plain = plain_punctuation(stray.chars);
    if (plain)
        offer_text(reader, stray, stray, arena_copy(reader->arena, &plain, 1));
    else if (latin && stray.length > 1)
        offer_text(reader, stray, word, latin);
    if (g_ascii_isgraph(byte))
        COMPLAIN(reader, stray, "unexpected '%c'", byte);
    else if (byte < 0x80)
        COMPLAIN(reader, stray, "unexpected control character 0x%02X", byte);
    else if (stray.length == 1)
        COMPLAIN(
            reader, stray,
            "unexpected byte 0x%02X: names are in Latin letters, and a comment starts with ';'",
            byte);
    else if (plain)
        COMPLAIN(reader, stray, TEXT_FORMAT " is a word processor's character; write %c",
                 TEXT_ARGS(stray), plain);
    else if (latin)
        COMPLAIN(reader, stray,
                 "this '" TEXT_FORMAT "' is not the Latin letter; retype the word as %s",
                 TEXT_ARGS(stray), latin);
    else
        COMPLAIN(reader, stray,
                 "unexpected '" TEXT_FORMAT
                 "': names are in Latin letters, and a comment starts with ';'",
                 TEXT_ARGS(stray));
}

bool report_foreign_character(Reader *reader, Text word)
{
    for (int at = 0; at < word.length; at++) {
        if (!g_ascii_isprint(word.chars[at])) {
            report_stray_character(reader, word, at);
            return true;
        }
    }
    return false;
}
