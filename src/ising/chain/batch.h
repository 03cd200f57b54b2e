// Gibbs updates of a whole window of an unweighted graph: first all its decisions, and then all its
// news to the neighbours. The result is that of one site after another, for a site can count the
// news from earlier in its window in a few masks. But no decision waits for memory any more.
#pragma once

#include "ising/chain/flip_filter.h"
#include "ising/chain/site_update.h"

// With this many doubtful sites, it pays to decide the whole window in vectors.
enum { CROWDED_SITES = 10 };

// How far batch_level() may be from the draw's true level.
static const float LEVEL_ERROR = 0.008F;

typedef struct Batch {
    Excited before;    // the sites that were excited
    Excited away;      // those that end away from rest, by the spin that they then have
    uint64_t doubtful; // those not yet decided
} Batch;

INLINED bool batch_suits(const Couplings *couplings, const Law *law, const FlipFilter *flip_filter)
{
    return law->rule == UPDATE_GIBBS && !couplings->weights && !couplings->charges &&
           law->bias == 0 && isfinite(flip_filter->limit);
}

INLINED int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

// Half the log odds against a draw: a site leaves its resting spin r if r h is below that. NaN for
// the few heads that do not tell it closely enough.
INLINED float batch_level(float head)
{
    const int32_t bits = log_bits((65535.5F - head) / (head + 0.5F));
    const float part = (float)(bits & (DOUBLING - 1)) / DOUBLING;
    const float doublings = (float)(bits - log_bits(1)) / DOUBLING + 0.3466F * part * (1 - part);
    const int32_t masked =
        log_bits((float)(M_LN2 / 2) * doublings) | -(fabsf(head - 32767.5F) > 32700);
    float level;
    memcpy(&level, &masked, sizeof level);
    return level;
}

// Decides the sites whose outcome no earlier one in the window can change, while Q moves by
// `drift`.
INLINED void batch_decide_sure(const Chain *chain, const Law *law, int drift, Batch *batch)
{
    const Couplings *couplings = chain->couplings;
    const float coupling = (float)law->coupling;
    const float push = (float)(law->repulsion * (double)chain->charge);
    const float slack =
        LEVEL_ERROR + (float)(fabs(law->repulsion) * (drift + 1) +
                              1e-6 * (fabs(law->coupling) * couplings->top_degree + fabsf(push)));
    *batch = (Batch){.before = batch->before};
    for (size_t offset = 0; offset < WINDOW_SITES; offset += 32) {
        const int32_t *cells = chain->cells + chain->site + offset;
        const float *earlier = couplings->earlier + chain->site + offset;
        uint32_t away = 0, sure = 0, minus = 0;
        for (size_t i = 0; i < 32; i++) {
            const float field =
                coupling * (float)((cells[i] + chain->taken[offset + i]) >> 1) - push;
            const float gap =
                (float)(1 - 2 * (cells[i] & 1)) * field - batch_level(chain->heads[offset + i]);
            sure |= BITS[i] & -(uint32_t)(fabsf(gap) > slack + 2 * fabsf(coupling) * earlier[i]);
            away |= BITS[i] & -(uint32_t)(gap < 0);
            minus |= BITS[i] & -(uint32_t)(cells[i] & 1);
        }
        batch->away.plus |= (uint64_t)(away & sure & minus) << offset;
        batch->away.minus |= (uint64_t)(away & sure & ~minus) << offset;
        batch->doubtful |= (uint64_t)~sure << offset;
    }
}

// How far the given sites of the window move Q.
INLINED int batch_shift(const Batch *batch, uint64_t sites)
{
    return 2 * (count_bits((batch->away.plus | batch->before.minus) & sites) -
                count_bits((batch->away.minus | batch->before.plus) & sites));
}

// Site `i` of the window as it is in its turn. All before it must be decided.
INLINED Update batch_read(const Chain *chain, const Law *law, const Batch *batch, unsigned i)
{
    const Vertex v = chain->site + i;
    const uint64_t passed = (UINT64_C(1) << i) - 1;
    const uint64_t near = chain->couplings->near[v] & passed;
    const int sum =
        ((chain->cells[v] + chain->taken[i]) >> 1) +
        2 * (count_bits(near & batch->away.plus) - count_bits(near & batch->away.minus));
    const int spin = 1 - 2 * (int)(((uint64_t)chain->cells[v] ^
                                    (batch->before.plus | batch->before.minus) >> i) &
                                   1);
    return (Update){.site = v,
                    .spin = (int8_t)spin,
                    .pull = law->coupling * sum,
                    .push = -law->repulsion *
                            (double)(chain->charge + batch_shift(batch, passed) - spin)};
}

INLINED void batch_decide_doubtful(const Chain *chain, const Law *law, Batch *batch)
{
    while (batch->doubtful) {
        const unsigned i = (unsigned)__builtin_ctzll(batch->doubtful);
        const uint64_t bit = UINT64_C(1) << i;
        Update update = batch_read(chain, law, batch, i);
        const int rests_at_minus = chain->cells[update.site] & 1;
        const double gap =
            (1 - 2 * rests_at_minus) * (update.pull + update.push) - batch_level(chain->heads[i]);
        bool away = gap < 0;
        if (!(fabs(gap) > LEVEL_ERROR)) {
            const bool excited = (batch->before.plus | batch->before.minus) & bit;
            draw_flip(chain, law, chain->updates + i, excited, &update);
            away = update.flipped != excited;
        }
        const uint64_t if_away = -(uint64_t)away;
        batch->away.plus |= bit & if_away & -(uint64_t)rests_at_minus;
        batch->away.minus |= bit & if_away & ~-(uint64_t)rests_at_minus;
        batch->doubtful &= -bit << 1;
    }
}

INLINED void batch_tell(Chain *chain, const Law *law, const Batch *batch)
{
    const Couplings *couplings = chain->couplings;
    const uint64_t away = batch->away.plus | batch->away.minus;
    uint64_t resting = 0;
    uint64_t corrected = 0;
    for (uint64_t left = away; left; left &= left - 1) {
        const unsigned i = (unsigned)__builtin_ctzll(left);
        const Update update = batch_read(chain, law, batch, i);
        const bool rests =
            (2 * (int)(batch->away.plus >> i & 1) - 1) * (update.pull + update.push) > 0;
        resting |= (uint64_t)rests << i;
        corrected |= couplings->near[update.site] & ~-(uint64_t)rests & ~UINT64_C(1) << i;
    }
    int32_t *const targets[] = {chain->pending, chain->cells};
    for (uint64_t left = away; left; left &= left - 1) {
        const unsigned i = (unsigned)__builtin_ctzll(left);
        prefetch_row(couplings->graph, chain->site + (size_t)__builtin_ctzll((left & (left - 1)) |
                                                                             UINT64_C(1) << 63));
        chain->cells[chain->site + i] ^= (int32_t)(resting >> i & 1);
        spread(couplings, chain->site + i, 4 * (int)(batch->away.plus >> i & 1) - 2,
               targets[resting >> i & 1]);
    }
    // A site has used up the corrections from before its turn.
    const Excited excited = {batch->away.plus & ~resting, batch->away.minus & ~resting};
    for (; corrected; corrected &= corrected - 1) {
        const unsigned i = (unsigned)__builtin_ctzll(corrected);
        const uint64_t later = couplings->near[chain->site + i] >> i << i;
        chain->pending[chain->site + i] =
            4 * (count_bits(later & excited.plus) - count_bits(later & excited.minus));
    }
    chain->excited[chain->site / WINDOW_SITES] = excited;
}

// The window must have just been entered, and `doubtful` is what the filter made of it.
INLINED void batch_run(Chain *chain, const Law *law, uint64_t doubtful)
{
    Batch batch = {.before = chain->excited[chain->site / WINDOW_SITES]};
    const uint64_t excited = batch.before.plus | batch.before.minus;
    bool decided = false;
    // A guess at how far Q moves is checked afterwards. It can never move by more than 2 a site.
    for (int drift = 12 + count_bits(doubtful | excited) * 3 / 4; !decided;
         drift = 2 * WINDOW_SITES) {
        batch_decide_sure(chain, law, drift, &batch);
        batch_decide_doubtful(chain, law, &batch);
        const uint64_t rises =
            (batch.away.plus & ~excited) | (batch.before.minus & ~batch.away.minus);
        const uint64_t falls =
            (batch.away.minus & ~excited) | (batch.before.plus & ~batch.away.plus);
        decided = 2 * count_bits(rises) <= drift && 2 * count_bits(falls) <= drift;
    }
    batch_tell(chain, law, &batch);
    chain->flips += (unsigned)count_bits((batch.away.plus | batch.away.minus) ^ excited);
    chain->charge += batch_shift(&batch, UINT64_MAX);
    chain->site += WINDOW_SITES;
    chain->updates += WINDOW_SITES;
}
