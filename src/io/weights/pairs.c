#include "io/weights/pairs.h"

#include "io/weights/dense.h"
#include "io/weights/distance.h"

enum { AHEAD = 16 };

typedef struct Merges {
    size_t loops, repeats, both_ways, differing, missing;
} Merges;

bool pairs_grow(Reading *reading, Pairs *pairs)
{
    // The list, and the rows that it will become.
    Source *source = &reading->source;
    return source_afford(source, (double)pairs->count * 3 * sizeof(Edge), "the list so far") &&
           (POOL_RESERVE(&source->scratch, pairs->edges, pairs->capacity, pairs->count + 1) ||
            source_out_of_memory(source));
}

void pairs_renumber(Pairs *pairs, const Vertex *new_number)
{
    for (size_t i = 0; i < pairs->count; i++) {
        pairs->edges[i].u = new_number[pairs->edges[i].u];
        pairs->edges[i].v = new_number[pairs->edges[i].v];
    }
}

static Vertex end_of(Edge edge, bool higher)
{
    const Vertex lower = edge.u < edge.v ? edge.u : edge.v;
    return higher ? edge.u ^ edge.v ^ lower : lower;
}

static uint64_t key_of(Edge edge, size_t n, bool higher_first)
{
    return (uint64_t)end_of(edge, higher_first) * n + end_of(edge, !higher_first);
}

static bool is_sorted(const Pairs *pairs, size_t n, bool higher_first)
{
    for (size_t i = 1; i < pairs->count; i++) {
        if (key_of(pairs->edges[i], n, higher_first) <
            key_of(pairs->edges[i - 1], n, higher_first)) {
            return false;
        }
    }
    return true;
}

// Brings the listings of each pair together, by a radix sort whose digits fit the cache.
static bool group(Source *source, Pairs *pairs, size_t n)
{
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };
    if (is_sorted(pairs, n, false) || is_sorted(pairs, n, true)) {
        return true;
    }
    Edge *spare = POOL_ARRAY(&source->scratch, pairs->count, Edge);
    for (unsigned shift = 0; spare && (uint64_t)n * n >> shift > 0; shift += DIGIT_BITS) {
        size_t start[DIGITS + 1] = {0};
        Edge *from = pairs->edges;
        for (size_t i = 0; i < pairs->count; i++) {
            start[(key_of(from[i], n, false) >> shift) % DIGITS + 1]++;
        }
        for (size_t digit = 0; digit < DIGITS; digit++) {
            start[digit + 1] += start[digit];
        }
        for (size_t i = 0; i < pairs->count; i++) {
            spare[start[(key_of(from[i], n, false) >> shift) % DIGITS]++] = from[i];
        }
        pairs->edges = spare;
        spare = from;
    }
    pool_release(&source->scratch, spare);
    return spare || source_out_of_memory(source);
}

// Listings in one direction are summed or averaged; then the two directions are averaged.
static float merge_listings(const Edge *edges, size_t count, bool add, Merges *merges)
{
    double sum[2] = {0};
    size_t listed[2] = {0};
    for (size_t i = 0; i < count; i++) {
        if (!isnan(edges[i].value)) {
            sum[edges[i].u > edges[i].v] += edges[i].value;
            listed[edges[i].u > edges[i].v]++;
        }
    }
    for (size_t way = 0; way < 2; way++) {
        merges->repeats += listed[way] > 1 ? listed[way] - 1 : 0;
        sum[way] /= listed[way] > 1 && !add ? (double)listed[way] : 1;
    }
    if (!listed[0] || !listed[1]) {
        return listed[0] || listed[1] ? (float)(sum[0] + sum[1]) : NAN;
    }
    merges->both_ways++;
    merges->differing += fabs(sum[0] - sum[1]) > 1e-5 * fabs(sum[0]);
    return (float)((sum[0] + sum[1]) / 2);
}

static bool merge(Reading *reading, Pairs *pairs, size_t n, Merges *merges)
{
    const bool add = !pairs->unweighted && !reading->options->distance;
    Edge *edges = pairs->edges;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < pairs->count; first = end) {
        Edge edge = edges[first];
        for (end++; end < pairs->count && key_of(edges[end], n, false) == key_of(edge, n, false);) {
            end++;
        }
        if (end - first > 1) {
            edge.value = merge_listings(edges + first, end - first, add, merges);
        }
        if (edge.u != edge.v) {
            if (isinf(edge.value) && !reading->options->distance) {
                return number_reader_refuse_infinite(&reading->source, 0, "of a repeated pair");
            }
            merges->missing += isnan(edge.value) != 0;
            edges[kept++] = edge;
        } else if (edge.value != 0 && !isnan(edge.value)) {
            merges->loops++;
            if (!dense_keep_diagonal(reading, n, edge.u, edge.value)) {
                return false;
            }
        }
    }
    pairs->count = kept;
    return true;
}

// Grouped pairs fall into each row already sorted, which spares the copy that sorting needs.
static bool fill_rows(Reading *reading, const Pairs *pairs, size_t n)
{
    Weights *weights = &reading->file->weights;
    *weights = (Weights){.n = n,
                         .row_start = POOL_ARRAY(reading->pool, n + 1, size_t),
                         .columns = POOL_ARRAY(reading->pool, 2 * pairs->count, Vertex),
                         .values = POOL_ARRAY(reading->pool, 2 * pairs->count, float)};
    if (reading->pool->failed) {
        return source_out_of_memory(&reading->source);
    }
    size_t *start = weights->row_start;
    for (size_t i = 0; i < pairs->count; i++) {
        start[pairs->edges[i].u] += pairs->edges[i].value != 0;
        start[pairs->edges[i].v] += pairs->edges[i].value != 0;
    }
    for (size_t v = 0; v < n; v++) {
        start[v + 1] += start[v];
    }
    for (size_t i = pairs->count; i-- > 0;) {
        const Edge edge = pairs->edges[i];
        // The higher ends of a shuffled list are all over memory.
        const size_t coming = start[end_of(pairs->edges[i < AHEAD ? 0 : i - AHEAD], true)];
        __builtin_prefetch(&start[end_of(pairs->edges[i < 2 * AHEAD ? 0 : i - 2 * AHEAD], true)]);
        __builtin_prefetch(&weights->columns[coming], 1);
        __builtin_prefetch(&weights->values[coming], 1);
        if (edge.value != 0) {
            const size_t in_u = --start[edge.u];
            const size_t in_v = --start[edge.v];
            weights->columns[in_u] = edge.v;
            weights->columns[in_v] = edge.u;
            weights->values[in_u] = weights->values[in_v] = edge.value;
        }
    }
    return true;
}

bool pairs_finish(Reading *reading, Pairs *pairs, size_t n)
{
    Source *source = &reading->source;
    Weights *weights = &reading->file->weights;
    Merges merges = {0};
    reading->listed = true;
    if (!number_reader_finish(&reading->values) || !group(source, pairs, n) ||
        !merge(reading, pairs, n, &merges)) {
        return false;
    }
    TEXT_APPEND(reading->kind, " with %zu vert%s and %zu pair%s", n, n == 1 ? "ex" : "ices",
                pairs->count, text_plural(pairs->count));
    source_note_count(source, "ignored ", merges.loops, "self-loop", "");
    source_note_count(source, "counted once ", merges.both_ways, "pair",
                      " listed in both directions");
    source_note_count(source, NOT_SYMMETRIC, merges.differing, "pair", "");
    source_note_count(source,
                      pairs->unweighted            ? "dropped "
                      : reading->options->distance ? "averaged "
                                                   : "summed ",
                      merges.repeats, "repeated edge", "");
    source_note_count(source, "", merges.missing, "pair", " missing");
    if (reading->options->distance) {
        distance_convert_list(reading, pairs->edges, pairs->count, n);
    }
    // From half full, a dense matrix is the smaller.
    if (4 * pairs->count < n * (n - 1) || n > LIMIT_DENSE_VERTICES) {
        return fill_rows(reading, pairs, n);
    }
    if (!dense_make(reading, n, 0)) {
        return false;
    }
    for (size_t i = 0; i < pairs->count; i++) {
        const Edge edge = pairs->edges[i];
        weights->dense[end_of(edge, false) * n + end_of(edge, true)] = edge.value;
    }
    weights_mirror(weights);
    return true;
}
