// Why an answer of two sides is wrong, or where it is weak. Texts hold names as users wrote them.
#pragma once

#include "base/lines.h"
#include "base/progress.h"
#include "ising/diagnosis/input_summary.h"
#include "ising/diagnosis/vertex_margin.h"
#include "step/stage.h"

typedef enum SidesVerdict {
    SIDES_EXACT,
    SIDES_INFORMATION_LIMIT,
    SIDES_SEARCH_FAILURE,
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
    InputSummary summary;

    // With a truth: every misplaced vertex, against the true sides. Without: the least confident,
    // against the answer's sides. The lowest margin comes first.
    size_t count;
    VertexMargin *vertices;
    bool has_neighbours, has_votes; // which fields of a Standing mean something
} SidesDiagnosis;

// The stage may be unfinished, or hold nothing but another tool's answer. `truth` may be NULL.
bool sides_diagnose(SidesDiagnosis *diagnosis, Pool *pool, const Problem *problem,
                    const Stage *stage, const Answer *truth, Progress *progress, Error *error);

// "wrong-phase"
const char *sides_verdict_name(SidesVerdict verdict);

// "Vertex 17 has 3 neighbours on its true side and 5 across; 1 of 3 samples put it on that side."
void sides_describe(const SidesDiagnosis *diagnosis, const Problem *problem, size_t index,
                    char *text, size_t size);
