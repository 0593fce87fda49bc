/* A model may come from anyone. So what it includes, reads and writes is kept to its own folder,
 * the working directory and the folders of --allow-folder. */
#ifndef GP_BASE_CONFINEMENT_H
#define GP_BASE_CONFINEMENT_H

/* Follows the links in as much of the path as exists. The caller frees the result, which is
 * absolute unless it is too long or the working directory is gone. */
char *gp_real_path(const char *path);

/* The end of a real path that follows the innermost allowed folder, or NULL if it lies in none.
 * `home` is the model's folder, and `others` ends in NULL. Either may be NULL. */
const char *gp_confine(const char *path, const char *home, const char *const *others);

/* What the name leads to instead of a file here, or NULL. It is asked before anything is looked up:
 * to look is enough to wake a device, or to log on to another computer as the user. */
const char *gp_forbidden_name(const char *name, const char *home, const char *const *others);

#endif
