#include "ring/structure/row_levels.h"

#include <gsl/gsl_sort_float.h>
#include <math.h>

#include "base/vector.h"

enum { SAMPLED_WEIGHTS = 2048, SAMPLED_PER_VERTEX = 8, MOST_SAMPLED = 1 << 17, NEWTON_STEPS = 12 };

// Stored weights in rising order, which stand for all of them.
typedef struct WeightSample {
    float *values;
    size_t count, negative;
    double zeros; // that sparse rows leave out, on the sample's scale
} WeightSample;

static WeightSample sample_weights(const Weights *weights, Rng *rng, Pool *pool)
{
    const size_t n = weights->n, entries = weights_entries(weights);
    const size_t wanted =
        (size_t)fmin((double)(SAMPLED_WEIGHTS + SAMPLED_PER_VERTEX * n), MOST_SAMPLED);
    const size_t draws = entries < wanted ? entries : wanted;
    WeightSample sample = {.values = POOL_ARRAY(pool, draws + 1, float)};
    for (size_t i = 0; sample.values && i < draws; i++) {
        const size_t at = draws == entries ? i : rng_below(rng, entries);
        const float weight = weights->dense ? weights->dense[at] : weights->values[at];
        if (!isnan(weight) && (!weights->dense || at % (n + 1) != 0)) {
            sample.values[sample.count++] = weight;
            sample.negative += weight < 0;
        }
    }
    gsl_sort_float(sample.values, 1, sample.count);
    if (!weights->dense && entries > 0) {
        sample.zeros = ((double)n * (double)(n - 1) / (double)entries - 1) * (double)draws;
    }
    return sample;
}

static float sample_quantile(const WeightSample *sample, double share)
{
    const double rank = share * ((double)sample->count + sample->zeros - 1);
    if (rank < (double)sample->negative) {
        return sample->values[(size_t)rank];
    }
    return rank < (double)sample->negative + sample->zeros
               ? 0
               : sample->values[(size_t)(rank - sample->zeros)];
}

// Each cut halves the pairs beyond the last, until about one is left in each row.
static void choose_cuts(RowLevels *levels, const WeightSample *sample, size_t n, double sign)
{
    const float least = sample_quantile(sample, 0), most = sample_quantile(sample, 1);
    const int halvings = (int)fmin(log2((double)n), MOST_CUTS - 1);
    for (int i = 0; i <= halvings && least < most; i++) {
        const int step = sign > 0 ? i : halvings - i;
        const double beyond = step == 0 ? 0.75 : ldexp(1, -step);
        float cut = sample_quantile(sample, sign > 0 ? 1 - beyond : beyond);
        if (cut == most) { // nothing lies above it, so cut below its ties
            size_t below = sample->count;
            while (below > 0 && sample->values[below - 1] >= most) {
                below--;
            }
            cut = fmaxf(below ? sample->values[below - 1] : least,
                        most > 0 && sample->zeros > 0 ? 0 : least);
        }
        if (levels->cut_count == 0 || cut > levels->cuts[levels->cut_count - 1]) {
            levels->cuts[levels->cut_count++] = cut;
        }
    }
}

VECTORISED static uint32_t count_above(const float *values, size_t count, float cut)
{
    uint32_t above = 0;
#pragma omp simd reduction(+ : above)
    for (size_t i = 0; i < count; i++) {
        above += values[i] > cut;
    }
    return above;
}

VECTORISED static void classify(const RowLevels *levels, const float *weights, size_t count,
                                uint32_t *classes)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        classes[i] = isnan(weights[i]) ? MISSING_CLASS : 0;
    }
    for (size_t level = 0; level < levels->cut_count; level++) {
        const float cut = levels->cuts[level];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            classes[i] += weights[i] > cut;
        }
    }
}

void row_levels_classify(const RowLevels *levels, const float *weights, size_t count,
                         uint32_t *classes)
{
    classify(levels, weights, count, classes);
}

// Of a vertex's pairs, the number above a cut. NaN is above none.
static double degree_above(const Weights *weights, Vertex u, float cut)
{
    const Row row = weights_row(weights, u);
    const double zeros = weights->dense ? -1 : weights_implied_zeros(weights, row);
    return count_above(row.values, row.count, cut) + (cut < 0 ? zeros : 0);
}

static double logit(double share)
{
    return log(share / (1 - share));
}

// Solves the likelihood equations: each bin's mean share of pairs above the cut is as observed.
static void solve_beta(BetaModel *model, const double *sizes, const double *shares)
{
    double n = 0, mean = 0;
    for (size_t a = 0; a < DEGREE_BINS; a++) {
        n += sizes[a];
        mean += sizes[a] * shares[a];
    }
    double odds[DEGREE_BINS];
    for (size_t a = 0; a < DEGREE_BINS; a++) {
        odds[a] = sizes[a] > 0 ? exp(logit(shares[a]) - logit(mean / n) / 2) : 0;
    }
    for (size_t step = 0; step < NEWTON_STEPS; step++) {
        for (size_t a = 0; a < DEGREE_BINS; a++) {
            double share = 0, slope = 0;
            for (size_t b = 0; sizes[a] > 0 && b < DEGREE_BINS; b++) {
                const double chance = odds[a] * odds[b] / (1 + odds[a] * odds[b]);
                const double others = (sizes[b] - (a == b)) / (n - 1);
                share += others * chance;
                slope += others * chance * (1 - chance) * (a == b ? 2 : 1);
                model->chance[a][b] = (float)chance;
            }
            odds[a] *= slope > 0 ? exp(fmax(-1, fmin(1, (shares[a] - share) / slope))) : 1;
        }
    }
}

// `shares` holds each vertex's share of pairs above the cut, strictly between 0 and 1.
static void fit_beta(BetaModel *model, const double *shares, size_t n)
{
    double least = 1, most = 0;
    for (size_t v = 0; v < n; v++) {
        least = shares[v] < least ? shares[v] : least;
        most = shares[v] > most ? shares[v] : most;
    }
    const double low = logit(least), span = logit(most) - low;
    double sizes[DEGREE_BINS] = {0}, means[DEGREE_BINS] = {0};
    for (size_t v = 0; v < n; v++) {
        const size_t bin =
            span > 0 ? (size_t)((logit(shares[v]) - low) / span * (DEGREE_BINS - 1)) : 0;
        model->bin[v] = (uint8_t)bin;
        sizes[bin]++;
        means[bin] += (shares[v] - means[bin]) / sizes[bin];
    }
    solve_beta(model, sizes, means);
}

bool row_levels_fit(RowLevels *levels, const Weights *weights, double sign, Rng *rng, Pool *pool)
{
    // A degree of none or all has no finite parameter, so it is moved in by this much of an edge.
    static const double MARGIN = 0.05;
    const size_t n = weights->n;
    *levels = (RowLevels){0};
    const WeightSample sample = sample_weights(weights, rng, pool);
    if (sample.count > 0) {
        choose_cuts(levels, &sample, n, sign);
    }
    const size_t cuts = levels->cut_count;
    levels->models = POOL_ARRAY(pool, cuts + 1, BetaModel);
    double *shares = POOL_ARRAY(pool, cuts * n + 1, double);
    if (pool->failed) {
        return false;
    }
    for (Vertex u = 0; u < n; u++) {
        const double observed = fmax(1, degree_above(weights, u, -INFINITY));
        for (size_t cut = 0; cut < cuts; cut++) {
            const double degree = degree_above(weights, u, levels->cuts[cut]);
            shares[cut * n + u] = fmax(MARGIN, fmin(degree, observed - MARGIN)) / observed;
        }
    }
    for (size_t cut = 0; cut < cuts; cut++) {
        levels->models[cut].bin = POOL_ARRAY(pool, n, uint8_t);
        if (pool->failed) {
            return false;
        }
        fit_beta(&levels->models[cut], shares + cut * n, n);
    }
    pool_release(pool, shares);
    return true;
}
