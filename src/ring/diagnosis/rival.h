// The orders that one change to an answer gives, and what each would cost.
#pragma once

#include "graph/places.h"
#include "ring/diagnosis/edge_change.h"

// Pairs up to this many places beyond the band's reach are kept at hand.
enum { RIVAL_NEAR = 3 };

typedef enum RivalKind {
    RIVAL_CUT,     // the two sides are separate pieces
    RIVAL_REVERSE, // the stretch runs the other way; for two vertices, a swap
    RIVAL_MOVE,    // the stretch stands just after the place `after`
} RivalKind;

// A stretch may run round a ring's seam.
typedef struct Rival {
    RivalKind kind;
    bool turned;            // a moved stretch also runs the other way
    uint32_t first, length; // the stretch's places; a cut falls just before `first`
    uint32_t after;         // on a line, n stands for the front
    float margin;           // the answer's score less the rival's
} Rival;

// An order's places as a cycle. A line has one more, numbered n, which no edge crosses.
typedef struct Track {
    const Scoring *scoring;
    const Answer *answer;
    size_t size;
    size_t width;
    float *near;   // for each place, L to the next `width` places
    Vertex *piece; // for each place; a pair of two pieces scores nothing
} Track;

// False if memory ran out.
bool track_make(Track *track, Pool *pool, const Scoring *scoring, const Answer *answer);

// For a place less than twice round.
static inline size_t track_wrap(const Track *track, size_t place)
{
    return place_wrap(place, track->size);
}

static inline size_t track_lead(const Track *track, size_t from, size_t to)
{
    return places_ahead(from, to, track->size);
}

// How many places apart two vertices' places are.
size_t track_distance(const Track *track, size_t p, size_t q);

// Whether the change can be made and alters the order.
bool rival_is_valid(const Track *track, Rival rival);

// Ties give exactly 0.
float rival_margin(const Track *track, Rival rival);

// The edges that the rival loses and gains. Running out of memory sticks in the pool.
EdgeChange rival_edges(const Track *track, Rival rival, Pool *pool);
