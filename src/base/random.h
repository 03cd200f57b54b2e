// xoshiro256++: inlined in hot loops, and a gsl_rng for GSL's distributions.
#pragma once

#include <gsl/gsl_rng.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Rng {
    uint64_t state[4];
} Rng;

// Each use of a seed has its own stream, so changing one part of a run leaves the others alone.
typedef enum Stream {
    STREAM_TRUTH = 1,
    STREAM_NOISE,
    STREAM_SIGNAL,
    STREAM_MISSING,
    STREAM_SHUFFLE,
    STREAM_ALGORITHM,
    STREAM_TIES,
    STREAM_FIT,
    STREAM_TRIAL,
    STREAM_DIAGNOSIS,
} Stream;

// `index` separates rows, chains or passes, so threads can share the work in any order.
Rng rng_make(uint64_t seed, Stream stream, uint64_t index);

// A view of `rng` for GSL. It needs no freeing.
gsl_rng rng_as_gsl(Rng *rng);

// The SplitMix64 finaliser: a hash of one number.
static inline uint64_t rng_mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

static inline uint64_t rng_rotate(uint64_t x, unsigned bits)
{
    return (x << bits) | (x >> (64 - bits));
}

static inline uint64_t rng_next(Rng *rng)
{
    uint64_t *s = rng->state;
    const uint64_t result = rng_rotate(s[0] + s[3], 23) + s[0];
    const uint64_t shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rng_rotate(s[3], 45);
    return result;
}

// In [0, 1).
static inline double rng_unit(uint64_t bits)
{
    return (double)(bits >> 11) * 0x1p-53;
}

static inline double rng_uniform(Rng *rng)
{
    return rng_unit(rng_next(rng));
}

// In [0, bound). The bias is below bound / 2^53.
static inline size_t rng_below(Rng *rng, size_t bound)
{
    return (size_t)(rng_uniform(rng) * (double)bound);
}
