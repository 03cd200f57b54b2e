// Passes over the sites of a chain that surely keep their spins.
#pragma once

#include <string.h>

#include "ising/chain.h"

// The bits of a float, read as an integer, are DOUBLING (127 + log2 x), less at most LOG_ERROR.
enum { DOUBLING = 1 << 23, LOG_ERROR = DOUBLING / 11 };
#define SUPPORT_BITS (2 / M_LN2 * DOUBLING)

static inline int32_t log_bits(float x)
{
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

// Under every rule a spin flips only if 2 sigma h <= -ln(draw). With rough logarithms that test
// runs on a whole window at once, and only the few sites that it lets through need a step.
typedef struct Sieve {
    float coupling, repulsion, bias; // as in the law, times SUPPORT_BITS
    float limit;
    int64_t drift; // its verdicts hold while Q moves by no more than this
} Sieve;

typedef struct Window {
    size_t skipped; // sites before it, which surely keep their spins
    uint64_t mask;  // a bit for each of its sites that may flip
} Window;

Sieve sieve_make(const Couplings *couplings, const Law *law);

// The first window that is not empty, among those that start within `most` sites.
Window sieve_next(const Sieve *sieve, const Chain *chain, size_t most);
