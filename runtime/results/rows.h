/* What the parts of a snapshot share: making cells, and adding rows of them. */
#ifndef GP_RESULTS_ROWS_H
#define GP_RESULTS_ROWS_H

#include <math.h>

#include "core/registry.h"
#include "results/result.h"

#define GP_FIGURE(value) ((GpCell){.number = (double)(value)})
#define GP_WORD(string) ((GpCell){.number = NAN, .text = (string)})

/* Makes room at once. Growing step by step would copy a large section on Windows. */
void gp_expect_rows(GpReport *report, GpSectionKind kind, size_t count);

/* Each cell is given by its column: [GP_PLOT_min] = GP_FIGURE(least). Details follow their row. */
#define GP_ADD_ROW(report, kind, ...) gp_add_row(report, kind, (GpRow){__VA_ARGS__})
#define GP_ADD_DETAIL(report, kind, ...) gp_add_detail(report, kind, (GpRow){__VA_ARGS__})
void gp_add_row(GpReport *report, GpSectionKind kind, const GpRow cells);
void gp_add_detail(GpReport *report, GpSectionKind kind, const GpRow cells);

GpCell gp_value_cell(GpReport *report, GpValue value);

/* Its name or else its number, after the SNA of its type if that is not the plain one: XH$N. */
GpCell gp_name_cell(GpReport *report, const GpSim *sim, const GpEntity *entity);

void gp_list_xact(GpReport *report, GpSectionKind kind, GpSim *sim, const GpXact *x);
void gp_list_event_chains(GpReport *report, GpSim *sim, size_t limit);

#endif
