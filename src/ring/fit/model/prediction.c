#include "ring/fit/model/prediction.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"

// The diagonals are walked outwards. A cone is a running mean over the cells inside a cell, which
// forgets at one of these rates.
enum { CONES = 3, PRIORS = 2, TERMS = CONES + 3, CHUNK = 32, LANES = 16 };
static const float FORGETTING[CONES] = {1, 0.25F, 0.0625F};
static const float PRIOR_COUNTS[PRIORS] = {2, 16};

// Sums over an octave of lags.
typedef struct OctaveFit {
    double cells;
    double products[TERMS][TERMS]; // of the predictors, with the residual last
    double gains[CONES][PRIORS];
} OctaveFit;

typedef struct DiagonalWalk {
    const Arrangement *arrangement;
    size_t stride;
    float *chunk; // CHUNK diagonals
    float *mean, *seen;
    float *residual[3]; // at this lag and the last two
    float *observed[CONES], *expected[CONES];
    float *by_row; // the mean residual so far of the vertex at each place
    float *lines;  // the sum of those for each cell
    Vertex *filled;
    OctaveFit octave;
} DiagonalWalk;

static void read_chunk(const DiagonalWalk *walk, size_t first_lag)
{
    const Arrangement *arrangement = walk->arrangement;
    const size_t places = arrangement->n - (arrangement->shape == SHAPE_LINE ? first_lag : 0);
    for (size_t p = 0; p < places; p++) {
        float row[CHUNK];
        const size_t count = arrangement->n < CHUNK ? arrangement->n : CHUNK;
        arrangement_read(arrangement, arrangement->order[p],
                         (PlaceRange){(ptrdiff_t)(p + first_lag), count}, row);
        for (size_t i = 0; i < count; i++) {
            walk->chunk[i * walk->stride + p] = row[i];
        }
    }
}

// From the cells at one lag to the cones of the next, each of which lies between two of them.
VECTORISED static void advance_cone(float *cone, const float *cells, float rate, size_t n)
{
    for (size_t p = 0; p < n; p++) {
        cone[p] += rate * (cells[p] - cone[p]);
    }
    cone[n] = cone[0];
    for (size_t p = 0; p < n; p++) {
        cone[p] = (cone[p] + cone[p + 1]) / 2;
    }
}

VECTORISED static double product(const float *left, const float *right, const float *seen,
                                 size_t count)
{
    float lanes[LANES] = {0};
    for (size_t i = 0; i < count; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            lanes[lane] += left[i + lane] * right[i + lane] * seen[i + lane];
        }
    }
    double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += lanes[lane];
    }
    return sum;
}

static void regress_diagonal(DiagonalWalk *walk, const float *weights, size_t lag, size_t count,
                             size_t counted)
{
    const size_t n = walk->arrangement->n;
    float *residual = walk->residual[2];
    walk->residual[2] = walk->residual[1];
    walk->residual[1] = walk->residual[0];
    walk->residual[0] = residual;
    for (size_t p = 0; p < count; p++) { // a missing cell is taken to be like those inside it
        residual[p] = walk->mean[p] > 0 ? weights[p] - walk->mean[p] : walk->observed[0][p];
    }
    residual[count] = residual[0];
    const float rate = 1 / (2 * (float)lag);
    for (size_t p = 0; p < count; p++) {
        walk->lines[p] = walk->by_row[p] + walk->by_row[place_wrap(p + lag, n)];
    }
    for (size_t p = 0; p < count; p++) {
        walk->by_row[p] += rate * (residual[p] - walk->lines[p]);
    }
    for (size_t p = 0; p < count; p++) {
        walk->by_row[place_wrap(p + lag, n)] += rate * (residual[p] - walk->lines[p]);
    }
    const float *terms[TERMS] = {walk->observed[0],     walk->observed[1], walk->observed[2],
                                 walk->residual[2] + 1, walk->lines,       residual};
    for (size_t i = 0; i < TERMS; i++) {
        for (size_t j = i; j < TERMS; j++) {
            walk->octave.products[i][j] += product(terms[i], terms[j], walk->seen, counted);
        }
    }
    for (size_t cone = 0; cone < CONES; cone++) {
        advance_cone(walk->observed[cone], residual, FORGETTING[cone], count);
    }
}

VECTORISED static void find_ratios(float *restrict ratios, const float *observed,
                                   const float *expected, float prior, size_t count)
{
    for (size_t p = 0; p < count; p++) {
        ratios[p] = (observed[p] + prior) / (expected[p] + prior);
    }
}

// The mean is scaled by the ratio of observed to expected counts in the cone, under a gamma prior.
static void rescale_diagonal(DiagonalWalk *walk, float *weights, size_t count, size_t counted)
{
    Vertex *filled = walk->filled;
    size_t filled_count = 0;
    double total = 0;
    for (size_t p = 0; p < count; p++) {
        weights[p] = walk->mean[p] > 0 ? weights[p] : 0;
        filled[filled_count] = (Vertex)p;
        filled_count += p < counted && weights[p] > 0;
        total += walk->mean[p] * walk->seen[p];
    }
    float *ratios = walk->residual[0];
    for (size_t cone = 0; cone < CONES; cone++) {
        const float cells = 2 / (FORGETTING[cone] * sqrtf(FORGETTING[cone]));
        for (size_t prior = 0; prior < PRIORS; prior++) {
            find_ratios(ratios, walk->observed[cone], walk->expected[cone],
                        PRIOR_COUNTS[prior] / cells, count);
            double gain = total - product(ratios, walk->mean, walk->seen, counted);
            for (size_t i = 0; i < filled_count; i++) {
                gain += weights[filled[i]] * logf(ratios[filled[i]]);
            }
            walk->octave.gains[cone][prior] += gain;
        }
        advance_cone(walk->observed[cone], weights, FORGETTING[cone], count);
        advance_cone(walk->expected[cone], walk->mean, FORGETTING[cone], count);
    }
}

static void close_counts(const OctaveFit *octave, Prediction *prediction)
{
    double best = 0;
    for (size_t cone = 0; cone < CONES; cone++) {
        for (size_t prior = 0; prior < PRIORS; prior++) {
            best = fmax(best, octave->gains[cone][prior] - PARAMETER_PENALTY / 2);
        }
    }
    prediction->log_likelihood += best;
    prediction->from_neighbours += best;
}

// Least squares by elimination. A predictor is kept only if it pays for its parameter.
static void close_scores(OctaveFit *octave, Prediction *prediction)
{
    double(*products)[TERMS] = octave->products;
    const size_t last = TERMS - 1;
    const double floor = (octave->cells + 1) * LEAST_NOISE * LEAST_NOISE;
    const double plain =
        -octave->cells / 2 * log((products[last][last] + floor) / fmax(1, octave->cells));
    double gain = 0;
    for (size_t k = 0; k < last; k++) {
        const double pivot = products[k][k] + floor;
        const double before = products[last][last] + floor;
        const double after = fmax(before - products[k][last] * products[k][last] / pivot, floor);
        const double step =
            (octave->cells - TERMS) / 2 * log(before / after) - PARAMETER_PENALTY / 2;
        for (size_t i = k + 1; step > 0 && i < TERMS; i++) {
            for (size_t j = i; j < TERMS; j++) {
                products[i][j] -= products[k][i] * products[k][j] / pivot;
            }
            products[i][i] = fmax(products[i][i], 0);
        }
        gain += fmax(step, 0);
    }
    prediction->log_likelihood += plain + gain;
    prediction->from_neighbours += gain;
}

static void visit_diagonal(DiagonalWalk *walk, size_t lag)
{
    const Arrangement *arrangement = walk->arrangement;
    const size_t n = arrangement->n;
    const size_t count = arrangement->shape == SHAPE_RING ? n : n - lag;
    const size_t counted = arrangement->shape == SHAPE_RING && 2 * lag == n ? lag : count;
    float *weights = walk->chunk + (lag - 1) % CHUNK * walk->stride;
    size_t cells = 0;
    for (size_t p = 0; p < count; p++) {
        const float biases = arrangement->bias_at[p] * arrangement->bias_at[place_wrap(p + lag, n)];
        const bool seen = !isnan(weights[p]);
        walk->mean[p] = seen ? biases * arrangement->mean[lag] : 0;
        walk->seen[p] = seen && p < counted;
        cells += seen && p < counted;
    }
    memset(walk->seen + count, 0, LANES * sizeof *walk->seen);
    walk->octave.cells += (double)cells;
    if (arrangement->affinity->counts) {
        rescale_diagonal(walk, weights, count, counted);
    } else {
        regress_diagonal(walk, weights, lag, count, counted);
    }
}

bool predict_cells(const Arrangement *arrangement, Prediction *prediction)
{
    const bool counts = arrangement->affinity->counts;
    Pool scratch = {0};
    DiagonalWalk walk = {.arrangement = arrangement,
                         .stride = (arrangement->n + LANES + 1) | LANES};
    float **arrays[] = {&walk.mean,        &walk.seen,        &walk.by_row,      &walk.lines,
                        &walk.residual[0], &walk.residual[1], &walk.residual[2], &walk.observed[0],
                        &walk.observed[1], &walk.observed[2], &walk.expected[0], &walk.expected[1],
                        &walk.expected[2]};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        *arrays[i] = POOL_ARRAY(&scratch, walk.stride, float);
    }
    walk.filled = POOL_ARRAY(&scratch, walk.stride, Vertex);
    walk.chunk = POOL_ARRAY(&scratch, CHUNK * walk.stride, float);
    *prediction = (Prediction){counts ? arrangement->poisson_fit : 0, 0};
    const double affordable = counts ? PREDICTED_PAIRS / (double)arrangement->n : INFINITY;
    const size_t lags = (size_t)fmin(affordable, (double)arrangement_last_lag(arrangement));
    for (size_t lag = 1; !scratch.failed && lag <= lags; lag++) {
        if ((lag - 1) % CHUNK == 0) {
            read_chunk(&walk, lag);
        }
        visit_diagonal(&walk, lag);
        // The last octave takes in the rest, which would be too few cells to measure.
        if (lag == lags || ((lag & (lag + 1)) == 0 && 4 * lag < arrangement->n)) {
            if (counts) {
                close_counts(&walk.octave, prediction);
            } else {
                close_scores(&walk.octave, prediction);
            }
            walk.octave = (OctaveFit){0};
        }
    }
    const bool ok = !scratch.failed;
    pool_free(&scratch);
    return ok;
}
