#include "ring/structure/band_test.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "graph/weight_summary.h"
#include "ring/structure/rank_scores.h"
#include "ring/structure/row_levels.h"

// Margins beyond the logarithm of the number of orders, in nats. They allow for the several forms
// of band that are tried, and for cells that are not quite independent, as correlations are not.
// docs/structure.md has the error rates that they give.
static const double MARGIN_PER_VERTEX = 0.5;
static const double FLAT_MARGIN = 5; // more again where the weights are not ranked
static const double RANK_ALLOWANCE = 2;

// In units of 1 / sqrt(n): three standard errors of the share of heavy pairs that noise can hold.
static const double HELD_MARGIN = 1.1;

// The regression is left out if more than this share of the weights are equal.
static const double MOST_TIED = 0.7;

enum {
    FEW_VERTICES = 40, // up to here a table has too many cells, so a regression is tried too
    LAG_CLASSES = 52,  // half-octaves, for any n within the limit
    COARSENING = 4,    // each block size is this many times the last
    FEW_BLOCKS = 5,
    PAIR_SAMPLES = 512,
    FEWEST_FOR_A_PATH =
        80, // with fewer, the share of heavy pairs that noise lets an order hold varies too much
};

// Pairs by class of lag and class of weight. Lags are counted between blocks of places: a wide,
// weak band fixes each vertex's block but not its place, and there are far fewer ways to do that.
typedef struct LagCounts {
    const Weights *weights;
    const Answer *order;
    const RowLevels *levels;
    size_t block, blocks;
    Shape shape;
    size_t class_count;
    size_t first_lag[LAG_CLASSES + 1];
    uint8_t *lag_class; // by the difference of two blocks
    Vertex *block_of;   // by vertex
    uint32_t *classes;  // of the weights in one row
    double pairs[LAG_CLASSES];
    double counts[LAG_CLASSES][MOST_CUTS + 1];
} LagCounts;

static void divide_lags(LagCounts *table)
{
    const size_t blocks = table->blocks, n = table->order->n;
    const size_t end = table->shape == SHAPE_RING ? blocks / 2 + 1 : blocks;
    for (size_t lag = table->block == 1; lag < end;) {
        table->first_lag[table->class_count++] = lag;
        lag = 2 * lag >= blocks ? end : (size_t)fmax((double)lag + 1, M_SQRT2 * (double)lag);
    }
    table->first_lag[table->class_count] = end;
    const double size = (double)table->block, last = (double)(n - (blocks - 1) * table->block);
    for (size_t gap = table->block == 1; gap < blocks; gap++) {
        const size_t lag = places_apart(0, gap, blocks, table->shape);
        size_t class = gap ? table->lag_class[gap - 1] : 0;
        class += lag >= table->first_lag[class + 1];
        class -= lag < table->first_lag[class];
        table->lag_class[gap] = (uint8_t) class;
        table->pairs[class] +=
            gap ? (double)(blocks - gap - 1) * size * size + size * last
                : ((double)(blocks - 1) * size * (size - 1) + last * (last - 1)) / 2;
    }
}

// Pairs in the commonest class, which sparse rows leave out, are counted as what remains.
static void count_pairs(LagCounts *table)
{
    const Weights *weights = table->weights;
    const RowLevels *levels = table->levels;
    uint32_t rest = 0;
    if (!weights->dense) {
        row_levels_classify(levels, &(float){0}, 1, &rest);
    }
    size_t tally[LAG_CLASSES][MISSING_CLASS + 1] = {0};
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        const size_t first = row.columns ? 0 : u + 1;
        row_levels_classify(levels, row.values + first, row.count - first, table->classes + first);
        for (size_t i = first; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            const size_t gap = places_along(table->block_of[u], table->block_of[v]);
            tally[table->lag_class[gap]][table->classes[i]] += v > u;
        }
    }
    for (size_t lag = 0; lag < table->class_count; lag++) {
        double counted = 0;
        for (size_t class = 0; class <= levels->cut_count; class ++) {
            counted += table->counts[lag][class] = (double)tally[lag][class];
        }
        table->pairs[lag] -= (double)tally[lag][MISSING_CLASS];
        table->counts[lag][rest] += table->pairs[lag] - counted;
    }
}

// The null model's chance of lying above each cut, over a sample of the pairs in a class of lag.
static bool expect(const LagCounts *table, size_t lag_class, Rng *rng, double *above)
{
    const size_t n = table->order->n, first = table->first_lag[lag_class];
    const size_t draws = PAIR_SAMPLES + 2 * weights_entries(table->weights) / n;
    double kept = 0;
    for (size_t i = 0; i < draws; i++) {
        const size_t p = rng_below(rng, n);
        size_t block =
            p / table->block + first + rng_below(rng, table->first_lag[lag_class + 1] - first);
        block = table->shape == SHAPE_RING ? place_wrap(block, table->blocks) : block;
        const size_t q = block * table->block + rng_below(rng, table->block);
        if (q >= n || q == p) {
            continue;
        }
        const Vertex u = table->order->order[p], v = table->order->order[q];
        if (!isnan(weights_at(table->weights, u, v))) {
            kept++;
            for (size_t cut = 0; cut < table->levels->cut_count; cut++) {
                above[cut] += row_levels_chance(table->levels, cut, u, v);
            }
        }
    }
    for (size_t cut = 0; kept > 0 && cut < table->levels->cut_count; cut++) {
        above[cut] /= kept;
    }
    return kept > 0;
}

// Minus the logarithm of the chance of so great a log-likelihood ratio: the G-test, with
// Chernoff's bound for the tail of the chi-squared law.
static double table_surprise(const LagCounts *table, Rng *rng)
{
    const size_t cuts = table->levels->cut_count;
    double ratio = 0;
    for (size_t lag = 0; lag < table->class_count; lag++) {
        double above[MOST_CUTS + 1] = {0};
        if (!expect(table, lag, rng, above)) {
            continue;
        }
        for (size_t class = 0; class <= cuts; class ++) {
            const double count = table->counts[lag][class];
            const double reaching = class ? above[class - 1] : 1;
            // The cuts are fitted apart, so two of them may all but cross.
            const double chance = fmax(reaching - above[class], reaching / (double)table->order->n);
            ratio += count > 0 ? count * log(count / (table->pairs[lag] * chance)) : 0;
        }
    }
    const double half = (double)(cuts * (table->class_count - 1)) / 2;
    return half > 0 && ratio > half ? ratio - half - half * log(ratio / half) : 0;
}

double log_order_count(size_t n, size_t block, Shape shape)
{
    const double turns = shape == SHAPE_RING ? floor((double)n / (double)block) : 1;
    return gsl_sf_lnfact((unsigned)n) - gsl_sf_lnfact((unsigned)(n % block)) -
           floor((double)n / (double)block) * gsl_sf_lnfact((unsigned)block) - log(2 * turns);
}

// Ever larger blocks, and then each of the fewest numbers of them, as clusters need. 0 at the end.
static size_t next_block(size_t block, size_t n)
{
    if (COARSENING * block * FEW_BLOCKS < n) {
        return COARSENING * block;
    }
    for (size_t blocks = FEW_BLOCKS; blocks >= 2 && n > FEW_VERTICES; blocks--) {
        if ((n + blocks - 1) / blocks > block) {
            return (n + blocks - 1) / blocks;
        }
    }
    return 0;
}

static bool table_passes(const Weights *weights, const Answer *order, double sign, Pool *scratch)
{
    const size_t n = order->n;
    Rng rng = rng_make(0, STREAM_DIAGNOSIS, 0);
    RowLevels levels;
    uint8_t *lag_class = POOL_ARRAY(scratch, n, uint8_t);
    Vertex *block_of = POOL_ARRAY(scratch, n, Vertex);
    uint32_t *classes = POOL_ARRAY(scratch, n, uint32_t);
    if (!row_levels_fit(&levels, weights, sign, &rng, scratch) || levels.cut_count == 0) {
        return false;
    }
    for (size_t block = 1; block > 0; block = next_block(block, n)) {
        LagCounts table = {.weights = weights,
                           .order = order,
                           .levels = &levels,
                           .block = block,
                           .blocks = (n + block - 1) / block,
                           .shape = answer_shape(order),
                           .lag_class = lag_class,
                           .block_of = block_of,
                           .classes = classes};
        for (Vertex v = 0; v < n; v++) {
            block_of[v] = (Vertex)(order->position[v] / block);
        }
        lag_class[0] = 0;
        divide_lags(&table);
        count_pairs(&table);
        const double surprise = table_surprise(&table, &rng);
        if (surprise > log_order_count(n, block, table.shape) +
                           MARGIN_PER_VERTEX * fmin((double)n, 2 * FEW_VERTICES)) {
            return true;
        }
    }
    return false;
}

// The correlation of centred cells with a function of the lag, once that is centred too. The
// function is 1 up to `k`, or with no `k` it falls as a power of the lag.
static double correlation_with(const double *cells, const Answer *order, size_t k, double power,
                               double *profile, Pool *scratch)
{
    const size_t n = order->n;
    const Shape shape = answer_shape(order);
    for (size_t i = 0; i < n * n; i++) {
        const size_t lag = places_apart(i / n, i % n, n, shape);
        profile[i] = lag == 0 ? 0 : k ? lag <= k : -pow((double)lag, power) / power;
    }
    centre_rows(profile, n, scratch);
    return gsl_stats_correlation(cells, 1, profile, 1, n * n);
}

// Minus the logarithm of the chance of so high a correlation, by Student's law.
static double correlation_surprise(double correlation, size_t n)
{
    const double freedom = (double)(n * (n - 3)) / 2 - 1;
    return -log(gsl_cdf_tdist_Q(
        correlation * sqrt(freedom / fmax(1e-12, 1 - correlation * correlation)), freedom));
}

// The best of a few such correlations: of the weights with flat bands, and of
// their normal scores with fading ones.
static bool regression_passes(const Weights *weights, const Answer *order, double sign,
                              Pool *scratch)
{
    static const double POWERS[] = {1, 0.01, -1}; // a slope, a logarithm, a decay
    const size_t n = order->n;
    double *values = POOL_ARRAY(scratch, 3 * n * n, double);
    if (!values) {
        return false;
    }
    double *scores = values + n * n, *profile = scores + n * n;
    bool complete = true;
    for (size_t i = 0; i < n * n; i++) {
        values[i] = scores[i] =
            sign * weights_at(weights, order->order[i / n], order->order[i % n]);
        complete = complete && !isnan(values[i]);
    }
    // Weights that are mostly ties are far from normal.
    if (rank_scores(scores, n, scratch) > MOST_TIED) {
        return false;
    }
    centre_rows(values, n, scratch);
    centre_rows(scores, n, scratch);
    double fading = 0;
    for (size_t i = 0; i < sizeof POWERS / sizeof *POWERS; i++) {
        fading = fmax(fading, correlation_with(scores, order, 0, POWERS[i], profile, scratch));
    }
    double surprise = correlation_surprise(fading, n);
    for (size_t k = 1; 2 * k + 2 <= n; k++) {
        // Ranks blur the edge of a flat band, but a few huge weights could mimic one. So the
        // weights themselves count only if their ranks come near to agreeing.
        const double ranked =
            correlation_surprise(correlation_with(scores, order, k, 0, profile, scratch), n);
        const double plain =
            complete
                ? correlation_surprise(correlation_with(values, order, k, 0, profile, scratch), n)
                : ranked;
        surprise = fmax(surprise, fmin(plain - FLAT_MARGIN, ranked + RANK_ALLOWANCE));
    }
    return surprise > log_order_count(n, 1, answer_shape(order)) + MARGIN_PER_VERTEX * (double)n;
}

// Robinson's form: every row falls strictly, both ways from the diagonal. Some order puts 1.3% of
// noise matrices of 5 vertices in that form, and 0.008% of those of 6.
static bool is_robinson(const Weights *weights, const Answer *order, double sign)
{
    const Vertex *at = order->order;
    for (size_t p = 0; p < order->n; p++) {
        for (size_t q = p + 2; q < order->n; q++) {
            const double outer = sign * weights_at(weights, at[p], at[q]);
            if (!(outer < sign * weights_at(weights, at[p], at[q - 1]) &&
                  outer < sign * weights_at(weights, at[p + 1], at[q]))) {
                return false;
            }
        }
    }
    return true;
}

// A lone path or cycle has too few edges for the table. But in noise the n heaviest pairs give
// degrees that are Poisson with mean 2, so no order has more than 73% of them adjacent. That share
// varies as 1 / sqrt(n), and so does the margin above it.
static bool holds_heaviest_pairs(const Weights *weights, const Answer *order, double sign,
                                 Pool *scratch)
{
    const size_t n = order->n;
    const double held = 1 - 2 * exp(-2) + HELD_MARGIN / sqrt((double)n);
    double *adjacent = n >= FEWEST_FOR_A_PATH ? POOL_ARRAY(scratch, n, double) : NULL;
    if (!adjacent) {
        return false;
    }
    for (size_t place = 0; place + 1 < n; place++) {
        adjacent[place] = sign * weight_or_zero(weights_at(weights, order->order[place],
                                                           order->order[place + 1]));
    }
    const double least = gsl_stats_select(adjacent, 1, n - 1, (size_t)((1 - held) * (double)n));
    double heavy = 0;
    for (Vertex u = 0; u < n; u++) {
        const Row row = weights_row(weights, u);
        heavy += least <= 0 ? weights_implied_zeros(weights, row) : 0;
        for (size_t i = 0; i < row.count; i++) {
            heavy += sign * row.values[i] >= least && row_column(row, i) != u;
        }
    }
    return heavy <= 2 * (double)n;
}

bool band_beats_noise(const Weights *weights, const Answer *order, double sign, Pool *scratch)
{
    const size_t n = order->n;
    return n >= FEWEST_FOR_A_BAND &&
           (is_robinson(weights, order, sign) ||
            (n <= FEW_VERTICES && regression_passes(weights, order, sign, scratch)) ||
            table_passes(weights, order, sign, scratch) ||
            holds_heaviest_pairs(weights, order, sign, scratch));
}
