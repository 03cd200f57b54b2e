// All that a diagnosis holds: what the files beside this one fill in and read.
#pragma once

#include "base/lines.h"
#include "graph/alignment.h"
#include "ising/diagnosis/diagnosis.h"
#include "ring/diagnosis/blame.h"
#include "ring/diagnosis/defects.h"
#include "ring/diagnosis/input_report.h"
#include "ring/diagnosis/joins.h"
#include "ring/diagnosis/relaxation_gap.h"
#include "ring/diagnosis/runs.h"
#include "study/explain/attribution.h"
#include "study/explain/wrong_moves.h"
#include "study/run/snapshot.h"

typedef enum Verdict {
    VERDICT_EXACT,
    VERDICT_INFORMATION_LIMIT,
    VERDICT_SEARCH_FAILURE,
    VERDICT_WRONG_SCORE,
    VERDICT_RULE_STOP,
    VERDICT_RELAXATION_GAP,
    VERDICT_NO_TRUTH,
    VERDICT_UNFINISHED,
    VERDICT_SIDES, // one that only communities have: see `sides`
} Verdict;

enum { DIAGNOSIS_TEXT_BYTES = LINES_BYTES };

typedef struct Diagnosis {
    Pool pool;
    const Instance *instance;
    const Answer *truth; // or NULL
    Answer answer;
    uint64_t step;

    Verdict verdict;
    char sentence[DIAGNOSIS_TEXT_BYTES];
    Lines evidence, advice, input;
    double score, truth_score; // the second is NaN without a truth
    bool noise; // pure noise could have given this answer, so it must not be taken as recovered
    WrongMove first_wrong;

    // Rings and lines. What does not apply is zero.
    size_t planted, missed, spurious;
    Defects defects;
    Runs runs;
    bool by_jumps; // the error is too large for defects to describe, so jumps are its findings
    Alignment alignment; // n is 0 unless the answer is a whole order
    Attribution attribution;
    Blame blame;
    Gap gap;
    Joins joins;
    InputReport report;

    SidesDiagnosis sides;
} Diagnosis;

// Whether the answer is a whole order that differs from the truth.
static inline bool diagnosis_is_of_wrong_order(const Diagnosis *diagnosis)
{
    return diagnosis->alignment.n > 0 && diagnosis->verdict != VERDICT_EXACT;
}
