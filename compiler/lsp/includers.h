/* Finds the models on the disk that include a file. */
#ifndef LSP_INCLUDERS_H
#define LSP_INCLUDERS_H

#include "lsp/workspace.h"

/* Adds their programs. The next update drops those that have no open part. */
void add_includers(Workspace *workspace, const char *path, const char *key);

#endif
