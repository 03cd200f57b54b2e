// The difference graph, split into local defects.
#pragma once

#include "graph/difference.h"
#include "ring/diagnosis/defect.h"

// Those with the most red edges first. Each red and each blue edge is in just one.
typedef struct Defects {
    Defect *at;
    size_t count;
    double score_change; // of them all; exactly 0 where rounding alone tells the scores apart
} Defects;

// "swap", "displaced-vertex" and so on.
const char *defect_kind_name(DefectKind kind);

// For an order that is linked as the truth is. Each returns false if memory ran out.
bool defects_of_order(Defects *defects, Pool *pool, const Scoring *scoring, const Answer *truth,
                      const Answer *answer);

// For any other answer: the connected parts of its difference graph.
bool defects_of_difference(Defects *defects, Pool *pool, const Scoring *scoring,
                           const Answer *truth, const Difference *difference);
