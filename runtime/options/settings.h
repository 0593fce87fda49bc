/* --set: the values of a model that the command line can replace. */
#ifndef GP_OPTIONS_SETTINGS_H
#define GP_OPTIONS_SETTINGS_H

#include "options/options.h"
#include "results/study.h"

enum { GP_NO_SETTING = -1 };

typedef struct {
    char text[260];
} GpSettingName;

/* What comes before the = of an assignment, in upper case. */
GpSettingName gp_name_in(const char *assignment);

/* The name is in upper case. */
int gp_find_setting(const GpModel *model, const char *name);

/* The name that was probably meant, or an empty one. */
GpSettingName gp_suggest_setting(const char *name);

/* What is wrong with giving the setting that value, or NULL. */
const char *gp_fault_of_value(const GpSettingInfo *setting, GpValue value);

/* These four complain, if they return false, as the first always does. */
bool gp_complain_of_setting(const char *option, const char *name);
bool gp_check_assignment(const char *option, const char *assignment);
bool gp_check_value(const GpSettingInfo *setting, const char *option, const char *assignment,
                    GpValue value);
bool gp_check_unset(const GpModel *model, int setting, const GpTexts *settings);

/* Lists the names that can be set, with the model's values. */
void gp_print_settings(FILE *out, const GpModel *model);

/* Checks every --set, and adds NAME=VALUE for each. Complains, if it returns false. */
bool gp_read_settings(const GpOptions *options, GpTexts *settings);

/* For GpRunOptions.overrides, from checked settings. `study` may be NULL. */
GpValue *gp_new_overrides(const GpModel *model, const GpTexts *settings, const GpStudy *study,
                          int64_t place);
void gp_free_overrides(const GpModel *model, GpValue *overrides);

#endif
