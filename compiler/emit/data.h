/* The table that tells --data what it can replace. */
#ifndef EMIT_DATA_H
#define EMIT_DATA_H

#include "emit/emitter.h"

const char *data_target_rows(Emitter *e);

#endif
