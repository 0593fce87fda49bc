/* All that a translated model sees of the runtime. */
#ifndef GPSSC_H
#define GPSSC_H

#include "core/script.h"
#include "core/steady.h"
#include "core/strings.h"
#include "entities/all.h"
#include "plus/procedures.h"
#include "reader/reader.h"
#include "run/collector.h"
#include "run/integration.h"
#include "run/run.h"

#endif
