#include "options/settings.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/strings.h"
#include "language/spelling.h"
#include "measure/scratch.h"
#include "results/complaint.h"

/* LIMIT, S$TELLERS, X$PRICE or X7. */
static GpSettingName full_name(const GpSettingInfo *setting)
{
    const char *sna = setting->kind == GP_SET_CAPACITY  ? "S"
                      : setting->kind == GP_SET_INITIAL ? "X"
                                                        : "";
    bool needs_sign = *sna && !isdigit((unsigned char)*setting->name);
    GpSettingName name;
    snprintf(name.text, sizeof name.text, "%s%s%s", sna, needs_sign ? "$" : "", setting->name);
    return name;
}

GpSettingName gp_name_in(const char *assignment)
{
    GpSettingName name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(assignment, "="), assignment);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return name;
}

/* Without a storage's S$, or an ampervariable's &. */
static const char *bare_name(const GpSettingInfo *setting)
{
    return setting->name + (setting->kind == GP_SET_LET);
}

/* Those two also go by their bare names, unless an EQU has that. */
int gp_find_setting(const GpModel *model, const char *name)
{
    int namesake = GP_NO_SETTING;
    for (int i = 0; i < model->setting_count; i++) {
        const GpSettingInfo *setting = &model->settings[i];
        if (!strstr(name, bare_name(setting)))
            continue;
        if (strcmp(full_name(setting).text, name) == 0)
            return i;
        bool is_preferred = setting->kind == GP_SET_CAPACITY ||
                            (setting->kind == GP_SET_LET && namesake == GP_NO_SETTING);
        if (is_preferred && strcmp(bare_name(setting), name) == 0)
            namesake = i;
    }
    return namesake;
}

static GpSettingName short_name(const GpModel *model, int setting)
{
    const char *bare = bare_name(&model->settings[setting]);
    GpSettingName name = full_name(&model->settings[setting]);
    if (!isdigit((unsigned char)*bare) && gp_find_setting(model, bare) == setting)
        snprintf(name.text, sizeof name.text, "%s", bare);
    return name;
}

void gp_print_settings(FILE *out, const GpModel *model)
{
    static const char *const kinds[] = {"EQU", "STORAGE", "INITIAL", "LET"};
    for (int i = 0; i < model->setting_count; i++)
        fprintf(out, "  %-26s %-8s %s\n", short_name(model, i).text, kinds[model->settings[i].kind],
                model->settings[i].value);
}

GpSettingName gp_suggest_setting(const char *name)
{
    const GpModel *model = gp_jobs[0];
    const char *sign = strchr(name, '$');
    GpSpelling spelling = {.typed = sign ? sign + 1 : name};
    int best = GP_NO_SETTING;
    for (int i = 0; i < model->setting_count; i++) {
        gp_spelling_offer(&spelling, model->settings[i].name);
        if (spelling.best == model->settings[i].name)
            best = i;
    }
    return best == GP_NO_SETTING ? (GpSettingName){""} : short_name(model, best);
}

bool gp_complain_of_setting(const char *option, const char *name)
{
    const GpModel *model = gp_jobs[0];
    GpSettingName meant = gp_suggest_setting(name);
    if (*meant.text)
        return gp_complain("%s: unknown name '%s'; did you mean '%s'?", option, name, meant.text);
    if (!model->setting_count)
        return gp_complain("%s: unknown name '%s'; the model has no EQU, STORAGE or INITIAL to "
                           "replace, so give the constant a name, as in 'Limit EQU 5'",
                           option, name);
    gp_complain("%s: unknown name '%s'; the model's names are:", option, name);
    gp_print_settings(stderr, model);
    return false;
}

bool gp_check_assignment(const char *option, const char *assignment)
{
    const char *equals = strchr(assignment, '=');
    if (equals && equals > assignment && equals[1])
        return true;
    return gp_complain("%s needs a name, '=' and a value, not '%s'", option, assignment);
}

const char *gp_fault_of_value(const GpSettingInfo *setting, GpValue value)
{
    double number = value.number;
    if (setting->kind != GP_SET_CAPACITY ||
        (!gp_string_of(value) && number >= 1 && number <= INT32_MAX && number == floor(number)))
        return NULL;
    return "a capacity is a whole number from 1 to 2147483647";
}

bool gp_check_value(const GpSettingInfo *setting, const char *option, const char *assignment,
                    GpValue value)
{
    const char *fault = gp_fault_of_value(setting, value);
    return !fault || gp_complain("%s %s: %s", option, assignment, fault);
}

bool gp_check_unset(const GpModel *model, int setting, const GpTexts *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        if (gp_find_setting(model, gp_name_in(settings->items[i]).text) == setting)
            return gp_complain("%s is given a value twice", gp_name_in(settings->items[i]).text);
    return true;
}

static bool check_setting(const GpModel *model, int setting, const char *assignment)
{
    GpSim *sim = gp_new_scratch_sim(model);
    GpValue value;
    bool is_good = gp_read_constant(sim, strchr(assignment, '=') + 1, &value)
                       ? gp_check_value(&model->settings[setting], "--set", assignment, value)
                       : gp_complain("--set %s: %s", assignment, sim->message);
    gp_free_sim(sim);
    return is_good;
}

bool gp_read_settings(const GpOptions *options, GpTexts *settings)
{
    for (size_t i = 0; i < options->settings.count; i++) {
        const char *assignment = options->settings.items[i];
        GpSettingName name = gp_name_in(assignment);
        bool is_known = false;
        if (!gp_check_assignment("--set", assignment))
            return false;
        const GpModel *const *job = gp_jobs;
        do {
            int setting = gp_find_setting(*job, name.text);
            is_known |= setting != GP_NO_SETTING;
            if (setting != GP_NO_SETTING && !(gp_check_unset(*job, setting, settings) &&
                                              check_setting(*job, setting, assignment)))
                return false;
        } while (*++job);
        if (!is_known)
            return gp_complain_of_setting("--set", name.text);
        gp_keep(settings, "%s%s", name.text, strchr(assignment, '='));
    }
    return true;
}

/* A string that no simulation owns, and so none frees. */
static GpValue detach(GpValue value)
{
    const GpString *string = gp_string_of(value);
    if (string) {
        size_t size = sizeof *string + string->length + 1;
        value.tag = (uintptr_t)memcpy(gp_allocate(size), string, size);
    }
    return value;
}

GpValue *gp_new_overrides(const GpModel *model, const GpTexts *settings, const GpStudy *study,
                          int64_t place)
{
    GpValue *overrides = gp_allocate((size_t)model->setting_count * sizeof *overrides);
    for (int i = 0; i < model->setting_count; i++)
        overrides[i] = gp_unspecified();
    for (size_t i = 0; i < settings->count; i++) {
        int setting = gp_find_setting(model, gp_name_in(settings->items[i]).text);
        GpSim *sim = gp_new_scratch_sim(model);
        GpValue value;
        if (setting != GP_NO_SETTING &&
            gp_read_constant(sim, strchr(settings->items[i], '=') + 1, &value))
            overrides[setting] = detach(value);
        gp_free_sim(sim);
    }
    /* A value is whole if --set would read it so, when it is replayed. */
    for (size_t i = 0; study && i < study->sweeps.count; i++) {
        const GpSweep *sweep = &study->sweeps.items[i];
        if (sweep->texts.count)
            continue;
        double number = gp_value_at(sweep, gp_position_at(study, place, i));
        overrides[gp_find_setting(model, sweep->name)] =
            number == floor(number) ? gp_integer(number) : gp_real(number);
    }
    return overrides;
}

void gp_free_overrides(const GpModel *model, GpValue *overrides)
{
    for (int i = 0; i < model->setting_count; i++)
        free(gp_string_of(overrides[i]));
    free(overrides);
}
