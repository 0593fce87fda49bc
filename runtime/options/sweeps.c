#include "options/sweeps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "options/settings.h"
#include "results/complaint.h"

/* 10^18, with room for the rounding of so long a range. */
static const int64_t most_places = 1000000000000001000;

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

/* The number of the last value, which a division gives to within rounding. */
static double last_of_range(double from, double to, double step)
{
    double last = floor((to - from) / step);
    if (gp_nth_of_range(from, step, last + 1) <= to)
        return last + 1;
    return last > 0 && gp_nth_of_range(from, step, last) > to ? last - 1 : last;
}

static bool expand_range(const char *assignment, GpSweep *sweep)
{
    GpNumbers *values = &sweep->values;
    double from = values->items[0];
    double to = values->items[1];
    double step = values->count > 2 ? values->items[2] : 1;
    if (from > to)
        return gp_complain("--sweep %s: the range is reversed; did you mean %.15g:%.15g?",
                           assignment, to, from);
    if (step <= 0)
        return gp_complain("--sweep %s: the step must be positive", assignment);
    double last = last_of_range(from, to, step);
    if (last >= GP_MAX_POINTS) {
        sweep->unlisted = (int64_t)fmin(last, 2 * (double)most_places);
        sweep->step = step;
    }
    values->count = 1;
    if (gp_nth_of_range(from, step, 0) <= to)
        values->items[0] = gp_nth_of_range(from, step, 0);
    for (int n = 1; !sweep->unlisted && n <= last; n++)
        GP_PUSH(*values, gp_nth_of_range(from, step, n));
    return true;
}

static bool read_values(const char *assignment, GpSweep *sweep)
{
    GpNumbers *values = &sweep->values;
    const char *text = strchr(assignment, '=') + 1;
    bool is_range = strchr(text, ':') != NULL;
    if (!read_numbers(text, is_range ? ':' : ',', values) || (is_range && values->count > 3))
        return gp_complain("--sweep %s: the values are numbers, as in 1,2,4 or FROM:TO[:STEP]",
                           assignment);
    return !is_range || expand_range(assignment, sweep);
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
    GpSweep *sweep = &study->sweeps.items[study->sweeps.count - 1];
    bool is_good = gp_check_unset(model, setting, settings) && read_values(assignment, sweep);
    /* Its first two values and its last stand for an unlisted range. */
    for (size_t i = 0; is_good && i < (sweep->unlisted ? 3 : sweep->values.count); i++)
        is_good = gp_check_value(
            &model->settings[setting], "--sweep", assignment,
            gp_real(gp_value_at(sweep, sweep->unlisted && i == 2 ? (size_t)sweep->unlisted : i)));
    return is_good;
}

bool gp_read_sweeps(const GpOptions *options, const GpTexts *settings, GpStudy *study)
{
    for (size_t i = 0; i < options->sweeps.count; i++) {
        if (!read_sweep(options->sweeps.items[i], settings, study))
            return false;
        if (gp_count_places(study) > most_places)
            return gp_complain("--sweep %s: the sweeps may have at most 10^18 points; try a longer "
                               "step",
                               options->sweeps.items[i]);
    }
    return true;
}
