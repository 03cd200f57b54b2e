// Stretches of the true ring where an answer goes wrong, enlarged as arc diagrams.
#pragma once

#include "figure/subject/cache.h"
#include "graph/places.h"

enum { MOST_STRETCHES = 8 };

typedef struct Stretch {
    size_t first, length; // true places; it may run over the seam
    size_t missed;
    bool cut; // the errors go on past its end
} Stretch;

typedef struct Stretches {
    size_t count;
    Stretch at[MOST_STRETCHES]; // in the order of the ring, lettered from A
    size_t found;               // how many there are in all, or 0 if too many to count
} Stretches;

static inline bool stretch_holds(const Stretch *stretch, size_t place, size_t n)
{
    return places_ahead(stretch->first, place, n) < stretch->length;
}

// Those in focus, or else those with most missed edges. Each spans at most `longest` places.
Stretches stretches_choose(const Subject *subject, size_t most, size_t longest, Pool *pool);

// How many places a box of this width can show: with their names, unless those are long.
size_t stretches_longest(const Scene *scene, const Subject *subject, double width);

// `boxes` has one for each stretch.
void stretches_draw(Scene *scene, const Box *boxes, const Subject *subject,
                    const Stretches *stretches);
