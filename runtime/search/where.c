#include "search/where.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "language/spelling.h"
#include "options/sweeps.h"
#include "results/complaint.h"

enum { DEEPEST = 100 };

/* A linear form is a weight for each sweep, and then a constant. Whoever gets one frees it. */
typedef struct {
    const GpStudy *study;
    const char *text, *at;
    int depth;
    bool has_failed;
} Reader;

static void reject(Reader *reader, const char *reason)
{
    if (!reader->has_failed)
        gp_complain("--where %s: %s", reader->text, reason);
    reader->has_failed = true;
}

static bool scan(Reader *reader, const char *sign)
{
    reader->at += strspn(reader->at, " \t");
    bool is_there = !reader->has_failed && strncmp(reader->at, sign, strlen(sign)) == 0;
    reader->at += is_there ? strlen(sign) : 0;
    return is_there;
}

static bool is_constant(const Reader *reader, const double *form)
{
    for (size_t i = 0; i < reader->study->sweeps.count; i++)
        if (form[i] != 0)
            return false;
    return true;
}

static double *scale(const Reader *reader, double *form, double factor)
{
    for (size_t i = 0; i <= reader->study->sweeps.count; i++)
        form[i] *= factor;
    return form;
}

static void add(const Reader *reader, double *form, double sign, double *other)
{
    for (size_t i = 0; i <= reader->study->sweeps.count; i++)
        form[i] += sign * other[i];
    free(other);
}

static void read_name(Reader *reader, double *form)
{
    const GpStudy *study = reader->study;
    GpTexts texts = {0};
    int length = (int)strcspn(reader->at, " \t+-#*/()<>=");
    const char *name = gp_keep(&texts, "%.*s", length, reader->at);
    int sweep = gp_find_sweep(study, name);
    GpSpelling spelling = {.typed = name};
    reader->at += length;
    for (size_t i = 0; i < study->sweeps.count; i++)
        if (!study->sweeps.items[i].texts.count)
            gp_spelling_offer(&spelling, study->sweeps.items[i].name);
    if (!length)
        reject(reader, "a number or a swept name is missing");
    else if (sweep != GP_NO_SWEEP)
        form[sweep] = 1;
    else if (spelling.best)
        reject(reader, gp_keep(&texts, "%s is not swept; did you mean '%s'?", name, spelling.best));
    else
        reject(reader,
               gp_keep(&texts, "%s is not swept; a condition on a result is --subject-to", name));
    gp_free_texts(&texts);
}

static double *read_sum(Reader *reader);

static double *read_factor(Reader *reader)
{
    size_t size = reader->study->sweeps.count;
    double *form = gp_allocate((size + 1) * sizeof *form);
    if (++reader->depth > DEEPEST) {
        reject(reader, "it is nested too deeply");
    } else if (scan(reader, "-") || scan(reader, "+")) {
        double sign = reader->at[-1] == '-' ? -1 : 1;
        add(reader, form, sign, read_factor(reader));
    } else if (scan(reader, "(")) {
        add(reader, form, 1, read_sum(reader));
        if (!scan(reader, ")"))
            reject(reader, "a ) is missing");
    } else if (isdigit((unsigned char)*reader->at) || *reader->at == '.') {
        char *end = NULL;
        form[size] = strtod(reader->at, &end);
        reader->at = end;
    } else {
        read_name(reader, form);
    }
    reader->depth--;
    return form;
}

static double *read_product(Reader *reader)
{
    size_t size = reader->study->sweeps.count;
    double *form = read_factor(reader);
    while (scan(reader, "#") || scan(reader, "*") || scan(reader, "/")) {
        bool divides = reader->at[-1] == '/';
        double *other = read_factor(reader);
        if (is_constant(reader, other)) {
            scale(reader, form, divides ? 1 / other[size] : other[size]);
        } else if (is_constant(reader, form) && !divides) {
            memcpy(form, scale(reader, other, form[size]), (size + 1) * sizeof *form);
        } else {
            reject(reader, "it is not linear; a search takes any condition as --subject-to");
        }
        free(other);
    }
    return form;
}

static double *read_sum(Reader *reader)
{
    double *form = read_product(reader);
    while (scan(reader, "+") || scan(reader, "-")) {
        double sign = reader->at[-1] == '-' ? -1 : 1;
        add(reader, form, sign, read_product(reader));
    }
    return form;
}

/* The columns of the scenarios follow the first sweep, and move with it. */
static bool moves_with(const GpStudy *study, size_t sweep, size_t axis_sweep)
{
    return gp_is_axis(&study->sweeps.items[sweep]) ? sweep == axis_sweep : axis_sweep == 0;
}

/* Returns what the term leaves to the rule's constant. */
static double make_term(const GpStudy *study, size_t own, const GpAxis *axis, const double *form,
                        GpTerm *term)
{
    const GpSweep *sweep = &study->sweeps.items[own];
    if (sweep->unlisted) {
        double last = form[own] * sweep->step * (double)sweep->unlisted;
        *term = (GpTerm){form[own] * sweep->step, NULL, fmin(0, last), fmax(0, last)};
        return form[own] * sweep->values.items[0];
    }
    *term = (GpTerm){0, gp_allocate((size_t)axis->count * sizeof(double)), INFINITY, -INFINITY};
    for (int64_t step = 0; step < axis->count; step++) {
        int64_t position = axis->positions ? axis->positions[step] : step;
        for (size_t i = 0; i < study->sweeps.count; i++)
            if (moves_with(study, i, own))
                term->table[step] += form[i] * study->sweeps.items[i].values.items[position];
        term->least = fmin(term->least, term->table[step]);
        term->most = fmax(term->most, term->table[step]);
    }
    return 0;
}

/* `rule` comes with the limits of the whole form. False if that has no finite value. */
static bool add_rule(GpSpace *space, const GpStudy *study, const double *form, GpRule rule)
{
    double constant = form[study->sweeps.count];
    double largest = 0;
    rule.size = fabs(constant);
    for (size_t i = 0, axis = 0; i < study->sweeps.count; i++) {
        const GpSweep *sweep = &study->sweeps.items[i];
        double fixed = 0;
        if (gp_count_values(sweep) == 1) {
            fixed = form[i] * sweep->values.items[0];
        } else if (gp_is_axis(sweep)) {
            GpTerm *term = &rule.terms[axis];
            fixed = make_term(study, i, &space->axes[axis++], form, term);
            largest += fabs(term->least) + fabs(term->most);
        }
        constant += fixed;
        rule.size += fabs(fixed);
    }
    rule.least -= constant;
    rule.most -= constant;
    GP_PUSH(space->rules, rule);
    return isfinite(largest + rule.size);
}

static bool read_where(GpSpace *space, const GpStudy *study, const char *text)
{
    static const struct {
        const char *sign;
        double least, most;
    } relations[] = {{"<=", -INFINITY, 0}, {">=", 0, INFINITY}, {"==", 0, 0},
                     {"=", 0, 0},          {"<", -INFINITY, 0}, {">", 0, INFINITY}};
    Reader reader = {study, text, .at = text};
    double *form = read_sum(&reader);
    size_t row = 0;
    while (row < GP_COUNT_OF(relations) && !scan(&reader, relations[row].sign))
        row++;
    if (row < GP_COUNT_OF(relations))
        add(&reader, form, -1, read_sum(&reader));
    if (row == GP_COUNT_OF(relations) || !scan(&reader, "") || *reader.at)
        reject(&reader, "it needs one of <=, >= and = between two sums, in quotes: 'A+2#B<=30'");
    else if (!add_rule(space, study, form,
                       (GpRule){.least = relations[row].least,
                                .most = relations[row].most,
                                .is_strict = !strchr(relations[row].sign, '=')}))
        reject(&reader, "it divides by 0, or its numbers are too large");
    free(form);
    return !reader.has_failed;
}

typedef struct {
    double value;
    int64_t position;
} Step;

static int by_value(const void *left, const void *right)
{
    const Step *a = left;
    const Step *b = right;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* A list may be in any order. */
static int64_t *sort_positions(const GpNumbers *values)
{
    Step *steps = gp_allocate(values->count * sizeof *steps);
    int64_t *positions = gp_allocate(values->count * sizeof *positions);
    for (size_t i = 0; i < values->count; i++)
        steps[i] = (Step){values->items[i], (int64_t)i};
    qsort(steps, values->count, sizeof *steps, by_value);
    for (size_t i = 0; i < values->count; i++)
        positions[i] = steps[i].position;
    free(steps);
    return positions;
}

static bool note_any(void *has_any, const GpSpot *spot)
{
    (void)spot;
    *(bool *)has_any = true;
    return false;
}

static bool complain_of_dead_ends(void)
{
    return gp_complain(
        "--where leaves no points, or so few among so many that they cannot be found; "
        "narrow the sweeps");
}

bool gp_make_space(GpSpace *space, const GpStudy *study, const GpWords *wheres)
{
    for (size_t i = 0; i < study->sweeps.count; i++) {
        const GpSweep *it = &study->sweeps.items[i];
        bool is_ordered = it->kind == GP_SWEEP_PLAIN;
        if (gp_is_axis(it) && gp_count_values(it) > 1)
            space->axes[space->axis_count++] =
                (GpAxis){gp_count_values(it), gp_stride_of(study, i), is_ordered,
                         is_ordered && !it->unlisted ? sort_positions(&it->values) : NULL};
    }
    if (wheres->count && !study->sweeps.count)
        return gp_complain("--where needs --sweep or --scenarios, to give the points");
    for (size_t i = 0; i < wheres->count; i++)
        if (!read_where(space, study, wheres->items[i]))
            return false;
    bool has_any = false;
    if (!gp_walk_space(space, note_any, &has_any))
        return complain_of_dead_ends();
    return has_any || gp_complain("no point of the sweep meets --where");
}

typedef struct {
    GpStudy *study;
    const GpSpace *space;
} Listing;

static bool add_point(void *data, const GpSpot *spot)
{
    const Listing *listing = data;
    gp_add_point(listing->study, gp_place_at(listing->space, spot));
    return listing->study->point_count <= GP_MAX_POINTS;
}

static int by_place(const void *left, const void *right)
{
    int64_t a = ((const GpPoint *)left)->place;
    int64_t b = ((const GpPoint *)right)->place;
    return (a > b) - (a < b);
}

bool gp_add_every_point(GpStudy *study, const GpSpace *space)
{
    if (!gp_walk_space(space, add_point, &(Listing){study, space}))
        return complain_of_dead_ends();
    qsort(study->points, study->point_count, sizeof *study->points, by_place);
    return study->point_count <= GP_MAX_POINTS ||
           gp_complain("--sweep: an experiment may have at most %d points; try a longer step or "
                       "--where, or search with --minimize or --maximize",
                       GP_MAX_POINTS);
}
