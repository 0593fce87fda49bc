#include "experiment/main_figures.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "entities/all.h"
#include "reader/expression.h"
#include "results/study.h"

typedef struct {
    const char *sna;
    GpFigure *figure;
    double unused; /* its value for an entity that is never used */
} MainFigure;

static double saved_number(GpSim *sim, GpEntity *entity, GpAudience audience)
{
    (void)sim, (void)audience;
    GpValue value = ((GpSavevalue *)entity)->value;
    return value.tag < GP_UNSPECIFIED ? value.number : NAN;
}

static const MainFigure main_figures[GP_CLASS_COUNT][GP_RANKS_PER_CLASS] = {
    [GP_SAVEVALUE] = {{"X", saved_number, 0}},
    [GP_HALF_SAVEVALUE] = {{"XH", saved_number, 0}},
    [GP_BYTE_SAVEVALUE] = {{"XB", saved_number, 0}},
    [GP_FLOAT_SAVEVALUE] = {{"XL", saved_number, 0}},
#define GP_ON_MAIN(class, key, place, unused, id) \
    [GP_##class][(place)-1] = {#id, gp_##class##_##key, unused},
#include "language/figures.def"
};

/* The series is named as the SNA is written: QT$LINE, or QT3. */
static void log_figure(GpSim *sim, GpBytes *log, GpEntity *entity, const MainFigure *it, int rank)
{
    char text[GP_MAX_WORD + sizeof "XH$"];
    const char *name = gp_entity_name(sim, entity);
    char *end = stpcpy(text, it->sna);
    if (name)
        *stpncpy(stpcpy(end, "$"), name, strnlen(name, GP_MAX_WORD)) = '\0';
    else
        sprintf(end, "%" PRId64, entity->number);
    double value = it->figure(sim, entity, GP_FOR_METRIC);
    gp_log(log, (GpLogLine){GP_LOG_METRIC, rank, value, .absent = it->unused}, text);
}

void gp_log_main_figures(GpSim *sim, bool with_savevalues, GpBytes *log)
{
    static const GpClass classes[] = {GP_FACILITY,       GP_QUEUE,          GP_STORAGE,
                                      GP_TABLE,          GP_USER_CHAIN,     GP_SAVEVALUE,
                                      GP_HALF_SAVEVALUE, GP_BYTE_SAVEVALUE, GP_FLOAT_SAVEVALUE};
    sim->is_observed = true;
    for (int i = 0; i < (int)GP_COUNT_OF(classes); i++) {
        const GpRegistry *registry = &sim->registries[classes[i]];
        const MainFigure *figures = main_figures[classes[i]];
        if (classes[i] == GP_SAVEVALUE && !with_savevalues)
            break;
        for (size_t at = 0; at < registry->all.count; at++)
            for (int j = 0; j < GP_RANKS_PER_CLASS && figures[j].sna; j++)
                log_figure(sim, log, registry->all.items[at], &figures[j],
                           i * GP_RANKS_PER_CLASS + j);
    }
    sim->is_observed = false;
}
