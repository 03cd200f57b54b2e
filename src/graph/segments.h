// An order rearranged: cut into segments, which are laid round a circle in another way. Only the
// pairs that span a boundary between segments change, so it is scored without being made.
#pragma once

#include "graph/score.h"

enum { MOST_SEGMENTS = 5 };

typedef struct Segment {
    size_t first, length; // places in the old order; it may be empty, or run round the seam
    bool reversed;
} Segment;

typedef struct Rearrangement {
    size_t size; // of the circle, which the segments fill
    size_t wall; // the place that no pair spans, which makes the circle a line; or `size`
    size_t count;
    Segment segments[MOST_SEGMENTS];
} Rearrangement;

// The old places on either side of a boundary, nearest first.
typedef struct Flanks {
    size_t left_count, right_count;
    size_t left[LIMIT_K], right[LIMIT_K];
} Flanks;

static inline size_t segment_place(Segment segment, size_t i, size_t size)
{
    return place_wrap(segment.first + (segment.reversed ? segment.length - 1 - i : i), size);
}

// Up to `span` places each side of the boundary after a segment. The left flank stops with its
// segment, so a pair that spans two boundaries counts at the first.
static inline void flanks_find(Flanks *flanks, const Rearrangement *layout, size_t boundary,
                               size_t span)
{
    const Segment segment = layout->segments[boundary];
    size_t count = 0;
    for (; count < span && count < segment.length; count++) {
        flanks->left[count] = segment_place(segment, segment.length - 1 - count, layout->size);
        if (flanks->left[count] == layout->wall) {
            break;
        }
    }
    flanks->left_count = count;
    size_t next = boundary;
    size_t i = segment.length;
    for (count = 0; count < span && flanks->left_count > 0; count++) {
        for (; i == layout->segments[next].length; i = 0) {
            next = next + 1 < layout->count ? next + 1 : 0;
        }
        flanks->right[count] = segment_place(layout->segments[next], i++, layout->size);
        if (flanks->right[count] == layout->wall) {
            break;
        }
    }
    flanks->right_count = count;
}

typedef double PlacePairScore(const void *order, size_t p, size_t q);

// The score of the pairs that span a boundary. It is inline so that `score` is inlined too.
static inline double rearrangement_score(const Rearrangement *layout, const float *lag_weights,
                                         size_t reach, PlacePairScore *score, const void *order)
{
    double sum = 0;
    Flanks flanks;
    for (size_t boundary = 0; boundary < layout->count; boundary++) {
        flanks_find(&flanks, layout, boundary, reach);
        for (size_t i = 0; i < flanks.left_count; i++) {
            for (size_t j = 0; j < flanks.right_count && i + j < reach; j++) {
                sum += lag_weights[i + j + 1] * score(order, flanks.left[i], flanks.right[j]);
            }
        }
    }
    return sum;
}
