#include "ring/grow/local/anneal.h"

#include <string.h>

enum { GUMBELS = 256, BLOCK_VERTICES = 160 };

// In temperatures. A vertex that has lost this much slides no further.
static const float HOPELESS_LOSS = 6;

// A stretch of the padded order, with `reach` fixed places on each side, and a copy of its part of
// L. Its vertices are numbered by the places that they started in.
typedef struct AnnealedBlock {
    const PairScores *scores;
    size_t first, end; // the places that may move
    size_t side;       // of `pairs`
    float *pairs;
    uint32_t *at;
    Vertex *vertices;
    Rng rng;
    float temperature;
    float gumbel[GUMBELS];
} AnnealedBlock;

static void load(AnnealedBlock *block, const PaddedOrder *padded, size_t first, size_t count)
{
    const PairScores *scores = block->scores;
    const size_t length = count + 2 * scores->reach;
    const size_t band = 3 * scores->reach + 4;
    block->end = block->first + count;
    size_t place = padded_wrap(padded, first + padded->length - scores->reach);
    for (size_t i = 0; i < length; i++, place = padded_step(padded, place, true)) {
        const Vertex v = block->vertices[i] = padded->at[place];
        block->at[i] = (uint32_t)i;
        padded_prefetch(padded, place);
        for (size_t j = i > band ? i - band : 0; j < i; j++) {
            block->pairs[i * block->side + j] = block->pairs[j * block->side + i] =
                (float)scores_at(scores, v, block->vertices[j]);
        }
    }
}

static float draw_gumbel(const AnnealedBlock *block, uint64_t *bits)
{
    *bits = rng_rotate(*bits, 8);
    return block->temperature * block->gumbel[*bits % GUMBELS];
}

// The gain when `v` and `w` change places, and with them their pairs with `in` and `out`.
static inline float trade(const AnnealedBlock *block, uint32_t v, uint32_t w, uint32_t in,
                          uint32_t out)
{
    const float *of_v = block->pairs + v * block->side;
    const float *of_w = block->pairs + w * block->side;
    return (of_v[in] - of_w[in]) + (of_w[out] - of_v[out]);
}

// Draws a new place for one vertex, by adding Gumbel noise to each gain and taking the best.
static void slide(AnnealedBlock *block, size_t place)
{
    const PairScores *scores = block->scores;
    uint32_t *at = block->at + place;
    const uint32_t v = *at;
    const float hopeless = -HOPELESS_LOSS * block->temperature;
    uint64_t bits = rng_next(&block->rng);
    float best = draw_gumbel(block, &bits);
    ptrdiff_t best_offset = 0;
    for (ptrdiff_t sign = -1; sign <= 1; sign += 2) {
        const size_t room = sign < 0 ? place - block->first : block->end - 1 - place;
        const ptrdiff_t most = (ptrdiff_t)size_min(room, scores->reach + 3);
        float gain = 0;
        for (ptrdiff_t j = 1; j <= most && gain > hopeless; j++) {
            for (size_t t = 0; t < scores->flat_band_count; t++) {
                const ptrdiff_t d = (ptrdiff_t)scores->flat_bands[t].lag;
                gain += (float)scores->flat_bands[t].drop * trade(block, v, at[sign * j],
                                                                  at[sign * (j + d)],
                                                                  at[sign * (j - d - (j <= d))]);
            }
            const float drawn = gain + draw_gumbel(block, &bits);
            best_offset = drawn > best ? sign * j : best_offset;
            best = drawn > best ? drawn : best;
        }
    }
    const ptrdiff_t sign = best_offset < 0 ? -1 : 1;
    for (ptrdiff_t j = 0; j != best_offset; j += sign) {
        at[j] = at[j + sign];
    }
    at[best_offset] = v;
}

// Offers to exchange a vertex with one a little further on.
static void exchange(AnnealedBlock *block, size_t p)
{
    const PairScores *scores = block->scores;
    uint32_t *at = block->at;
    uint64_t bits = rng_next(&block->rng);
    const size_t apart =
        2 + ((bits & 0xffff) * ((bits >> 16) & 0xffff) * (scores->reach + 3) >> 32);
    const size_t q = p + apart;
    if (q >= block->end) {
        return;
    }
    float gain = 0;
    for (size_t t = 0; t < scores->flat_band_count; t++) {
        const size_t d = scores->flat_bands[t].lag;
        float sum = 0;
        for (size_t i = 0; i < size_min(apart, 2 * d + 1); i++) {
            sum += i == d ? 0 : trade(block, at[p], at[q], at[q + d - i], at[p - d + i]);
        }
        gain += (float)scores->flat_bands[t].drop * sum;
    }
    const float stay = draw_gumbel(block, &bits);
    if (gain + draw_gumbel(block, &bits) > stay) {
        const uint32_t v = at[p];
        at[p] = at[q];
        at[q] = v;
    }
}

static void anneal_block(AnnealedBlock *block, PaddedOrder *padded, size_t first, size_t count,
                         Cooling cooling)
{
    load(block, padded, first, count);
    for (size_t sweep = 0; sweep < cooling.sweeps; sweep++) {
        const double done = (double)(sweep + 1) / (double)cooling.sweeps;
        block->temperature = (float)(cooling.first + (cooling.last - cooling.first) * done);
        for (size_t place = block->first; place < block->end; place++) {
            slide(block, place);
            exchange(block, place);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const size_t place = padded_wrap(padded, first + i);
        padded->at[place] = block->vertices[block->at[block->first + i]];
        padded->place[padded->at[place]] = (Vertex)place;
    }
}

bool anneal_padded(PaddedOrder *padded, Cooling cooling, Rng *rng, Progress *progress)
{
    const PairScores *scores = padded->scores;
    const size_t length = padded->length;
    if (length == 0) {
        return true;
    }
    const size_t most =
        size_min(size_max(BLOCK_VERTICES, 10 * scores->reach), length - scores->reach);
    const size_t side = most + 2 * scores->reach;
    Pool pool = {0};
    AnnealedBlock block = {.scores = scores,
                           .first = scores->reach,
                           .side = side,
                           .pairs = POOL_ARRAY(&pool, side * side, float),
                           .at = POOL_ARRAY(&pool, side, uint32_t),
                           .vertices = POOL_ARRAY(&pool, side, Vertex),
                           .rng = rng_make(rng_next(rng), STREAM_ALGORITHM, 0)};
    const bool ok = !pool.failed;
    for (size_t i = 0; ok && i < side * side; i++) {
        block.pairs[i] = (float)-scores->range;
    }
    for (size_t i = 0; i < GUMBELS; i++) {
        block.gumbel[i] = (float)-log(-log(((double)i + 0.5) / GUMBELS));
    }
    const size_t origin = rng_below(rng, length);
    for (size_t done = 0; ok && done < length && !progress_cancelled(progress);) {
        const size_t first = padded_wrap(padded, origin + done);
        size_t count = 0;
        while (count < most && padded->at[padded_wrap(padded, first + count)] != NO_VERTEX) {
            count++;
        }
        if (count > 1) {
            anneal_block(&block, padded, first, count, cooling);
        }
        done += count == most ? most - most / 8 : count + 1;
    }
    pool_free(&pool);
    return ok;
}
