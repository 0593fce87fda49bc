/* Finds the models on the disk that include an open document. */
#ifndef LSP_INCLUDERS_H
#define LSP_INCLUDERS_H

#include "lsp/workspace.h"

/* Adds their programs, unless the document is a whole model. `program` is the one that it has. */
void add_includers(Workspace *workspace, const Program *program, const Document *document);

#endif
