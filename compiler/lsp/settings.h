/* How models are checked: by the options of the command line, and over those the editor's. */
#ifndef LSP_SETTINGS_H
#define LSP_SETTINGS_H

#include <jansson.h>

#include "syntax/parse.h"

typedef struct {
    ParseOptions parse;
    WarningOptions warnings;
} Settings;

/* Applies the members of `object` that it knows. One with a wrong value is passed over, and the
 * result says what is wrong with the last such; otherwise it is NULL. */
const char *settings_apply(Arena *arena, Settings *settings, const json_t *object);

#endif
