#include "options/sweeps.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "options/settings.h"
#include "results/complaint.h"

/* Up to the end of the text, with the separator between them. */
static bool read_numbers(const char *text, char separator, GpNumbers *numbers)
{
    for (char *end = NULL;; text = end + 1) {
        double number = strtod(text, &end);
        if (end == text || !isfinite(number) || (*end && *end != separator))
            return false;
        GP_PUSH(*numbers, number + 0.0);
        if (!*end)
            return true;
    }
}

/* So that 0:1:0.1 has 0.3, and not 0.30000000000000004. */
static double nth_of_range(double from, double step, double n)
{
    double exact = from + n * step;
    double size = fmax(fabs(from), fabs(exact));
    GpDigits digits;
    int decimals = size > 0 ? DBL_DIG - 1 - (int)floor(log10(size)) : 0;
    if (decimals <= 0 || decimals > DBL_MAX_10_EXP)
        return exact;
    snprintf(digits.text, sizeof digits.text, "%.*f", decimals, exact);
    return strtod(digits.text, NULL) + 0.0;
}

static bool expand_range(const char *assignment, GpNumbers *values)
{
    double from = values->items[0];
    double to = values->items[1];
    double step = values->count > 2 ? values->items[2] : 1;
    if (from > to)
        return gp_complain("--sweep %s: the range is reversed; did you mean %.15g:%.15g?",
                           assignment, to, from);
    if (step <= 0)
        return gp_complain("--sweep %s: the step must be positive", assignment);
    values->count = 0;
    /* One value past the limit is enough to have the sweep refused. */
    for (int n = 0; n <= GP_MAX_POINTS && nth_of_range(from, step, n) <= to; n++)
        GP_PUSH(*values, nth_of_range(from, step, n));
    if (!values->count)
        GP_PUSH(*values, from);
    return true;
}

static bool read_values(const char *assignment, GpNumbers *values)
{
    const char *text = strchr(assignment, '=') + 1;
    bool is_range = strchr(text, ':') != NULL;
    if (!read_numbers(text, is_range ? ':' : ',', values) || (is_range && values->count > 3))
        return gp_complain("--sweep %s: the values are numbers, as in 1,2,4 or FROM:TO[:STEP]",
                           assignment);
    return !is_range || expand_range(assignment, values);
}

int gp_find_sweep(const GpStudy *study, const char *name)
{
    int setting = gp_find_setting(gp_jobs[0], gp_name_in(name).text);
    for (size_t i = 0; setting != GP_NO_SETTING && i < study->sweeps.count; i++) {
        const GpSweep *it = &study->sweeps.items[i];
        if (!it->texts.count && gp_find_setting(gp_jobs[0], it->name) == setting)
            return (int)i;
    }
    return GP_NO_SWEEP;
}

static bool read_sweep(const char *assignment, const GpTexts *settings, GpStudy *study)
{
    const GpModel *model = gp_jobs[0];
    GpSettingName name = gp_name_in(assignment);
    int setting = gp_find_setting(model, name.text);
    if (!gp_check_assignment("--sweep", assignment))
        return false;
    if (setting == GP_NO_SETTING)
        return gp_complain_of_setting("--sweep", name.text);
    if (gp_find_sweep(study, name.text) != GP_NO_SWEEP)
        return gp_complain("%s is given a value twice", name.text);
    GP_PUSH(study->sweeps, (GpSweep){.name = gp_keep(&study->texts, "%s", name.text)});
    GpNumbers *values = &study->sweeps.items[study->sweeps.count - 1].values;
    bool is_good = gp_check_unset(model, setting, settings) && read_values(assignment, values);
    for (size_t i = 0; is_good && i < values->count; i++)
        is_good = gp_check_value(&model->settings[setting], "--sweep", assignment,
                                 gp_real(values->items[i]));
    return is_good;
}

bool gp_read_sweeps(const GpOptions *options, const GpTexts *settings, GpStudy *study)
{
    for (size_t i = 0; i < options->sweeps.count; i++) {
        if (!read_sweep(options->sweeps.items[i], settings, study))
            return false;
        if (gp_count_places(study) > GP_MAX_POINTS)
            return gp_complain("--sweep %s: an experiment may have at most %d points; try a longer "
                               "step",
                               options->sweeps.items[i], GP_MAX_POINTS);
    }
    return true;
}
