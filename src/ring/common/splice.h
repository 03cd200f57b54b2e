// Orders made by cutting an order into pieces and joining them differently. Only the pairs near
// the joins change, so a splice is scored without being made. Scores are sums of gains.
#pragma once

#include "ring/common/evidence.h"

enum { SPLICE_PIECES = 4 };

typedef struct Segment {
    size_t first, length; // places in the old order; it may be empty
    bool reversed;
} Segment;

typedef struct Splice {
    Segment pieces[SPLICE_PIECES];
} Splice;

// An order of all the vertices or all but one, with what it costs to open each gap.
typedef struct Strand {
    const Evidence *evidence;
    const Band *band;
    size_t length;
    Vertex *order;
    float *opening; // length + 1: the score lost by putting a stranger just before each place
} Strand;

// The order is left to be filled in. There is room for all the vertices.
Strand strand_make(const Evidence *evidence, const Band *band, Pool *pool);

// Works out every opening from the order.
void strand_measure(Strand *strand);

// Takes the stretch of `length` places from `first` to just before place `gap`, which is not
// inside it. With `gap` at either of its ends it stays where it is.
Splice splice_stretch(size_t n, size_t first, size_t length, size_t gap, bool reversed);

// By how much a splice of all the places would raise the score.
double strand_gain(const Strand *strand, const Splice *splice);

void strand_splice(const Strand *strand, const Splice *splice, Strand *result);

// For each gap, up to a constant, the score with one more vertex there. `gains` are that vertex's;
// `scratch` holds length + 2 * reach numbers.
void strand_weigh_gaps(const Strand *strand, const float *gains, float *scratch, float *scores);
