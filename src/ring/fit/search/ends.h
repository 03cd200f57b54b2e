// An order cut into pieces, and for each end of a piece the ends that are most like it.
#pragma once

#include "ring/fit/model/arrangement.h"

#define NO_END UINT32_MAX

// Ends 2i and 2i + 1 are the first and the last places of piece i.
typedef struct PieceEnd {
    Vertex tip;
    uint32_t width;              // how many places it takes in, from the tip inwards
    uint32_t partners[PARTNERS]; // best first, then NO_END
    float likeness[PARTNERS];
} PieceEnd;

// `starts` has the first place of each piece and then n. `salt` breaks ties. NULL if memory ran
// out.
PieceEnd *ends_find(const Arrangement *arrangement, const Vertex *starts, size_t pieces,
                    size_t width, uint64_t salt, Pool *pool);

// The mean weight between two ranges of places, for biases of 1.
double ends_likeness(const Arrangement *arrangement, PlaceRange first, PlaceRange second);
