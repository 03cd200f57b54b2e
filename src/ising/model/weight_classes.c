#include "ising/model/weight_classes.h"

#include <gsl/gsl_sort_float.h>
#include <math.h>
#include <string.h>

#include "ising/model/neighbours.h"

// With many groups only the heaviest few edges lie inside one, so the top classes are narrow.
static const double QUANTILES[WEIGHT_CLASSES - 1] = {0.08, 0.2,  0.35, 0.5,  0.63, 0.75,
                                                     0.84, 0.91, 0.95, 0.98, 0.993};

enum { SAMPLED = 8192, SCALINGS = 12 };

// Whether the vertices' mean log weights vary more than twice as much as chance would make them.
static bool vertices_differ(const Weights *graph)
{
    double sum = 0;
    double squares = 0;
    double between = 0;
    double active = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        double own = 0;
        for (size_t i = 0; i < row.count; i++) {
            const double value = logf(row.values[i]);
            own += value;
            squares += value * value;
        }
        sum += own;
        between += own * own / fmax((double)row.count, 1);
        active += row.count > 0;
    }
    const double entries = (double)weights_entries(graph);
    return (between - sum * sum / entries) * (entries - active) > 2 * (squares - between) * active;
}

// Fits a factor to each vertex so that their products give it its total weight (Sinkhorn and
// Knopp's scaling). There is room for 2n.
static void fit_factors(const Weights *graph, double *factors)
{
    for (Vertex v = 0; v < graph->n; v++) {
        factors[v] = 1;
    }
    for (int iteration = 0; iteration < SCALINGS; iteration++) {
        for (Vertex v = 0; v < graph->n; v++) {
            const Row row = neighbours_of(graph, v);
            double strength = 0;
            double others = 0;
            for (size_t i = 0; i < row.count; i++) {
                strength += row.values[i];
                others += factors[row.columns[i]];
            }
            factors[graph->n + v] = row.count ? sqrt(factors[v] * strength / others) : 1;
        }
        memcpy(factors, factors + graph->n, graph->n * sizeof *factors);
    }
}

// The spread of weights grows as a power of their mean (Taylor's law): 1/2 for counts, and 1 where
// noise multiplies. Returns the power of the mean by which a residual is then best divided.
static double residual_power(const Weights *graph, const double *factors)
{
    double count = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        for (size_t i = 0; i < row.count && row.columns[i] < v; i++) {
            const double fitted = factors[v] * factors[row.columns[i]];
            const double mean = log(fitted);
            const double spread = log(fabs(row.values[i] - fitted) + 1e-3 * fitted);
            count++;
            x += mean;
            y += spread;
            xx += mean * mean;
            xy += mean * spread;
        }
    }
    return fmin(1, fmax(0, 2 * (count * xy - x * y) / (count * xx - x * x) - 1));
}

static void find_residuals(const Weights *graph, double *factors, float *residuals)
{
    fit_factors(graph, factors);
    const double power = residual_power(graph, factors);
    for (Vertex v = 0; v < graph->n; v++) {
        for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
            const double fitted = factors[v] * factors[graph->columns[i]];
            residuals[i] = (float)((graph->values[i] - fitted) / pow(fitted, power));
        }
    }
}

// The greatest value of each class but the last; returns how many. Equal values share a class.
static size_t find_bounds(const float *values, size_t count, float *sample, float *bounds)
{
    const size_t size = count < SAMPLED ? count : SAMPLED;
    for (size_t i = 0; i < size; i++) {
        sample[i] = values[size == count ? i : rng_mix(i) % count];
    }
    gsl_sort_float(sample, 1, size);
    size_t found = 0;
    size_t taken = 0;
    for (size_t i = 0; i < WEIGHT_CLASSES - 1; i++) {
        size_t low = (size_t)(QUANTILES[i] * (double)size);
        size_t high = low;
        while (low > 0 && sample[low - 1] == sample[high]) {
            low--;
        }
        while (high < size && sample[high] == sample[low]) {
            high++;
        }
        const size_t end = high < size ? high : low;
        if (end > taken) {
            bounds[found++] = sample[end - 1];
            taken = end;
        }
    }
    return found;
}

uint8_t *weight_classes_make(const Weights *graph, Pool *pool)
{
    const size_t entries = weights_entries(graph);
    size_t alike = 0;
    while (alike < entries && graph->values[alike] == graph->values[0]) {
        alike++;
    }
    if (alike == entries) {
        return NULL;
    }
    Pool scratch = {0};
    float *values = POOL_COPY(&scratch, graph->values, entries, float);
    double *factors = POOL_ARRAY(&scratch, 2 * graph->n, double);
    float *sample = POOL_ARRAY(&scratch, SAMPLED, float);
    float bounds[WEIGHT_CLASSES];
    pool->failed |= scratch.failed;
    if (!scratch.failed && vertices_differ(graph)) {
        find_residuals(graph, factors, values);
    }
    const size_t bound_count = scratch.failed ? 0 : find_bounds(values, entries, sample, bounds);
    uint8_t *classes = bound_count ? POOL_ARRAY(pool, entries, uint8_t) : NULL;
    for (size_t bound = 0; classes && bound < bound_count; bound++) {
        for (size_t i = 0; i < entries; i++) {
            classes[i] = (uint8_t)(classes[i] + (values[i] > bounds[bound]));
        }
    }
    pool_free(&scratch);
    return classes;
}
