#include "ring/grow/beam/quantised_scores.h"

#include "base/vector.h"

enum { VALUE_LIMIT = 32000, DENSE_MEMBERS = 600, LOOK_AHEAD = 4 };

// An end is judged by its whole tail, so it deserves a look even when its first vertex is weak.
static const double END_FAVOUR = 3;

typedef struct Rounding {
    float centre, slope, unobserved;
} Rounding;

static inline int16_t round_weight(Rounding rounding, float weight)
{
    float value = isnan(weight) ? rounding.unobserved : (weight - rounding.centre) * rounding.slope;
    value = value > -VALUE_LIMIT ? value : -VALUE_LIMIT;
    value = value < VALUE_LIMIT ? value : VALUE_LIMIT;
    return (int16_t)value;
}

VECTORISED static void round_row(int16_t *restrict row, const float *restrict weights,
                                 const Vertex *restrict columns, size_t count, Rounding rounding)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        row[i] = round_weight(rounding, weights[(int32_t)columns[i]]);
    }
}

static void spread_row(const QuantisedScores *table, const Weights *weights, Vertex u,
                       int16_t *values, Rounding rounding)
{
    for (size_t j = 0; j < table->count; j++) {
        const bool hidden = weights_hides(weights, u, table->vertex_of[j]);
        values[j] = round_weight(rounding, hidden ? NAN : 0);
    }
    const Row row = weights_row(weights, u);
    for (size_t i = 0; i < row.count; i++) {
        values[table->member_of[row.columns[i]]] = round_weight(rounding, row.values[i]);
    }
}

static bool fill_dense(QuantisedScores *table, const Weights *weights, Rounding rounding,
                       Progress *progress)
{
    const size_t count = table->count;
    int16_t *memory = POOL_ARRAY(&table->pool, (count + 1) * table->stride + TABLE_LANES, int16_t);
    if (!memory) {
        return false;
    }
    table->dense = memory + (TABLE_LANES - (uintptr_t)memory / sizeof *memory % TABLE_LANES);
#pragma omp parallel for schedule(static) if (count > 2000)
    for (size_t i = 0; i < count; i++) {
        const Vertex u = table->vertex_of[i];
        int16_t *row = table->dense + i * table->stride;
        if (progress_cancelled(progress)) {
            continue;
        }
        if (weights->dense) {
            round_row(row, weights_row(weights, u).values, table->vertex_of, count, rounding);
        } else {
            spread_row(table, weights, u, row, rounding);
        }
    }
    return true;
}

static void reward(const QuantisedScores *table, size_t member, Vertex v, double amount)
{
    const size_t other = v == NO_VERTEX ? table->count : table->member_of[v];
    if (other < table->count) {
        int16_t *value = &table->dense[member * table->stride + other];
        const double raised = *value + amount;
        *value = (int16_t)(raised < VALUE_LIMIT ? raised : VALUE_LIMIT);
    }
}

static void follow_search_bias(const QuantisedScores *table, const SearchBias *search_bias,
                               size_t member, double scale)
{
    const Vertex u = table->vertex_of[member];
    for (size_t i = 0; i < search_bias->order_count; i++) {
        const PaddedOrder *order = &search_bias->orders[i];
        for (size_t d = 1; d <= order->scores->reach; d++) {
            const size_t places[2] = {order->place[u] + d, order->place[u] + order->length - d};
            reward(table, member, order->at[padded_wrap(order, places[0])],
                   search_bias->reward * scale);
            reward(table, member, order->at[padded_wrap(order, places[1])],
                   search_bias->reward * scale);
        }
    }
    const Beliefs *beliefs = search_bias->beliefs;
    if (!beliefs || search_bias->trust == 0) {
        return;
    }
    for (size_t pair = beliefs->row_start[u]; pair < beliefs->row_start[u + 1]; pair++) {
        reward(table, member, beliefs->columns[pair],
               search_bias->trust * beliefs->chance[pair] * scale);
    }
}

// Filled by columns, which leaves each row in the members' order.
static bool fill_sparse(QuantisedScores *table, const Weights *weights, Rounding rounding)
{
    const size_t count = table->count;
    size_t *start = POOL_ARRAY(&table->pool, count + 3, size_t);
    if (!start) {
        return false;
    }
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; table->member_of[u] != count && i < row.count; i++) {
            start[table->member_of[u] + 2] += table->member_of[row.columns[i]] != count;
        }
    }
    for (size_t i = 2; i < count + 3; i++) {
        start[i] += start[i - 1];
    }
    table->row_start = start;
    table->entries = POOL_ARRAY(&table->pool, start[count + 2] + 1, TableEntry);
    table->unlisted = round_weight(rounding, 0);
    for (Vertex j = 0; table->entries && j < count; j++) {
        const Row row = weights_row(weights, table->vertex_of[j]);
        if (j + 2 * LOOK_AHEAD < count) {
            const Row later = weights_row(weights, table->vertex_of[j + LOOK_AHEAD]);
            __builtin_prefetch(later.columns);
            __builtin_prefetch(later.values);
            __builtin_prefetch(&weights->row_start[table->vertex_of[j + 2 * LOOK_AHEAD]]);
        }
        for (size_t i = 0; i < row.count; i++) {
            const Vertex member = table->member_of[row.columns[i]];
            const int excess = (round_weight(rounding, row.values[i]) - table->unlisted) / 2;
            if (member != count) {
                table->entries[start[member + 1]++] = (TableEntry){j, (int16_t)excess};
            }
        }
    }
    return table->entries != NULL;
}

static bool choose_members(QuantisedScores *table, const PairScores *scores, const Paths *paths)
{
    const size_t n = scores->n;
    table->member_of = POOL_ARRAY(&table->pool, n, Vertex);
    table->vertex_of = POOL_ARRAY(&table->pool, n + 1, Vertex);
    if (table->pool.failed) {
        return false;
    }
    Vertex *wanted = table->member_of;
    for (Vertex v = 0; v < n; v++) {
        Vertex tail[LIMIT_K];
        const bool open = paths_is_loose(paths, v) || paths_is_end(paths, v);
        for (size_t i = open ? paths_walk(paths, v, tail, scores->reach) : 0; i-- > 0;) {
            table->count += !wanted[tail[i]];
            wanted[tail[i]] = 1;
        }
    }
    Vertex next = 0;
    for (size_t i = 0; i < n; i++) {
        const Vertex v = scores->shuffled[i];
        table->vertex_of[next] = v;
        table->member_of[v] = wanted[v] ? next++ : (Vertex)table->count;
    }
    table->vertex_of[table->count] = NO_VERTEX;
    return true;
}

bool table_build(QuantisedScores *table, const PairScores *scores, const Paths *paths,
                 const SearchBias *search_bias, Progress *progress)
{
    pool_free(&table->pool);
    *table = (QuantisedScores){.reach = scores->reach,
                               .nat = TABLE_GAIN_LIMIT / (scores->range * scores->lag_sum)};
    if (!choose_members(table, scores, paths)) {
        return false;
    }
    for (size_t d = 1; d <= scores->reach; d++) {
        const double share = scores->lag[d] / scores->lag_sum;
        table->lag[d - 1] = (int16_t)(share * 65536 * TABLE_GAIN_LIMIT / VALUE_LIMIT);
    }
    table->stride = (table->count / TABLE_LANES + 1) * TABLE_LANES;
    table->bias = POOL_ARRAY(&table->pool, table->stride, int16_t);
    table->tails = POOL_ARRAY(&table->pool, table->stride * table->reach, Vertex);
    if (table->pool.failed) {
        return false;
    }
    for (size_t i = 0; i < table->stride; i++) {
        table->bias[i] = TABLE_BARRED;
        if (i < table->count) {
            table->bias[i] =
                (int16_t)-fmin(search_bias->vertex_penalties[table->vertex_of[i]] * table->nat,
                               TABLE_PENALTY_LIMIT);
            table_update(table, paths, table->vertex_of[i]);
        }
    }
    const double scale = VALUE_LIMIT / scores->range;
    const Rounding rounding = {scores->slope != 0 ? (float)(-scores->offset / scores->slope) : 0,
                               (float)(scores->slope * scale), (float)(scores->unobserved * scale)};
    if (scores->weights.dense || table->count <= DENSE_MEMBERS) {
        const bool ok = fill_dense(table, &scores->weights, rounding, progress);
        for (size_t i = 0; ok && i < table->count; i++) {
            follow_search_bias(table, search_bias, i, scale);
        }
        return ok;
    }
    return fill_sparse(table, &scores->weights, rounding);
}

void table_update(QuantisedScores *table, const Paths *paths, Vertex v)
{
    int16_t *bias = &table->bias[table->member_of[v]];
    if (paths_is_end(paths, v)) {
        Vertex *tail = table->tails + table->member_of[v] * table->reach;
        const size_t known = paths_walk(paths, v, tail, table->reach);
        for (size_t i = 0; i < table->reach; i++) {
            tail[i] = i < known ? table->member_of[tail[i]] : (Vertex)table->count;
        }
        *bias = (int16_t)fmin(1 + END_FAVOUR * table->nat, TABLE_GAIN_LIMIT);
    } else if (!paths_is_loose(paths, v)) {
        *bias = TABLE_BARRED;
    }
}

double table_join(const QuantisedScores *table, const PairScores *scores, const Vertex *left,
                  Vertex end)
{
    const size_t reach = table->reach;
    const Vertex *right = table->tails + end * reach;
    if (!table->dense) {
        Vertex tails[2][LIMIT_K];
        for (size_t i = 0; i < reach; i++) {
            tails[0][i] = table->vertex_of[left[i]];
            tails[1][i] = table->vertex_of[right[i]];
        }
        return scores_join(scores, tails[0], tails[1]);
    }
    int64_t sum = 0;
    for (size_t i = 0; i < reach; i++) {
        const int16_t *row = table->dense + left[i] * table->stride;
        for (size_t j = 0; i + j < reach; j++) {
            sum += row[right[j]] * table->lag[i + j];
        }
    }
    return (double)sum * (0x1p-16 / table->nat);
}
