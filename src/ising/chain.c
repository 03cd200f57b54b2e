#include "ising/chain.h"

#include <string.h>

#include "base/vector.h"
#include "ising/model.h"

// Degrees are scaled to at most 2^DEGREE_BITS, which leaves room for rounding and for a flip.
enum { DEGREE_BITS = 29 };

// About a millisecond of work, in sites and neighbours visited.
enum { WORK_BETWEEN_POLLS = 1 << 20 };

static bool has_one_weight(const Weights *graph)
{
    const size_t entries = weights_entries(graph);
    int differs = 0;
    for (size_t i = 0; i < entries; i++) {
        differs |= graph->values[i] != graph->values[0];
    }
    return !differs;
}

static void round_weights(const Weights *graph, int32_t *weights)
{
    double top_degree = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        double degree = 0;
        for (size_t i = 0; i < row.count; i++) {
            degree += row.values[i];
        }
        top_degree = fmax(top_degree, degree);
    }
    const double scale = ldexp(1, DEGREE_BITS - 1 - ilogb(top_degree));
    for (size_t i = 0; i < weights_entries(graph); i++) {
        const int32_t rounded = (int32_t)(graph->values[i] * scale + 0.5);
        weights[i] = rounded > 0 ? rounded : 1;
    }
}

bool couplings_make(Couplings *couplings, Pool *pool, const Weights *graph, bool charge_by_degree)
{
    *couplings = (Couplings){.graph = graph, .unit = 1};
    if (!has_one_weight(graph)) {
        couplings->weights = POOL_ARRAY(pool, weights_entries(graph), int32_t);
    }
    if (charge_by_degree) {
        couplings->charges = POOL_ARRAY(pool, graph->n + CHAIN_WINDOW, int32_t);
    }
    if (pool->failed) {
        return false;
    }
    if (couplings->weights) {
        round_weights(graph, couplings->weights);
    }
    for (Vertex v = 0; v < graph->n; v++) {
        int32_t degree = (int32_t)neighbours_of(graph, v).count;
        if (couplings->weights) {
            degree = 0;
            for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
                degree += couplings->weights[i];
            }
        }
        if (couplings->charges) {
            couplings->charges[v] = degree;
        }
        couplings->total_degree += degree;
        couplings->top_degree = fmax(couplings->top_degree, degree);
    }
    if (couplings->weights) {
        couplings->unit = (double)weights_entries(graph) / couplings->total_degree;
    }
    return true;
}

bool chain_make(Chain *chain, Pool *pool, const Couplings *couplings)
{
    const size_t padded = couplings->graph->n + CHAIN_WINDOW;
    *chain = (Chain){.couplings = couplings,
                     .spins = POOL_ARRAY(pool, padded, int8_t),
                     .sums = POOL_ARRAY(pool, padded, int32_t)};
    return chain->spins && chain->sums;
}

VECTORISED static void refill(DrawBuffer *buffer)
{
    uint64_t lanes[4][CHAIN_LANES];
    memcpy(lanes, buffer->lanes, sizeof lanes);
    for (size_t done = 0; done < CHAIN_DRAWS; done += 4 * CHAIN_LANES) {
        uint64_t words[CHAIN_LANES];
        for (size_t i = 0; i < CHAIN_LANES; i++) {
            Rng rng = {{lanes[0][i], lanes[1][i], lanes[2][i], lanes[3][i]}};
            words[i] = rng_next(&rng);
            lanes[0][i] = rng.state[0];
            lanes[1][i] = rng.state[1];
            lanes[2][i] = rng.state[2];
            lanes[3][i] = rng.state[3];
        }
        memcpy(buffer->heads + done, words, sizeof words);
    }
    memcpy(buffer->lanes, lanes, sizeof lanes);
}

static inline int32_t charge_of(const Couplings *couplings, Vertex v)
{
    return couplings->charges ? couplings->charges[v] : 1;
}

// Adds `change` to the spin of `v`, as its neighbours and the total charge see it.
static inline void spread(Chain *chain, Vertex v, int32_t change)
{
    const Couplings *couplings = chain->couplings;
    const size_t first = couplings->graph->row_start[v];
    const size_t end = couplings->graph->row_start[v + 1];
    const Vertex *restrict columns = couplings->graph->columns;
    const int32_t *restrict weights = couplings->weights;
    int32_t *restrict sums = chain->sums;
    if (weights) {
        for (size_t i = first; i < end; i++) {
            sums[columns[i]] += change * weights[i];
        }
    } else {
#pragma GCC unroll 4
        for (size_t i = first; i < end; i++) {
            sums[columns[i]] += change;
        }
    }
    chain->charge += (int64_t)change * charge_of(couplings, v);
}

void chain_begin(Chain *chain, uint64_t seed, uint64_t index, const Answer *start)
{
    const size_t n = chain->couplings->graph->n;
    Rng rng = rng_make(seed, STREAM_ALGORITHM, index);
    for (size_t word = 0; word < 4; word++) {
        for (size_t lane = 0; lane < CHAIN_LANES; lane++) {
            chain->draws.lanes[word][lane] = rng_mix(rng_next(&rng));
        }
    }
    refill(&chain->draws);
    chain->tail_key = rng_next(&rng);
    chain->site = 0;
    chain->updates = chain->flips = 0;
    chain->charge = 0;
    memset(chain->sums, 0, n * sizeof *chain->sums);
    for (Vertex v = 0; v < n; v++) {
        const int8_t coin = rng_next(&rng) >> 63 ? 1 : -1;
        chain->spins[v] = start && start->sides[v] ? start->sides[v] : coin;
        spread(chain, v, chain->spins[v]);
    }
}

// Moves on by `count` sites, which must not pass the end of the sweep or of the draws.
static inline void pass(Chain *chain, size_t count)
{
    chain->site += (Vertex)count;
    if (chain->site == chain->couplings->graph->n) {
        chain->site = 0;
    }
    chain->updates += count;
    if (chain->updates % CHAIN_DRAWS == 0) {
        refill(&chain->draws);
    }
}

static inline double flip_chance(UpdateRule rule, const Update *update)
{
    const double support = update->spin * (update->pull + update->push);
    switch (rule) {
    case UPDATE_GIBBS:
        return 1 / (1 + exp(2 * support));
    case UPDATE_METROPOLIS:
        return support <= 0 ? 1 : exp(-2 * support);
    case UPDATE_QUENCH:
        break;
    }
    return support < -1e-12 * fabs(update->pull); // rounding must not make a tie flip for ever
}

// A draw has 68 bits, and is never 0.
static inline Update update_site(Chain *chain, const Law *law)
{
    const Vertex v = chain->site;
    const int64_t charge = charge_of(chain->couplings, v);
    const uint64_t tail = rng_mix(chain->tail_key + chain->updates * 0x9e3779b97f4a7c15U);
    const double head = chain->draws.heads[chain->updates % CHAIN_DRAWS];
    Update update = {.site = v, .spin = chain->spins[v]};
    update.pull = law->coupling * chain->couplings->unit * chain->sums[v];
    update.push = -law->repulsion * (double)charge * (double)(chain->charge - charge * update.spin);
    update.flip_chance = flip_chance(law->rule, &update);
    update.draw = (head + rng_unit(tail | 1U << 11)) * 0x1p-16;
    update.flipped = update.draw < update.flip_chance || update.flip_chance == 1;
    if (update.flipped) {
        chain->spins[v] = (int8_t)-update.spin;
        spread(chain, v, -2 * update.spin);
        chain->flips++;
    }
    pass(chain, 1);
    return update;
}

Update chain_step(Chain *chain, const Law *law)
{
    return update_site(chain, law);
}

// Under every rule a spin flips only if log2(draw) <= -2 sigma h / ln 2. The bits of a float, read
// as an integer, bound its logarithm from below, so this test needs no exponential and no table,
// and runs on many sites at once. The few sites that it lets through get the exact update.
typedef struct Sieve {
    float coupling, repulsion; // as in the law, in units of those bits
    float limit;
} Sieve;

static Sieve sieve_make(const Couplings *couplings, const Law *law)
{
    const double bit = 0x1p23; // one doubling
    const double scale = 2 / M_LN2 * bit;
    const double coupling = scale * law->coupling * couplings->unit;
    const double repulsion = scale * law->repulsion;
    const double top_charge = couplings->charges ? couplings->top_degree : 1;
    const double all_charge =
        couplings->charges ? couplings->total_degree : (double)couplings->graph->n;
    const double greatest =
        fabs(coupling) * couplings->top_degree + fabs(repulsion) * top_charge * all_charge;
    // The sieve leaves out a site's repulsion of itself, and rounds to floats. Both are allowed
    // for.
    const double slack = fmax(0, -repulsion) * top_charge * top_charge + 1e-6 * greatest + 1024;
    if (!(greatest < 1e30)) {
        return (Sieve){0, 0, INFINITY};
    }
    return (Sieve){(float)coupling, (float)repulsion, (float)((127 + 16) * bit + slack)};
}

// The offset of the first site in the window that may flip, or CHAIN_WINDOW.
static inline __attribute__((always_inline)) int32_t sift_window(const int8_t *spins,
                                                                 const int32_t *sums,
                                                                 const int32_t *charges,
                                                                 const uint16_t *heads, Sieve sieve)
{
    int32_t first = CHAIN_WINDOW;
    for (int32_t i = 0; i < CHAIN_WINDOW; i++) {
        const float head = heads[i];
        int32_t bits;
        memcpy(&bits, &head, sizeof bits);
        const float push = charges ? sieve.repulsion * (float)charges[i] : sieve.repulsion;
        const float support = (float)spins[i] * (sieve.coupling * (float)sums[i] - push);
        const int32_t offset = i | ((float)bits + support > sieve.limit ? CHAIN_WINDOW : 0);
        first = offset < first ? offset : first;
    }
    return first;
}

// How many of the next `most` sites surely keep their spins.
VECTORISED static size_t sift(const Chain *chain, Sieve sieve, size_t most)
{
    const int8_t *spins = chain->spins + chain->site;
    const int32_t *sums = chain->sums + chain->site;
    const int32_t *charges = chain->couplings->charges;
    const uint16_t *heads = chain->draws.heads + chain->updates % CHAIN_DRAWS;
    sieve.repulsion *= (float)chain->charge;
    for (size_t at = 0; at < most; at += CHAIN_WINDOW) {
        const int32_t first = charges ? sift_window(spins + at, sums + at,
                                                    charges + chain->site + at, heads + at, sieve)
                                      : sift_window(spins + at, sums + at, NULL, heads + at, sieve);
        if (first < CHAIN_WINDOW) {
            at += (size_t)first;
            return at < most ? at : most;
        }
    }
    return most;
}

static inline uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

uint64_t chain_run(Chain *chain, const Law *law, uint64_t count, const Progress *progress)
{
    const Weights *graph = chain->couplings->graph;
    const Sieve sieve = sieve_make(chain->couplings, law);
    const uint64_t first = chain->updates;
    size_t work = 0;
    for (uint64_t left = count; left > 0; left = count - (chain->updates - first)) {
        if (work > WORK_BETWEEN_POLLS) {
            if (progress_cancelled(progress)) {
                break;
            }
            work = 0;
        }
        const size_t most =
            least(left, least(graph->n - chain->site, CHAIN_DRAWS - chain->updates % CHAIN_DRAWS));
        const size_t kept = sift(chain, sieve, most);
        if (kept > 0) {
            pass(chain, kept);
        }
        if (kept < most) {
            work += neighbours_of(graph, update_site(chain, law).site).count;
        }
        work += kept + CHAIN_WINDOW;
    }
    return chain->updates - first;
}
