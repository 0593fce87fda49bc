/* Values that no transaction can change. Each is computed where it is first needed, and kept until
 * the run ends. */
#ifndef GP_CORE_STEADY_H
#define GP_CORE_STEADY_H

#include "core/script.h"

typedef struct GpSteady {
    GpRegister value;
    bool is_kept;
    struct GpSteady *earlier;
} GpSteady;

/* Does nothing between runs, or for an observer. */
GP_COLD void gp_keep_steady(GpSim *sim, GpSteady *steady);
void gp_forget_steady(GpSim *sim);

/* Lowers sim->has_divided_by_zero for an observer, and returns what it was. No kept value then
 * hides such a division from it. */
bool gp_lower_division_flag(GpSim *sim);

/* Generated code has an array of them among its homes. */
#define GP_STEADY_AT(sim, index) ((GpSteady *)((char *)(sim) + GP_HOME_OF(steady)) + (index))
#define GP_STEADY(sim, index, member, ...)                           \
    ((GP_LIKELY(GP_STEADY_AT(sim, index)->is_kept)                   \
          ? (void)0                                                  \
          : (GP_STEADY_AT(sim, index)->value.member = (__VA_ARGS__), \
             gp_keep_steady(sim, GP_STEADY_AT(sim, index)))),        \
     GP_STEADY_AT(sim, index)->value.member)

#endif
