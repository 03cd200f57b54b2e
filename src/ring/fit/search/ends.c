#include "ring/fit/search/ends.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"
#include "graph/weight_summary.h"

// An end that may be a partner. Those of a search lie together, as each is read for every other.
typedef struct OfferedEnd {
    const Vertex *members;
    uint32_t end, width;
} OfferedEnd;

typedef struct EndSearch {
    const Arrangement *arrangement;
    const Vertex *starts;
    PieceEnd *ends;
    size_t count;
    uint64_t salt;
    float *bias;      // the sum over each end
    uint32_t *owners; // for each vertex, the two ends that take it in, or `count`
    float *sums;      // for each end on sparse input, and for each vertex on dense
    uint32_t *touched;
    OfferedEnd *offers;
    size_t offer_count;
} EndSearch;

// One count between two nearly empty rows is little evidence, so some exposure is added.
static double likeness(const Arrangement *arrangement, double weight, double exposure)
{
    return weight / (exposure + (arrangement->affinity->counts ? 0.5 : 0));
}

static float filled(const Arrangement *arrangement, Vertex u, Vertex v, float weight)
{
    return isnan(weight)
               ? (float)arrangement->affinity->mean * arrangement->bias[u] * arrangement->bias[v]
               : weight;
}

static double dense_likeness(const Arrangement *arrangement, PlaceRange first, PlaceRange second)
{
    const size_t stride = 1 + first.count / LIKENESS_SAMPLE;
    const Vertex *others = arrangement->order + second.first;
    const bool has_missing = arrangement->affinity->has_missing;
    double weight = 0;
    double biases[2] = {0};
    for (size_t j = 0; j < second.count; j += stride) {
        biases[1] += arrangement->bias_at[(size_t)second.first + j];
    }
    for (size_t i = 0; i < first.count; i += stride) {
        const Vertex u = arrangement->order[(size_t)first.first + i];
        const float *row = weights_row(&arrangement->affinity->weights, u).values;
        float sum = 0;
        for (size_t j = 0; j < second.count; j += stride) {
            sum += has_missing ? filled(arrangement, u, others[j], row[others[j]]) : row[others[j]];
        }
        weight += sum;
        biases[0] += arrangement->bias[u];
    }
    return likeness(arrangement, weight, biases[0] * biases[1]);
}

double ends_likeness(const Arrangement *arrangement, PlaceRange first, PlaceRange second)
{
    const Weights *weights = &arrangement->affinity->weights;
    if (weights->dense) {
        return dense_likeness(arrangement, first, second);
    }
    double weight = 0;
    double biases[2] = {0};
    for (size_t j = 0; j < second.count; j++) {
        biases[1] += arrangement->bias_at[(size_t)second.first + j];
    }
    for (size_t i = 0; i < first.count; i++) {
        const Vertex u = arrangement->order[(size_t)first.first + i];
        const Row row = weights_row(weights, u);
        biases[0] += arrangement->bias[u];
        for (size_t j = 0; j < row.count; j++) {
            if (arrangement->position[row.columns[j]] - (size_t)second.first < second.count) {
                weight += filled(arrangement, u, row.columns[j], row.values[j]);
            }
        }
    }
    return likeness(arrangement, weight, biases[0] * biases[1]);
}

static const Vertex *members_of(const EndSearch *search, size_t end)
{
    return search->arrangement->order + (end % 2
                                             ? search->starts[end / 2 + 1] - search->ends[end].width
                                             : search->starts[end / 2]);
}

static void offer_partner(const EndSearch *search, size_t end, size_t other, double weight)
{
    PieceEnd *own = &search->ends[end];
    float value = (float)likeness(search->arrangement, weight,
                                  (double)search->bias[end] * search->bias[other]);
    if (value < own->likeness[PARTNERS - 1] * 0.999F || other / 2 == end / 2 || !(value > 0)) {
        return;
    }
    value *=
        1 + 0x1p-20F * (float)(pair_hash(search->salt, own->tip, search->ends[other].tip) & 15);
    size_t at = PARTNERS;
    for (; at > 0 && value > own->likeness[at - 1]; at--) {
        if (at < PARTNERS) {
            own->likeness[at] = own->likeness[at - 1];
            own->partners[at] = own->partners[at - 1];
        }
    }
    if (at < PARTNERS) {
        own->likeness[at] = value;
        own->partners[at] = (uint32_t)other;
    }
}

// Both ends of a single vertex are the same, and only the first is offered.
static bool is_twin(const EndSearch *search, size_t end)
{
    return end % 2 && search->ends[end].tip == search->ends[end - 1].tip;
}

VECTORISED static void add_row(float *restrict sums, const Arrangement *arrangement, Vertex u)
{
    const size_t n = arrangement->n;
    const float *row = weights_row(&arrangement->affinity->weights, u).values;
    const float *bias = arrangement->bias;
    const float level = (float)arrangement->affinity->mean * bias[u];
#pragma omp simd
    for (size_t v = 0; v < n; v++) {
        sums[v] += weight_or_zero(row[v]) + (float)(isnan(row[v]) != 0) * (level * bias[v]);
    }
}

static void search_dense(const EndSearch *search, size_t end)
{
    const Vertex *members = members_of(search, end);
    const float *least = &search->ends[end].likeness[PARTNERS - 1];
    memset(search->sums, 0, search->arrangement->n * sizeof *search->sums);
    for (size_t i = 0; i < search->ends[end].width; i++) {
        add_row(search->sums, search->arrangement, members[i]);
    }
    for (size_t j = 0; j < search->offer_count; j++) {
        const OfferedEnd other = search->offers[j];
        double sum = 0;
        for (size_t i = 0; i < other.width; i++) {
            sum += search->sums[other.members[i]];
        }
        if (sum >= 0.999F * *least * search->bias[end] * search->bias[other.end] && sum > 0) {
            offer_partner(search, end, other.end, sum);
        }
    }
}

static void search_sparse(const EndSearch *search, size_t end)
{
    const Vertex *members = members_of(search, end);
    size_t touched = 0;
    for (size_t i = 0; i < search->ends[end].width; i++) {
        const Row row = weights_row(&search->arrangement->affinity->weights, members[i]);
        for (size_t j = 0; j < row.count; j++) {
            for (size_t side = 0; side < 2 && row.values[j] > 0; side++) {
                const uint32_t other = search->owners[2 * (size_t)row_column(row, j) + side];
                search->touched[touched] = other;
                touched += search->sums[other] == 0;
                search->sums[other] += row.values[j];
            }
        }
    }
    for (size_t i = 0; i < touched; i++) {
        const uint32_t other = search->touched[i];
        if (other < search->count) {
            offer_partner(search, end, other, search->sums[other]);
        }
        search->sums[other] = 0;
    }
}

static void describe_ends(EndSearch *search, size_t width)
{
    const Arrangement *arrangement = search->arrangement;
    for (size_t i = 0; i < 2 * arrangement->n; i++) {
        search->owners[i] = (uint32_t)search->count;
    }
    for (size_t end = 0; end < search->count; end++) {
        const Vertex *bounds = search->starts + end / 2;
        const size_t half = (bounds[1] - bounds[0] + 1) / 2;
        PieceEnd *own = &search->ends[end];
        own->tip = arrangement->order[end % 2 ? bounds[1] - 1 : bounds[0]];
        own->width = (uint32_t)(half < width ? half : width);
        for (size_t i = 0; i < PARTNERS; i++) {
            own->partners[i] = NO_END;
        }
        const Vertex *members = members_of(search, end);
        if (is_twin(search, end)) {
            continue;
        }
        search->offers[search->offer_count++] = (OfferedEnd){members, (uint32_t)end, own->width};
        for (size_t i = 0; i < own->width; i++) {
            search->bias[end] += arrangement->bias[members[i]];
            search->owners[2 * (size_t)members[i] + end % 2] = (uint32_t)end;
        }
    }
}

PieceEnd *ends_find(const Arrangement *arrangement, const Vertex *starts, size_t pieces,
                    size_t width, uint64_t salt, Pool *pool)
{
    Pool scratch = {0};
    EndSearch search = {.arrangement = arrangement,
                        .starts = starts,
                        .ends = POOL_ARRAY(pool, 2 * pieces, PieceEnd),
                        .count = 2 * pieces,
                        .salt = salt,
                        .bias = POOL_ARRAY(&scratch, 2 * pieces, float),
                        .owners = POOL_ARRAY(&scratch, 2 * arrangement->n, uint32_t),
                        .sums = POOL_ARRAY(&scratch, 2 * arrangement->n + 1, float),
                        .touched = POOL_ARRAY(&scratch, 2 * pieces + 2, uint32_t),
                        .offers = POOL_ARRAY(&scratch, 2 * pieces, OfferedEnd)};
    const bool ok = search.ends && !scratch.failed;
    if (ok) {
        describe_ends(&search, width);
    }
    for (size_t end = 0; ok && end < search.count; end++) {
        if (is_twin(&search, end)) {
            search.ends[end] = search.ends[end - 1];
        } else {
            (arrangement->affinity->weights.dense ? search_dense : search_sparse)(&search, end);
        }
    }
    pool_free(&scratch);
    return ok ? search.ends : NULL;
}
