#ifndef GP_BASE_FAREWELL_H
#define GP_BASE_FAREWELL_H

#include <stdio.h>

/* For --ask. A window that was opened for the run closes with it, and its messages would be lost.
 */
static inline void gp_wait_for_enter(void)
{
    fflush(stdout);
    fputs("Press Enter to close.", stderr);
    fflush(stderr);
    for (int byte = 0; byte != '\n' && byte != EOF;)
        byte = getchar();
    fputc('\n', stderr);
}

#endif
