// One diagnosis of an answer, whatever made it: a verdict, its evidence, and the findings that
// people walk through.
#pragma once

#include "base/lines.h"
#include "ising/diagnosis/diagnosis.h"
#include "ring/diagnosis/blame.h"
#include "ring/diagnosis/defects.h"
#include "ring/diagnosis/input_report.h"
#include "ring/diagnosis/joins.h"
#include "ring/diagnosis/relaxation_gap.h"
#include "study/explain/wrong_moves.h"
#include "study/run/snapshot.h"

typedef enum Verdict {
    VERDICT_EXACT,
    VERDICT_INFORMATION_LIMIT,
    VERDICT_SEARCH_FAILURE,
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
    Blame blame;
    Gap gap;
    Joins joins;
    InputReport report;

    SidesDiagnosis sides;
} Diagnosis;

typedef enum FindingKind {
    FINDING_MISTAKE, // of Algorithm 1
    FINDING_CYCLE,   // of a relaxation
    FINDING_DEFECT,
    FINDING_JOIN,
    FINDING_VERTEX, // of a community
} FindingKind;

typedef struct Finding {
    FindingKind kind;
    char title[64];                  // "Defect 2 of 5"
    const char *label;               // "swap"
    char where[2 * NAME_BYTES + 64]; // "17, 42"
    char what[DIAGNOSIS_TEXT_BYTES]; // a sentence or two
    double value;                    // its change of score or its margin; NaN for none

    const Vertex *vertices;
    size_t vertex_count;
    EdgeChange edges;
    const char *red_means, *blue_means; // "missed", "spurious"
} Finding;

// "search-failure"
const char *diagnosis_verdict_name(const Diagnosis *diagnosis);

// With settings->hide_truth it judges as if there were no truth. It keeps the snapshot's instance
// but not the snapshot.
Diagnosis *diagnosis_make(const Snapshot *snapshot, const Settings *settings, Progress *progress,
                          Error *error);
void diagnosis_free(Diagnosis *diagnosis);

// Adds the first wrong move. `run` is the watched run that was diagnosed, which is left at another
// step, or NULL to run the algorithm again.
bool diagnosis_trace(Diagnosis *diagnosis, Run *run, const Settings *settings, Progress *progress,
                     Error *error);

// Findings are the defects, led by any mistake or cycle; the weak joins; or the misplaced vertices.
// Settings.defect counts them from 1; `index` counts from 0.
size_t diagnosis_count(const Diagnosis *diagnosis);
Finding diagnosis_finding(const Diagnosis *diagnosis, size_t index);

// What the findings are called together, and what their values are.
const char *diagnosis_findings_title(const Diagnosis *diagnosis);
const char *diagnosis_value_title(const Diagnosis *diagnosis);

// "Defect 2 of 5: 17 and 42 are swapped; the score rises by 0.8, so noise favours it."
void diagnosis_describe(const Diagnosis *diagnosis, size_t index, char *text, size_t size);

// Refuses a value of Settings.defect that names no finding.
bool diagnosis_check_focus(const Diagnosis *diagnosis, uint64_t defect, Error *error);

// "3–9", with spaces where the names hold dashes of their own.
void diagnosis_append_pair(const Diagnosis *diagnosis, Vertex u, Vertex v, char *text, size_t size);

// The edge's weight in the input, and whether it is only a half: "2.31", "0, half".
void diagnosis_format_weight(const Diagnosis *diagnosis, Edge edge, char *text, size_t size);

// Sets the defect, the zoom and the cursor.
void diagnosis_focus(const Diagnosis *diagnosis, size_t index, Settings *settings);

// For a picture: the weakest joins, and the vertices of the finding in focus.
typedef struct Marks {
    const Vertex *focus;
    size_t focus_count;
    const Pair *joins;
    size_t join_count;
} Marks;

Marks diagnosis_marks(const Diagnosis *diagnosis, uint64_t defect);
