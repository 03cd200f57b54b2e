// One local way in which an answer differs from the truth.
#pragma once

#include "ring/diagnosis/edge_change.h"

typedef enum DefectKind {
    DEFECT_SWAP,
    DEFECT_REVERSAL,
    DEFECT_DISPLACED_VERTEX,
    DEFECT_MOVED_SEGMENT,
    DEFECT_OTHER,
} DefectKind;

typedef struct Defect {
    DefectKind kind;
    bool turned;  // a moved segment that also runs backwards
    bool crowded; // it is so near another that they share out edges, and so the change of score

    // In order: those swapped, reversed or moved; for `other`, those at its faults.
    const Vertex *vertices;
    size_t vertex_count;

    EdgeChange edges;    // from the truth to the answer
    double score_change; // the answer's score less the truth's: above 0, noise favours the defect
} Defect;
