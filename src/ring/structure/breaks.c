#include "ring/structure/breaks.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <string.h>

#include "graph/disjoint_sets.h"
#include "graph/top_k.h"
#include "ring/structure/outliers.h"

// The chance that luck alone gives some two unrelated ends a `lucky` excess.
static const double LUCK_CHANCE = 0.01;

// The search chose the ends to look well together, so a weak join must be this many times lucky.
// No more is asked than this many standard deviations: the luckiest stretches may be tied by
// something other than luck.
static const double BEYOND_LUCK = 2, CERTAIN = 7;

// Ends that keep less than this share of the usual support are never joined. Repeats at the ends
// of chromosomes tie them far beyond luck, but only just there.
// Ends that the search left apart need more.
static const double LEAST_SHARE = 0.2, LEAST_SHARE_APART = 0.4;

// A join with less doubt than this is not even tried as a break.
static const float LEAST_DOUBT = 2;

enum {
    LUCK_SAMPLES = 2000,
    SKIPPED_ONE_IN = 5, // of the vertices in a tail, when its depth is tested
    SHORTEST_BRIDGE = 4,
    MOST_PIECES_PAIRED = 256, // with more, only ends that were neighbours are tried
    ROUNDS = 3,               // the profile is measured again within the first pieces found
};

// The places from an end of a piece inwards.
typedef struct Tail {
    size_t place, length;
    bool forwards;
} Tail;

typedef struct Cutting {
    const Contrast *contrast;
    Answer *order;
    size_t count;
    double weights[PROFILE_REACH + 1]; // of a pair across a join, by lag
    RobustMoments usual;               // of the joins' shortfalls
} Cutting;

typedef struct Crossing {
    Support all;
    Support rest; // without the two end vertices, which the search was free to choose
} Crossing;

static Tail tail_from(const Cutting *cutting, size_t place, bool forwards)
{
    const bool *linked = cutting->order->linked;
    Tail tail = {place, 1, forwards};
    while (tail.length < cutting->contrast->reach &&
           (forwards ? linked[place + tail.length - 1]
                     : place >= tail.length && linked[place - tail.length])) {
        tail.length++;
    }
    return tail;
}

static Vertex tail_vertex(const Cutting *cutting, Tail tail, size_t i)
{
    return cutting->order->order[tail.forwards ? tail.place + i : tail.place - i];
}

// The vertices at an end that the search was free to choose, or that may be a repeat.
static size_t skipped_of(Tail tail)
{
    return tail.length == 1 ? 0 : 1 + tail.length / SKIPPED_ONE_IN;
}

static Crossing cross(const Cutting *cutting, Tail a, Tail b)
{
    const Contrast *contrast = cutting->contrast;
    Crossing crossing = {0};
    const size_t depth_a = skipped_of(a), depth_b = skipped_of(b);
    for (size_t i = 0; i < a.length; i++) {
        const Vertex u = tail_vertex(cutting, a, i);
        for (size_t j = 0; j < b.length && i + j < contrast->reach; j++) {
            const size_t lag = i + j + 1;
            const float found = contrast_at(contrast, u, tail_vertex(cutting, b, j));
            support_add(&crossing.all, contrast, lag, cutting->weights[lag], found);
            if (i >= depth_a && j >= depth_b) {
                support_add(&crossing.rest, contrast, lag, cutting->weights[lag], found);
            }
        }
    }
    return crossing;
}

static double excess(Support support)
{
    return support.squares > 0 ? support.found / sqrt(support.squares) : -INFINITY;
}

// Whether neighbouring cells repeat one another, as in distances between smooth things. There the
// noise is in the objects, and only the pair of the two ends tells whether a join holds.
static bool is_smooth(const Cutting *cutting)
{
    static const double SMOOTH_SPREAD = 1.5;
    return isinf(cutting->contrast->counting) && cutting->usual.spread > SMOOTH_SPREAD;
}

static Support across(const Cutting *cutting, size_t join)
{
    return cross(cutting, tail_from(cutting, join, false), tail_from(cutting, join + 1, true)).all;
}

// Learns how to weigh the pairs across a join, and what the uncut joins then fall short by.
static void calibrate(Cutting *cutting, float *scratch)
{
    const Contrast *contrast = cutting->contrast;
    // A lag counts by its mean over its variance. Its pairs partly repeat one another, so they
    // share that weight.
    for (size_t lag = 1; lag <= contrast->reach; lag++) {
        cutting->weights[lag] = contrast->profile[lag] / contrast->variance[lag] / (double)lag;
    }
    size_t count = 0;
    for (size_t join = 0; join + 1 < cutting->count; join += 1 + cutting->count / LUCK_SAMPLES) {
        if (cutting->order->linked[join]) {
            scratch[count++] = (float)support_shortfall(across(cutting, join));
        }
    }
    cutting->usual = robust_moments(scratch, count);
    cutting->usual.spread = fmax(1, cutting->usual.spread);
}

// The log-likelihood ratio against a usual join, if it is nearer to none of the usual support
// than to all of it; otherwise 0.
static float doubt_of(const Cutting *cutting, size_t join)
{
    const Vertex *order = cutting->order->order;
    if (is_smooth(cutting) && contrast_at(cutting->contrast, order[join], order[join + 1]) >
                                  cutting->contrast->profile[1] / 2) {
        return 0;
    }
    const Support support = across(cutting, join);
    const double share = support_share(support), spread = cutting->usual.spread;
    const double low = (support_shortfall(support) - cutting->usual.centre) / spread;
    // What deep counts vary by beyond counting noise is a factor, so it shrinks with the support.
    const double counting = fmin(1, cutting->contrast->counting / (spread * spread));
    const double shrunk = counting + (1 - counting) * fmax(LEAST_SHARE, share);
    return share < 0.5 ? outlier_doubt(low / sqrt(shrunk)) : 0;
}

static float doubt_if_linked(const Cutting *cutting, size_t join)
{
    return cutting->order->linked[join] ? doubt_of(cutting, join) : 0;
}

// A break weakens the joins around it too, so the weakest nearby is cut and the rest weighed anew.
static void cut_weak_joins(const Cutting *cutting, float least, float *doubts)
{
    const size_t joins = cutting->count - 1, reach = cutting->contrast->reach;
#pragma omp parallel for if (joins * reach * reach > 4000000)
    for (size_t join = 0; join < joins; join++) {
        doubts[join] = doubt_if_linked(cutting, join);
    }
    for (size_t join = 0; join < joins;) {
        if (doubts[join] <= least) {
            join++;
            continue;
        }
        size_t weakest = join;
        for (size_t other = join; other < joins && other < weakest + reach; other++) {
            weakest = doubts[other] > doubts[weakest] ? other : weakest;
        }
        cutting->order->linked[weakest] = false;
        const size_t first = weakest > reach ? weakest - reach : 0;
        for (size_t other = first; other < joins && other < weakest + reach; other++) {
            doubts[other] = doubt_if_linked(cutting, other);
        }
        join = first < join ? first : join;
    }
}

// The share of the usual support that the longer lags give, between the places up to `left` and
// those after `right`, whatever cuts they span. A search gathers chance ties at short lags and
// leaves gaps between them, but it cannot do so at long ones.
static double outer_share(const Cutting *cutting, size_t left, size_t right)
{
    const Contrast *contrast = cutting->contrast;
    const Vertex *order = cutting->order->order;
    Support support = {0};
    for (size_t lag = 1 + contrast->reach / 4; lag <= contrast->reach; lag++) {
        for (size_t back = 0; back < lag && back <= left; back++) {
            if (right + lag - back < cutting->count) {
                support_add(&support, contrast, lag, 1,
                            contrast_at(contrast, order[left - back], order[right + lag - back]));
            }
        }
    }
    return support_share(support);
}

// The most that the longer lags may give a true break: a little, and the noise between far places.
static double most_outer_share(const Cutting *cutting)
{
    enum { SAMPLES = 64, DEVIATIONS = 3 };
    const size_t n = cutting->count;
    float shares[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t left = (2 * i + 1) * (n - 1) / (2 * (size_t)SAMPLES);
        shares[i] =
            (float)outer_share(cutting, left, (left + n / 3 + i * 7 % (1 + n / 3)) % (n - 1));
    }
    return fmin(0.5, LEAST_SHARE + DEVIATIONS * robust_moments(shares, SAMPLES).spread);
}

static float doubt_of_cut(const Cutting *cutting, size_t join, double most_outer)
{
    return outer_share(cutting, join, join) < most_outer ? doubt_of(cutting, join) : 0;
}

// Among so many joins, some are weak by chance.
static void restore_chance_cuts(const Cutting *cutting, float *doubts)
{
    const size_t joins = cutting->count - 1;
    bool *linked = cutting->order->linked;
    const double most_outer = most_outer_share(cutting);
    size_t count = 0;
    for (size_t join = 0; join < joins; join++) {
        if (!linked[join]) {
            doubts[count++] = doubt_of_cut(cutting, join, most_outer);
        }
    }
    const float least = outliers_least_doubt(doubts, count, joins);
    // Two cuts close together hide each other, so each is weighed again once the last is mended.
    for (size_t join = 0; join < joins; join++) {
        linked[join] = linked[join] || doubt_of_cut(cutting, join, most_outer) < least;
    }
}

// The pieces, and how their ends are joined. Piece i has ends 2i (its first place) and 2i + 1.
typedef struct Joining {
    size_t count;
    OrderPiece *pieces;
    Vertex *piece_of; // by place
    Vertex *partner;  // by end, or NO_VERTEX
    Vertex *chain;    // disjoint sets of pieces
} Joining;

static bool list_pieces(Joining *joining, const Cutting *cutting, Pool *pool)
{
    size_t count = 0;
    for (size_t place = 0; place < cutting->count; place++) {
        count += !cutting->order->linked[place];
    }
    *joining = (Joining){count, POOL_ARRAY(pool, count, OrderPiece),
                         POOL_ARRAY(pool, cutting->count, Vertex),
                         POOL_ARRAY(pool, 2 * count, Vertex), sets_make(pool, count)};
    if (pool->failed) {
        return false;
    }
    memset(joining->partner, 0xff, 2 * count * sizeof(Vertex));
    for (size_t i = 0, place = 0; i < count; i++) {
        joining->pieces[i] = answer_piece(cutting->order, place);
        for (size_t j = 0; j < joining->pieces[i].length; j++) {
            joining->piece_of[place++] = (Vertex)i;
        }
    }
    return true;
}

static Tail end_tail(const Cutting *cutting, const Joining *joining, size_t end)
{
    const OrderPiece piece = joining->pieces[end / 2];
    return tail_from(cutting, end % 2 ? piece.first + piece.length - 1 : piece.first, end % 2 == 0);
}

// The excess that some pair of unrelated ends would reach by luck, judged from stretches of
// different pieces. It thus allows for whatever ties such stretches, as centromeres are tied.
static double lucky_excess(const Cutting *cutting, const Joining *joining, double *samples)
{
    const size_t n = cutting->count;
    Rng rng = rng_make(0, STREAM_DIAGNOSIS, 2);
    size_t count = 0;
    for (size_t i = 0; i < 16 * (size_t)LUCK_SAMPLES && count < LUCK_SAMPLES; i++) {
        const size_t p = rng_below(&rng, n), q = rng_below(&rng, n);
        const uint64_t coins = rng_next(&rng);
        if (joining->piece_of[p] != joining->piece_of[q] &&
            places_along(p, q) > 2 * cutting->contrast->reach) {
            samples[count] = excess(
                cross(cutting, tail_from(cutting, p, coins & 1), tail_from(cutting, q, coins & 2))
                    .rest);
            count += isinf(samples[count]) ? 0U : 1U;
        }
    }
    gsl_sort(samples, 1, count);
    const double ways = 2 * (double)joining->count * (double)(joining->count - 1);
    const size_t luckier = (size_t)(LUCK_CHANCE / ways * (double)count);
    return count > 1
               ? fmin(BEYOND_LUCK * samples[count - 1 - luckier],
                      gsl_stats_mean(samples, 1, count) + CERTAIN * gsl_stats_sd(samples, 1, count))
               : 0;
}

// A very short piece takes one partner only: a repeat that two pieces share would bridge them.
static bool is_free(const Joining *joining, size_t end)
{
    return joining->partner[end] == NO_VERTEX &&
           (joining->pieces[end / 2].length >= SHORTEST_BRIDGE ||
            joining->partner[end ^ 1] == NO_VERTEX);
}

// Joins the pairs of ends that belong together, best first, into chains.
static void join_ends(const Cutting *cutting, const Vertex *component, Joining *joining, Pool *pool)
{
    const size_t ends = 2 * joining->count;
    const bool all = joining->count <= MOST_PIECES_PAIRED;
    RankedPair *joins = POOL_ARRAY(pool, all ? ends * ends / 2 : ends, RankedPair);
    double *samples = POOL_ARRAY(pool, LUCK_SAMPLES, double);
    if (pool->failed) {
        return;
    }
    const double lucky = lucky_excess(cutting, joining, samples);
    size_t count = 0;
    for (Vertex a = 0; a < ends; a++) {
        const Tail first = end_tail(cutting, joining, a);
        const size_t last = all ? ends : a + 1 + a % 2;
        for (Vertex b = (a | 1) + 1; b < ends && b < last; b++) {
            const Tail second = end_tail(cutting, joining, b);
            if (component[tail_vertex(cutting, first, 0)] ==
                component[tail_vertex(cutting, second, 0)]) {
                const Crossing crossing = cross(cutting, first, second);
                const bool adjacent = places_apart(first.place, second.place, cutting->count,
                                                   SHAPE_RING) <= SHORTEST_BRIDGE;
                if (excess(crossing.rest) > lucky &&
                    support_share(crossing.rest) > (adjacent ? LEAST_SHARE : LEAST_SHARE_APART)) {
                    joins[count++] = (RankedPair){excess(crossing.all), ends - a, {a, b}};
                }
            }
        }
    }
    ranked_pairs_sort(joins, count);
    for (size_t i = 0; i < count; i++) {
        const Pair pair = joins[i].pair;
        if (is_free(joining, pair.u) && is_free(joining, pair.v) &&
            sets_unite(joining->chain, pair.u / 2, pair.v / 2)) {
            joining->partner[pair.u] = pair.v;
            joining->partner[pair.v] = pair.u;
        }
    }
}

// Lays the chains out, each from a free end. Returns how many have more than two vertices.
static size_t lay_chains(const Cutting *cutting, Joining *joining, const Vertex *before)
{
    size_t chains = 0;
    for (size_t start = 0, place = 0; start < 2 * joining->count; start++) {
        if (joining->partner[start] != NO_VERTEX || joining->pieces[start / 2].length == 0) {
            continue;
        }
        const size_t first = place;
        for (size_t end = start; end != NO_VERTEX; end = joining->partner[end ^ 1]) {
            OrderPiece *piece = &joining->pieces[end / 2];
            for (size_t i = 0; i < piece->length; i++) {
                answer_place(cutting->order, place++,
                             before[piece->first + (end % 2 ? piece->length - 1 - i : i)]);
            }
            piece->length = 0;
        }
        answer_set_piece(cutting->order, (OrderPiece){first, place - first, PIECE_LINE});
        chains += place - first > 2;
    }
    return chains;
}

// Takes these links, but for a ring's last and those between components.
static void set_links(const Cutting *cutting, const Vertex *component, const bool *links)
{
    Answer *order = cutting->order;
    for (size_t place = 0; place < order->n; place++) {
        order->linked[place] = links[place] && place + 1 < cutting->count &&
                               component[order->order[place]] == component[order->order[place + 1]];
    }
}

bool breaks_find(Contrast *contrast, const Vertex *component, Answer *order, size_t count,
                 Pool *scratch)
{
    Answer whole;
    float *values = POOL_ARRAY(scratch, count, float);
    if (!answer_clone(&whole, scratch, order)) {
        return false;
    }
    Cutting cutting = {.contrast = contrast, .order = order, .count = count};
    set_links(&cutting, component, whole.linked);
    for (size_t round = 0; round < ROUNDS; round++) {
        contrast_measure(contrast, order, count, scratch);
        if (contrast->reach > 0) {
            calibrate(&cutting, values);
            set_links(&cutting, component, whole.linked);
            // Until some are cut, many breaks would pass for the usual spread.
            cut_weak_joins(&cutting, round == 0 ? 0 : LEAST_DOUBT, values);
        }
    }
    if (contrast->reach > 0) {
        restore_chance_cuts(&cutting, values);
        for (size_t place = 0; place < count; place++) {
            order->linked[place] = order->linked[place] && whole.linked[place];
        }
        set_links(&cutting, component, order->linked);
    }
    Joining joining;
    if (!list_pieces(&joining, &cutting, scratch)) {
        return false;
    }
    if (joining.count > 1 && contrast->reach > 0) {
        join_ends(&cutting, component, &joining, scratch);
    }
    // A vertex or two that stand a little apart from one long piece are its ends, not pieces.
    if (lay_chains(&cutting, &joining, whole.order) < 2 &&
        answer_piece(&whole, 0).length == count) {
        answer_set_order(order, whole.order);
        memcpy(order->linked, whole.linked, order->n * sizeof *order->linked);
    }
    return is_smooth(&cutting);
}
