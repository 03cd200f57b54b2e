#include "ring/fit/model/lag_table.h"

#include <math.h>

static void lay_out_bins(LagTable *table, Pool *pool, size_t n, size_t last_lag)
{
    *table = (LagTable){0};
    for (size_t first = 1, octave = 0, shift = 0; first <= last_lag;) {
        if (first >> (octave + 1)) {
            octave++;
            shift += octave > 1 && n >> (shift + 1) >= LEAST_BLOCKS;
        }
        const size_t width = ((size_t)1 << octave) / BINS_PER_OCTAVE;
        const size_t end = first + (width ? width : 1);
        const size_t blocks = (n >> shift) + 1;
        table->bins[table->count++] = (LagBin){.first = first,
                                               .end = end <= last_lag ? end : last_lag + 1,
                                               .octave = octave,
                                               .block_shift = shift,
                                               .block_count = blocks,
                                               .blocks = POOL_ARRAY(pool, blocks, LagTotal)};
        first = end;
    }
}

// Half way round an even ring, each pair is met from both of its ends. The first half counts it.
static size_t lags_from(const Arrangement *arrangement, size_t place)
{
    const size_t n = arrangement->n;
    return arrangement->shape == SHAPE_LINE ? n - 1 - place : (n - (place >= n / 2)) / 2;
}

static void add_exposures(LagTable *table, const Arrangement *arrangement, double *running)
{
    const size_t n = arrangement->n;
    for (size_t p = 0; p < 2 * n; p++) {
        running[p + 1] = running[p] + arrangement->bias_at[place_wrap(p, n)];
    }
    for (size_t p = 0; p < n; p++) {
        const size_t limit = lags_from(arrangement, p) + 1;
        const double bias = arrangement->bias_at[p];
        size_t end = 1;
        for (size_t i = 0; i < table->count && end < limit; i++) {
            const LagBin *bin = &table->bins[i];
            end = bin->end < limit ? bin->end : limit;
            bin->blocks[p >> bin->block_shift].exposure +=
                bias * (running[p + end] - running[p + bin->first]);
        }
        table->far.exposure += bias * (running[p + limit] - running[p + end]);
    }
}

static void add_weight(LagTotal *total, const Arrangement *arrangement, Vertex u, Vertex v,
                       float weight)
{
    if (isnan(weight)) {
        total->exposure -= (double)arrangement->bias[u] * arrangement->bias[v];
    } else {
        total->weight += weight;
    }
}

static void add_dense_row(LagTable *table, const Arrangement *arrangement, size_t p)
{
    const Vertex u = arrangement->order[p];
    const float *row = weights_row(&arrangement->affinity->weights, u).values;
    const size_t limit = lags_from(arrangement, p) + 1;
    for (size_t i = 0; i < table->count && table->bins[i].first < limit; i++) {
        const LagBin *bin = &table->bins[i];
        LagTotal total = bin->blocks[p >> bin->block_shift];
        for (size_t lag = bin->first; lag < bin->end && lag < limit; lag++) {
            const Vertex v = arrangement->order[place_wrap(p + lag, arrangement->n)];
            add_weight(&total, arrangement, u, v, row[v]);
        }
        bin->blocks[p >> bin->block_shift] = total;
    }
}

static void add_sparse_row(LagTable *table, const Arrangement *arrangement, Vertex u,
                           const uint8_t *bin_of)
{
    const size_t p = arrangement->position[u];
    const Row row = weights_row(&arrangement->affinity->weights, u);
    const size_t lags = lags_from(arrangement, p);
    for (size_t i = 0; i < row.count; i++) {
        const size_t lag = places_ahead(p, arrangement->position[row.columns[i]], arrangement->n);
        if (lag <= lags) {
            const LagBin *bin = lag <= arrangement->most_reach ? &table->bins[bin_of[lag]] : NULL;
            add_weight(bin ? &bin->blocks[p >> bin->block_shift] : &table->far, arrangement, u,
                       row.columns[i], row.values[i]);
        }
    }
}

bool lag_table_make(LagTable *table, Pool *pool, const Arrangement *arrangement)
{
    const size_t n = arrangement->n;
    const size_t last = arrangement_last_lag(arrangement);
    lay_out_bins(table, pool, n, last < arrangement->most_reach ? last : arrangement->most_reach);
    double *running = POOL_ARRAY(pool, 2 * n + 1, double);
    uint8_t *bin_of = POOL_ARRAY(pool, arrangement->most_reach + 1, uint8_t);
    if (pool->failed) {
        return false;
    }
    for (size_t i = 0; i < table->count; i++) {
        for (size_t lag = table->bins[i].first; lag < table->bins[i].end; lag++) {
            bin_of[lag] = (uint8_t)i;
        }
    }
    add_exposures(table, arrangement, running);
    for (Vertex i = 0; i < n; i++) {
        if (arrangement->affinity->weights.dense) {
            add_dense_row(table, arrangement, i);
        } else {
            add_sparse_row(table, arrangement, i, bin_of);
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        LagBin *bin = &table->bins[i];
        for (size_t block = 0; block < bin->block_count; block++) {
            bin->total.weight += bin->blocks[block].weight;
            bin->total.exposure += bin->blocks[block].exposure;
        }
    }
    return true;
}
