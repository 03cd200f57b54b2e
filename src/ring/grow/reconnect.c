#include "ring/grow/reconnect.h"
#include "graph/segments.h"

enum { PARTNERS = 6 };

// One side of a cut: the tail that runs forwards from it, or backwards.
typedef struct End {
    size_t cut;
    bool forwards;
} End;

typedef struct CutEnds {
    size_t count;
    End at[2 * PARTNERS + 2];
} CutEnds;

// The score of the pairs that span a cut, when three segments are put round a circle. This is
// rearrangement_score() with each flank's vertices fetched once, which saves a fifth of a search
// with a wide band.
static double score_cuts(const PaddedOrder *padded, const Segment segments[3])
{
    const Rearrangement layout = {
        padded->length, padded->length, 3, {segments[0], segments[1], segments[2]}};
    const size_t reach = padded->scores->reach;
    double score = 0;
    for (size_t boundary = 0; boundary < 3; boundary++) {
        if (segments[boundary].length == 0) {
            continue;
        }
        Flanks flanks;
        Vertex left[LIMIT_K];
        Vertex right[LIMIT_K];
        flanks_find(&flanks, &layout, boundary, reach);
        for (size_t i = 0; i < reach; i++) {
            left[i] = i < flanks.left_count ? padded->at[flanks.left[i]] : NO_VERTEX;
            right[i] = i < flanks.right_count ? padded->at[flanks.right[i]] : NO_VERTEX;
        }
        score += scores_join(padded->scores, left, right);
    }
    return score;
}

static void carry_out(LocalSearch *local_search, const Segment moved[2], size_t first, double gain)
{
    PaddedOrder *padded = local_search->padded;
    const bool exchanged = moved[0].first != first;
    const size_t length = moved[0].length + moved[1].length;
    if (exchanged) {
        padded_reverse(padded, first, length);
        narration_turn(local_search->narration, first, length);
    }
    size_t place = first;
    for (size_t s = 0; s < 2; s++) {
        if (moved[s].reversed != exchanged) {
            padded_reverse(padded, place, moved[s].length);
            narration_turn(local_search->narration, place, moved[s].length);
        }
        place += moved[s].length;
    }
    const size_t cuts[3] = {first, first + moved[0].length, first + length};
    for (size_t i = 0; i < 3; i++) {
        local_search_disturb(local_search, cuts[i]);
    }
    narration_reconnect(local_search->narration, cuts, exchanged, gain);
}

static void order_pair(size_t *low, size_t *high)
{
    const size_t sum = *low + *high;
    *low = size_min(*low, *high);
    *high = sum - *low;
}

// Makes the best move that changes every one of the cuts, if it gains. Two cuts may be the same.
static bool try_cuts(LocalSearch *local_search, size_t a, size_t b, size_t c)
{
    const PaddedOrder *padded = local_search->padded;
    order_pair(&a, &b);
    order_pair(&b, &c);
    order_pair(&a, &b);
    b = a == b ? c : b;
    const Segment first = {a, b - a, false};
    const Segment second = {b, c - b, false};
    const Segment first_back = {a, b - a, true};
    const Segment second_back = {b, c - b, true};
    const Segment rest = {padded_wrap(padded, c), padded->length - (c - a), false};
    const Segment ways[][3] = {{first, second, rest},
                               {first_back, second_back, rest},
                               {second, first, rest},
                               {second_back, first, rest},
                               {second, first_back, rest}};
    const double now = score_cuts(padded, ways[0]);
    double best_gain = padded->scores->tolerance;
    size_t best = 0;
    for (size_t way = 1; way < (b == c ? 2 : COUNT_OF(ways)); way++) {
        const double gain = score_cuts(padded, ways[way]) - now;
        if (gain > best_gain) {
            best_gain = gain;
            best = way;
        }
    }
    if (best == 0 || !local_search_afford(local_search, c - a)) {
        return false;
    }
    carry_out(local_search, ways[best], a, best_gain);
    return true;
}

static void end_tail(const PaddedOrder *padded, End end, Vertex *tail)
{
    const size_t place = padded_wrap(padded, end.cut);
    padded_tail(padded, end.forwards ? place : padded_step(padded, place, false), end.forwards,
                tail);
}

static End facing(End end)
{
    return (End){end.cut, !end.forwards};
}

static double join_to(const PaddedOrder *padded, const Vertex *tail, End end)
{
    Vertex other[LIMIT_K];
    end_tail(padded, end, other);
    return scores_join(padded->scores, tail, other);
}

// The ends that `v` might be joined to: its heaviest neighbours, and the blanks of a line.
static CutEnds partners_of(const PaddedOrder *padded, Vertex v)
{
    const PairScores *scores = padded->scores;
    CutEnds ends = {0};
    const Neighbours near = v == NO_VERTEX ? (Neighbours){0} : scores_near(scores, v, PARTNERS);
    for (size_t i = 0; i < near.count; i++) {
        const size_t place = padded->place[near.at[i]];
        ends.at[ends.count++] = (End){place, true};
        ends.at[ends.count++] = (End){padded_step(padded, place, true), false};
    }
    if (scores->shape == SHAPE_LINE) {
        ends.at[ends.count++] = (End){0, false};
        ends.at[ends.count++] = (End){scores->n, true};
    }
    return ends;
}

// As in Lin and Kernighan's search, a chain of exchanges goes on only while it is in credit.
static bool try_third(LocalSearch *local_search, size_t first_cut, End loosened, double credit)
{
    const PaddedOrder *padded = local_search->padded;
    Vertex tail[LIMIT_K];
    end_tail(padded, loosened, tail);
    credit -= join_to(padded, tail, facing(loosened));
    const CutEnds ends = partners_of(padded, tail[0]);
    for (size_t i = 0; i < ends.count; i++) {
        const End end = ends.at[i];
        if (end.cut != loosened.cut && end.cut != first_cut &&
            credit + join_to(padded, tail, end) > padded->scores->tolerance &&
            try_cuts(local_search, first_cut, loosened.cut, end.cut)) {
            return true;
        }
    }
    return false;
}

static bool try_end(LocalSearch *local_search, End start)
{
    const PaddedOrder *padded = local_search->padded;
    Vertex tail[LIMIT_K];
    end_tail(padded, start, tail);
    const double now = join_to(padded, tail, facing(start));
    const CutEnds ends = partners_of(padded, tail[0]);
    for (size_t i = 0; i < ends.count; i++) {
        const End end = ends.at[i];
        const double credit = join_to(padded, tail, end) - now;

        // Within the reach the tails overlap, and the credit says little.
        const bool close = places_along(end.cut, start.cut) <= size_min(padded->scores->reach, 6);
        const bool promising = credit > padded->scores->tolerance;
        // Where weight fades smoothly, every end within the reach looks promising.
        const bool leads_on =
            promising &&
            (padded->scores->is_law || places_along(end.cut, start.cut) > padded->scores->reach);
        if (end.cut != start.cut &&
            (((promising || close) && try_cuts(local_search, start.cut, end.cut, end.cut)) ||
             (leads_on && try_third(local_search, start.cut, facing(end), credit)))) {
            return true;
        }
    }
    return false;
}

bool reconnect_at(LocalSearch *local_search, size_t place)
{
    return try_end(local_search, (End){place, true}) || try_end(local_search, (End){place, false});
}
