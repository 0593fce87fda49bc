/* The program that is running: its name and its place. */
#ifndef GP_OS_PROGRAM_H
#define GP_OS_PROGRAM_H

#include <stdbool.h>

/* The first call of every main. It may join some words, and returns how many there then are. */
int gp_begin_program(int count, char **words);

/* The word that started the program, and its last part, with which messages begin. */
const char *gp_program_path(void);
const char *gp_program_name(void);
void gp_rename_program(const char *new_name);

/* The folder of the executable, with links resolved; "." if that cannot be found. */
const char *gp_own_folder(void);

/* Whether the name ends as an executable's must on this system. */
bool gp_has_program_suffix(const char *file);

#endif
