/* The process: its start, its memory and its terminal. */
#ifndef GP_OS_PROCESS_H
#define GP_OS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

#include "os/paths.h"

/* What the main thread asks for, and each other thread is given. gp_protect counts on it. */
enum { GP_STACK_SIZE = 8 << 20 };

/* Asks for that stack, and makes a file that grows too large an error like any other. */
void gp_prepare_system(void);

/* How the name of an executable must end. */
extern const char gp_program_suffix[];

/* How to name a program to the system's shells, or NULL if that is as any other word is quoted. */
const char *gp_command_for(const char *path);

/* For gp_begin_program. Has the standard streams carry plain bytes and show UTF-8, and takes
 * single quotes as a Unix shell does. Returns the new count of words. */
int gp_adapt_process(int count, char **words);
bool gp_find_own_path(char path[static GP_MAX_PATH]);

/* No other process that is running on this machine has it. */
int gp_process_number(void);

/* Of the main thread, in bytes; SIZE_MAX if there is no limit. */
size_t gp_stack_size(void);

/* The most that the process has held, in bytes. */
double gp_peak_memory(void);

/* The size is a multiple of the alignment. NULL if there is no room. */
void *gp_aligned_memory(size_t alignment, size_t size);
void gp_free_aligned(void *memory);

/* Zeroed pages straight from the system, huge if that can be had. NULL if there is no room. */
void *gp_map_pages(size_t size);
void gp_unmap_pages(void *memory, size_t size);

bool gp_is_terminal(FILE *file);

/* Of the terminal on standard error, or 0 if that is not known. */
int gp_terminal_columns(void);

/* Between true and false, a long text goes to a terminal in large pieces. */
void gp_gather_output(bool is_on);

void gp_discard_output(void);

/* Sends standard error into the file, or with NULL back to where it went before. */
void gp_divert_errors(FILE *file);

#endif
