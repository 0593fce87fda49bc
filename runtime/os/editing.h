/* A line that is typed at a terminal, with whatever editing the system offers. */
#ifndef GP_OS_EDITING_H
#define GP_OS_EDITING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *prompt;
    char *word_breaks;

    /* Gives in turn each word that begins with the prefix, which stands in the line at `start`, and
     * then NULL. The caller frees the word. */
    char *(*next_match)(const char *line, size_t start, const char *prefix, bool is_first);
} GpEditor;

/* The caller frees the line. NULL at the end of the input, and perhaps after Ctrl-C. */
char *gp_edit_line(const GpEditor *editor);

#endif
