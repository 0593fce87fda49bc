#include "results/complaint.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "os/files.h"

bool gp_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: error: ", gp_program_name());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool gp_complain_of_writing(const char *path)
{
    return gp_complain("cannot write %s: %s", path, gp_cause());
}

void gp_remark(const char *kind, const char *text)
{
    fprintf(stderr, "%s: %s: %s\n", gp_program_name(), kind, text);
}
