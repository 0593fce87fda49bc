/* The members that a search adds to an experiment's JSON. */
#include "writers/json.h"
#include "writers/search_writers.h"

static void put_goal(FILE *out, const GpSearch *search)
{
    gp_put_json_string(out, search->maximizes ? "\n    \"maximize\": " : "\n    \"minimize\": ",
                       search->objective);
    fputs(",\n    \"conditions\": [", out);
    for (size_t i = 0; i < search->conditions.count; i++) {
        const GpCondition *it = &search->conditions.items[i];
        gp_put_json_string(out, i ? ", {\"metric\": " : "{\"metric\": ", it->metric);
        gp_put_json_string(out, ", \"relation\": ", gp_relation_of(it));
        gp_put_json_number(out, ", \"limit\": ", it->limit);
        fputc('}', out);
    }
    gp_put_json_strings(out, "],\n    \"where\": ", &search->wheres);
    gp_put_json_number(out, ",\n    \"candidates\": ", search->candidates);
    gp_put_json_number(out, ",\n    \"budget\": ", (double)search->budget);
}

static void put_progress(FILE *out, const GpSearch *search)
{
    gp_put_json_number(out, ",\n    \"confirming_from\": ", (double)search->searched);
    fputs(",\n    \"progress\": [", out);
    for (size_t i = 0; i < search->progress.count; i++) {
        const GpMilestone *it = &search->progress.items[i];
        gp_put_json_number(out,
                           i ? ",\n      {\"used\": " : "\n      {\"used\": ", (double)it->used);
        gp_put_json_number(out, ", \"objective\": ", it->objective);
        fprintf(out, ", \"seems_feasible\": %s}", it->seems_feasible ? "true" : "false");
    }
    fputc(']', out);
}

static void put_finalist(FILE *out, const GpSearch *search, size_t at, GpPointLister *list_point)
{
    const GpFinalist *finalist = &search->finalists.items[at];
    fputc('{', out);
    list_point(out, &search->finals, at);
    gp_put_json_string(out, ",\n      \"verdict\": ", gp_verdicts[finalist->verdict].key);
    if (finalist->difference.count) {
        gp_put_json_number(out, ",\n      \"difference\": {\"mean\": ", finalist->difference.mean);
        gp_put_json_number(out, ", \"half_width\": ", finalist->difference.half_width);
        fputc('}', out);
    }
    fputs(",\n      \"bounds\": [", out);
    for (size_t i = 0; i < finalist->bounds.count; i++)
        gp_put_json_number(out, i ? ", " : "", finalist->bounds.items[i]);
    fputs("]\n    }", out);
}

void gp_put_search_json(FILE *out, const GpStudy *study, GpPointLister *list_point)
{
    const GpSearch *search = study->search;
    gp_put_json_number(out, ",\n  \"replications_used\": ", (double)search->used);
    fputs(",\n  \"best\": ", out);
    if (gp_has_best(search))
        put_finalist(out, search, 0, list_point);
    else
        fputs("null", out);
    fputs(",\n  \"search\": {", out);
    put_goal(out, search);
    gp_put_json_string(out, ",\n    \"conclusion\": ", search->conclusion);
    gp_put_json_string(out, ",\n    \"best_options\": ", search->options);
    fputs(",\n    \"edges\": [", out);
    for (size_t i = 0; i < search->edges.count; i++)
        gp_put_json_string(out, i ? ", " : "", study->sweeps.items[search->edges.items[i]].name);
    fputc(']', out);
    put_progress(out, search);
    fputs(",\n    \"finalists\": [", out);
    for (size_t at = 0; at < search->finalists.count; at++) {
        fputs(at ? ",\n    " : "\n    ", out);
        put_finalist(out, search, at, list_point);
    }
    fputs("]\n  }", out);
}
