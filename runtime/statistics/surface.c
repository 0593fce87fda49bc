/* RSM_FitSurfaceToData: fits a response surface by least squares, and says where to go next.
 *
 * Levels are coded, so that the experimental region runs from -1 to 1 in each factor. */
#include "statistics/analysis.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "statistics/variance.h"

enum { MAX_COEFFICIENTS = (GP_MAX_FACTORS + 1) * (GP_MAX_FACTORS + 2) / 2 };

/* Relative to the numbers that it came from, anything smaller is the work of rounding. */
#define NEGLIGIBLE 1e-11

/* Coordinate 0 is always 1, and the factors follow. */
typedef struct {
    double at[GP_MAX_FACTORS + 1];
} Point;

typedef struct {
    Point point;
    double yield;
} Run;

typedef struct {
    GP_ARRAY(Run) runs;
    int factor_count;
    Point centre, half_ranges;
    double sense, largest_yield;
} Region;

/* The sum of weights[i][j] * at[i] * at[j] for i <= j. A plane has only row 0. */
typedef struct {
    double weights[GP_MAX_FACTORS + 1][GP_MAX_FACTORS + 1];
    int coefficient_count;
} Surface;

/* Symmetric equations; column `size` is their right side. */
typedef struct {
    int size;
    double rows[MAX_COEFFICIENTS][MAX_COEFFICIENTS + 1];
} Equations;

static double significant(double number, double scale)
{
    return fabs(number) <= NEGLIGIBLE * scale ? 0 : number;
}

/* Elimination without exchanges, which fails unless the equations are positive definite. */
static bool solve(Equations equations, double *solution)
{
    int size = equations.size;
    for (int i = 0; i < size; i++)
        solution[i] = fabs(equations.rows[i][i]);
    for (int i = 0; i < size; i++) {
        if (!(significant(equations.rows[i][i], solution[i]) > 0))
            return false;
        for (int row = 0; row < size; row++) {
            double ratio = equations.rows[row][i] / equations.rows[i][i];
            for (int column = i; row != i && column <= size; column++)
                equations.rows[row][column] -= ratio * equations.rows[i][column];
        }
    }
    for (int i = 0; i < size; i++)
        solution[i] = equations.rows[i][size] / equations.rows[i][i];
    return true;
}

/* False if the runs do not determine a surface of this degree. */
static bool fit(const Region *region, int degree, Surface *surface)
{
    Equations normal = {0};
    struct {
        int i, j;
    } terms[MAX_COEFFICIENTS];
    for (int i = 0; i <= (degree == 1 ? 0 : region->factor_count); i++)
        for (int j = i; j <= region->factor_count; j++, normal.size++) {
            terms[normal.size].i = i;
            terms[normal.size].j = j;
        }
    for (size_t n = 0; n < region->runs.count; n++) {
        const Run *run = &region->runs.items[n];
        double values[MAX_COEFFICIENTS + 1];
        for (int t = 0; t < normal.size; t++)
            values[t] = run->point.at[terms[t].i] * run->point.at[terms[t].j];
        values[normal.size] = run->yield;
        for (int row = 0; row < normal.size; row++)
            for (int column = 0; column <= normal.size; column++)
                normal.rows[row][column] += values[row] * values[column];
    }
    double coefficients[MAX_COEFFICIENTS];
    if (!solve(normal, coefficients))
        return false;
    *surface = (Surface){.coefficient_count = normal.size};
    for (int t = 0; t < normal.size; t++)
        surface->weights[terms[t].i][terms[t].j] =
            significant(coefficients[t], region->largest_yield);
    return true;
}

static double height(const Surface *surface, Point point)
{
    double sum = 0;
    for (int i = 0; i <= GP_MAX_FACTORS; i++)
        for (int j = i; j <= GP_MAX_FACTORS; j++)
            sum += surface->weights[i][j] * point.at[i] * point.at[j];
    return sum;
}

static double second_derivative(const Surface *surface, int i, int j)
{
    return surface->weights[i][j] + surface->weights[j][i];
}

static int compare_points(Point a, Point b)
{
    for (int i = 1; i <= GP_MAX_FACTORS; i++)
        if (a.at[i] != b.at[i])
            return a.at[i] < b.at[i] ? -1 : 1;
    return 0;
}

static int compare_runs(const void *left, const void *right)
{
    const Run *a = left;
    const Run *b = right;
    int by_point = compare_points(a->point, b->point);
    return by_point ? by_point : (a->yield > b->yield) - (a->yield < b->yield);
}

/* The F test of lack of fit against the scatter of repeated runs. The runs are sorted. */
static bool is_adequate(const Region *region, const Surface *surface)
{
    const Run *runs = region->runs.items;
    GpVariation lack = {.freedom = -surface->coefficient_count};
    GpVariation scatter = {0};
    for (size_t first = 0, end = 0; first < region->runs.count; first = end) {
        double sum = 0;
        while (end < region->runs.count && compare_points(runs[first].point, runs[end].point) == 0)
            sum += runs[end++].yield;
        double count = (double)(end - first);
        for (size_t i = first; i < end; i++)
            scatter.squares += (runs[i].yield - sum / count) * (runs[i].yield - sum / count);
        scatter.freedom += count - 1;
        double miss =
            significant(sum / count - height(surface, runs[first].point), region->largest_yield);
        lack.squares += count * miss * miss;
        lack.freedom++;
    }
    return lack.freedom <= 0 || scatter.freedom == 0 ||
           gp_mean_square(lack) <= gp_critical_f(lack, scatter) * gp_mean_square(scatter);
}

static bool is_level(const Surface *surface)
{
    for (int i = 0; i <= GP_MAX_FACTORS; i++)
        for (int j = 1; j <= GP_MAX_FACTORS; j++)
            if (surface->weights[i][j] != 0)
                return false;
    return true;
}

/* False for a plane, a saddle, a ridge, or an extreme of the wrong kind. */
static bool find_optimum(const Region *region, const Surface *surface, Point *optimum)
{
    Equations level = {.size = region->factor_count};
    for (int i = 1; i <= level.size; i++) {
        for (int j = 1; j <= level.size; j++)
            level.rows[i - 1][j - 1] = -region->sense * second_derivative(surface, i, j);
        level.rows[i - 1][level.size] = region->sense * surface->weights[0][i];
    }
    *optimum = (Point){{1}};
    return solve(level, &optimum->at[1]);
}

/* As in GPSS World, a surface with an optimum is used however it fits. */
static GpFit choose_surface(GpSim *sim, const Region *region, Surface *surface)
{
    GpFit failure = GP_FIT_NO_DATA;
    for (int degree = 2; degree >= 1; degree--) {
        if (!fit(region, degree, surface))
            continue;
        if (is_adequate(region, surface))
            return GP_FIT_DIRECTION;
        if (find_optimum(region, surface, &(Point){{0}})) {
            gp_journal(sim, "    The lack of fit is significant, so the optimum is a rough one.");
            return GP_FIT_DIRECTION;
        }
        failure = GP_FIT_LACKING;
    }
    return failure;
}

static Point steepest_way(const Region *region, const Surface *surface, Point from)
{
    Point way = {{0}};
    for (int i = 1; i <= region->factor_count; i++)
        for (int j = 0; j <= region->factor_count; j++)
            way.at[i] += region->sense * second_derivative(surface, i, j) * from.at[j];
    return way;
}

static double largest_coordinate(Point point)
{
    double largest = 0;
    for (int i = 1; i <= GP_MAX_FACTORS; i++)
        largest = fmax(largest, fabs(point.at[i]));
    return largest;
}

static Run best_run(const Region *region)
{
    Run best = region->runs.items[0];
    for (size_t i = 1; i < region->runs.count; i++)
        if (region->sense * region->runs.items[i].yield > region->sense * best.yield)
            best = region->runs.items[i];
    return best;
}

/* How much of the factor's own coordinate `actual` there is in the coded coordinate `coded`. */
static double share(const Region *region, int coded, int actual)
{
    if (coded == 0)
        return actual == 0;
    return (actual == 0 ? -region->centre.at[coded] : actual == coded) /
           region->half_ranges.at[coded];
}

/* A weight of the surface in the factors' own units. */
static double actual_weight(const Region *region, const Surface *surface, int a, int b)
{
    double sum = 0;
    double scale = 0;
    for (int i = 0; i <= region->factor_count; i++)
        for (int j = i; j <= region->factor_count; j++) {
            double part = surface->weights[i][j] * (share(region, i, a) * share(region, j, b) +
                                                    share(region, i, b) * share(region, j, a));
            sum += part;
            scale += fabs(part);
        }
    return significant(sum, scale) / (a == b ? 2 : 1);
}

typedef struct {
    char text[MAX_COEFFICIENTS * 24];
} Line;

static void append_term(Line *line, double weight, int i, int j)
{
    size_t length = strlen(line->text);
    const char *format = i == 0 ? " %+g %c" : i == j ? " %+g %c^2" : " %+g %c %c";
    snprintf(line->text + length, sizeof line->text - length, format, weight, '@' + (i ? i : j),
             '@' + j);
}

static void journal_surface(GpSim *sim, const Region *region, const Surface *surface)
{
    Line linear = {""};
    Line products = {""};
    Line squares = {""};
    for (int i = 0; i <= region->factor_count; i++)
        for (int j = i ? i : 1; j <= region->factor_count; j++) {
            Line *line = i == 0 ? &linear : i == j ? &squares : &products;
            append_term(line, actual_weight(region, surface, i, j), i, j);
        }
    gp_journal(sim, "    Using Model:");
    gp_journal(sim, "      Y = %g%s", actual_weight(region, surface, 0, 0), linear.text);
    if (surface->coefficient_count == region->factor_count + 1)
        return;
    if (region->factor_count > 1)
        gp_journal(sim, "         %s", products.text);
    gp_journal(sim, "         %s", squares.text);
}

/* Coordinate 0 of a direction is 0, so the centre is no part of it. */
static void store_point(GpSim *sim, const Region *region, GpMatrix *matrix, Point point)
{
    gp_own_elements(matrix);
    for (int i = 1; i <= region->factor_count; i++)
        matrix->elements[i - 1] = gp_real(gp_finite(
            sim, point.at[0] * region->centre.at[i] + point.at[i] * region->half_ranges.at[i]));
    gp_changed(sim, &matrix->entity, GP_WATCHES_OTHERS);
}

/* The longest step that is nowhere longer than the region is wide. */
static Point step_along(Point way)
{
    double length = largest_coordinate(way);
    for (int i = 1; length > 0 && i <= GP_MAX_FACTORS; i++)
        way.at[i] *= 2 / length;
    return way;
}

static void require_rows(GpSim *sim, const GpMatrix *matrix, int64_t rows)
{
    if (matrix->extents[0] < rows || matrix->count != matrix->extents[0])
        gp_stop(sim, "RSM_FitSurfaceToData needs %s to have one column and at least %lld rows",
                gp_describe(sim, &matrix->entity).text, (long long)rows);
}

static Point read_point(GpSim *sim, const GpMatrix *matrix, int64_t first, int factor_count)
{
    Point point = {{1}};
    for (int i = 0; i < factor_count; i++) {
        if (matrix->elements[first + i].tag == GP_UNSPECIFIED)
            gp_stop(sim, "RSM_FitSurfaceToData needs a value for factor %c in %s", 'A' + i,
                    gp_describe(sim, &matrix->entity).text);
        point.at[i + 1] = matrix->elements[first + i].number;
    }
    return point;
}

/* Stops on any fault in the runs, before anything has been allocated. */
static void check_runs(GpSim *sim, const Region *region, const GpMatrix *runs,
                       const GpMatrix *yields)
{
    for (int i = 1; i <= region->factor_count; i++)
        if (region->half_ranges.at[i] == 0)
            gp_stop(sim, "RSM_FitSurfaceToData needs two different levels of factor %c", '@' + i);
    for (int64_t row = 0; row < runs->extents[0]; row++)
        if (yields->elements[row].tag != GP_UNSPECIFIED)
            read_point(sim, runs, row * region->factor_count, region->factor_count);
}

static void gather_runs(GpSim *sim, Region *region, const GpMatrix *runs, const GpMatrix *yields)
{
    check_runs(sim, region, runs, yields);
    for (int64_t row = 0; row < runs->extents[0]; row++) {
        if (yields->elements[row].tag == GP_UNSPECIFIED)
            continue;
        Run run = {read_point(sim, runs, row * region->factor_count, region->factor_count),
                   yields->elements[row].number};
        for (int i = 1; i <= region->factor_count; i++)
            run.point.at[i] = (run.point.at[i] - region->centre.at[i]) / region->half_ranges.at[i];
        region->largest_yield = fmax(region->largest_yield, fabs(run.yield));
        GP_PUSH(region->runs, run);
    }
    if (region->runs.count > 0)
        qsort(region->runs.items, region->runs.count, sizeof(Run), compare_runs);
}

static double conclude(GpSim *sim, GpFit outcome)
{
    static const char *const remarks[] = {
        [GP_FIT_NO_DATA] = "The runs are too few, or too much alike, to show a direction.",
        [GP_FIT_LACKING] = "Goodness of fit test fails.",
        [GP_FIT_DIRECTION] = "The model has no optimum, and gives only a direction.",
        [GP_FIT_OPTIMUM_OUTSIDE] = "Optimum is outside the local Experimental Region.",
        [GP_FIT_OPTIMUM_INSIDE] = "Optimum is in the local Experimental Region.",
    };
    gp_journal(sim, "    %s", remarks[outcome]);
    gp_journal(sim, "RSM_FitSurfaceToData() returns %d.", (int)outcome);
    return outcome;
}

double gp_fit_surface(GpSim *sim, GpMatrix *runs, GpMatrix *yields, GpMatrix *centre,
                      GpMatrix *half_ranges, double sense, GpMatrix *best_yields,
                      GpMatrix *best_levels, GpMatrix *step, GpMatrix *optimum_levels)
{
    if (runs->rank != 2 || runs->extents[1] > GP_MAX_FACTORS)
        gp_stop(sim, "RSM_FitSurfaceToData needs %s to have a column for each of 1 to %d factors",
                gp_describe(sim, &runs->entity).text, GP_MAX_FACTORS);
    Region region = {.factor_count = runs->extents[1], .sense = sense < 0 ? -1 : 1};
    require_rows(sim, yields, runs->extents[0]);
    require_rows(sim, best_yields, 2);
    const GpMatrix *by_factor[] = {centre, half_ranges, best_levels, step, optimum_levels};
    for (size_t i = 0; i < GP_COUNT_OF(by_factor); i++)
        require_rows(sim, by_factor[i], region.factor_count);
    region.centre = read_point(sim, centre, 0, region.factor_count);
    region.half_ranges = read_point(sim, half_ranges, 0, region.factor_count);

    gather_runs(sim, &region, runs, yields);
    Surface surface;
    GpFit outcome = choose_surface(sim, &region, &surface);
    Run best = region.runs.count > 0 ? best_run(&region) : (Run){0};
    free(region.runs.items);
    if (outcome != GP_FIT_DIRECTION)
        return conclude(sim, outcome);

    journal_surface(sim, &region, &surface);
    if (is_level(&surface))
        return conclude(sim, GP_FIT_NO_DATA);
    gp_own_elements(best_yields);
    best_yields->elements[0] = gp_real(best.yield);
    store_point(sim, &region, best_levels, best.point);
    Point way = steepest_way(&region, &surface, best.point);
    Point optimum;
    if (find_optimum(&region, &surface, &optimum)) {
        best_yields->elements[1] = gp_real(gp_finite(sim, height(&surface, optimum)));
        gp_journal(sim, "    Predicted optimum yield is %g.", best_yields->elements[1].number);
        store_point(sim, &region, optimum_levels, optimum);
        for (int i = 1; i <= region.factor_count; i++)
            way.at[i] = significant(optimum.at[i] - best.point.at[i], 1);
        outcome = largest_coordinate(optimum) <= 1 + NEGLIGIBLE ? GP_FIT_OPTIMUM_INSIDE
                                                                : GP_FIT_OPTIMUM_OUTSIDE;
    }
    store_point(sim, &region, step, step_along(way));
    gp_changed(sim, &best_yields->entity, GP_WATCHES_OTHERS);
    return conclude(sim, outcome);
}
