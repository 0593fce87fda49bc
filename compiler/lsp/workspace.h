/* The open documents, and the programs that they are parts of. A document that some model includes
 * is understood as a part of that model, whether or not the model is open. */
#ifndef LSP_WORKSPACE_H
#define LSP_WORKSPACE_H

#include "lsp/program.h"

typedef struct {
    Settings settings;
    GHashTable *documents; /* by key */
    GPtrArray *programs;   /* none is a part of another */
    GPtrArray *folders;    /* the paths that the editor has open */
} Workspace;

Workspace *workspace_new(void);
void workspace_free(Workspace *workspace);

/* NULL if it is not open. */
Document *workspace_document(const Workspace *workspace, const char *uri);

/* Takes over the document, which replaces any of the same file. */
void workspace_open(Workspace *workspace, Document *document);
void workspace_close(Workspace *workspace, const Document *document);
void workspace_note_edit(Workspace *workspace, const Document *document);
/* A file that is not open has come, gone or changed. */
void workspace_note_disk(Workspace *workspace);
void workspace_configure(Workspace *workspace, Settings settings);

/* Checks what has changed since the last call. Returns whether anything had. */
bool workspace_update(Workspace *workspace);

/* After an update every document has one. If several models include it, an open one is chosen. */
Program *workspace_program(const Workspace *workspace, const char *key);

static inline Program *program_at(const Workspace *workspace, guint index)
{
    return index < workspace->programs->len ? workspace->programs->pdata[index] : NULL;
}

#endif
