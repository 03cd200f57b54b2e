// What a diagnosis of communities holds.
#pragma once

#include "base/lines.h"
#include "ising/diagnosis/input_summary.h"
#include "ising/diagnosis/vertex_margin.h"

typedef enum SidesVerdict {
    SIDES_EXACT,
    SIDES_INFORMATION_LIMIT,
    SIDES_SEARCH_FAILURE,
    SIDES_WRONG_SCORE,
    SIDES_WRONG_COUNT,
    SIDES_WRONG_PHASE, // this and the next need no truth
    SIDES_NOT_MIXED,
    SIDES_MISALIGNED,
    SIDES_GRAPH_LIMIT,
    SIDES_TOO_FEW_SAMPLES,
    SIDES_NO_TRUTH,
} SidesVerdict;

enum { SIDES_LINE_BYTES = 400, SIDES_LEAST_CONFIDENT = 20 };

typedef struct SidesDiagnosis {
    SidesVerdict verdict;
    char sentence[SIDES_LINE_BYTES]; // the verdict with its main evidence
    char advice[SIDES_LINE_BYTES];   // what to try, or empty
    Lines evidence;                  // further sentences on the answer and the samples
    Lines input;                     // sentences on the input

    bool has_truth;
    double score;
    double truth_score; // or NaN. A vertex of unknown side takes the answer's.
    double noise_score; // the most that sides of these sizes would score on pure noise
    bool beyond_noise;
    double
        unavoidable; // how many of the misplaced the best run misplaces too; NaN if none was made
    GroupEvidence groups; // what belief propagation makes of the graph
    bool has_groups;      // the answer or the truth has other than two sides
    bool weights_tell;    // heavy edges differ from light ones in how often they lie inside a group
    InputSummary summary;

    // With a truth: every misplaced vertex, against the true sides. Without: the least confident,
    // against the answer's sides. The lowest margin comes first.
    size_t count;
    VertexMargin *vertices;
    bool has_neighbours, has_votes; // which fields of a VertexMargin mean something
} SidesDiagnosis;
