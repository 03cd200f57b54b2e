// One diagnosis of an answer, whatever made it: a verdict, its evidence, and the findings that
// people walk through.
#pragma once

#include "ring/diagnosis/blame.h"
#include "ring/diagnosis/gap.h"
#include "ring/diagnosis/input.h"
#include "ring/diagnosis/joins.h"
#include "study/diagnosis_moves.h"
#include "study/snapshot.h"

typedef struct Diagnosis Diagnosis;

// With settings->hide_truth it judges as if there were no truth. It keeps the snapshot's instance
// but not the snapshot.
Diagnosis *diagnosis_make(const Snapshot *snapshot, const Settings *settings, Progress *progress,
                          Error *error);
void diagnosis_free(Diagnosis *diagnosis);

// Adds the first wrong move. `run` is the watched run that was diagnosed, which is left at another
// step, or NULL to run the algorithm again.
bool diagnosis_trace(Diagnosis *diagnosis, Run *run, const Settings *settings, Progress *progress,
                     Error *error);

// Findings are Algorithm 1's mistake and the defects, the weak joins, or the misplaced vertices.
// Settings.defect counts them from 1; `index` counts from 0.
size_t diagnosis_count(const Diagnosis *diagnosis);

// "Defect 2 of 5: 17 and 42 are swapped; the score rises by 0.8, so noise favours it."
void diagnosis_describe(const Diagnosis *diagnosis, size_t index, char *text, size_t size);

// Sets the defect, the zoom and the cursor.
void diagnosis_focus(const Diagnosis *diagnosis, size_t index, Settings *settings);

// Adds the weak joins and the vertices of the finding in focus to a picture's marks.
typedef struct Marks {
    const Vertex *focus;
    size_t focus_count;
    const Pair *joins;
    size_t join_count;
} Marks;

Marks diagnosis_marks(const Diagnosis *diagnosis, uint64_t defect);
