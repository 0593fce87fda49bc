#include "host/asking.h"

#include <string.h>

#include "core/model.h"

static const GpModel *job_that(GpStartKind start)
{
    for (const GpModel *const *job = gp_jobs; *job; job++)
        if ((*job)->start == start)
            return *job;
    return NULL;
}

/* Someone who comes from GPSS World types the whole command. NULL at the end of the input. */
static const char *read_count(void)
{
    static const char verb[] = "START", blanks[] = " \t\r\n";
    static char line[BUFSIZ];
    if (!fgets(line, sizeof line, stdin))
        return NULL;
    for (size_t end = strlen(line); end > 0 && strchr(blanks, line[end - 1]);)
        line[--end] = '\0';
    const char *count = line + strspn(line, blanks);
    if (strncasecmp(count, verb, strlen(verb)) == 0)
        count += strlen(verb);
    return count + strspn(count, blanks);
}

void gp_ask_for_start(GpOptions *options)
{
    const GpModel *missing = job_that(GP_START_MISSING);
    const GpModel *job = missing ? missing : job_that(GP_START_TIMER);
    if (!job || options->start || options->resume)
        return;
    fprintf(stderr, "%s has no START. Type its termination count, such as %s, and press Enter.\n",
            job->title, missing ? "100" : "1 to run its timer once");
    for (const char *count = ""; !*count || !gp_add_option(options, "--start", count);) {
        fputs("START ", stderr);
        count = read_count();
        if (!count || (!*count && !missing)) {
            fputs(count ? "" : "\n", stderr);
            return;
        }
    }
}
