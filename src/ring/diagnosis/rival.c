// A change cuts the cycle into pieces and lays them out anew. Only pairs that span a boundary
// between pieces can alter the score, so each rival costs a few times reach^2 look-ups.
#include "ring/diagnosis/rival.h"

// L is held as a float, so sums closer than this share of their size are a tie.
static const double ROUNDING = 1e-6;

typedef struct Piece {
    size_t first, length;
    bool backwards;
} Piece;

typedef struct Layout {
    size_t count;
    Piece pieces[3];
} Layout;

// The places on either side of a boundary, nearest first.
typedef struct Flanks {
    size_t left_count, right_count;
    size_t left[LIMIT_K], right[LIMIT_K];
} Flanks;

bool track_make(Track *track, Pool *pool, const Scoring *scoring, const Answer *answer)
{
    const size_t n = answer->n, width = scoring->band.reach + RIVAL_NEAR;
    *track = (Track){scoring, answer, n + (scoring->band.shape == SHAPE_LINE),
                     width < n ? width : n - 1, NULL};
    track->near = POOL_ARRAY(pool, n * track->width, float);
    for (size_t place = 0; track->near && place < n; place++) {
        for (size_t lag = 1; lag <= track->width; lag++) {
            const size_t other = track_wrap(track, place + lag);
            track->near[place * track->width + lag - 1] =
                other < n ? (float)score_pair(scoring, answer->order[place], answer->order[other])
                          : 0;
        }
    }
    return track->near != NULL;
}

size_t track_distance(const Track *track, size_t p, size_t q)
{
    return places_apart(p, q, track->size, track->scoring->band.shape);
}

static float pair_score(const Track *track, size_t p, size_t q)
{
    const size_t lead = track_lead(track, p, q);
    if (lead <= track->width) {
        return track->near[p * track->width + lead - 1];
    }
    if (track->size - lead <= track->width) {
        return track->near[q * track->width + track->size - lead - 1];
    }
    return (float)score_pair(track->scoring, track->answer->order[p], track->answer->order[q]);
}

bool rival_is_valid(const Track *track, Rival rival)
{
    const size_t n = track->answer->n;
    if (track->size > n && (size_t)rival.first + rival.length > n) {
        return false;
    }
    if (rival.kind == RIVAL_REVERSE) {
        return rival.length >= 2 && (size_t)rival.length + 2 <= track->size;
    }
    const size_t lead = track_lead(track, rival.first, rival.after);
    return rival.length >= 1 && lead >= rival.length && lead + 1 < track->size;
}

static Layout lay_out(const Track *track, Rival rival, bool changed)
{
    const size_t end = track_wrap(track, (size_t)rival.first + rival.length);
    const Piece stretch = {rival.first, rival.length,
                           changed && (rival.kind == RIVAL_REVERSE || rival.turned)};
    if (rival.kind == RIVAL_CUT) {
        return (Layout){changed ? 0 : 1, {{rival.first, track->size, false}}};
    }
    if (rival.kind == RIVAL_REVERSE) {
        return (Layout){2, {stretch, {end, track->size - rival.length, false}}};
    }
    const Piece passed = {end, track_lead(track, end, rival.after) + 1, false};
    const Piece rest = {track_wrap(track, (size_t)rival.after + 1),
                        track->size - rival.length - passed.length, false};
    return changed ? (Layout){3, {passed, stretch, rest}} : (Layout){3, {stretch, passed, rest}};
}

static size_t piece_place(const Track *track, Piece piece, size_t i)
{
    return track_wrap(track, piece.first + (piece.backwards ? piece.length - 1 - i : i));
}

// The left flank ends with its piece, so a pair that spans two boundaries counts at the first.
static void find_flanks(Flanks *flanks, const Track *track, const Layout *layout, size_t boundary,
                        size_t span)
{
    const size_t wall = track->answer->n;
    const Piece piece = layout->pieces[boundary];
    size_t count = 0;
    for (; count < span && count < piece.length; count++) {
        flanks->left[count] = piece_place(track, piece, piece.length - 1 - count);
        if (flanks->left[count] == wall) {
            break;
        }
    }
    flanks->left_count = count;
    size_t next = boundary, i = piece.length;
    for (count = 0; count < span; count++) {
        if (i == layout->pieces[next].length) {
            next = next + 1 < layout->count ? next + 1 : 0;
            i = 0;
        }
        flanks->right[count] = piece_place(track, layout->pieces[next], i++);
        if (flanks->right[count] == wall) {
            break;
        }
    }
    flanks->right_count = count;
}

static double spanning_score(const Track *track, const Layout *layout)
{
    const Band *band = &track->scoring->band;
    double sum = 0;
    Flanks flanks;
    for (size_t boundary = 0; boundary < layout->count; boundary++) {
        find_flanks(&flanks, track, layout, boundary, band->reach);
        for (size_t i = 0; i < flanks.left_count; i++) {
            for (size_t j = 0; j < flanks.right_count && i + j < band->reach; j++) {
                sum += (double)band->lag[i + j + 1] *
                       pair_score(track, flanks.left[i], flanks.right[j]);
            }
        }
    }
    return sum;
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
    const Layout before = lay_out(track, rival, false), after = lay_out(track, rival, true);
    return margin_between(spanning_score(track, &before), spanning_score(track, &after));
}

static size_t offset_in(const Track *track, const Layout *layout, size_t place)
{
    size_t offset = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const Piece piece = layout->pieces[i];
        const size_t lead = track_lead(track, piece.first, place);
        if (lead < piece.length) {
            return offset + (piece.backwards ? piece.length - 1 - lead : lead);
        }
        offset += piece.length;
    }
    return offset;
}

static size_t distance_in(const Track *track, const Layout *layout, size_t p, size_t q)
{
    const size_t n = track->answer->n;
    const size_t origin = track->size > n ? offset_in(track, layout, n) : 0;
    return track_distance(track, track_lead(track, origin, offset_in(track, layout, p)),
                          track_lead(track, origin, offset_in(track, layout, q)));
}

static Edge *list_lacking(const Track *track, const Layout *from, const Layout *in, Pool *pool,
                          size_t *count)
{
    const size_t k = track->scoring->band.k;
    const Vertex *order = track->answer->order;
    Edge *edges = POOL_ARRAY(pool, from->count * k * (k + 1) / 2, Edge);
    Flanks flanks;
    for (size_t boundary = 0; edges && boundary < from->count; boundary++) {
        find_flanks(&flanks, track, from, boundary, k);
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
    const Layout before = lay_out(track, rival, false), after = lay_out(track, rival, true);
    EdgeChange edges = {0};
    edges.red = list_lacking(track, &before, &after, pool, &edges.red_count);
    edges.blue = list_lacking(track, &after, &before, pool, &edges.blue_count);
    return edges;
}
