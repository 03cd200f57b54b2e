#include "ring/fit/search/exchange.h"

#include <math.h>

#include "graph/segments.h"
#include "graph/top_k.h"

// A pass at one width may score this many times the pairs that are in reach, and move this many
// times n vertices, or as much as a small matrix would cost if that is more.
enum { SCORED_TIMES = 24, SHIFTED_TIMES = 200, SMALL_WORK = 2000000, WAYS = 5 };

typedef struct Exchange {
    Arrangement *arrangement;
    size_t width;
    const PieceEnd *ends;
    size_t end_count;
    Vertex *scratch;
    double scoring_left, shifting_left;
    StretchHook *after_move;
    void *context;
    bool may_end_line; // the link being tried is so weak that a line might end there
} Exchange;

// One side of a cut, which is named by the place after it. The outer sides of a line are blank.
typedef struct CutSide {
    size_t cut;
    bool after;
} CutSide;

static CutSide opposite(CutSide side)
{
    return (CutSide){side.cut, !side.after};
}

static bool is_blank(const Arrangement *arrangement, CutSide side)
{
    return arrangement->shape == SHAPE_LINE && side.cut == (side.after ? arrangement->n : 0);
}

static PlaceRange side_places(const Exchange *exchange, CutSide side)
{
    const size_t n = exchange->arrangement->n;
    if (side.after) {
        const size_t first = place_wrap(side.cut, n);
        return (PlaceRange){(ptrdiff_t)first,
                            n - first < exchange->width ? n - first : exchange->width};
    }
    const size_t end = side.cut ? side.cut : n;
    const size_t count = end < exchange->width ? end : exchange->width;
    return (PlaceRange){(ptrdiff_t)(end - count), count};
}

static double side_likeness(const Exchange *exchange, CutSide a, CutSide b)
{
    const Arrangement *arrangement = exchange->arrangement;
    return is_blank(arrangement, a) || is_blank(arrangement, b)
               ? 0
               : ends_likeness(arrangement, side_places(exchange, a), side_places(exchange, b));
}

// The pairs between the last places of `left` and the first of `right`, with `gap` places between.
static double score_between(Exchange *exchange, Segment left, Segment right, size_t gap,
                            size_t reach)
{
    const Arrangement *arrangement = exchange->arrangement;
    double sum = 0;
    for (size_t i = 0; i < left.length && right.length > 0 && gap + i < reach; i++) {
        const Vertex v =
            arrangement->order[segment_place(left, left.length - 1 - i, arrangement->n)];
        const size_t count = reach - gap - i < right.length ? reach - gap - i : right.length;
        const size_t first = right.reversed ? right.first + right.length - count : right.first;
        const ptrdiff_t lag =
            right.reversed ? -(ptrdiff_t)(gap + i + count) : (ptrdiff_t)(gap + i + 1);
        sum += arrangement_sum(arrangement, v, (PlaceRange){(ptrdiff_t)first, count},
                               kernel_from(arrangement->score, lag));
        exchange->scoring_left -= 16 + (double)count;
    }
    return sum;
}

// The score of the pairs that change when two segments fill the places from `first` to `end`.
static double score_way(Exchange *exchange, size_t first, size_t end, const Segment moved[2],
                        size_t reach)
{
    const size_t n = exchange->arrangement->n;
    const bool ring = exchange->arrangement->shape == SHAPE_RING;
    const size_t rest = n - (end - first);
    const Segment before =
        ring ? (Segment){place_wrap(end, n), rest, false} : (Segment){0, first, false};
    const Segment after = ring ? before : (Segment){end, n - end, false};
    return score_between(exchange, before, moved[0], 0, reach) +
           score_between(exchange, before, moved[1], moved[0].length, reach) +
           score_between(exchange, moved[0], moved[1], 0, reach) +
           score_between(exchange, moved[0], after, moved[1].length, reach) +
           score_between(exchange, moved[1], after, 0, reach) +
           (ring ? score_between(exchange, moved[1], moved[0], rest, reach) : 0);
}

static double way_likeness(const Exchange *exchange, size_t first, size_t end,
                           const Segment moved[2])
{
    CutSide last = {first, false};
    double sum = 0;
    for (size_t i = 0; i < 2 && moved[i].length > 0; i++) {
        const CutSide head = {moved[i].first, true};
        const CutSide tail = {moved[i].first + moved[i].length, false};
        sum += side_likeness(exchange, last, moved[i].reversed ? tail : head);
        last = moved[i].reversed ? head : tail;
    }
    return sum + side_likeness(exchange, last, (CutSide){end, true});
}

static void carry_out(Exchange *exchange, size_t first, const Segment moved[2], double gain)
{
    Arrangement *arrangement = exchange->arrangement;
    size_t count = 0;
    for (size_t s = 0; s < 2; s++) {
        for (size_t i = 0; i < moved[s].length; i++) {
            exchange->scratch[count++] =
                arrangement->order[segment_place(moved[s], i, arrangement->n)];
        }
    }
    for (size_t i = 0; i < count; i++) {
        arrangement_put(arrangement, first + i, exchange->scratch[i]);
    }
    exchange->shifting_left -= (double)count;
    exchange->after_move(exchange->context,
                         (StretchMove){first, count, moved[1].length == 0, gain});
}

// Tries the moves that change every one of the cuts. Two of them may be the same.
static bool try_cuts(Exchange *exchange, size_t x, size_t y, size_t z)
{
    const size_t a = x < y ? (x < z ? x : z) : (y < z ? y : z);
    const size_t c = x > y ? (x > z ? x : z) : (y > z ? y : z);
    const size_t b = x + y + z - a - c == a ? c : x + y + z - a - c;
    if (a == c || exchange->scoring_left < 0 || (double)(c - a) > exchange->shifting_left) {
        return false;
    }
    const Segment one = {a, b - a, false};
    const Segment two = {b, c - b, false};
    const Segment one_back = {a, b - a, true};
    const Segment two_back = {b, c - b, true};
    const Segment ways[WAYS][2] = {
        {one, two}, {one_back, two_back}, {two, one}, {two_back, one}, {two, one_back}};
    size_t best = 0;
    double most = way_likeness(exchange, a, c, ways[0]);
    for (size_t way = 1; way < (b == c ? 2 : WAYS); way++) {
        const double likeness = way_likeness(exchange, a, c, ways[way]);
        best = likeness > most ? way : best;
        most = fmax(most, likeness);
    }
    // The near lags alone turn most proposals down, and cost far less.
    const size_t full = exchange->arrangement->reach;
    for (size_t reach = 4 * exchange->width + 2; best > 0; reach *= 4) {
        reach = 2 * reach > full ? full : reach;
        const double gain = score_way(exchange, a, c, ways[best], reach) -
                            score_way(exchange, a, c, ways[0], reach);
        if (!(gain > LEAST_GAIN)) {
            return false;
        }
        if (reach == full) {
            carry_out(exchange, a, ways[best], gain);
            return true;
        }
    }
    return false;
}

static size_t facing_end(const Exchange *exchange, size_t end)
{
    return (end + (end % 2 ? 1 : exchange->end_count - 1)) % exchange->end_count;
}

// Where an end is now, unless a move has closed its cut.
static bool locate(const Exchange *exchange, size_t end, CutSide *side)
{
    const Arrangement *arrangement = exchange->arrangement;
    const size_t n = arrangement->n;
    const size_t place = arrangement->position[exchange->ends[end].tip];
    const size_t other = arrangement->position[exchange->ends[facing_end(exchange, end)].tip];
    if (arrangement->shape == SHAPE_LINE && (end == 0 || end + 1 == exchange->end_count)) {
        *side = (CutSide){place ? n : 0, place == 0};
        return place == 0 || place == n - 1;
    }
    const bool after = other == place_before(place, n);
    *side = (CutSide){after ? place : other, after};
    return places_apart(place, other, n, arrangement->shape) == 1;
}

// The ends that could be joined to this one. A single vertex is listed once, and has two.
static size_t list_partners(const Exchange *exchange, size_t end, size_t *partners, float *likeness)
{
    const PieceEnd *own = &exchange->ends[end];
    size_t count = 0;
    for (size_t i = 0; i < PARTNERS && own->partners[i] != NO_END; i++) {
        const size_t partner = own->partners[i];
        const bool single = exchange->ends[partner].tip == exchange->ends[partner ^ 1].tip;
        for (size_t twin = 0; twin <= single; twin++) {
            likeness[count] = own->likeness[i];
            partners[count++] = partner ^ twin;
        }
    }
    return count;
}

static bool try_line_ends(Exchange *exchange, size_t cut, size_t other)
{
    return exchange->may_end_line && exchange->arrangement->shape == SHAPE_LINE &&
           (try_cuts(exchange, cut, other, 0) ||
            try_cuts(exchange, cut, other, exchange->arrangement->n));
}

// The chain goes on from an end that has lost its join, while it is in credit.
static bool try_third(Exchange *exchange, CutSide start, size_t loosened, CutSide loose,
                      double credit)
{
    size_t partners[2 * PARTNERS];
    float likeness[2 * PARTNERS];
    const size_t count = is_blank(exchange->arrangement, loose)
                             ? 0
                             : list_partners(exchange, loosened, partners, likeness);
    credit -= side_likeness(exchange, loose, opposite(loose));
    for (size_t i = 0; i < count && credit + likeness[i] > 0; i++) {
        CutSide third;
        if (locate(exchange, partners[i], &third) && third.cut != start.cut &&
            third.cut != loose.cut &&
            credit + likeness[i] + side_likeness(exchange, opposite(third), opposite(start)) >
                side_likeness(exchange, third, opposite(third)) &&
            try_cuts(exchange, start.cut, loose.cut, third.cut)) {
            return true;
        }
    }
    return try_line_ends(exchange, start.cut, loose.cut);
}

static bool try_end(Exchange *exchange, size_t end)
{
    CutSide start;
    if (!locate(exchange, end, &start)) {
        return false;
    }
    size_t partners[2 * PARTNERS];
    float likeness[2 * PARTNERS];
    const size_t count = list_partners(exchange, end, partners, likeness);
    const double now = side_likeness(exchange, start, opposite(start));
    for (size_t i = 0; i < count && likeness[i] > now; i++) {
        CutSide second;
        if (locate(exchange, partners[i], &second) && second.cut != start.cut &&
            ((second.after == start.after &&
              try_cuts(exchange, start.cut, second.cut, second.cut)) ||
             try_third(exchange, start, facing_end(exchange, partners[i]), opposite(second),
                       likeness[i] - now))) {
            return true;
        }
    }
    return end % 2 &&
           (try_line_ends(exchange, start.cut, start.cut) || try_line_ends(exchange, start.cut, 0));
}

// Cuts at each join that is the weakest within half a width.
static size_t cut_at_weak_joins(const Arrangement *arrangement, size_t width, double *across,
                                Vertex *starts)
{
    const size_t n = arrangement->n;
    arrangement_spans(arrangement, arrangement->score,
                      width < arrangement->reach ? width : arrangement->reach, 0, across);
    size_t pieces = 1;
    starts[0] = 0;
    for (size_t p = 1; p < n; p++) {
        bool weakest = true;
        for (size_t d = 1; weakest && d <= width / 2; d++) {
            weakest =
                (d > p || across[p] < across[p - d]) && (p + d >= n || across[p] <= across[p + d]);
        }
        starts[pieces] = (Vertex)p;
        pieces += weakest;
    }
    starts[pieces] = (Vertex)n;
    return pieces;
}

static bool exchange_at_width(Arrangement *arrangement, size_t width, uint64_t salt,
                              StretchHook *after_move, void *context)
{
    const size_t n = arrangement->n;
    Pool scratch = {0};
    double *across = POOL_ARRAY(&scratch, n, double);
    Vertex *starts = POOL_ARRAY(&scratch, n + 1, Vertex);
    Exchange exchange = {.arrangement = arrangement,
                         .width = width,
                         .scratch = starts,
                         .after_move = after_move,
                         .context = context,
                         .scoring_left = SMALL_WORK + SCORED_TIMES * (double)n *
                                                          (double)(arrangement->reach + 16),
                         .shifting_left = SMALL_WORK + SHIFTED_TIMES * (double)n};
    if (!scratch.failed) {
        const size_t pieces = cut_at_weak_joins(arrangement, width, across, starts);
        exchange.ends = ends_find(arrangement, starts, pieces, width, salt, &scratch);
        exchange.end_count = 2 * pieces;
    }
    const size_t pieces = exchange.end_count / 2;
    TopK weakest = top_k_make(&scratch, TRIED_JOINS + pieces / TRIED_SHARE);
    const bool ok = exchange.ends && !scratch.failed;
    for (Vertex i = 0; ok && i < pieces; i++) {
        const size_t place = arrangement->position[exchange.ends[2 * (size_t)i].tip];
        top_k_offer(
            &weakest,
            (RankedPair){i == 0 && arrangement->shape == SHAPE_LINE ? INFINITY : -across[place],
                         rng_mix(salt + i),
                         {i, i}});
    }
    if (ok) {
        top_k_sort(&weakest);
    }
    for (size_t i = 0; ok && i < weakest.count && exchange.scoring_left > 0; i++) {
        const size_t end = 2 * (size_t)weakest.at[i].pair.u;
        exchange.may_end_line = i < ENDING_JOINS;
        try_end(&exchange, end);
        try_end(&exchange, facing_end(&exchange, end));
    }
    pool_free(&scratch);
    return ok;
}

bool exchange_stretches(Arrangement *arrangement, uint64_t salt, StretchHook *after_move,
                        void *context)
{
    const float *gain = arrangement->score.gain;
    const size_t reach = arrangement->reach;
    bool ok = true;
    for (size_t width = 1; ok && width <= reach && 4 * width <= arrangement->n;
         width *= WIDTH_FACTOR) {
        const double fall = gain[1] - (2 * width < reach ? gain[2 * width + 1] : 0);
        if (fall >= TELLING_FALL * gain[1] || 4 * WIDTH_FACTOR * width > arrangement->n) {
            ok = exchange_at_width(arrangement, width, salt, after_move, context);
        }
    }
    return ok;
}
