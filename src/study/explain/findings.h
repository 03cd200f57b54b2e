// The findings of a diagnosis, in one form for the report, the view and the figure.
#pragma once

#include "study/explain/words.h"

typedef enum FindingKind {
    FINDING_MISTAKE, // of Algorithm 1
    FINDING_CYCLE,   // of a relaxation
    FINDING_DEFECT,
    FINDING_JUMP, // from one right run to the next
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

// Findings are the defects or jumps, led by any mistake or cycle; the weak joins; or the misplaced
// vertices. Settings.defect counts them from 1; `index` counts from 0.
size_t diagnosis_count(const Diagnosis *diagnosis);
Finding diagnosis_finding(const Diagnosis *diagnosis, size_t index);

// What the findings are called together, and what their values are.
const char *diagnosis_findings_title(const Diagnosis *diagnosis);
const char *diagnosis_value_title(const Diagnosis *diagnosis);

// "Defect 2 of 5: 17 and 42 are swapped; the score rises by 0.8, so noise favours it."
void diagnosis_describe(const Diagnosis *diagnosis, size_t index, char *text, size_t size);

// Refuses a value of Settings.defect that names no finding.
bool diagnosis_check_focus(const Diagnosis *diagnosis, uint64_t defect, Error *error);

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
