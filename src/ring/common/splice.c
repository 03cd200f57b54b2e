#include "ring/common/splice.h"

#include <string.h>

#include "base/vector.h"
#include "graph/places.h"

GappedOrder gapped_make(const Evidence *evidence, const Band *band, Pool *pool)
{
    return (GappedOrder){evidence, band, evidence->n, POOL_ARRAY(pool, evidence->n, Vertex),
                         POOL_ARRAY(pool, evidence->n + 1, float)};
}

// Each pair across the gap moves one lag further apart.
static float opening_at(const GappedOrder *gapped, size_t gap)
{
    const Band *band = gapped->band;
    const size_t length = gapped->length;
    float cost = 0;
    for (size_t lag = 1; lag <= band->reach; lag++) {
        const float drop = band->lag[lag] - (lag < band->reach ? band->lag[lag + 1] : 0);
        for (size_t back = 1; drop != 0 && back <= lag; back++) {
            const size_t right = gap + lag - back;
            if (band->shape == SHAPE_RING || (gap >= back && right < length)) {
                const Vertex u = gapped->order[places_ahead(back, gap, length)];
                const Vertex v = gapped->order[place_wrap(right, length)];
                cost += drop * evidence_at(gapped->evidence, u, v);
            }
        }
    }
    return cost;
}

void gapped_measure(GappedOrder *gapped)
{
    for (size_t gap = 0; gap <= gapped->length; gap++) {
        gapped->opening[gap] = opening_at(gapped, gap);
    }
}

Splice splice_stretch(size_t n, size_t first, size_t length, size_t gap, bool reversed)
{
    const size_t end = first + length;
    const Segment stretch = {first, length, reversed};
    if (gap <= first) {
        return (Splice){
            {{0, gap, false}, stretch, {gap, first - gap, false}, {end, n - end, false}}};
    }
    return (Splice){{{0, first, false}, {end, gap - end, false}, stretch, {gap, n - gap, false}}};
}

static double gain_between(const void *order, size_t p, size_t q)
{
    const GappedOrder *gapped = order;
    return evidence_at(gapped->evidence, gapped->order[p], gapped->order[q]);
}

static double score_joins(const GappedOrder *gapped, const Splice *splice)
{
    const Band *band = gapped->band;
    const size_t n = gapped->length, walls = band->shape == SHAPE_LINE;
    Rearrangement layout = {n + walls, n, SPLICE_PIECES + 1, {[SPLICE_PIECES] = {n, walls, false}}};
    memcpy(layout.segments, splice->pieces, sizeof splice->pieces);
    return rearrangement_score(&layout, band->lag, band->reach, gain_between, gapped);
}

double gapped_gain(const GappedOrder *gapped, const Splice *splice)
{
    Splice before = {0};
    for (size_t i = 0; i < SPLICE_PIECES; i++) {
        const Segment piece = {splice->pieces[i].first, splice->pieces[i].length, false};
        size_t slot = i;
        for (; slot > 0 && before.pieces[slot - 1].first > piece.first; slot--) {
            before.pieces[slot] = before.pieces[slot - 1];
        }
        before.pieces[slot] = piece;
    }
    return score_joins(gapped, splice) - score_joins(gapped, &before);
}

static void copy_piece(const GappedOrder *gapped, Segment piece, GappedOrder *result)
{
    Vertex *order = result->order + result->length;
    float *opening = result->opening + result->length;
    if (piece.reversed) {
        for (size_t i = 0; i < piece.length; i++) {
            order[i] = gapped->order[piece.first + piece.length - 1 - i];
            opening[i] = gapped->opening[piece.first + piece.length - i];
        }
    } else {
        memcpy(order, gapped->order + piece.first, piece.length * sizeof *order);
        memcpy(opening, gapped->opening + piece.first, piece.length * sizeof *opening);
    }
    result->length += piece.length;
}

void gapped_splice(const GappedOrder *gapped, const Splice *splice, GappedOrder *result)
{
    const size_t reach = gapped->band->reach;
    result->length = 0;
    for (size_t i = 0; i < SPLICE_PIECES; i++) {
        copy_piece(gapped, splice->pieces[i], result);
    }
    // Only gaps near a join change. The seam changes too, unless both ends lie far from any join.
    const size_t length = result->length;
    const Segment *last = &splice->pieces[SPLICE_PIECES - 1];
    const bool seam_stays = splice->pieces[0].length >= 2 * reach && last->length >= 2 * reach;
    size_t join = 0;
    size_t gap = 0;
    for (size_t i = 0; i <= SPLICE_PIECES; i++) {
        if (!seam_stays || (join > 0 && join < length)) {
            gap = join >= gap + reach ? join + 1 - reach : gap;
            for (; gap < join + reach && gap <= length; gap++) {
                result->opening[gap] = opening_at(result, gap);
            }
        }
        join += i < SPLICE_PIECES ? splice->pieces[i].length : 0;
    }
    if (seam_stays) {
        result->opening[length] = gapped->opening[gapped->length];
    }
}

VECTORISED static void gather(const float *restrict gains, const Vertex *restrict order,
                              size_t count, float *restrict along)
{
    for (size_t place = 0; place < count; place++) {
        along[place] = gains[order[place]];
    }
}

VECTORISED static void add_band(const Band *band, const float *restrict along,
                                const float *restrict opening, size_t count, float *restrict scores)
{
    for (size_t gap = 0; gap < count; gap++) {
        scores[gap] = -opening[gap];
    }
    for (size_t lag = 1; lag <= band->reach; lag++) {
        const float weight = band->lag[lag];
        const float *before = along - lag;
        const float *after = along + lag - 1;
        for (size_t gap = 0; gap < count; gap++) {
            scores[gap] += weight * (before[gap] + after[gap]);
        }
    }
}

void gapped_weigh_gaps(const GappedOrder *gapped, const float *gains, float *scratch, float *scores)
{
    const size_t reach = gapped->band->reach;
    const size_t length = gapped->length;
    const bool ring = gapped->band->shape == SHAPE_RING;
    float *along = scratch + reach;
    gather(gains, gapped->order, length, along);
    for (size_t i = 0; i < reach; i++) {
        scratch[i] = ring ? along[length - reach + i] : 0;
        along[length + i] = ring ? along[i] : 0;
    }
    add_band(gapped->band, along, gapped->opening, length + 1, scores);
}
