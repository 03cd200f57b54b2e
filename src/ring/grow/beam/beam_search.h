// Beam search from the end of a path. A path earns L for its pairs and pays a price for each
// vertex, so only a true path climbs. The search returns the path at its highest point.
#pragma once

#include "ring/grow/beam/quantised_scores.h"

typedef struct Beam Beam;

// What a search works on.
typedef struct BeamContext {
    const PairScores *scores;
    const QuantisedScores *table;
    const Paths *paths;
    double penalty_scale; // the price of a vertex is this times ln(choices left)
    Progress *progress;
} BeamContext;

typedef struct Extension {
    Vertex from;  // an end, or a loose vertex to start a new path from
    size_t width; // how many paths to keep

    Vertex *path; // what follows `from`; it lasts until the beam's next search
    size_t length;
    Vertex joins; // the end of a path that the path runs into, or NO_VERTEX
    double gain;  // net of the prices
    double work;  // roughly, in nanoseconds; the same on every machine
} Extension;

// For tables of at most `members`, and searches at most `width` wide.
Beam *beam_make(Pool *pool, const PairScores *scores, size_t members, size_t width);

void beam_search(Beam *beam, const BeamContext *context, Extension *extension);
