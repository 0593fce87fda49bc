/* The C library has no files in memory. A scratch file stands in, which Windows keeps off the disk
 * while it can. */
#include <stdatomic.h>
#include <stdlib.h>

#include "os/files.h"
#include "os/program.h"
#include "os/text.h"

enum { LARGEST_SPARE = 1 << 16 };

/* To make a file costs far more than to write a short text, and so one is kept for the next. */
static FILE *_Atomic spare;

/* The caller will speak of memory, which alone would mislead. */
static void complain(void)
{
    fprintf(stderr, "%s: error: cannot keep text in the folder that TEMP names: %s\n",
            gp_program_name(), gp_cause());
}

bool gp_open_memory(GpText *text)
{
    FILE *file = atomic_exchange(&spare, NULL);
    *text = (GpText){.file = file ? file : gp_open_scratch_file()};
    if (!text->file)
        complain();
    return text->file;
}

bool gp_close_memory(GpText *text)
{
    FILE *file = text->file;
    bool is_whole = fflush(file) == 0 && !ferror(file);
    if (!is_whole)
        complain();
    text->size = (size_t)gp_file_position(file);
    text->bytes = calloc(text->size + 1, 1);
    rewind(file);
    is_whole = is_whole && text->bytes && fread(text->bytes, 1, text->size, file) == text->size;
    rewind(file);
    if (text->size <= LARGEST_SPARE)
        file = atomic_exchange(&spare, file);
    if (file)
        fclose(file);
    return is_whole;
}

FILE *gp_read_memory(char *bytes, size_t size)
{
    FILE *file = gp_open_scratch_file();
    if (file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0) {
        rewind(file);
        return file;
    }
    complain();
    if (file)
        fclose(file);
    return NULL;
}
