/* The words of commands that are printed for the user to paste. */
#ifndef GP_BASE_QUOTING_H
#define GP_BASE_QUOTING_H

/* A copy for the caller to free, in quotes unless a shell would leave it alone. It is the same on
 * every system, since results hold it. */
char *gp_quoted(const char *word);

#endif
