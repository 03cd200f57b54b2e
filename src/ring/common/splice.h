// Orders made by cutting an order into pieces and joining them differently. Only the pairs near
// the joins change, so a splice is scored without being made. Scores are sums of gains.
#pragma once

#include "graph/segments.h"
#include "ring/common/evidence.h"

enum { SPLICE_PIECES = 4 };

typedef struct Splice {
    Segment pieces[SPLICE_PIECES];
} Splice;

// An order of all the vertices or all but one, with what it costs to open each gap.
typedef struct GappedOrder {
    const Evidence *evidence;
    const Band *band;
    size_t length;
    Vertex *order;
    float *opening; // length + 1: the score lost by putting another vertex just before each place
} GappedOrder;

// The order is left to be filled in. There is room for all the vertices.
GappedOrder gapped_make(const Evidence *evidence, const Band *band, Pool *pool);

// Works out every opening from the order.
void gapped_measure(GappedOrder *gapped);

// Takes the stretch of `length` places from `first` to just before place `gap`, which is not
// inside it. With `gap` at either of its ends it stays where it is.
Splice splice_stretch(size_t n, size_t first, size_t length, size_t gap, bool reversed);

// By how much a splice of all the places would raise the score.
double gapped_gain(const GappedOrder *gapped, const Splice *splice);

void gapped_splice(const GappedOrder *gapped, const Splice *splice, GappedOrder *result);

// For each gap, up to a constant, the score with one more vertex there. `gains` are that vertex's;
// `scratch` holds length + 2 * reach numbers.
void gapped_weigh_gaps(const GappedOrder *gapped, const float *gains, float *scratch,
                       float *scores);
