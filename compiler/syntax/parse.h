/* Text to tree. */
#ifndef SYNTAX_PARSE_H
#define SYNTAX_PARSE_H

#include "source/diagnostics.h"
#include "syntax/tree.h"

typedef struct {
    bool has_dialect; /* otherwise the file's own marks decide */
    GpDialect dialect;
    bool compat;
    const char *encoding; /* of included files; may be NULL */
    /* Where included files may lie, besides the model's folder and the working directory.
     * Ends in NULL; may be NULL. */
    const char *const *allowed_folders;

    /* For an editor. */
    bool takes_notes;
    /* The text that stands in for an included file, or NULL. The function may be NULL. */
    const GString *(*find_unsaved)(const void *editor, const char *path);
    const void *editor;
} ParseOptions;

/* Always returns a deck. A statement with a syntax error is left out, except that a block or a
 * defining command keeps its label and verb with `is_broken` set, so that later passes find the
 * file's other errors and no false ones. */
Deck *parse_deck(Arena *arena, Diagnostics *diagnostics, const SourceFile *file,
                 const ParseOptions *options);

/* The statements in a constant DoCommand string. Every node and message gets the span `where`. */
StmtList parse_command_string(Arena *arena, Diagnostics *diagnostics, const char *text, Span where,
                              bool compat);

/* For a deck with errors that was read as `world` for want of a mark: if it looks like another
 * dialect, adds a note that names the option. */
void suggest_dialect(Diagnostics *diagnostics, const Deck *deck);

#endif
