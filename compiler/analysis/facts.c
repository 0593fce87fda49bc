/* Calls the passes of the analysis, in order. */
#include "analysis/passes.h"

const Facts *find_facts(const Model *model, FactOptions options)
{
    ReadsCache *reads = reads_cache_new(model);
    Facts *facts = ARENA_NEW(model->arena, Facts);
    facts->model = model;
    facts->flow = flow_build(model);
    facts->assumes_nothing = options.assumes_nothing;
    facts->traits =
        model->rules | (options.assumes_nothing ? GP_ALL_FEATURES : find_features(model, reads));
    facts->pauses_everywhere =
        options.pauses_everywhere || facts->traits & GP_USES_EXECUTE || uses_flag(model, GP_HALTS);
    find_needs(facts);
    find_block_facts(facts, reads);
    find_code_facts(model, options.assumes_nothing, &facts->formulas, &facts->procedures);
    find_homes(facts);
    find_sure_parameters(facts);
    find_steady(facts);
    find_start(facts);
    facts->measurabilities = find_measurability(model);
    return facts;
}
