#include "ising/sieve.h"

#include "base/vector.h"

// How far a drift of Q may move a field.
static const double DRIFT_FIELD = 0.04;

Sieve sieve_make(const Couplings *couplings, const Law *law)
{
    const double coupling = law->coupling * couplings->unit;
    const double top_charge = couplings->charges ? couplings->top_degree : 1;
    const double all_charge =
        couplings->charges ? couplings->total_degree : (double)couplings->graph->n;
    const double top_push = fabs(law->repulsion) * top_charge;
    const double top_field = fabs(coupling) * couplings->top_degree + top_push * all_charge +
                             fabs(law->bias) * top_charge;
    if (!(top_field < 1e20)) {
        return (Sieve){.limit = INFINITY};
    }
    // The sieve rounds to floats, and leaves out a site's repulsion of itself.
    const double slack =
        DRIFT_FIELD + 1e-4 + 1e-6 * top_field + (law->repulsion < 0 ? top_push * top_charge : 0);
    return (Sieve){(float)(SUPPORT_BITS * coupling), (float)(SUPPORT_BITS * law->repulsion),
                   (float)(SUPPORT_BITS * law->bias),
                   (float)(log_bits(0x10000) + SUPPORT_BITS * slack),
                   (int64_t)(DRIFT_FIELD / fmax(top_push, 1e-18))};
}

// A bit for each of 32 sites that may flip. Every type is 32 bits wide, to fill the vectors.
static inline __attribute__((always_inline)) uint32_t
sift_half(const int32_t *cells, const int32_t *charges, const float *heads, Sieve sieve)
{
    static const uint32_t BITS[32] = {
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
        FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
        FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
    };
    uint32_t mask = 0;
    for (size_t i = 0; i < 32; i++) {
        const float push = charges ? sieve.repulsion * (float)charges[i] : sieve.repulsion;
        const float field = sieve.coupling * (float)(cells[i] >> 1) - push;
        const uint32_t signed_bits = (uint32_t)log_bits(field) ^ (uint32_t)cells[i] << 31;
        float support;
        memcpy(&support, &signed_bits, sizeof support);
        mask |= BITS[i] & -(uint32_t)((float)log_bits(heads[i]) + support <= sieve.limit);
    }
    return mask;
}

VECTORISED static Window sift(const Sieve *given, const Chain *chain, size_t most)
{
    Sieve sieve = *given;
    const int32_t *cells = chain->cells + chain->site;
    const int32_t *charges = chain->couplings->charges;
    const float *heads = chain->draws.heads + chain->updates % CHAIN_DRAWS;
    sieve.repulsion = sieve.repulsion * (float)chain->charge - sieve.bias; // on one unit of charge
    for (size_t at = 0; at < most; at += WINDOW_SITES) {
        uint64_t mask = 0;
#pragma GCC unroll 2
        for (size_t half = at; half < at + WINDOW_SITES; half += 32) {
            const uint64_t bits =
                charges ? sift_half(cells + half, charges + chain->site + half, heads + half, sieve)
                        : sift_half(cells + half, NULL, heads + half, sieve);
            mask |= bits << (half - at);
        }
        if (mask) {
            return (Window){at, mask};
        }
    }
    return (Window){most, 0};
}

Window sieve_next(const Sieve *sieve, const Chain *chain, size_t most)
{
    return sift(sieve, chain, most);
}
