#include "ring/diagnosis/rival.h"

#include "graph/segments.h"

// L is held as a float, so sums closer than this share of their size are a tie.
static const double ROUNDING = 1e-6;

bool track_make(Track *track, Pool *pool, const Scoring *scoring, const Answer *answer)
{
    const size_t n = answer->n, width = scoring->band.reach + RIVAL_NEAR;
    *track = (Track){scoring,
                     answer,
                     n + (scoring->band.shape == SHAPE_LINE),
                     width < n ? width : n - 1,
                     NULL,
                     POOL_ARRAY(pool, n + 1, Vertex)};
    track->near = POOL_ARRAY(pool, n * track->width, float);
    for (size_t place = 1; !pool->failed && place < n; place++) {
        track->piece[place] = track->piece[place - 1] + !answer->linked[place - 1];
    }
    for (size_t place = 0; !pool->failed && place < n; place++) {
        for (size_t lag = 1; lag <= track->width; lag++) {
            const size_t other = track_wrap(track, place + lag);
            track->near[place * track->width + lag - 1] =
                other < n && track->piece[other] == track->piece[place]
                    ? (float)score_pair(scoring, answer->order[place], answer->order[other])
                    : 0;
        }
    }
    return !pool->failed;
}

size_t track_distance(const Track *track, size_t p, size_t q)
{
    return places_apart(p, q, track->size, track->scoring->band.shape);
}

static double pair_score(const void *order, size_t p, size_t q)
{
    const Track *track = order;
    const size_t lead = track_lead(track, p, q);
    if (lead <= track->width) {
        return track->near[p * track->width + lead - 1];
    }
    if (track->size - lead <= track->width) {
        return track->near[q * track->width + track->size - lead - 1];
    }
    return track->piece[p] != track->piece[q]
               ? 0
               : (float)score_pair(track->scoring, track->answer->order[p],
                                   track->answer->order[q]);
}

bool rival_is_valid(const Track *track, Rival rival)
{
    const size_t n = track->answer->n;
    if (rival.length == 0 || (track->size > n && (size_t)rival.first + rival.length > n)) {
        return false;
    }
    // It stays within one piece, to whose front or back it may move.
    const Vertex piece = track->piece[rival.first];
    if (piece != track->piece[track_wrap(track, (size_t)rival.first + rival.length - 1)] ||
        (rival.kind == RIVAL_MOVE &&
         piece != track->piece[rival.after < rival.first || rival.after == n
                                   ? track_wrap(track, (size_t)rival.after + 1)
                                   : rival.after])) {
        return false;
    }
    if (rival.kind == RIVAL_REVERSE) {
        return rival.length >= 2 && (size_t)rival.length + 2 <= track->size;
    }
    const size_t lead = track_lead(track, rival.first, rival.after);
    return lead >= rival.length && lead + 1 < track->size;
}

static Rearrangement lay_out(const Track *track, Rival rival, bool changed)
{
    const size_t size = track->size, wall = track->answer->n;
    const size_t end = track_wrap(track, (size_t)rival.first + rival.length);
    const Segment stretch = {rival.first, rival.length,
                             changed && (rival.kind == RIVAL_REVERSE || rival.turned)};
    if (rival.kind == RIVAL_CUT) {
        return (Rearrangement){size, wall, changed ? 0 : 1, {{rival.first, track->size, false}}};
    }
    if (rival.kind == RIVAL_REVERSE) {
        return (Rearrangement){size, wall, 2, {stretch, {end, track->size - rival.length, false}}};
    }
    const Segment passed = {end, track_lead(track, end, rival.after) + 1, false};
    const Segment rest = {track_wrap(track, (size_t)rival.after + 1),
                          track->size - rival.length - passed.length, false};
    return changed ? (Rearrangement){size, wall, 3, {passed, stretch, rest}}
                   : (Rearrangement){size, wall, 3, {stretch, passed, rest}};
}

static double spanning_score(const Track *track, const Rearrangement *layout)
{
    const Band *band = &track->scoring->band;
    return rearrangement_score(layout, band->lag, band->reach, pair_score, track);
}

static float margin_between(double kept, double made)
{
    return fabs(kept - made) > ROUNDING * (fabs(kept) + fabs(made)) ? (float)(kept - made) : 0;
}

// A change within a few places, clear of the seam: place `first + i` goes to `first + to[i]`.
typedef struct Shuffle {
    size_t first, length;
    size_t to[RIVAL_NEAR + 1];
} Shuffle;

static bool as_shuffle(Shuffle *shuffle, const Track *track, Rival rival)
{
    const bool moves = rival.kind == RIVAL_MOVE, back = moves && rival.after < rival.first;
    const size_t first = back ? rival.after + 1 : rival.first;
    const size_t end =
        moves && !back ? (size_t)rival.after + 1 : (size_t)rival.first + rival.length;
    const size_t length = end - first, reach = track->scoring->band.reach;
    if (rival.kind == RIVAL_CUT || (moves && rival.length > 1) || length > RIVAL_NEAR + 1 ||
        first < reach || end + reach > track->answer->n) {
        return false;
    }
    *shuffle = (Shuffle){.first = first, .length = length};
    for (size_t i = 0; i < length; i++) {
        shuffle->to[i] = !moves ? length - 1 - i
                         : back ? (i + 1 < length ? i + 1 : 0)
                                : (i ? i : length) - 1;
    }
    return true;
}

// Most rivals are such shuffles, and all their pairs are at hand.
static float shuffle_margin(const Track *track, const Shuffle *shuffle)
{
    const Band *band = &track->scoring->band;
    const size_t width = track->width, last = shuffle->length - 1;
    double kept = 0, made = 0;
    for (size_t i = 0; i <= last; i++) {
        const size_t to = shuffle->to[i];
        const float *onwards = track->near + (shuffle->first + i) * width;
        for (size_t d = 1; d <= band->reach; d++) {
            const double left = track->near[(shuffle->first - d) * width + d + i - 1];
            const double right = onwards[d + last - i - 1];
            kept +=
                left * band_lag_weight(band, d + i) + right * band_lag_weight(band, d + last - i);
            made +=
                left * band_lag_weight(band, d + to) + right * band_lag_weight(band, d + last - to);
        }
        for (size_t j = i + 1; j <= last; j++) {
            const size_t other = shuffle->to[j];
            kept += onwards[j - i - 1] * band_lag_weight(band, j - i);
            made += onwards[j - i - 1] * band_lag_weight(band, places_along(to, other));
        }
    }
    return margin_between(kept, made);
}

float rival_margin(const Track *track, Rival rival)
{
    Shuffle shuffle;
    if (as_shuffle(&shuffle, track, rival)) {
        return shuffle_margin(track, &shuffle);
    }
    const Rearrangement before = lay_out(track, rival, false), after = lay_out(track, rival, true);
    return margin_between(spanning_score(track, &before), spanning_score(track, &after));
}

static size_t offset_in(const Track *track, const Rearrangement *layout, size_t place)
{
    size_t offset = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const Segment segment = layout->segments[i];
        const size_t lead = track_lead(track, segment.first, place);
        if (lead < segment.length) {
            return offset + (segment.reversed ? segment.length - 1 - lead : lead);
        }
        offset += segment.length;
    }
    return offset;
}

static size_t distance_in(const Track *track, const Rearrangement *layout, size_t p, size_t q)
{
    const size_t n = track->answer->n;
    const size_t origin = track->size > n ? offset_in(track, layout, n) : 0;
    return track_distance(track, track_lead(track, origin, offset_in(track, layout, p)),
                          track_lead(track, origin, offset_in(track, layout, q)));
}

static Edge *list_lacking(const Track *track, const Rearrangement *from, const Rearrangement *in,
                          Pool *pool, size_t *count)
{
    const size_t k = track->scoring->band.k;
    const Vertex *order = track->answer->order;
    Edge *edges = POOL_ARRAY(pool, from->count * k * (k + 1) / 2, Edge);
    Flanks flanks;
    for (size_t boundary = 0; edges && boundary < from->count; boundary++) {
        flanks_find(&flanks, from, boundary, k);
        for (size_t i = 0; i < flanks.left_count; i++) {
            for (size_t j = 0; j < flanks.right_count && i + j < k; j++) {
                const size_t p = flanks.left[i], q = flanks.right[j];
                if (in->count == 0 || distance_in(track, in, p, q) > k) {
                    edges[(*count)++] = (Edge){order[p], order[q], 1};
                }
            }
        }
    }
    return edges;
}

EdgeChange rival_edges(const Track *track, Rival rival, Pool *pool)
{
    const Rearrangement before = lay_out(track, rival, false), after = lay_out(track, rival, true);
    EdgeChange edges = {0};
    edges.red = list_lacking(track, &before, &after, pool, &edges.red_count);
    edges.blue = list_lacking(track, &after, &before, pool, &edges.blue_count);
    return edges;
}
