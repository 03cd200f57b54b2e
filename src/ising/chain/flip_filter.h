// The work of a chain on a whole window at once. It is inlined into each vector version of the
// chain's loop, and every type is 32 bits wide, to fill the vectors.
#pragma once

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/vector.h"
#include "ising/chain/state.h"

// The bits of a float, read as an integer, are DOUBLING (127 + log2 x), less at most LOG_ERROR.
enum { DOUBLING = 1 << 23, LOG_ERROR = DOUBLING / 11 };
#define SUPPORT_BITS (2 / M_LN2 * DOUBLING)

INLINED int32_t log_bits(float x)
{
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

// Under every rule, a site leaves its resting spin r only if 2 r h <= -ln(draw). With rough
// logarithms that test needs no exponential, and only the few sites that pass it need a step.
typedef struct FlipFilter {
    float coupling, repulsion, bias; // as in the law, times SUPPORT_BITS
    float limit;
    float per_excited; // added to the limit for each excited site, whose return will move Q
    int64_t drift;     // its verdicts hold while other changes move Q by no more than this
} FlipFilter;

FlipFilter flip_filter_make(const Couplings *couplings, const Law *law);

// Folds Q and the bias into the repulsion, which is then the push on a unit of charge.
INLINED FlipFilter flip_filter_at(FlipFilter flip_filter, int64_t charge)
{
    flip_filter.repulsion = flip_filter.repulsion * (float)charge - flip_filter.bias;
    return flip_filter;
}

// Makes the draws of the window that starts at `first`, and takes its corrections.
INLINED void window_enter(Chain *chain, size_t first)
{

#pragma GCC unroll 2
    for (size_t done = 0; done < WINDOW_SITES; done += 4 * CHAIN_LANES) {
        uint64_t words[CHAIN_LANES];
        for (size_t i = 0; i < CHAIN_LANES; i++) {
            Rng rng = {
                {chain->lanes[0][i], chain->lanes[1][i], chain->lanes[2][i], chain->lanes[3][i]}};
            words[i] = rng_next(&rng);
            chain->lanes[0][i] = rng.state[0];
            chain->lanes[1][i] = rng.state[1];
            chain->lanes[2][i] = rng.state[2];
            chain->lanes[3][i] = rng.state[3];
        }
        // Read in place: a copy would go through narrower stores, and stall the loads.
        typedef uint32_t __attribute__((may_alias)) Half;
        const Half *halves = (const Half *)words;
        for (size_t i = 0; i < 2 * CHAIN_LANES; i++) {
            chain->heads[done + i] = (float)(int32_t)(halves[i] & 0xffff);
            chain->heads[done + 2 * CHAIN_LANES + i] = (float)(int32_t)(halves[i] >> 16);
        }
    }
    int32_t *pending = chain->pending + first;
#pragma omp simd
    for (size_t i = 0; i < WINDOW_SITES; i++) {
        chain->taken[i] = pending[i];
        pending[i] = 0;
    }
    chain->touched = 0;
}

// Masks are gathered from these, which compilers can do in vectors.
static const uint32_t BITS[32] = {
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
};

// A bit for each of 32 sites that passes. The filter comes from flip_filter_at().
INLINED uint32_t filter_half(const Chain *chain, size_t first, size_t offset,
                             const int32_t *charges, FlipFilter flip_filter)
{
    const int32_t *cells = chain->cells + first + offset;
    uint32_t mask = 0;
    for (size_t i = 0; i < 32; i++) {
        const float push = charges ? flip_filter.repulsion * (float)charges[first + offset + i]
                                   : flip_filter.repulsion;
        const float field =
            flip_filter.coupling * (float)((cells[i] + chain->taken[offset + i]) >> 1) - push;
        const uint32_t signed_bits = (uint32_t)log_bits(field) ^ (uint32_t)cells[i] << 31;
        float support;
        memcpy(&support, &signed_bits, sizeof support);
        mask |= BITS[i] & -(uint32_t)((float)log_bits(chain->heads[offset + i]) + support <=
                                      flip_filter.limit);
    }
    return mask;
}

// A bit for each site of the current window that may not end at rest, or that needs a step anyway.
INLINED uint64_t window_filter(const Chain *chain, size_t first, FlipFilter flip_filter)
{
    const int32_t *charges = chain->couplings->charges;
    const Excited excited = chain->excited[first / WINDOW_SITES];

    if (charges) {
        return (uint64_t)filter_half(chain, first, 32, charges, flip_filter) << 32 |
               filter_half(chain, first, 0, charges, flip_filter) | excited.plus | excited.minus |
               chain->touched;
    }
    flip_filter.limit +=
        flip_filter.per_excited * (float)__builtin_popcountll(excited.plus | excited.minus);
    return (uint64_t)filter_half(chain, first, 32, NULL, flip_filter) << 32 |
           filter_half(chain, first, 0, NULL, flip_filter) | chain->touched;
}
