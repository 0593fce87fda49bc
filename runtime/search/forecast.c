/* A quadratic for each column, fitted by weighted least squares to the trials nearest the leader.
 * It only chooses which neighbours are worth running: no decision rests on it. */
#include <math.h>
#include <stdlib.h>

#include "search/searcher.h"

/* With more axes than this, the products of pairs would need more trials than are near. */
enum { MOST_CROSSED_AXES = 5, MOST_TERMS = 2 * GP_MOST_AXES + 1, TRIALS_PER_TERM = 5 };

/* Keeps the equations solvable where a rule ties axes together. */
static const double ridge = 1e-7;
static const double rounding = 1e-5;

/* A waiting time soars as its queue nears saturation, and would drag the whole surface with it. So
 * values are fitted as the asinh of their distance from the centre, in this scale. */
typedef struct {
    double centre, scale; /* a scale of 0 leaves them as they are */
    double error;         /* of the fit */
    double weights[MOST_TERMS];
} Surface;

struct GpForecast {
    const GpJudge *judge;
    double reaches[GP_MOST_AXES];
    int term_count;
    Surface surfaces[];
};

typedef struct {
    GpTrial *trial;
    double distance, weight;
} Datum;

typedef GP_ARRAY(Datum) Data;

/* The square of the distance from the leader, in reaches; infinite for another scenario. */
static double offsets_of(const GpForecast *forecast, const int64_t *steps, double *offsets)
{
    const GpSpace *space = forecast->judge->searcher->problem.space;
    double squares = 0;
    for (int i = 0; i < space->axis_count; i++) {
        offsets[i] = (double)(steps[i] - forecast->judge->leader->steps[i]) / forecast->reaches[i];
        squares += offsets[i] && !space->axes[i].is_ordered ? INFINITY : offsets[i] * offsets[i];
    }
    return squares;
}

static int terms_of(const GpForecast *forecast, const double *offsets, double *terms)
{
    int axes = forecast->judge->searcher->problem.space->axis_count;
    int count = 0;
    terms[count++] = 1;
    for (int i = 0; i < axes; i++) {
        terms[count++] = offsets[i];
        for (int other = axes <= MOST_CROSSED_AXES ? 0 : i; other <= i; other++)
            terms[count++] = offsets[i] * offsets[other];
    }
    return count;
}

/* Keeps the nearest in order, so that most trials are turned away by one comparison. */
static Data nearest_trials(const GpForecast *forecast)
{
    const GpTrials *trials = &forecast->judge->searcher->trials;
    size_t most = (size_t)forecast->term_count * TRIALS_PER_TERM;
    Data data = {0};
    for (size_t i = trials->count; i-- > 0;) {
        double offsets[GP_MOST_AXES];
        Datum datum = {trials->items[i], offsets_of(forecast, trials->items[i]->steps, offsets), 0};
        bool is_full = data.count && data.count == most;
        if (datum.distance >= (is_full ? data.items[most - 1].distance : INFINITY) ||
            datum.trial->has_failed || !datum.trial->count)
            continue;
        if (!is_full)
            GP_PUSH(data, datum);
        size_t at = data.count - 1;
        for (; at > 0 && data.items[at - 1].distance > datum.distance; at--)
            data.items[at] = data.items[at - 1];
        data.items[at] = datum;
    }
    return data;
}

/* Cholesky's, in place in the lower triangle. */
static void factorise(double *matrix, size_t size)
{
    for (size_t row = 0; row < size; row++) {
        for (size_t column = 0; column <= row; column++) {
            double sum = matrix[row * size + column];
            for (size_t k = 0; k < column; k++)
                sum -= matrix[row * size + k] * matrix[column * size + k];
            matrix[row * size + column] =
                column < row ? sum / matrix[column * size + column] : sqrt(fmax(sum, ridge));
        }
    }
}

static void solve(const double *factor, size_t size, double *vector)
{
    for (size_t row = 0; row < size; row++) {
        for (size_t k = 0; k < row; k++)
            vector[row] -= factor[row * size + k] * vector[k];
        vector[row] /= factor[row * size + row];
    }
    for (size_t row = size; row-- > 0;) {
        for (size_t k = row + 1; k < size; k++)
            vector[row] -= factor[k * size + row] * vector[k];
        vector[row] /= factor[row * size + row];
    }
}

static double height_of(const Surface *surface, const double *terms, int count)
{
    double height = 0;
    for (int i = 0; i < count; i++)
        height += surface->weights[i] * terms[i];
    return height;
}

/* The scale is the geometric mean of the distances, which the largest hardly move. A cost without
 * noise is mostly linear, and is then fitted exactly. */
static void compress(Surface *surface, bool is_noisy, double *values, size_t count)
{
    double logarithms = 0;
    double apart = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = isnan(values[i]) ? 0 : values[i] - surface->centre;
        logarithms += values[i] ? log(fabs(values[i])) : 0;
        apart += values[i] != 0;
    }
    surface->scale = is_noisy && apart ? 2 * exp(logarithms / apart) : 0;
    for (size_t i = 0; surface->scale && i < count; i++)
        values[i] = asinh(values[i] / surface->scale);
}

static void fit(GpForecast *forecast, int column, const Data *data, const double *terms,
                const double *factor, double *values)
{
    const GpJudge *judge = forecast->judge;
    Surface *surface = &forecast->surfaces[column];
    size_t size = (size_t)forecast->term_count;
    double squares = 0;
    double size_squares = 0;
    double total = 0;
    surface->centre = column ? -judge->searcher->margin * judge->own[column].deviation : 0;
    compress(surface, judge->own[column].deviation > 0, values, data->count);
    for (size_t i = 0; i < data->count; i++)
        for (size_t k = 0; k < size; k++)
            surface->weights[k] += data->items[i].weight * terms[i * size + k] * values[i];
    solve(factor, size, surface->weights);
    for (size_t i = 0; i < data->count; i++) {
        double miss = values[i] - height_of(surface, &terms[i * size], forecast->term_count);
        squares += data->items[i].weight * miss * miss;
        size_squares += data->items[i].weight * values[i] * values[i];
        total += data->items[i].weight;
    }
    surface->error = fmax(sqrt(squares / total), rounding * sqrt(size_squares / total));
}

static void fit_all(GpForecast *forecast, Data *data)
{
    const GpJudge *judge = forecast->judge;
    size_t size = (size_t)forecast->term_count;
    size_t width = (size_t)judge->searcher->width;
    double *terms = gp_allocate(data->count * size * sizeof *terms);
    double *values = gp_allocate(data->count * width * sizeof *values);
    double *matrix = gp_allocate(size * size * sizeof *matrix);
    for (size_t i = 0; i < data->count; i++) {
        Datum *it = &data->items[i];
        double offsets[GP_MOST_AXES];
        double *row = &terms[i * size];
        offsets_of(forecast, it->trial->steps, offsets);
        terms_of(forecast, offsets, row);
        it->weight = sqrt((double)it->trial->count) / ((1 + it->distance) * (1 + it->distance));
        for (size_t a = 0; a < size; a++)
            for (size_t b = 0; b <= a; b++)
                matrix[a * size + b] += it->weight * row[a] * row[b];
        gp_standing_of(judge, it->trial);
        for (size_t column = 0; column < width; column++)
            values[column * data->count + i] = judge->other[column].mean;
    }
    for (size_t a = 0; a < size; a++)
        matrix[a * size + a] += ridge;
    factorise(matrix, size);
    for (size_t column = 0; column < width; column++)
        fit(forecast, (int)column, data, terms, matrix, &values[column * data->count]);
    free(terms);
    free(values);
    free(matrix);
}

GpForecast *gp_new_forecast(const GpJudge *judge, double reach)
{
    const GpSpace *space = judge->searcher->problem.space;
    GpForecast *forecast =
        gp_allocate(sizeof *forecast + (size_t)judge->searcher->width * sizeof(Surface));
    double terms[MOST_TERMS];
    forecast->judge = judge;
    for (int i = 0; i < space->axis_count; i++)
        forecast->reaches[i] = (double)gp_reach_on(&space->axes[i], judge->leader->steps[i], reach);
    forecast->term_count = terms_of(forecast, forecast->reaches, terms);
    Data data = nearest_trials(forecast);
    if (data.count > (size_t)forecast->term_count && isfinite(judge->merit.violation)) {
        fit_all(forecast, &data);
    } else {
        free(forecast);
        forecast = NULL;
    }
    free(data.items);
    return forecast;
}

void gp_free_forecast(GpForecast *forecast)
{
    free(forecast);
}

bool gp_predict(const GpForecast *forecast, const GpSpot *spot)
{
    const GpJudge *judge = forecast->judge;
    double offsets[GP_MOST_AXES];
    double terms[MOST_TERMS];
    if (isinf(offsets_of(forecast, spot->at, offsets)))
        return false;
    int count = terms_of(forecast, offsets, terms);
    for (int column = 0; column < judge->searcher->width; column++) {
        const Surface *it = &forecast->surfaces[column];
        double height = height_of(it, terms, count);
        double rise = it->scale ? exp(fmax(-20, fmin(height, 20))) : 0;
        double value = rise ? it->scale * (rise - 1 / rise) / 2 : height;
        double slope = rise ? it->scale * (rise + 1 / rise) / 2 : 1;
        judge->other[column] =
            (GpEstimate){it->centre + (fabs(height) < it->error * 1e-1 && !rise ? 0 : value),
                         slope * it->error, judge->own[column].deviation};
    }
    return true;
}
