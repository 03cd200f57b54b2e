#include "base/random.h"

Rng rng_make(uint64_t seed, Stream stream, uint64_t index)
{
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    uint64_t x = rng_mix(rng_mix(rng_mix(seed + golden) + (uint64_t)stream) + index);
    Rng rng;
    for (size_t i = 0; i < 4; i++) {
        x += golden;
        rng.state[i] = rng_mix(x);
    }
    return rng;
}

static void set_seed(void *state, unsigned long seed)
{
    *(Rng *)state = rng_make(seed, STREAM_ALGORITHM, 0);
}

// 32 bits, so that the stream is the same whatever the size of a long.
static unsigned long next_integer(void *state)
{
    return (unsigned long)(rng_next(state) >> 32);
}

static double next_uniform(void *state)
{
    return rng_uniform(state);
}

gsl_rng rng_as_gsl(Rng *rng)
{
    static const gsl_rng_type type = {
        "xoshiro256++", UINT32_MAX, 0, sizeof(Rng), set_seed, next_integer, next_uniform,
    };
    return (gsl_rng){&type, rng};
}
