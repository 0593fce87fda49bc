#include "options/data.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/confinement.h"
#include "base/format.h"
#include "files/ledger.h"
#include "files/loading.h"
#include "language/spelling.h"
#include "options/settings.h"
#include "results/complaint.h"

typedef struct {
    const char *key;
    GpData data;
} Loaded;

/* MX$RATES, MH2 or FN$SERVICE. */
static GpSettingName full_name(const GpDataTarget *target)
{
    static const char *const snas[GP_CLASS_COUNT] = {[GP_MATRIX] = "MX",
                                                     [GP_HALF_MATRIX] = "MH",
                                                     [GP_BYTE_MATRIX] = "MB",
                                                     [GP_FLOAT_MATRIX] = "ML",
                                                     [GP_FUNCTION] = "FN"};
    GpSettingName name;
    snprintf(name.text, sizeof name.text, "%s%s%s", snas[target->entity.class],
             isdigit((unsigned char)*target->name) ? "" : "$", target->name);
    return name;
}

static bool is_called(const GpDataTarget *target, const char *name)
{
    return strcmp(target->name, name) == 0 || strcmp(full_name(target).text, name) == 0;
}

#define EACH_TARGET(target, job)                           \
    for (const GpModel *const *job = gp_jobs; *job; job++) \
        for (const GpDataTarget *target = (*job)->targets; target->name; target++)

bool gp_takes_data(const char *name)
{
    EACH_TARGET(target, job)
    if (is_called(target, name))
        return true;
    return false;
}

void gp_print_data_names(FILE *out, const GpModel *model)
{
    const char *heading = "\nNames for --data:\n";
    for (const GpDataTarget *it = model->targets; it->name; it++) {
        if (it->obstacle)
            continue;
        fprintf(out, "%s  %-26s ", heading,
                isdigit((unsigned char)*it->name) ? full_name(it).text : it->name);
        heading = "";
        if (it->entity.class == GP_FUNCTION)
            fprintf(out, "FUNCTION %c%s\n", it->is_continuous ? 'C' : 'D',
                    it->is_random ? ", random" : "");
        else if (it->extents[0] && it->extents[1])
            fprintf(out, "MATRIX   %d by %d\n", it->extents[0], it->extents[1]);
        else
            fputs("MATRIX\n", out);
    }
}

static bool complain_of_name(const char *name)
{
    const char *sign = strchr(name, '$');
    GpSpelling spelling = {.typed = sign ? sign + 1 : name};
    EACH_TARGET(target, job)
    gp_spelling_offer(&spelling, target->name);
    if (spelling.best)
        return gp_complain("--data: unknown name '%s'; did you mean '%s'?", name, spelling.best);
    gp_complain("--data: unknown name '%s'; it takes the model's matrices and functions", name);
    gp_print_data_names(stderr, gp_jobs[0]);
    return false;
}

static bool check_name(const char *name)
{
    const GpDataTarget *first = NULL;
    EACH_TARGET(target, job)
    {
        if (!is_called(target, name))
            continue;
        first = first ? first : target;
        if (target->entity.class != first->entity.class)
            return gp_complain("--data: %s may mean two things; write %s or %s", name,
                               full_name(first).text, full_name(target).text);
        if (target->obstacle)
            return gp_complain("--data cannot replace %s: %s", name, target->obstacle);
    }
    return first || complain_of_name(name);
}

bool gp_enter_data_file(const GpOptions *options, const char *name, const char *path,
                        GpResult *result)
{
    GpDataOrigin file = {.name = gp_keep(&result->texts, "%s", name),
                         .path = gp_keep(&result->texts, "%s", path)};
    gp_digest_file(path, &file.digest);
    GP_PUSH(result->origin.data, file);
    char *real = gp_real_path(path);
    gp_enter_opening(options->outputs.ledger, real, path);
    gp_enter_reading(options->outputs.ledger, real);
    free(real);
    return gp_outputs_spare(&options->outputs, path);
}

GpDigest gp_digest_of_data(const GpOrigin *origin)
{
    GpDigest all = {0};
    for (size_t i = 0; i < origin->data.count; i++)
        all = gp_digest_bytes(all, &origin->data.items[i].digest.crc, sizeof all.crc);
    return all;
}

/* What the files of one scenario are loaded with. */
typedef struct {
    GpDataSet *set;
    const GpOptions *options;
    const GpStudy *study;
    GpResult *result;
    int64_t place;
    size_t first; /* of its list */
} Loader;

/* --set, a scenario or a sweep may give a matrix another size. */
static GpShape shape_of(const Loader *loader, const GpModel *model, const GpDataTarget *target)
{
    GpShape shape = gp_shape_of(target);
    for (int i = 0; i < 2; i++) {
        const char *name = target->extent_names[i];
        int setting = name ? gp_find_setting(model, name) : GP_NO_SETTING;
        if (setting == GP_NO_SETTING)
            continue;
        GpValue *overrides =
            gp_new_overrides(model, &loader->result->origin.settings, loader->study, loader->place);
        double extent = overrides[setting].number;
        if (extent >= 1 && extent <= INT32_MAX)
            *(i ? &shape.columns : &shape.rows) = (size_t)extent;
        gp_free_overrides(model, overrides);
    }
    return shape;
}

static bool load(GpData *data, GpShape shape)
{
    GpCsv csv;
    bool is_loaded =
        gp_open_csv(&csv, data->path, data->model->encoding) && gp_load_csv(&csv, shape, data);
    if (!is_loaded)
        gp_complain("%s", csv.fault);
    gp_close_csv(&csv);
    return is_loaded;
}

/* The list gains the file for each definition that has the name. */
static bool add_file(const Loader *loader, const char *name, const char *path)
{
    GpDataSet *set = loader->set;
    bool is_new = true;
    EACH_TARGET(target, job)
    {
        if (!is_called(target, name))
            continue;
        for (size_t i = loader->first; i < set->lists.count; i++)
            if (set->lists.items[i]->target == target)
                return gp_complain("%s is given a file twice", name);
        GpShape shape = shape_of(loader, *job, target);
        char *key =
            gp_format("%p %zu %zu %s", (const void *)target, shape.rows, shape.columns, path);
        GpData *data = &((Loaded *)gp_record_for(&set->loaded, key, sizeof(Loaded)))->data;
        free(key);
        GP_PUSH(set->lists, data);
        if (data->target) {
            is_new = false;
            continue;
        }
        *data = (GpData){.model = *job, .target = target, .path = path};
        if (!load(data, shape))
            return false;
    }
    return !is_new || gp_enter_data_file(loader->options, name, path, loader->result);
}

static bool add_list(const Loader *loader)
{
    const GpTexts *assignments = &loader->set->assignments;
    for (size_t i = 0; i < assignments->count; i++)
        if (!add_file(loader, gp_name_in(assignments->items[i]).text,
                      strchr(assignments->items[i], '=') + 1))
            return false;
    for (size_t i = 0; i < loader->study->sweeps.count; i++) {
        const GpSweep *it = &loader->study->sweeps.items[i];
        if (it->kind == GP_SWEEP_FILE &&
            !(check_name(it->name) &&
              add_file(loader, it->name,
                       it->texts.items[gp_position_at(loader->study, loader->place, i)])))
            return false;
    }
    GP_PUSH(loader->set->lists, NULL);
    return true;
}

static bool has_scenarios(const GpStudy *study)
{
    return study->sweeps.count && study->sweeps.items[0].kind == GP_SWEEP_SCENARIOS;
}

bool gp_load_data(GpDataSet *set, const GpOptions *options, const GpStudy *study, GpResult *result)
{
    for (size_t i = 0; i < options->data.count; i++) {
        const char *assignment = options->data.items[i];
        GpSettingName name = gp_name_in(assignment);
        if (!gp_check_assignment("--data", assignment) || !check_name(name.text))
            return false;
        gp_keep(&set->assignments, "%s%s", name.text, strchr(assignment, '='));
    }
    size_t count = has_scenarios(study) ? study->sweeps.items[0].values.count : 1;
    for (size_t row = 0; row < count; row++) {
        int64_t place = row ? (int64_t)row * gp_stride_of(study, 0) : 0;
        if (!add_list(&(Loader){set, options, study, result, place, set->lists.count}))
            return false;
        set->list_length = set->lists.count / (row + 1);
    }
    return true;
}

const GpData *const *gp_data_at(const GpDataSet *set, const GpStudy *study, int64_t place)
{
    size_t row = has_scenarios(study) ? gp_position_at(study, place, 0) : 0;
    return set->list_length > 1 ? set->lists.items + row * set->list_length : NULL;
}

void gp_free_data(GpDataSet *set)
{
    for (size_t i = 0; i < set->loaded.records.count; i++)
        gp_unload(&((Loaded *)set->loaded.records.items[i])->data);
    gp_free_dictionary(&set->loaded);
    gp_free_texts(&set->assignments);
    free(set->lists.items);
}
