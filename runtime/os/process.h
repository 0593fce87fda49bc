/* The process: its name, its memory and its terminal. */
#ifndef GP_OS_PROCESS_H
#define GP_OS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

/* What the main thread asks for, and each other thread is given. gp_protect counts on it. */
enum { GP_STACK_SIZE = 8 << 20 };

/* Asks for that stack, and makes a file that grows too large an error like any other. */
void gp_prepare_system(void);

/* The word that started the program, and its last part, with which messages begin. */
const char *gp_program_path(void);
const char *gp_program_name(void);
void gp_rename_program(char *name);

/* No other process that is running on this machine has it. */
int gp_process_number(void);

/* The folder of the executable, with links resolved; "." if that cannot be found. */
const char *gp_own_folder(void);

/* Of the main thread, in bytes; SIZE_MAX if there is no limit. */
size_t gp_stack_size(void);

/* The most that the process has held, in bytes. */
double gp_peak_memory(void);

/* The size is a multiple of the alignment. NULL if there is no room. */
void *gp_aligned_memory(size_t alignment, size_t size);
void gp_free_aligned(void *memory);

/* Zeroed pages straight from the system, aligned to their size and huge if that can be had. NULL if
 * there is no room. */
void *gp_map_pages(size_t size);
void gp_unmap_pages(void *memory, size_t size);

bool gp_is_terminal(FILE *file);

/* Of the terminal on standard error, or 0 if that is not known. */
int gp_terminal_columns(void);

void gp_discard_output(void);

/* Sends standard error into the file, or with NULL back to where it went before. */
void gp_divert_errors(FILE *file);

#endif
