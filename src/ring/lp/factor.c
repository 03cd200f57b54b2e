#include "ring/lp/factor.h"

#ifdef HAVE_GLPK

#include <gsl/gsl_statistics_double.h>

enum { SPARE_PAIRS = 4, PIVOTS_BETWEEN_CHECKS = 400 };

// As parts of a typical large gain. GLPK's tolerance is 1e-7 of the scale.
static const double JITTER = 1e-4;
static const double SCALE = 1e-2;

// Jitter adds up along the paths that set the prices.
static const double TIED_WITHIN = 30;

// In units of the scale.
static const double LEAST_PROFIT = 2e-7;

static size_t shortlist_width(const Factor *factor)
{
    return 2 * factor->k + SPARE_PAIRS;
}

static bool has_end_vertex(const Factor *factor)
{
    return factor->vertex_count > factor->n;
}

// The median of the rows' largest gains, which a few huge ones cannot sway.
static double typical_gain(Factor *factor)
{
    const Likelihood *law = &factor->problem->scoring.likelihood;
    double *largest = factor->first_prices;
    for (Vertex u = 0; u < factor->n; u++) {
        evidence_gains(&factor->evidence, u, factor->gains);
        factor->gains[u] = 0;
        float size = 0;
        for (size_t v = 0; v < factor->n; v++) {
            size = fabsf(factor->gains[v]) > size ? fabsf(factor->gains[v]) : size;
        }
        largest[u] = size;
    }
    const double gain =
        fmax(gsl_stats_median(largest, 1, factor->n), fabs(law->planted - law->other));
    return gain > 0 ? gain : 1;
}

bool factor_make(Factor *factor, const Problem *problem, Progress *progress, Error *error)
{
    const size_t n = problem->n;
    const size_t k = problem->scoring.band.k;
    *factor = (Factor){.problem = problem,
                       .progress = progress,
                       .evidence = evidence_make(problem),
                       .n = n,
                       .k = k,
                       .vertex_count = n + (problem->scoring.band.shape == SHAPE_LINE)};
    Pool *pool = &factor->pool;
    factor->degrees = POOL_ARRAY(pool, n + 1, double);
    factor->prices = POOL_ARRAY(pool, n + 1, double);
    factor->first_prices = POOL_ARRAY(pool, n + 1, double);
    factor->listed = POOL_ARRAY(pool, n * n / 8 + 1, uint8_t);
    factor->offers = POOL_ARRAY(pool, n * shortlist_width(factor), RankedPair);
    factor->gains = POOL_ARRAY(pool, n, float);
    factor->top_k = top_k_make(pool, shortlist_width(factor));
    answer_make(&factor->shuffled, pool, ANSWER_ORDER, n);
    if (!pool_ok(pool, error)) {
        return false;
    }
    const double typical = typical_gain(factor);
    factor->scale = SCALE * typical;
    factor->jitter = JITTER * typical;
    Rng rng = rng_make(problem->tuning.seed, STREAM_ALGORITHM, 0);
    factor->jitter_key = rng_next(&rng);
    answer_shuffle(&factor->shuffled, &rng);
    answer_link_all(&factor->shuffled, problem->scoring.band.shape);
    for (size_t v = 0; v < factor->vertex_count; v++) {
        factor->degrees[v] = (double)(v < n ? 2 * k : k * (k + 1));
    }
    return true;
}

static bool is_listed(const Factor *factor, Vertex u, Vertex v)
{
    const size_t bit = u * factor->n + v;
    return factor->listed[bit / 8] >> bit % 8 & 1;
}

static void mark_listed(Factor *factor, Vertex u, Vertex v)
{
    const size_t bit = u * factor->n + v;
    factor->listed[bit / 8] |= (uint8_t)(1U << bit % 8);
}

static double jitter_of(const Factor *factor, Vertex u, Vertex v)
{
    return factor->jitter * rng_unit(pair_hash(factor->jitter_key, u, v));
}

static double gain_of(const Factor *factor, Vertex u, Vertex v)
{
    return (v < factor->n ? evidence_at(&factor->evidence, u, v) : 0) + jitter_of(factor, u, v);
}

static double simplex_gain(const Factor *factor, Vertex u, Vertex v)
{
    return (gain_of(factor, u, v) - factor->first_prices[u] - factor->first_prices[v]) /
           factor->scale;
}

static double price_of_sets(const Factor *factor, Vertex u, Vertex v)
{
    double price = 0;
    for (size_t s = 0; s < factor->sets.count; s++) {
        if (factor->set_prices[s] > 0 && factor->sets.at[s].holds[u] &&
            factor->sets.at[s].holds[v]) {
            price += factor->set_prices[s];
        }
    }
    return price;
}

// Puts on the podium the `count` unlisted pairs of u with most profit, if it is above `least`.
// Returns the sum of all such profits.
static double rank_pairs(Factor *factor, Vertex u, size_t count, double least)
{
    TopK *top_k = &factor->top_k;
    const float *gains = factor->gains;
    const double *prices = factor->prices;
    const bool summing = least >= 0;
    double cut = least;
    double sum = 0;
    *top_k = (TopK){top_k->at, 0, count};
    evidence_gains(&factor->evidence, u, factor->gains);
    for (Vertex v = 0; v < factor->n; v++) {
        double profit = gains[v] - prices[v] - prices[u];
        if (profit + factor->jitter < cut) {
            continue;
        }
        profit += jitter_of(factor, u, v);
        if (profit < cut || v == u || is_listed(factor, u, v)) {
            continue;
        }
        profit -= price_of_sets(factor, u, v);
        if (profit > least) {
            sum += profit;
            top_k_offer(top_k, (RankedPair){profit, evidence_tie(&factor->evidence, u, v), {u, v}});
            cut = !summing && top_k->count == count ? top_k->at[0].score : least;
        }
    }
    return sum;
}

// The podium holds one more pair than the vertex needs: the price goes between the last two.
static void settle_price(Factor *factor, Vertex u)
{
    TopK *top_k = &factor->top_k;
    top_k_sort(top_k);
    const size_t last = top_k->count - 1;
    const size_t needed = top_k->count == top_k->capacity ? last - 1 : last;
    factor->prices[u] += (top_k->at[needed].score + top_k->at[last].score) / 2;
}

static double end_profit(const Factor *factor, Vertex u)
{
    const Vertex end = (Vertex)factor->n;
    return gain_of(factor, u, end) - factor->prices[u] - factor->prices[end];
}

static void offer_end(Factor *factor, Vertex u)
{
    top_k_offer(&factor->top_k, (RankedPair){end_profit(factor, u), 0, {u, (Vertex)factor->n}});
}

void factor_adjust_prices(Factor *factor)
{
    for (size_t i = 0; i < factor->n && !progress_cancelled(factor->progress); i++) {
        const Vertex u = factor->shuffled.order[i];
        rank_pairs(factor, u, 2 * factor->k + 1, -INFINITY);
        for (size_t copy = 0; has_end_vertex(factor) && copy < factor->k; copy++) {
            offer_end(factor, u);
        }
        settle_price(factor, u);
    }
    if (has_end_vertex(factor)) {
        factor->top_k = (TopK){factor->top_k.at, 0, factor->k + 2};
        for (Vertex u = 0; u < factor->n; u++) {
            offer_end(factor, u);
        }
        settle_price(factor, (Vertex)factor->n);
    }
}

static void price_pairs(Factor *factor, size_t width, double least)
{
    factor->offer_count = 0;
    factor->unlisted_profit = 0;
    for (size_t i = 0; i < factor->n && !progress_cancelled(factor->progress); i++) {
        factor->unlisted_profit += rank_pairs(factor, factor->shuffled.order[i], width, least) / 2;
        top_k_sort(&factor->top_k);
        for (size_t j = 0; j < factor->top_k.count; j++) {
            factor->offers[factor->offer_count++] = factor->top_k.at[j];
        }
    }
}

void factor_price_pairs(Factor *factor)
{
    price_pairs(factor, shortlist_width(factor), LEAST_PROFIT * factor->scale);
}

double factor_price_bound(const Factor *factor)
{
    const double *prices = factor->prices;
    double bound = factor->unlisted_profit;
    for (size_t v = 0; v < factor->vertex_count; v++) {
        bound += factor->degrees[v] * prices[v];
        if (has_end_vertex(factor) && v < factor->n) {
            bound += (double)factor->k * fmax(end_profit(factor, (Vertex)v), 0);
        }
    }
    const double edges = (double)band_edge_count(&factor->problem->scoring.band, factor->n);
    return factor->evidence.unit * bound + factor->evidence.base * edges;
}

static size_t row_of(const Factor *factor, Vertex v)
{
    return v < factor->n ? factor->shuffled.position[v] : factor->n;
}

static bool list_pair(Factor *factor, Vertex u, Vertex v)
{
    const bool real = v < factor->n;
    if (real && is_listed(factor, u, v)) {
        return true;
    }
    Pool *pool = &factor->pool;
    if (!POOL_RESERVE(pool, factor->columns, factor->column_capacity, factor->column_count + 1) ||
        !POOL_RESERVE(pool, factor->rows, factor->row_capacity, factor->sets.count + 2)) {
        return false;
    }
    size_t row_count = 0;
    factor->rows[row_count++] = row_of(factor, u);
    factor->rows[row_count++] = row_of(factor, v);
    for (size_t s = 0; s < factor->sets.count; s++) {
        if (factor->sets.at[s].holds[u] && factor->sets.at[s].holds[v]) {
            factor->rows[row_count++] = factor->vertex_count + s;
        }
    }
    if (real) {
        mark_listed(factor, u, v);
        mark_listed(factor, v, u);
    }
    const double gain = gain_of(factor, u, v);
    const double most = real ? 1 : (double)factor->k;
    const bool profits = factor->jitter > 0 &&
                         gain > factor->prices[u] + factor->prices[v] + price_of_sets(factor, u, v);

    factor->columns[factor->column_count++] = (Column){u, v, most, 0, false};
    simplex_add_column(factor->simplex, simplex_gain(factor, u, v), most, profits, factor->rows,
                       row_count);
    return true;
}

bool factor_take_offers(Factor *factor)
{
    bool ok = true;
    for (size_t i = 0; ok && i < factor->offer_count; i++) {
        ok = list_pair(factor, factor->offers[i].pair.u, factor->offers[i].pair.v);
    }
    return ok;
}

bool factor_shortlist(Factor *factor, Simplex *simplex)
{
    factor->simplex = simplex;
    price_pairs(factor, shortlist_width(factor), -INFINITY);

    for (size_t v = 0; v < factor->vertex_count; v++) {
        factor->first_prices[v] = factor->prices[v];
        simplex_add_row(simplex, factor->degrees[v], true, NULL, 0);
    }
    bool ok = factor_take_offers(factor);
    const Answer *order = &factor->shuffled;
    for (size_t place = 0; ok && place < factor->n; place++) {
        for (size_t lag = answer_reach(order, place, factor->k); ok && lag > 0; lag--) {
            ok = list_pair(factor, order->order[place], order->order[(place + lag) % factor->n]);
        }
        if (ok && has_end_vertex(factor)) {
            ok = list_pair(factor, order->order[place], (Vertex)factor->n);
        }
    }
    return ok;
}

bool factor_cut(Factor *factor)
{
    OddSets *sets = &factor->sets;
    const size_t known = sets->count;
    if (!odd_sets_find(sets, &factor->pool, factor->columns, factor->column_count, factor->degrees,
                       factor->vertex_count, factor->progress) ||
        !POOL_RESERVE(&factor->pool, factor->set_prices, factor->set_price_capacity,
                      sets->count + 1)) {
        return false;
    }
    for (size_t s = known; s < sets->count; s++) {
        factor->set_prices[s] = 0;
        simplex_add_row(factor->simplex, sets->at[s].bound, false, sets->at[s].columns,
                        sets->at[s].column_count);
    }
    return true;
}

void factor_set_jitter(Factor *factor, double jitter)
{
    factor->jitter = jitter;
    factor->jitter_key = rng_mix(factor->jitter_key + 1);
    for (size_t j = 0; j < factor->column_count; j++) {
        simplex_set_gain(factor->simplex, j,
                         simplex_gain(factor, factor->columns[j].u, factor->columns[j].v));
    }
}

SimplexResult factor_solve(Factor *factor)
{
    Simplex *simplex = factor->simplex;
    SimplexResult result = SIMPLEX_UNFINISHED;
    while (result == SIMPLEX_UNFINISHED && !progress_cancelled(factor->progress)) {
        result = simplex_solve(simplex, factor->jitter > 0 ? SIMPLEX_DUAL : SIMPLEX_PRIMAL,
                               PIVOTS_BETWEEN_CHECKS);
    }
    factor->pivots = simplex_pivots(simplex);
    if (result != SIMPLEX_OPTIMAL) {
        return result;
    }
    for (size_t j = 0; j < factor->column_count; j++) {
        factor->columns[j].value = simplex_value(simplex, j);
        factor->columns[j].tied =
            fabs(simplex_profit(simplex, j)) * factor->scale <= TIED_WITHIN * factor->jitter;
    }
    for (Vertex v = 0; v < factor->vertex_count; v++) {
        factor->prices[v] =
            factor->first_prices[v] + factor->scale * simplex_price(simplex, row_of(factor, v));
    }
    for (size_t s = 0; s < factor->sets.count; s++) {
        factor->set_prices[s] = factor->scale * simplex_price(simplex, factor->vertex_count + s);
    }
    return result;
}

#endif
