#include "ising/chain/chain.h"

#include <stdlib.h>

#include "base/vector.h"
#include "ising/chain/batch.h"
#include "ising/model/model.h"

// About a millisecond of work, in sites and neighbours visited.
enum { WORK_BETWEEN_POLLS = 1 << 20 };

Law chain_law(const Problem *problem, UpdateRule rule, double beta)
{
    const double repulsion = problem->sibm.alpha * sibm_scale(problem->n);
    return (Law){rule, beta + repulsion, repulsion, 0};
}

static size_t count_windows(size_t n)
{
    return (n + WINDOW_SITES - 1) / WINDOW_SITES;
}

// Starts on a cache line, so that no vector straddles two.
static int32_t *aligned_cells(Pool *pool, size_t count)
{

    int32_t *cells = POOL_ARRAY(pool, count + LINE_BYTES / sizeof(int32_t), int32_t);
    return cells ? cells + -(uintptr_t)cells % LINE_BYTES / sizeof(int32_t) : NULL;
}

bool chain_make(Chain *chain, Pool *pool, const Couplings *couplings)
{
    const size_t windows = count_windows(couplings->graph->n);
    *chain = (Chain){.couplings = couplings,
                     .spins = POOL_ARRAY(pool, windows * WINDOW_SITES, int8_t),
                     .cells = aligned_cells(pool, windows * WINDOW_SITES),
                     .pending = aligned_cells(pool, windows * WINDOW_SITES),
                     .excited = POOL_ARRAY(pool, windows, Excited)};
    return !pool->failed;
}

INLINED int64_t charge_of(const Couplings *couplings, Vertex v)
{
    return couplings->charges ? couplings->charges[v] : 1;
}

INLINED int resting_spin(const Chain *chain, size_t v)
{
    return 1 - 2 * (chain->cells[v] & 1);
}

INLINED bool is_excited(const Chain *chain, size_t v)
{
    const Excited *excited = &chain->excited[v / WINDOW_SITES];
    return (excited->plus | excited->minus) >> v % WINDOW_SITES & 1;
}

void chain_take_spins(Chain *chain)
{
    const size_t n = chain->couplings->graph->n;
    chain->charge = 0;
    memset(chain->excited, 0, count_windows(n) * sizeof *chain->excited);
    // From all +1, only the spins at -1 need to tell their neighbours. They are listed in
    // `pending`.
    size_t minus = 0;
    for (Vertex v = 0; v < n; v++) {
        chain->cells[v] = 2 * chain->couplings->degrees[v] + (chain->spins[v] < 0);
        chain->charge += chain->spins[v] * charge_of(chain->couplings, v);
        chain->pending[minus] = (int32_t)v;
        minus += chain->spins[v] < 0;
    }
    for (size_t i = 0; i < minus; i++) {
        spread(chain->couplings, (Vertex)chain->pending[i], -2, chain->cells);
    }
    memset(chain->pending, 0, n * sizeof *chain->pending);
}

void chain_begin(Chain *chain, uint64_t seed, uint64_t index, const Answer *start)
{
    const size_t n = chain->couplings->graph->n;
    Rng rng = rng_make(seed, STREAM_ALGORITHM, index);
    for (size_t word = 0; word < 4; word++) {
        for (size_t lane = 0; lane < CHAIN_LANES; lane++) {
            chain->lanes[word][lane] = rng_mix(rng_next(&rng));
        }
    }
    chain->tail_key = rng_next(&rng);
    chain->site = 0;
    chain->updates = chain->flips = 0;
    for (Vertex v = 0; v < n; v++) {
        const int8_t coin = rng_next(&rng) >> 63 ? 1 : -1;
        const int8_t given = start ? label_side(answer_label(start, v)) : 0;
        chain->spins[v] = given ? given : coin;
    }
    chain_take_spins(chain);
}

// Of two excited neighbours, just one holds the other's correction.
int64_t chain_agreement(const Chain *chain)
{
    int64_t agreement = 0;
    for (size_t v = 0; v < chain->couplings->graph->n; v++) {
        const int64_t shift = chain->spins[v] - resting_spin(chain, v);
        agreement += (chain->spins[v] + shift) * (chain->cells[v] >> 1) + shift * chain->pending[v];
    }
    return agreement;
}

INLINED Update read_site(const Chain *chain, const Law *law)
{
    const Vertex v = chain->site;
    const int64_t charge = charge_of(chain->couplings, v);
    const int32_t sum = (chain->cells[v] + chain->taken[v % WINDOW_SITES] + chain->pending[v]) >> 1;
    Update update = {.site = v,
                     .spin = (int8_t)(resting_spin(chain, v) * (1 - 2 * is_excited(chain, v)))};
    update.pull = law->coupling * chain->couplings->unit * sum;
    update.push = (double)charge *
                  (law->bias - law->repulsion * (double)(chain->charge - charge * update.spin));
    return update;
}

// Ends the update of the chain's site, which either rests or is `away` from its resting spin.
INLINED void settle_site(Chain *chain, const Update *update, bool away)
{
    const Vertex v = chain->site;
    const uint64_t bit = UINT64_C(1) << v % WINDOW_SITES;
    const int spin = away ? -resting_spin(chain, v) : resting_spin(chain, v);
    Excited *excited = &chain->excited[v / WINDOW_SITES];
    excited->plus &= ~bit;
    excited->minus &= ~bit;
    chain->pending[v] = 0;
    chain->flips += spin != update->spin;
    chain->charge += (spin - update->spin) * charge_of(chain->couplings, v);
    if (away) {
        // Whether it now rests there is a toss-up in a hot chain, so no branch asks.
        const bool rests = spin * (update->pull + update->push) > 0;
        chain->cells[v] ^= rests;
        excited->plus |= bit & -(uint64_t)(!rests & (spin > 0));
        excited->minus |= bit & -(uint64_t)(!rests & (spin < 0));
        int32_t *const targets[] = {chain->pending, chain->cells};
        spread(chain->couplings, v, 2 * spin, targets[rests]);
        chain->touched |= chain->couplings->near[v];
    }
    chain->site++;
    chain->updates++;
}

static Update update_site(Chain *chain, const Law *law)
{
    const bool excited = is_excited(chain, chain->site);
    Update update = read_site(chain, law);
    draw_flip(chain, law, chain->updates, excited, &update);
    settle_site(chain, &update, update.flipped != excited);
    return update;
}

INLINED void wrap(Chain *chain)
{
    if (chain->site == chain->couplings->graph->n) {
        chain->site = 0;
    }
}

Update chain_step(Chain *chain, const Law *law)
{
    if (chain->site % WINDOW_SITES == 0) {
        window_enter(chain, chain->site);
    }
    const Update update = update_site(chain, law);
    chain->spins[update.site] = (int8_t)(update.flipped ? -update.spin : update.spin);
    wrap(chain);
    return update;
}

// A site leaves its resting spin r when 2 r h is below the log of some odds of the draw. Rough
// logarithms nearly always settle that, and update_site() settles the rest.
INLINED void update_quickly(Chain *chain, const Law *law)
{
    const Update update = read_site(chain, law);
    const int rest = resting_spin(chain, chain->site);
    const float head = chain->heads[chain->site % WINDOW_SITES];
    const bool gibbs = law->rule == UPDATE_GIBBS;
    const int32_t low = log_bits(gibbs ? 0xffff - head : 0x10000) - log_bits(head + 1);
    const int32_t high = log_bits(gibbs ? 0x10000 - head : 0x10000) - log_bits(head);
    const double support = SUPPORT_BITS * rest * (update.pull + update.push);
    const bool has_odds = gibbs || (law->rule == UPDATE_METROPOLIS && update.spin == rest);
    if (has_odds && support < low - LOG_ERROR && head < 0xffff) {
        settle_site(chain, &update, true);
    } else if (support > high + LOG_ERROR) {
        settle_site(chain, &update, false);
    } else {
        update_site(chain, law);
    }
}

// Passes the given sites of window `index`, all next in turn, which the filter has left at rest.
// Returns how far that moves Q. Where charges differ, none of them is excited.
INLINED int64_t rest_sites(Chain *chain, size_t index, uint64_t sites)
{
    Excited *excited = &chain->excited[index];
    const int plus = __builtin_popcountll(excited->plus & sites);
    const int minus = __builtin_popcountll(excited->minus & sites);
    const unsigned count = (unsigned)__builtin_popcountll(sites);
    excited->plus &= ~sites;
    excited->minus &= ~sites;
    chain->flips += (unsigned)(plus + minus);
    chain->charge += 2 * (minus - plus);
    chain->site += count;
    chain->updates += count;
    return 2 * (minus - plus);
}

// Passes whole windows in which nothing happens, stopping short of `end`. Returns the filter's
// result of the window at which it stops.
INLINED uint64_t find_work(Chain *chain, const FlipFilter *flip_filter, size_t end)
{
    size_t first = chain->site - chain->site % WINDOW_SITES;
    const FlipFilter now = flip_filter_at(*flip_filter, chain->charge);
    if (first != chain->site) {
        return window_filter(chain, first, now);
    }
    for (;; first += WINDOW_SITES) {
        window_enter(chain, first);
        const Excited excited = chain->excited[first / WINDOW_SITES];
        const uint64_t doubtful = window_filter(chain, first, now);
        if (doubtful | excited.plus | excited.minus || first + WINDOW_SITES >= end) {
            chain->updates += first - chain->site;
            chain->site = (Vertex)first;
            return doubtful;
        }
    }
}

// Updates from 1 to `count` sites, all in the current window.
INLINED void run_window(Chain *chain, const Law *law, const FlipFilter *flip_filter,
                        uint64_t doubtful, size_t count)
{
    const Weights *graph = chain->couplings->graph;
    const size_t index = chain->site / WINDOW_SITES;
    uint64_t left = UINT64_MAX >> (-count % WINDOW_SITES) << chain->site % WINDOW_SITES;
    doubtful &= left;
    int64_t expected = chain->charge;
    while (doubtful) {
        const uint64_t before = ~doubtful & (doubtful - 1);
        expected += rest_sites(chain, index, left & before);
        left &= ~before << 1;
        const uint64_t next = doubtful & left ? doubtful & left : doubtful;
        prefetch_row(graph, index * WINDOW_SITES + (size_t)__builtin_ctzll(next));
        update_quickly(chain, law);
        if (llabs(chain->charge - expected) > flip_filter->drift) {
            return;
        }
        doubtful = (doubtful | chain->touched) & left;
    }
    rest_sites(chain, index, left);
}

INLINED uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

// The fast loop leaves the spins behind. This brings those of one window up to date.
INLINED void write_spins(Chain *chain, size_t index)
{
    int8_t *restrict spins = chain->spins + index * WINDOW_SITES;
    const int32_t *restrict cells = chain->cells + index * WINDOW_SITES;
#pragma omp simd
    for (size_t i = 0; i < WINDOW_SITES; i++) {
        spins[i] = (int8_t)(1 - 2 * (cells[i] & 1));
    }
    const Excited excited = chain->excited[index];
    for (uint64_t bits = excited.plus | excited.minus; bits; bits &= bits - 1) {
        spins[__builtin_ctzll(bits)] *= -1;
    }
}

// It works on a copy of the chain, which it can align.
VECTORISED static uint64_t run(Chain *shared, const Law *law, uint64_t count,
                               const Progress *progress)
{
    _Alignas(LINE_BYTES) Chain local = *shared;
    Chain *chain = &local;
    const Weights *graph = chain->couplings->graph;
    const FlipFilter flip_filter = flip_filter_make(chain->couplings, law);
    const bool in_batches = batch_suits(chain->couplings, law, &flip_filter);
    const uint64_t flip_work = WINDOW_SITES + weights_entries(graph) / graph->n;
    const uint64_t first = chain->updates;
    const size_t first_window = chain->site / WINDOW_SITES;
    uint64_t poll_at = first + chain->flips * flip_work + WORK_BETWEEN_POLLS;
    for (uint64_t left = count; left > 0; left = count - (chain->updates - first)) {
        const uint64_t work = chain->updates + chain->flips * flip_work;
        if (work > poll_at) {
            if (progress_cancelled(progress)) {
                break;
            }
            poll_at = work + WORK_BETWEEN_POLLS;
        }
        const size_t end =
            chain->site + least(left, least(graph->n - chain->site, WORK_BETWEEN_POLLS));
        const uint64_t doubtful = find_work(chain, &flip_filter, end);
        const size_t sites = least(end - chain->site, WINDOW_SITES - chain->site % WINDOW_SITES);
        if (sites == WINDOW_SITES && in_batches && count_bits(doubtful) >= CROWDED_SITES) {
            batch_run(chain, law, doubtful);
        } else {
            run_window(chain, law, &flip_filter, doubtful, sites);
        }
        wrap(chain);
    }
    const size_t windows = count_windows(graph->n);
    for (size_t i = 0; i < least(windows, count / WINDOW_SITES + 3); i++) {
        write_spins(chain,
                    first_window + i < windows ? first_window + i : first_window + i - windows);
    }
    *shared = local;
    return chain->updates - first;
}

uint64_t chain_run(Chain *chain, const Law *law, uint64_t count, const Progress *progress)
{
    return run(chain, law, count, progress);
}
