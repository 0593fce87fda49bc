/* The entity that each block acts on, for the log and for explanations. */
#ifndef EMIT_SUBJECTS_H
#define EMIT_SUBJECTS_H

#include "emit/emitter.h"

/* Appends the members of the block's GpBlockInfo that describe it, if it has one. */
void describe_subject(Emitter *e, const Stmt *block, GString *row);

#endif
