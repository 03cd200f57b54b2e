// The two halves of one update: the draw, and telling the neighbours. They are inlined into each
// vector version of the chain's loop.
#pragma once

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "base/vector.h"
#include "ising/chain/state.h"

enum { STRIDE = 8 }; // of a row's columns

enum { LINE_BYTES = 64, PREFETCHED_LINES = 7 }; // of the cache

INLINED void prefetch_row(const Weights *graph, size_t v)
{
    const char *row = (const char *)(graph->columns + graph->row_start[v]);
#pragma GCC unroll 8
    for (size_t line = 0; line < PREFETCHED_LINES; line++) {
        __builtin_prefetch(row + line * LINE_BYTES);
    }
}

// Tells the neighbours of `v` that its spin has changed by `change`.
INLINED void spread(const Couplings *couplings, Vertex v, int32_t change, int32_t *restrict cells)
{
    const size_t first = couplings->graph->row_start[v];
    const size_t end = couplings->graph->row_start[v + 1];
    const Vertex *restrict columns = couplings->graph->columns;
    const int32_t *restrict weights = couplings->weights;
    if (weights) {
        for (size_t i = first; i < end; i++) {
            cells[columns[i]] += 2 * change * weights[i];
        }
    } else if (end - first < STRIDE) {
        for (size_t i = first; i < end; i++) {
            cells[columns[i]] += 2 * change;
        }
    } else {
        // The loads are the limit, so two columns share one. The last stride overlaps the others,
        // which spares a branch that could not be foreseen.
        size_t i = first;
        for (; i + STRIDE < end; i += STRIDE) {
#pragma GCC unroll 4
            for (size_t j = 0; j < STRIDE; j += 2) {
                uint64_t pair;
                memcpy(&pair, columns + i + j, sizeof pair);
                cells[(uint32_t)pair] += 2 * change;
                cells[pair >> 32] += 2 * change;
            }
        }
        static const int32_t FRESH[2 * STRIDE] = {0,  0,  0,  0,  0,  0,  0,  0,
                                                  -1, -1, -1, -1, -1, -1, -1, -1};
#pragma GCC unroll 8
        for (size_t j = 0; j < STRIDE; j++) {
            cells[columns[end - STRIDE + j]] += 2 * change & FRESH[end - i + j];
        }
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

// The update rule itself, for the chain's update number `count`. A draw has 68 bits. It is mirrored
// at an excited site, so that a small draw always leads away from rest.
static inline void draw_flip(const Chain *chain, const Law *law, uint64_t count, bool excited,
                             Update *update)
{
    const uint64_t tail = rng_mix(chain->tail_key + count * 0x9e3779b97f4a7c15U);
    const double draw =
        (chain->heads[update->site % WINDOW_SITES] + rng_unit(tail | 1U << 11)) * 0x1p-16;
    update->flip_chance = flip_chance(law->rule, update);
    update->draw = excited ? 1 - draw : draw;
    update->flipped = update->draw < update->flip_chance || update->flip_chance == 1;
}
