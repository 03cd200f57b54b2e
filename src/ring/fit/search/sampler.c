#include "ring/fit/search/sampler.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"

// A vertex slides at least this far, so it can pass a neighbour that it should not stop behind.
enum { LEAST_SLIDE = 3, READ_AHEAD = 256 };

// The vertices of a block are numbered by the places that they had when it was loaded.
typedef struct SampledBlock {
    int count;
    bool has_missing;
    Vertex vertex[BLOCK];
    int at[BLOCK], place[BLOCK];
    float bias[BLOCK], bias_at[BLOCK];
    float weight[BLOCK][BLOCK], seen[BLOCK][BLOCK]; // of a vertex with a place
    float pull[BLOCK][BLOCK]; // what a vertex gains from outside the block by crossing a link
    float gain[2 * BLOCK + 2], cost[2 * BLOCK + 2]; // the step kernel, which may go round a ring
} SampledBlock;

static inline void add_scaled(float *restrict sums, const float *restrict terms, float factor)
{
#pragma omp simd
    for (size_t i = 0; i < BLOCK; i++) {
        sums[i] += factor * terms[i];
    }
}

// `step` is the kernel from the first of the others to the block's first link. It is odd about the
// middle of a link, which is why it can be read forwards here.
VECTORISED static void pull_of_range(float *restrict pull, const float *weights,
                                     const float *biases, float bias, float level, Kernel step,
                                     size_t count)
{
    float sums[BLOCK] = {0};
    for (size_t i = 0; i < count; i++) {
        if (isnan(weights[i])) {
            add_scaled(sums, step.cost - i, -bias * biases[i]);
            add_scaled(sums, step.gain - i, level * bias * biases[i]);
        } else {
            add_scaled(sums, step.gain - i, level * bias * biases[i] - weights[i]);
        }
    }
    add_scaled(pull, sums, 1);
}

VECTORISED static void pull_of_edges(float *restrict pull, const Arrangement *arrangement, Vertex v,
                                     size_t first, size_t count, Kernel step)
{
    const Row row = weights_row(&arrangement->affinity->weights, v);
    for (size_t i = 0; i < row.count; i++) {
        const size_t at = arrangement->position[row.columns[i]] - first;
        if (at < count && isnan(row.values[i])) {
            add_scaled(pull, step.cost - at,
                       -arrangement->bias[v] * arrangement->bias_at[first + at]);
        } else if (at < count) {
            add_scaled(pull, step.gain - at, -row.values[i]);
        }
    }
}

VECTORISED static void pull_of_biases(float *restrict pull, const float *biases, float level,
                                      Kernel step, size_t count)
{
    for (size_t i = 0; i < count; i++) {
#pragma omp simd
        for (size_t link = 0; link < BLOCK; link++) {
            pull[link] += biases[i] * ((step.cost - i)[link] - level * (step.gain - i)[link]);
        }
    }
}

// Dense weights are taken about their mean, or the two large terms would drown their difference.
static void load_outside(SampledBlock *block, const Arrangement *arrangement, size_t start,
                         PlaceRange range)
{
    const RangeParts parts = arrangement_parts(arrangement, range);
    const bool dense = arrangement->affinity->weights.dense != NULL;
    const float level = dense ? (float)arrangement->affinity->mean : 0;
    for (size_t part = 0; part < parts.count; part++) {
        const size_t first = parts.at[part].first;
        const size_t count = parts.at[part].count;
        const Kernel step = kernel_from(arrangement->step, (ptrdiff_t)start + 1 - range.first -
                                                               (ptrdiff_t)parts.at[part].skipped);
        float shared[BLOCK] = {0};
        pull_of_biases(shared, arrangement->bias_at + first, level, step, count);
        for (int i = 0; i < block->count; i++) {
            add_scaled(block->pull[i], shared, block->bias[i]);
            if (!dense) {
                pull_of_edges(block->pull[i], arrangement, block->vertex[i], first, count, step);
            }
            for (size_t done = 0; dense && done < count; done += READ_AHEAD) {
                float weights[READ_AHEAD];
                const size_t length = count - done < READ_AHEAD ? count - done : READ_AHEAD;
                arrangement_read(arrangement, block->vertex[i],
                                 (PlaceRange){(ptrdiff_t)(first + done), length}, weights);
                pull_of_range(block->pull[i], weights, arrangement->bias_at + first + done,
                              block->bias[i], level, kernel_from(step, -(ptrdiff_t)done), length);
            }
        }
    }
}

static void load_block(SampledBlock *block, const Arrangement *arrangement, size_t start,
                       size_t count)
{
    block->count = (int)count;
    memset(block->bias_at, 0, sizeof block->bias_at);
    memset(block->pull, 0, sizeof block->pull);
    for (size_t i = 0; i < count; i++) {
        block->vertex[i] = arrangement->order[start + i];
        block->at[i] = block->place[i] = (int)i;
        block->bias[i] = block->bias_at[i] = arrangement->bias_at[start + i];
        arrangement_read(arrangement, block->vertex[i], (PlaceRange){(ptrdiff_t)start, count},
                         block->weight[i]);
        memset(block->weight[i] + count, 0, (BLOCK - count) * sizeof(float));
        for (size_t j = 0; block->has_missing && j < count; j++) {
            block->seen[i][j] = isnan(block->weight[i][j]) ? 0.0F : 1.0F;
            block->weight[i][j] = isnan(block->weight[i][j]) ? 0 : block->weight[i][j];
        }
    }
    const size_t others = arrangement->n - count;
    const size_t near = arrangement->reach < others ? arrangement->reach : others;
    load_outside(block, arrangement, start, (PlaceRange){(ptrdiff_t)start - (ptrdiff_t)near, near});
    load_outside(block, arrangement, start, (PlaceRange){(ptrdiff_t)(start + count), near});
}

// The gain when v, which set out from `home`, passes the vertex at `place`. Those between have
// each moved one place towards home.
__attribute__((always_inline)) static inline float passing_gain(const SampledBlock *block, int v,
                                                                int home, int place)
{
    const int u = block->at[place];
    const int way = place > home ? 1 : -1;
    const int link = place - (way > 0);
    const int low = way > 0 ? home : place;
    const int high = way > 0 ? place : home;
    const float *gain = block->gain + BLOCK - link;
    const float *cost = block->cost + BLOCK - link;
    const float *seen_v = block->seen[block->has_missing ? v : 0];
    const float *seen_u = block->seen[block->has_missing ? u : 0];
    float terms[BLOCK];
#pragma omp simd
    for (int j = 0; j < BLOCK; j++) {
        const float weights = block->weight[v][j] - block->weight[u][j];
        const float biases =
            (block->bias[v] * seen_v[j] - block->bias[u] * seen_u[j]) * block->bias_at[j];
        const float in_place = weights * gain[j] - biases * cost[j];
        const float moved = weights * gain[j - way] - biases * cost[j - way];
        const int between = (j > low) & (j < high);
        const int beyond = (j < low) | (j > high);
        terms[j] = (float)between * moved + (float)beyond * in_place;
    }
#pragma GCC unroll 8
    for (int half = BLOCK / 2; half > 0; half /= 2) {
#pragma omp simd
        for (int j = 0; j < half; j++) {
            terms[j] += terms[j + half];
        }
    }
    return (float)way * (terms[0] + block->pull[v][link] - block->pull[u][link]);
}

static inline void shift_column(float (*rows)[BLOCK], int count, int from, int to)
{
    const int way = to > from ? 1 : -1;
    float moved[BLOCK];
    for (int i = 0; i < count; i++) {
        moved[i] = rows[i][from];
    }
    if (way * (to - from) > 4) {
        for (int i = 0; i < count; i++) {
            memmove(rows[i] + (way > 0 ? from : to + 1), rows[i] + (way > 0 ? from + 1 : to),
                    (size_t)(way * (to - from)) * sizeof **rows);
        }
    } else {
        for (int j = from; j != to; j += way) {
            for (int i = 0; i < count; i++) {
                rows[i][j] = rows[i][j + way];
            }
        }
    }
    for (int i = 0; i < count; i++) {
        rows[i][to] = moved[i];
    }
}

static void move_within(SampledBlock *block, int v, int to)
{
    const int from = block->place[v];
    const int way = to > from ? 1 : -1;
    shift_column(block->weight, block->count, from, to);
    if (block->has_missing) {
        shift_column(block->seen, block->count, from, to);
    }
    for (int j = from; j != to + way; j += way) {
        const int u = j == to ? v : block->at[j + way];
        block->at[j] = u;
        block->place[u] = j;
        block->bias_at[j] = block->bias[u];
    }
}

VECTORISED static int choose_place(const SampledBlock *block, int v, SweepPlan plan, float draw)
{
    const float temperature = plan.temperature;
    const int home = block->place[v];
    const float hopeless = HOPELESS_NATS;
    float scores[BLOCK];
    int ends[2] = {home, home};
    int best = home;
    scores[home] = 0;
    for (int side = 0; side < 2; side++) {
        const int way = side ? 1 : -1;
        for (int place = home + way; place >= 0 && place < block->count; place += way) {
            scores[place] = scores[place - way] + passing_gain(block, v, home, place);
            best = scores[place] > scores[best] + (float)LEAST_GAIN ? place : best;
            ends[side] = place;
            if (scores[place] < scores[best] - hopeless && way * (place - home) >= LEAST_SLIDE) {
                break;
            }
        }
    }
    if (temperature == 0) {
        return scores[best] > plan.least_gain ? best : home;
    }
    const float top = scores[best];
    float total = 0;
    for (int place = ends[0]; place <= ends[1]; place++) {
        total += scores[place] > top - hopeless ? expf((scores[place] - top) / temperature) : 0;
        scores[place] = total;
    }
    int chosen = ends[0];
    while (chosen < ends[1] && scores[chosen] <= draw * total) {
        chosen++;
    }
    return chosen;
}

static void load_kernel(SampledBlock *block, const Arrangement *arrangement)
{
    const ptrdiff_t n = (ptrdiff_t)arrangement->n;
    for (ptrdiff_t d = -BLOCK; d <= BLOCK + 1; d++) {
        const bool round = arrangement->shape == SHAPE_RING && n <= 2 * BLOCK + 2;
        const ptrdiff_t other = d > 0 ? d - n : d + n;
        block->gain[BLOCK + d] =
            arrangement->step.gain[d] + (round ? arrangement->step.gain[other] : 0);
        block->cost[BLOCK + d] =
            arrangement->step.cost[d] + (round ? arrangement->step.cost[other] : 0);
    }
    block->has_missing = arrangement->affinity->has_missing;
    for (size_t i = 0; i < (block->has_missing ? BLOCK : 1); i++) {
        for (size_t j = 0; j < BLOCK; j++) {
            block->seen[i][j] = 1;
        }
    }
}

static size_t sweep_block(SampledBlock *block, SweepPlan plan, Rng *rng)
{
    size_t moves = 0;
    for (size_t sweep = 0; sweep < plan.sweeps; sweep++) {
        const size_t before = moves;
        for (int v = 0; v < block->count; v++) {
            const int to = choose_place(block, v, plan, (float)rng_uniform(rng));
            if (to != block->place[v]) {
                move_within(block, v, to);
                moves++;
            }
        }
        if (moves == before) {
            break;
        }
    }
    return moves;
}

size_t sample_places(Arrangement *arrangement, SweepPlan plan, Rng *rng)
{
    const size_t n = arrangement->n;
    SampledBlock block;
    load_kernel(&block, arrangement);
    size_t moves = 0;
    // The blocks' edges fall elsewhere on each pass.
    size_t count = n <= BLOCK ? n : 1 + rng_below(rng, BLOCK);
    for (size_t start = 0; arrangement->reach > 0 && start < n; start += count, count = BLOCK) {
        count = count < n - start ? count : n - start;
        load_block(&block, arrangement, start, count);
        moves += sweep_block(&block, plan, rng);
        for (size_t i = 0; i < count; i++) {
            arrangement_put(arrangement, start + (size_t)block.place[i], block.vertex[i]);
            if (plan.drift) {
                plan.drift[block.vertex[i]] += block.place[i] - (int)i;
            }
        }
    }
    return moves;
}
