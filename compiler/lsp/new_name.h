/* What stands in the way of giving a name another spelling. */
#ifndef LSP_NEW_NAME_H
#define LSP_NEW_NAME_H

#include "lsp/names.h"

/* Each returns the reason against it, or NULL. */
const char *check_old_name(Arena *arena, const Program *program, const Name *name);
const char *check_new_name(Arena *arena, Program *program, const Name *name, const char *text);

#endif
