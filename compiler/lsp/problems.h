/* The compiler's messages, as the protocol's diagnostics and quick fixes. */
#ifndef LSP_PROBLEMS_H
#define LSP_PROBLEMS_H

#include "lsp/request.h"

/* `shown` has the diagnostics that the editor holds, by URI. Sends those that differ from them, and
 * in any case those of `touched`, which may be NULL. Returns the next `shown`, and frees this. */
json_t *publish_problems(Transport *transport, const Workspace *workspace, json_t *shown,
                         const char *touched);

#endif
