/* A language server. It checks models as they are typed, and never runs one. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include <stdio.h>

#include "syntax/parse.h"

/* Serves an editor over binary streams, until it says `exit` or its input ends. The editor's own
 * settings go over the given ones. Returns whether it had asked for a shutdown first. */
bool lsp_serve(FILE *in, FILE *out, ParseOptions parse, WarningOptions warnings);

#endif
