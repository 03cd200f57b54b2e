#include "io/weights/distance.h"

#include <float.h>
#include <gsl/gsl_sort_double.h>

enum { SAMPLE = 1024, PROBES = 96, FEW_VERTICES = 8 };

// What 1 - correlation and the like leave where they should give 0, beside a distance of 1.
static const double ROUNDING = 1e-5;

typedef struct Range {
    float least, most;
    double sample[SAMPLE];
    size_t sampled;
} Range;

static void widen(Range *range, float distance, bool sample)
{
    if (isfinite(distance)) {
        range->least = distance < range->least ? distance : range->least;
        range->most = distance > range->most ? distance : range->most;
        if (sample && range->sampled < SAMPLE && distance > 0) {
            range->sample[range->sampled++] = distance;
        }
    }
}

static bool is_negligible(const float *diagonal, size_t n, double distance)
{
    for (size_t v = 0; diagonal && v < n; v++) {
        if (fabsf(diagonal[v]) > ROUNDING * distance) {
            return false;
        }
    }
    return true;
}

static float choose_far(Reading *reading, Range *range, size_t n, bool all_listed)
{
    if (range->least > range->most) {
        range->least = range->most = 0;
    }
    // A stand-in for "unreachable", such as 1e9, would round every other distance away.
    gsl_sort(range->sample, 1, range->sampled);
    const double ceiling = range->sampled ? 1000 * range->sample[range->sampled / 2] : INFINITY;
    const double most = fmin(range->most, ceiling);
    const double spread = most > range->least ? most - range->least : fmax(fabs(most), 1);
    const double beyond = most < 0 ? 0 : most + spread; // where the pairs that are not listed lie
    const float far = (float)fmin(all_listed && most > range->least ? most : beyond, FLT_MAX / 2);
    source_note(&reading->source, "took each distance d as the weight %.7g - d", (double)far);
    if (!is_negligible(reading->file->diagonal, n, most)) {
        source_note(&reading->source, "distances should have a zero diagonal, and these do not");
    }
    reading->file->far = far;
    reading->file->converted = true;
    return far;
}

static float to_weight(float distance, float far)
{
    const float weight = far - distance;
    return weight < 0 ? 0 : weight > FLT_MAX ? FLT_MAX : weight;
}

void distance_convert_list(Reading *reading, Edge *edges, size_t count, size_t n)
{
    Range range = {.least = INFINITY, .most = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        widen(&range, edges[i].value, i % (count / SAMPLE + 1) == 0);
    }
    const float far = choose_far(reading, &range, n, 2 * count == n * (n - 1));
    for (size_t i = 0; i < count; i++) {
        edges[i].value = to_weight(edges[i].value, far);
    }
}

void distance_convert_matrix(Reading *reading)
{
    const size_t n = reading->file->weights.n;
    float *dense = reading->file->weights.dense;
    Range range = {.least = INFINITY, .most = -INFINITY};
    const size_t stride = n * n / 2 / SAMPLE + 1;
    bool all_finite = true;
    for (size_t u = 0, wait = 0; u < n; u++) {
        for (size_t v = u + 1; v < n; v++, wait = wait ? wait - 1 : stride - 1) {
            widen(&range, dense[u * n + v], wait == 0);
            all_finite &= !isinf(dense[u * n + v]);
        }
    }
    const float far = choose_far(reading, &range, n, all_finite);
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < n; v++) {
            dense[u * n + v] = to_weight(dense[u * n + v], far);
        }
        dense[u * n + u] = 0;
    }
}

// What the rows of some vertices say. Among weights, a vertex resembles the one with which it has
// its greatest value, and among distances the one with its least. In pure noise it is a toss-up.
typedef struct Probes {
    size_t values, zeros;
    size_t negatives; // rows with a value that is below zero by more than rounding
    float least, most;
    size_t cast, votes; // the vertices that prefer either, and those that prefer their least
    size_t triangles;
    size_t
        broken[2]; // those whose sides, or even their square roots, break the triangle inequality
} Probes;

// How alike two full rows are, apart from three vertices: by their correlation, or if they are too
// short for that by their differences.
static double row_likeness(const Weights *weights, Vertex a, Vertex b, Vertex third)
{
    const float *x = weights_row(weights, a).values;
    const float *y = weights_row(weights, b).values;
    const bool few = weights->n < FEW_VERTICES;
    double count = 0;
    double sum[2] = {0};
    double square[2] = {0};
    double product = 0;
    double difference = 0;
    for (size_t i = 0; i < weights->n; i++) {
        if (i != a && i != b && (few || i != third) && !isnan(x[i]) && !isnan(y[i])) {
            count++;
            sum[0] += x[i];
            sum[1] += y[i];
            square[0] += (double)x[i] * x[i];
            square[1] += (double)y[i] * y[i];
            product += (double)x[i] * y[i];
            difference += fabs((double)x[i] - y[i]);
        }
    }
    const double spread =
        (count * square[0] - sum[0] * sum[0]) * (count * square[1] - sum[1] * sum[1]);
    return few ? -difference : spread > 0 ? (count * product - sum[0] * sum[1]) / sqrt(spread) : 0;
}

// Checks the triangles on a pair, and returns the share of their neighbours that the two have in
// common (the Jaccard index).
static double check_triangles(const Weights *weights, Vertex a, Vertex b, Probes *probes)
{
    const double direct = weights_at(weights, a, b);
    const Row rows[] = {weights_row(weights, a), weights_row(weights, b)};
    size_t common = 0;
    size_t listed = 0;
    for (size_t i = 0; i < rows[1].count; i++) {
        listed += rows[1].values[i] > 0;
    }
    for (size_t i = 0; i < rows[0].count; i++) {
        double sides[] = {rows[0].values[i], weights_at(weights, b, row_column(rows[0], i)),
                          direct};
        listed += sides[0] > 0;
        common += sides[0] > 0 && sides[1] > 0;
        for (size_t root = 0; root < 2 && sides[0] > 0 && sides[1] > 0; root++) {
            const double longer = sides[0] > sides[1] ? sides[0] : sides[1];
            const double longest = sides[2] > longer ? sides[2] : longer;
            probes->broken[root] += longest > 1.02 * (sides[0] + sides[1] + sides[2] - longest);
            for (size_t side = 0; root == 0 && side < 3; side++) {
                sides[side] = sqrt(sides[side]);
            }
        }
    }
    probes->triangles += common;
    return (double)(common + 2) / (double)(listed - common);
}

// In a `sparse` row, a zero is a pair that is not listed.
static void probe(const Weights *weights, Vertex u, bool sparse, Probes *probes)
{
    const Row row = weights_row(weights, u);
    Edge least = {.value = INFINITY};
    Edge most = {.value = -INFINITY};
    for (size_t i = 0; i < row.count; i++) {
        const Edge edge = {u, row_column(row, i), row.values[i]};
        const bool counts = edge.v != u && !isnan(edge.value);
        probes->values += counts;
        probes->zeros += counts && edge.value == 0;
        if (counts && (edge.value != 0 || !sparse)) {
            least = edge.value < least.value ? edge : least;
            most = edge.value > most.value ? edge : most;
        }
    }
    probes->negatives += least.value < -ROUNDING * fabsf(most.value);
    probes->least = fminf(probes->least, least.value);
    probes->most = fmaxf(probes->most, most.value);
    if (least.value < most.value) {
        double lead = check_triangles(weights, u, least.v, probes) -
                      check_triangles(weights, u, most.v, probes);
        if (!sparse) {
            lead = row_likeness(weights, u, least.v, most.v) -
                   row_likeness(weights, u, most.v, least.v);
        }
        probes->cast += lead != 0;
        probes->votes += lead > 0;
    }
}

static Probes probe_rows(const Weights *weights, bool sparse)
{
    const size_t count = weights->n < PROBES ? weights->n : PROBES;
    Probes probes = {.least = INFINITY, .most = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        probe(weights, (Vertex)(i * weights->n / count), sparse, &probes);
    }
    return probes;
}

// Whether a matrix's diagonal is that of distances: zero, or one large value that stands for none.
static bool is_hollow(const Reading *reading, float most)
{
    const WeightsFile *file = reading->file;
    bool stand_in = true;
    for (size_t v = 0; file->diagonal && v < file->weights.n; v++) {
        stand_in &= file->diagonal[v] == file->diagonal[0] && file->diagonal[v] > 5 * most;
    }
    return !reading->listed && (stand_in || is_negligible(file->diagonal, file->weights.n, most));
}

// The fewer the votes, the more must come from the triangle inequality, which says little if all
// the values are much the same.
static bool are_distances(const Reading *reading, const Probes *probes, bool sparse)
{
    const size_t n = reading->file->weights.n;
    const double cast = (double)probes->cast;
    const double share = (double)probes->votes / fmax(cast, 1);
    const bool varied = probes->most > 2 * probes->least;
    const bool metric = varied && probes->broken[!sparse] == 0;
    const bool voted = n > 3 && share >= 0.7 && (2 * share - 1) * sqrt(cast) >= (metric ? 2 : 2.8);
    if (sparse) {
        return voted && probes->triangles >= probes->cast &&
               20 * probes->broken[1] <= probes->triangles;
    }
    const bool hollow = is_hollow(reading, probes->most) && probes->least < probes->most;
    return voted ||
           (hollow && n < FEW_VERTICES && probes->broken[1] == 0 && n > 3 && share > 0.6) ||
           (hollow && probes->broken[0] == 0 &&
            (n == 3 || (varied && n < 2 * FEW_VERTICES && (n == 4 || share >= 0.5))));
}

static bool has_positive(const Weights *weights)
{
    const float *values = weights->dense ? weights->dense : weights->values;
    size_t i = 0;
    while (i < weights_entries(weights) && !(values[i] > 0)) {
        i++;
    }
    return i < weights_entries(weights);
}

bool distance_check(Reading *reading)
{
    const Weights *weights = &reading->file->weights;
    Probes probes = probe_rows(weights, !weights->dense);
    const bool sparse = !weights->dense || 8 * probes.zeros > probes.values;
    probes = sparse && weights->dense ? probe_rows(weights, true) : probes;
    const bool negative = probes.negatives > 0 && !has_positive(weights);
    if (negative && (sparse || are_distances(reading, &probes, false))) {
        return source_fail(
            &reading->source, 0,
            "all the weights are negative, as in a Laplacian, and would push their "
            "pairs apart; give --distance if the most negative pairs are the closest, "
            "or --weights if they do repel");
    }
    if (negative) {
        source_note(&reading->source,
                    "all the weights are negative: the least negative are the closest");
    }
    return probes.negatives > 0 || !are_distances(reading, &probes, sparse) ||
           source_fail(&reading->source, 0,
                       "this looks like %s: vertices resemble those with which they have small "
                       "values; give --distance, or --weights if large does mean close",
                       reading->listed ? "a list of distances" : "a distance matrix");
}
