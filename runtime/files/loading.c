#include "files/loading.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/sort.h"
#include "language/chances.h"

GpShape gp_shape_of(const GpDataTarget *target)
{
    return target->entity.class == GP_FUNCTION
               ? (GpShape){.columns = 2, .takes_one_column = target->is_random}
               : (GpShape){(size_t)target->extents[0], (size_t)target->extents[1], false};
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static bool refuse_shape(GpCsv *csv, const GpSheet *sheet, GpShape shape,
                         const GpDataTarget *target)
{
    char wanted[200];
    bool has_one_more = sheet->rows == shape.rows + 1 || sheet->columns == shape.columns + 1;
    if (target->entity.class == GP_FUNCTION)
        snprintf(wanted, sizeof wanted, "takes two columns, x and y%s",
                 target->is_random ? ", or one of observations" : "");
    else if (shape.rows && shape.columns)
        snprintf(wanted, sizeof wanted, "is %zu by %zu; change its MATRIX, or the file%s",
                 shape.rows, shape.columns,
                 has_one_more ? ". If a header or labels are numbers, empty the corner cell" : "");
    else
        snprintf(wanted, sizeof wanted, "has %zu %s%s", shape.rows + shape.columns,
                 shape.rows ? "row" : "column", plural(shape.rows + shape.columns));
    return gp_refuse_csv(
        csv, "its numbers are %zu by %zu, from row %" PRId64 ", column %zu; the %s %s %s",
        sheet->rows, sheet->columns, sheet->first_row, sheet->first_column + 1,
        target->entity.class == GP_FUNCTION ? "function" : "matrix", target->name, wanted);
}

/* An INITIAL would cut a number down to what the matrix holds, but a file's is refused. */
static bool load_matrix(GpCsv *csv, const GpSheet *sheet, GpData *data)
{
    GpClass class = data->target->entity.class;
    bool is_whole =
        class != GP_FLOAT_MATRIX && data->model->traits & (GP_WHOLE_NUMBERS | GP_HAS_DEFAULTS);
    double most = class == GP_BYTE_MATRIX   ? INT8_MAX
                  : class == GP_HALF_MATRIX ? INT16_MAX
                                            : INFINITY;
    data->elements = gp_reallocate(NULL, sheet->numbers.count * sizeof(GpValue));
    for (size_t i = 0; i < sheet->numbers.count; i++) {
        double number = sheet->numbers.items[i];
        bool is_integer = class != GP_FLOAT_MATRIX && number == gp_truncate(number);
        if (is_whole && !is_integer)
            return gp_refuse_number(csv, sheet, i, "has a fraction, which this matrix cannot hold");
        if (number > most || number < -most - 1)
            return gp_refuse_number(csv, sheet, i, "is too large for a matrix of this type");
        data->elements[i] = is_integer ? gp_integer(number) : gp_real(number);
    }
    return true;
}

/* The same rules as for a model's own points. */
static bool check_points(GpCsv *csv, const GpSheet *sheet, const GpData *data)
{
    const double *xs = data->lookup.xs;
    const GpDataTarget *target = data->target;
    size_t last = sheet->rows - 1;
    double least_end =
        data->model->dialect == GP_DIALECT_WORLD ? 1 - GP_CHANCE_ROUNDING : GP_CUSTOMARY_END;
    for (size_t i = 0; i <= last; i++) {
        if (target->is_random && (xs[i] < 0 || xs[i] > 1 + GP_CHANCE_ROUNDING))
            return gp_refuse_number(csv, sheet, 2 * i,
                                    "is no cumulative probability, from 0 to 1; a random function "
                                    "takes those and its values, or one column of observations, so "
                                    "give each list of those a file of its own");
        if (i && xs[i] < xs[i - 1])
            return gp_refuse_number(csv, sheet, 2 * i,
                                    "is less than the x above it; a function's x values must not "
                                    "fall");
    }
    if (target->is_random && target->is_continuous && xs[0] > 0)
        return gp_refuse_number(csv, sheet, 0,
                                "must be 0, where a random function of type C starts");
    if (target->is_random && !target->is_continuous && xs[last] < least_end)
        return gp_refuse_number(csv, sheet, 2 * last,
                                "must be 1: each x is the sum of the chances so far");
    return isfinite(xs[last] - xs[0]) ||
           gp_refuse_number(csv, sheet, 2 * last, "is too far from the first x");
}

/* Observations in order of size are the inverse of their distribution. So a larger random number
 * gives a larger value with any file, which keeps scenarios paired. */
static void spread_observations(size_t count, bool is_continuous, double *xs, double *ys)
{
    gp_sort_numbers(ys, count, xs);
    size_t steps = is_continuous && count > 1 ? count - 1 : count;
    for (size_t i = 0; i < count; i++)
        xs[i] = (double)(i + !is_continuous) / (double)steps;
}

static bool load_function(GpCsv *csv, GpSheet *sheet, GpData *data)
{
    size_t count = sheet->rows;
    bool is_continuous = data->target->is_continuous;
    double *xs = gp_reallocate(NULL, count * sizeof *xs);
    double *ys = sheet->numbers.items;
    for (size_t i = 0; sheet->columns == 2 && i < count; i++) {
        xs[i] = ys[2 * i];
        ys[i] = ys[2 * i + 1];
    }
    sheet->numbers.items = NULL;
    data->lookup = (GpLookup){.xs = xs, .count = (int)count, .is_data = true};
    *(is_continuous ? &data->lookup.ys : &data->lookup.steps) = ys;
    if (sheet->columns == 1)
        spread_observations(count, is_continuous, xs, ys);
    else if (!check_points(csv, sheet, data))
        return false;
    gp_complete_lookup(&data->lookup);
    return true;
}

bool gp_load_csv(GpCsv *csv, GpShape shape, GpData *data)
{
    GpSheet sheet;
    bool is_function = data->target->entity.class == GP_FUNCTION;
    bool is_loaded =
        gp_read_sheet(csv, shape, &sheet) &&
        (gp_sheet_fits(&sheet, shape) || refuse_shape(csv, &sheet, shape, data->target)) &&
        (is_function ? load_function(csv, &sheet, data) : load_matrix(csv, &sheet, data));
    data->rows = (int32_t)sheet.rows;
    data->columns = (int32_t)sheet.columns;
    free(sheet.numbers.items);
    return is_loaded;
}

void gp_unload(GpData *data)
{
    data->lookup.is_data = false;
    gp_free_lookup(&data->lookup);
    free(data->elements);
}
