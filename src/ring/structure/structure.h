// What a matrix holds, judged along any finished order: the claims that the program makes.
#pragma once

#include "ring/fit/fit.h"

typedef enum StructureKind {
    STRUCTURE_NONE,
    STRUCTURE_RING,
    STRUCTURE_LINE,
    STRUCTURE_PIECES,   // several lines or rings
    STRUCTURE_CLUSTERS, // groups with no order inside
} StructureKind;

typedef struct Structure {
    StructureKind kind;
    bool no_band;     // nothing was found beyond what noise would give
    double dimension; // 1, or how many directions there are where no line describes the data
    size_t piece_count, stray_count;
    Answer pieces; // the order, cut into its pieces, with the strays last; n = 0 if it is whole
} Structure;

// What a stated model claims.
static inline Structure structure_whole(Shape shape)
{
    return (Structure){.kind = shape == SHAPE_RING ? STRUCTURE_RING : STRUCTURE_LINE,
                       .dimension = 1,
                       .piece_count = 1};
}

typedef struct StructureRequest {
    const Weights *weights;
    const Answer *order;   // one ring or line
    double sign;           // -1 where light weights mean close
    const FitHints *hints; // with a stated shape or model, it is never cut
} StructureRequest;

bool structure_find(Structure *structure, const StructureRequest *request, Pool *pool,
                    Progress *progress, Error *error);
