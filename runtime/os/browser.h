/* The user's default browser. */
#ifndef GP_OS_BROWSER_H
#define GP_OS_BROWSER_H

#include <stdbool.h>

/* The path is resolved. False if there is no browser to be had. */
bool gp_show_in_browser(const char *path);

#endif
