#include "experiment/batch.h"

#include <string.h>

void gp_append_bytes(GpBytes *bytes, const void *data, size_t size)
{
    if (!size)
        return;
    while (bytes->count + size > bytes->capacity)
        bytes->items = gp_grow(bytes->items, &bytes->capacity, 1);
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}

void gp_log(GpBytes *log, GpLogLine line, const char *text)
{
    gp_append_bytes(log, &line, sizeof line);
    gp_append_bytes(log, text, strlen(text) + 1);
}

void gp_date_log(GpBytes *log, size_t from, int64_t period)
{
    for (size_t at = from; at < log->count;) {
        memcpy(log->items + at + offsetof(GpLogLine, period), &period, sizeof period);
        at += sizeof(GpLogLine);
        at += strlen(log->items + at) + 1;
    }
}

const char *gp_read_log(const char *at, GpLogLine *line, const char **text)
{
    memcpy(line, at, sizeof *line);
    *text = at + sizeof *line;
    return *text + strlen(*text) + 1;
}
