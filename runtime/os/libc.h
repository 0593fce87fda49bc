/* All that gpssc uses of the C library beyond C11, under the usual names. None of it touches the
 * system. A port defines those that its library lacks. */
#ifndef GP_OS_LIBC_H
#define GP_OS_LIBC_H

#include <stdio.h>

/* A port's own files have the library's declarations too. */
// NOLINTBEGIN(readability-redundant-declaration, readability-inconsistent-*)
int strcasecmp(const char *left, const char *right);
int strncasecmp(const char *left, const char *right, size_t most);
int strverscmp(const char *left, const char *right);
size_t strnlen(const char *text, size_t most);
void *mempcpy(void *to, const void *from, size_t size);
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);

double lgamma_r(double x, int *sign);

/* The brackets keep a macro of the same name from expanding. */
char *(stpcpy)(char *to, const char *from);
char *(stpncpy)(char *to, const char *from, size_t size);
void flockfile(FILE *file);
int(getc_unlocked)(FILE *file);
int(putc_unlocked)(int byte, FILE *file);
int(fputs_unlocked)(const char *text, FILE *file);
size_t(fwrite_unlocked)(const void *items, size_t size, size_t count, FILE *file);
// NOLINTEND(readability-redundant-declaration, readability-inconsistent-*)

#endif
