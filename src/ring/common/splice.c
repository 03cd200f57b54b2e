#include "ring/common/splice.h"

#include <string.h>

#include "base/vector.h"
#include "graph/places.h"

Strand strand_make(const Evidence *evidence, const Band *band, Pool *pool)
{
    return (Strand){evidence, band, evidence->n, POOL_ARRAY(pool, evidence->n, Vertex),
                    POOL_ARRAY(pool, evidence->n + 1, float)};
}

// Each pair across the gap moves one lag further apart.
static float opening_at(const Strand *strand, size_t gap)
{
    const Band *band = strand->band;
    const size_t length = strand->length;
    float cost = 0;
    for (size_t lag = 1; lag <= band->reach; lag++) {
        const float drop = band->lag[lag] - (lag < band->reach ? band->lag[lag + 1] : 0);
        for (size_t back = 1; drop != 0 && back <= lag; back++) {
            const size_t right = gap + lag - back;
            if (band->shape == SHAPE_RING || (gap >= back && right < length)) {
                const Vertex u = strand->order[places_ahead(back, gap, length)];
                const Vertex v = strand->order[place_wrap(right, length)];
                cost += drop * evidence_at(strand->evidence, u, v);
            }
        }
    }
    return cost;
}

void strand_measure(Strand *strand)
{
    for (size_t gap = 0; gap <= strand->length; gap++) {
        strand->opening[gap] = opening_at(strand, gap);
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

static Vertex spliced_vertex(const Strand *strand, const Splice *splice, size_t place)
{
    const Segment *piece = splice->pieces;
    for (; place >= piece->length; piece++) {
        place -= piece->length;
    }
    return strand->order[piece->first + (piece->reversed ? piece->length - 1 - place : place)];
}

// The score of the pairs that reach out past the end of a piece.
static double score_joins(const Strand *strand, const Splice *splice)
{
    const Band *band = strand->band;
    const size_t n = strand->length;
    double score = 0;
    size_t end = 0;
    for (const Segment *piece = splice->pieces; piece < splice->pieces + SPLICE_PIECES; piece++) {
        end += piece->length;
        for (size_t back = 1; back <= band->reach && back <= piece->length; back++) {
            const Vertex u = spliced_vertex(strand, splice, end - back);
            for (size_t lag = back; lag <= band->reach; lag++) {
                const size_t other = end - back + lag;
                if (other < n || band->shape == SHAPE_RING) {
                    const Vertex v = spliced_vertex(strand, splice, place_wrap(other, n));
                    score += (double)band->lag[lag] * evidence_at(strand->evidence, u, v);
                }
            }
        }
    }
    return score;
}

double strand_gain(const Strand *strand, const Splice *splice)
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
    return score_joins(strand, splice) - score_joins(strand, &before);
}

static void copy_piece(const Strand *strand, Segment piece, Strand *result)
{
    Vertex *order = result->order + result->length;
    float *opening = result->opening + result->length;
    if (piece.reversed) {
        for (size_t i = 0; i < piece.length; i++) {
            order[i] = strand->order[piece.first + piece.length - 1 - i];
            opening[i] = strand->opening[piece.first + piece.length - i];
        }
    } else {
        memcpy(order, strand->order + piece.first, piece.length * sizeof *order);
        memcpy(opening, strand->opening + piece.first, piece.length * sizeof *opening);
    }
    result->length += piece.length;
}

void strand_splice(const Strand *strand, const Splice *splice, Strand *result)
{
    const size_t reach = strand->band->reach;
    result->length = 0;
    for (size_t i = 0; i < SPLICE_PIECES; i++) {
        copy_piece(strand, splice->pieces[i], result);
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
        result->opening[length] = strand->opening[strand->length];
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

void strand_weigh_gaps(const Strand *strand, const float *gains, float *scratch, float *scores)
{
    const size_t reach = strand->band->reach;
    const size_t length = strand->length;
    const bool ring = strand->band->shape == SHAPE_RING;
    float *along = scratch + reach;
    gather(gains, strand->order, length, along);
    for (size_t i = 0; i < reach; i++) {
        scratch[i] = ring ? along[length - reach + i] : 0;
        along[length + i] = ring ? along[i] : 0;
    }
    add_band(strand->band, along, strand->opening, length + 1, scores);
}
