/* What the files here ask of linux/ or macos/. */
#ifndef GP_OS_POSIX_FLAVOUR_H
#define GP_OS_POSIX_FLAVOUR_H

#include <stddef.h>

/* The command that opens a file in the program that the user has chosen for its kind. */
extern const char gp_opener[];

void gp_prefer_huge_pages(void *memory, size_t size);

#endif
