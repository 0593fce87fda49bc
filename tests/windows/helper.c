/* Does under Wine what other Windows programs would do to gpssc.
 *
 *   helper hold FILE      keeps the file open as a spreadsheet does, until its input ends
 *   helper desktop        keeps the desktop open likewise
 *   helper words WORD...  prints its arguments in UTF-8, one on a line
 *   helper browse FILE    stands in for the browser, and copies the page to FILE.shown */
#include <stdio.h>
#include <windows.h>

enum { MOST_BYTES = 4096 };

static int hold(HANDLE handle)
{
    if (handle == INVALID_HANDLE_VALUE)
        return 1;
    puts("held");
    fflush(stdout);
    getchar();
    return 0;
}

static int print_words(wchar_t **words)
{
    for (char word[MOST_BYTES]; *words; words++) {
        WideCharToMultiByte(CP_UTF8, 0, *words, -1, word, sizeof word, NULL, NULL);
        puts(word);
    }
    return 0;
}

/* The copy gets its name once it is whole. */
static int browse(const wchar_t *path)
{
    wchar_t part[MOST_BYTES], whole[MOST_BYTES];
    swprintf(part, MOST_BYTES, L"%ls.part", path);
    swprintf(whole, MOST_BYTES, L"%ls.shown", path);
    return !CopyFileW(path, part, FALSE) || !MoveFileW(part, whole);
}

int wmain(int count, wchar_t **words);

int wmain(int count, wchar_t **words)
{
    if (count == 2 && wcscmp(words[1], L"desktop") == 0)
        return hold(GetDesktopWindow());
    if (count < 3)
        return 2;
    if (wcscmp(words[1], L"hold") == 0)
        return hold(CreateFileW(words[2], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL,
                                OPEN_EXISTING, 0, NULL));
    return wcscmp(words[1], L"browse") == 0 ? browse(words[2]) : print_words(words + 2);
}
