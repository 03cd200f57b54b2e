#include "ising/chain.h"

#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "ising/model.h"
#include "ising/sieve.h"

// About a millisecond of work, in sites and neighbours visited.
enum { WORK_BETWEEN_POLLS = 1 << 20 };

Law chain_law(const Problem *problem, UpdateRule rule, double beta)
{
    const double repulsion = problem->sibm.alpha * sibm_scale(problem->n);
    return (Law){rule, beta + repulsion, repulsion, 0};
}

bool chain_make(Chain *chain, Pool *pool, const Couplings *couplings)
{
    const size_t padded = couplings->graph->n + WINDOW_SITES;
    *chain = (Chain){.couplings = couplings,
                     .spins = POOL_ARRAY(pool, padded, int8_t),
                     .cells = POOL_ARRAY(pool, padded, int32_t)};
    return chain->spins && chain->cells;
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
        uint32_t halves[2 * CHAIN_LANES];
        memcpy(halves, words, sizeof words);
        for (size_t i = 0; i < COUNT_OF(halves); i++) {
            buffer->heads[done + i] = (float)(int32_t)(halves[i] & 0xffff);
            buffer->heads[done + COUNT_OF(halves) + i] = (float)(int32_t)(halves[i] >> 16);
        }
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
    int32_t *restrict cells = chain->cells;
    if (weights) {
        for (size_t i = first; i < end; i++) {
            cells[columns[i]] += 2 * change * weights[i];
        }
    } else {
#pragma GCC unroll 4
        for (size_t i = first; i < end; i++) {
            cells[columns[i]] += 2 * change;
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
    memset(chain->cells, 0, n * sizeof *chain->cells);
    for (Vertex v = 0; v < n; v++) {
        const int8_t coin = rng_next(&rng) >> 63 ? 1 : -1;
        chain->spins[v] = start && start->sides[v] ? start->sides[v] : coin;
        chain->cells[v] += chain->spins[v] < 0;
        spread(chain, v, chain->spins[v]);
    }
}

int64_t chain_agreement(const Chain *chain)
{
    int64_t agreement = 0;
    for (size_t v = 0; v < chain->couplings->graph->n; v++) {
        agreement += chain->spins[v] * (chain->cells[v] >> 1);
    }
    return agreement;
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

static inline Update read_site(const Chain *chain, const Law *law)
{
    const Vertex v = chain->site;
    const int64_t charge = charge_of(chain->couplings, v);
    Update update = {.site = v, .spin = chain->spins[v]};
    update.pull = law->coupling * chain->couplings->unit * (chain->cells[v] >> 1);
    update.push = (double)charge *
                  (law->bias - law->repulsion * (double)(chain->charge - charge * update.spin));
    return update;
}

static inline double support_of(const Update *update)
{
    return update->spin * (update->pull + update->push);
}

static inline double flip_chance(UpdateRule rule, const Update *update)
{
    const double support = support_of(update);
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

static inline float next_head(const Chain *chain)
{
    return chain->draws.heads[chain->updates % CHAIN_DRAWS];
}

static inline void flip(Chain *chain)
{
    const int8_t spin = (int8_t)-chain->spins[chain->site];
    chain->spins[chain->site] = spin;
    chain->cells[chain->site] ^= 1;
    spread(chain, chain->site, 2 * spin);
    chain->flips++;
}

// A draw has 68 bits, and is never 0.
Update chain_step(Chain *chain, const Law *law)
{
    const uint64_t tail = rng_mix(chain->tail_key + chain->updates * 0x9e3779b97f4a7c15U);
    Update update = read_site(chain, law);
    update.flip_chance = flip_chance(law->rule, &update);
    update.draw = (next_head(chain) + rng_unit(tail | 1U << 11)) * 0x1p-16;
    update.flipped = update.draw < update.flip_chance || update.flip_chance == 1;
    if (update.flipped) {
        flip(chain);
    }
    pass(chain, 1);
    return update;
}

// A spin flips when 2 sigma h is below the log of some odds of the draw. Rough logarithms nearly
// always settle that, and chain_step() settles the rest.
static inline void step_quickly(Chain *chain, const Law *law)
{
    const Update update = read_site(chain, law);
    const float head = next_head(chain);
    const bool gibbs = law->rule == UPDATE_GIBBS;
    const int32_t low = log_bits(gibbs ? 0xffff - head : 0x10000) - log_bits(head + 1);
    const int32_t high = log_bits(gibbs ? 0x10000 - head : 0x10000) - log_bits(head);
    const double support = SUPPORT_BITS * support_of(&update);
    if (law->rule != UPDATE_QUENCH && support < low - LOG_ERROR && head < 0xffff) {
        flip(chain);
    } else if (!(support > high + LOG_ERROR) || law->rule == UPDATE_QUENCH) {
        chain_step(chain, law);
        return;
    }
    pass(chain, 1);
}

// Updates up to `size` sites. A flip puts its neighbours in the window back in doubt.
static inline void run_window(Chain *chain, const Law *law, uint64_t mask, size_t size,
                              int64_t drift)
{
    const int64_t charge = chain->charge;
    const uint64_t inside = size < WINDOW_SITES ? (UINT64_C(1) << size) - 1 : UINT64_MAX;
    size_t done = 0;
    for (mask &= inside; mask;) {
        const size_t next = (size_t)__builtin_ctzll(mask);
        chain->site += (Vertex)(next - done);
        chain->updates += next - done;
        done = next + 1;
        const uint64_t doubts = chain->couplings->ahead[chain->site] << next << 1 & inside;
        const uint64_t flips = chain->flips;
        step_quickly(chain, law);
        mask &= mask - 1;
        if (chain->flips != flips) {
            mask |= doubts;
            if (llabs(chain->charge - charge) > drift) {
                return;
            }
        }
    }
    if (done < size) {
        pass(chain, size - done);
    }
}

static inline uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

uint64_t chain_run(Chain *chain, const Law *law, uint64_t count, const Progress *progress)
{
    const Weights *graph = chain->couplings->graph;
    const Sieve sieve = sieve_make(chain->couplings, law);
    const uint64_t flip_work = WINDOW_SITES + weights_entries(graph) / graph->n;
    const uint64_t first = chain->updates;
    uint64_t poll_at = first + chain->flips * flip_work + WORK_BETWEEN_POLLS;
    for (uint64_t left = count; left > 0; left = count - (chain->updates - first)) {
        const uint64_t work = chain->updates + chain->flips * flip_work;
        if (work > poll_at) {
            if (progress_cancelled(progress)) {
                break;
            }
            poll_at = work + WORK_BETWEEN_POLLS;
        }
        const size_t most =
            least(left, least(graph->n - chain->site, CHAIN_DRAWS - chain->updates % CHAIN_DRAWS));
        const Window window = sieve_next(&sieve, chain, most);
        if (window.skipped > 0) {
            pass(chain, window.skipped);
        }
        if (window.mask) {
            run_window(chain, law, window.mask, least(most - window.skipped, WINDOW_SITES),
                       sieve.drift);
        }
    }
    return chain->updates - first;
}
