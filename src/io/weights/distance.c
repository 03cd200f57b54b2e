#include "io/weights/distance.h"

#include <float.h>
#include <gsl/gsl_sort_double.h>

enum { SAMPLE = 1024, PROBES = 96, FEW_VERTICES = 16 };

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
    const float far =
        (float)fmin(all_listed && most > range->least ? most : most + spread, FLT_MAX / 2);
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

// How alike two vertices are in their values to all the others.
static double row_correlation(const Weights *weights, Vertex a, Vertex b)
{
    const float *x = weights_row(weights, a).values;
    const float *y = weights_row(weights, b).values;
    double count = 0;
    double sum[2] = {0};
    double square[2] = {0};
    double product = 0;
    for (size_t i = 0; i < weights->n; i++) {
        if (i != a && i != b && !isnan(x[i]) && !isnan(y[i])) {
            count++;
            sum[0] += x[i];
            sum[1] += y[i];
            square[0] += (double)x[i] * x[i];
            square[1] += (double)y[i] * y[i];
            product += (double)x[i] * y[i];
        }
    }
    const double spread =
        (count * square[0] - sum[0] * sum[0]) * (count * square[1] - sum[1] * sum[1]);
    return spread > 0 ? (count * product - sum[0] * sum[1]) / sqrt(spread) : 0;
}

// How far apart two vertices are in their values to all the others.
static double row_difference(const Weights *weights, Vertex a, Vertex b)
{
    double sum = 0;
    for (Vertex v = 0; v < weights->n; v++) {
        sum += v == a || v == b ? 0 : fabsf(weights_at(weights, a, v) - weights_at(weights, b, v));
    }
    return sum;
}

// Whether every triangle holds, and not merely because all the values are much the same.
static bool is_strict_metric(const Weights *weights)
{
    float least = INFINITY;
    float most = 0;
    for (Vertex a = 0; a < weights->n; a++) {
        for (Vertex b = 0; b < a; b++) {
            const float direct = weights_at(weights, a, b);
            least = fminf(least, direct);
            most = fmaxf(most, direct);
            for (Vertex c = 0; c < weights->n; c++) {
                if (!(direct <=
                      1.02 * weights_at(weights, a, c) + 1.02 * weights_at(weights, c, b))) {
                    return false;
                }
            }
        }
    }
    return least > 0 && most > 2 * least;
}

typedef struct ProbeCounts {
    size_t seen, zeros;
    float least, most;
    size_t cast, votes, objections; // of the vertices probed
} ProbeCounts;

// Among weights, a vertex resembles the one with which it has its greatest value. Among distances
// it resembles the one with which it has its least. That holds for squared and noisy distances
// too, where the triangle inequality does not; in pure noise it is a toss-up.
static void probe(const Weights *weights, Vertex u, ProbeCounts *evidence)
{
    const float *row = weights_row(weights, u).values;
    Vertex least = NO_VERTEX;
    Vertex most = NO_VERTEX;
    for (Vertex v = 0; v < weights->n; v++) {
        if (v != u && !isnan(row[v])) {
            evidence->seen++;
            evidence->zeros += row[v] == 0;
            least = least == NO_VERTEX || row[v] < row[least] ? v : least;
            most = most == NO_VERTEX || row[v] > row[most] ? v : most;
        }
    }
    if (least != most) {
        evidence->least = fminf(evidence->least, row[least]);
        evidence->most = fmaxf(evidence->most, row[most]);
        evidence->cast++;
        evidence->votes += row_correlation(weights, u, least) > row_correlation(weights, u, most);
        evidence->objections +=
            weights->n < FEW_VERTICES &&
            row_difference(weights, u, most) < 0.99 * row_difference(weights, u, least);
    }
}

static bool is_full_table(const Weights *weights, const float *diagonal)
{
    const size_t n = weights->n;
    const size_t probes = n < PROBES ? n : PROBES;
    ProbeCounts evidence = {0};
    for (size_t i = 0; i < probes; i++) {
        probe(weights, (Vertex)(i * n / probes), &evidence);
        if (evidence.least < -ROUNDING * evidence.most) {
            return false;
        }
    }
    const size_t cast = evidence.cast;
    if (n < 4 || 8 * evidence.zeros > evidence.seen || !is_negligible(diagonal, n, evidence.most)) {
        return false;
    }
    // Correlations say little about so few values.
    if (n < FEW_VERTICES && 2 * evidence.objections < cast && is_strict_metric(weights)) {
        return true;
    }
    return cast >= 8 &&
           (double)evidence.votes >= (cast < 2 * FEW_VERTICES ? 0.95 : 0.8) * (double)cast;
}

typedef struct Triangles {
    size_t seen, broken;
    size_t uneven; // those whose sides differ enough that weights would have broken them
} Triangles;

// The share of their neighbours that two joined vertices have in common.
static double survey_pair(const Weights *weights, Vertex a, Vertex b, Triangles *triangles)
{
    const float direct = weights_at(weights, a, b);
    const Vertex ends[] = {a, b};
    size_t common = 0;
    size_t listed = 0;
    for (size_t end = 0; end < 2; end++) {
        const Row row = weights_row(weights, ends[end]);
        for (size_t i = 0; i < row.count; i++) {
            const float first = row.values[i];
            const float second =
                end == 0 && first > 0 ? weights_at(weights, b, row_column(row, i)) : 0;
            listed += first > 0;
            if (second > 0) {
                const float longest = fmaxf(direct, fmaxf(first, second));
                common++;
                triangles->broken += longest > 1.05F * (direct + first + second - longest);
                triangles->uneven += longest > 2 * fminf(direct, fminf(first, second));
            }
        }
    }
    triangles->seen += common;
    return (double)(common + 2) / (double)(listed - common);
}

// Each vertex's nearest few, with their distances. It shares more neighbours with the nearest than
// with the farthest, which weights may mimic; but they do not also keep the triangle inequality.
static bool is_nearest_few(const Weights *weights, const float *diagonal)
{
    const size_t probes = weights->n < PROBES ? weights->n : PROBES;
    Triangles triangles = {0};
    ProbeCounts evidence = {0};
    for (size_t p = 0; p < probes && triangles.broken <= triangles.seen / 4; p++) {
        const Vertex u = (Vertex)(p * weights->n / probes);
        const Row row = weights_row(weights, u);
        Edge least = {.value = INFINITY};
        Edge most = {0};
        for (size_t i = 0; i < row.count; i++) {
            const Edge edge = {u, row_column(row, i), row.values[i]};
            if (edge.value < 0) {
                return false;
            }
            least = edge.value > 0 && edge.value < least.value ? edge : least;
            most = edge.value > most.value ? edge : most;
        }
        if (least.value < most.value) {
            const double near = survey_pair(weights, u, least.v, &triangles);
            const double far = survey_pair(weights, u, most.v, &triangles);
            evidence.most = fmaxf(evidence.most, most.value);
            evidence.cast += near != far;
            evidence.votes += near > far;
        }
    }
    return evidence.cast >= FEW_VERTICES && 5 * evidence.votes >= 4 * evidence.cast &&
           triangles.seen >= 2 * evidence.cast && 50 * triangles.broken <= triangles.seen &&
           10 * triangles.uneven >= triangles.seen &&
           is_negligible(diagonal, weights->n, evidence.most);
}

bool distance_is_evident(const Weights *weights, const float *diagonal)
{
    return (weights->dense && is_full_table(weights, diagonal)) ||
           is_nearest_few(weights, diagonal);
}
