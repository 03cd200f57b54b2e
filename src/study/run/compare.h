// Every algorithm for an instance, run in turn and measured.
#pragma once

#include "step/algorithm.h"
#include "study/instance/instance.h"

enum { COMPARE_ROWS = 16, COMPARE_SECONDS = 5 };

typedef enum CompareStatus {
    COMPARE_WAITING,
    COMPARE_RUNNING,
    COMPARE_REFUSED, // it cannot take this instance, or it failed
    COMPARE_CANCELLED,
    // From here on a row has its measures.
    COMPARE_DONE,
    COMPARE_STOPPED, // by its own rule
    COMPARE_CAPPED,  // at the time limit, with its answer so far
} CompareStatus;

typedef struct CompareRow {
    const Algorithm *algorithm; // NULL for the answer given with --answer
    CompareStatus outcome;
    char reason[MOVE_SENTENCE_BYTES];
    double score, seconds;
    size_t total, missed, spurious; // as in a Difference; zero without a truth
} CompareRow;

typedef struct Comparison {
    size_t count;
    CompareRow rows[COMPARE_ROWS];
    bool has_truth;
    double truth_score;
} Comparison;

// Hears of each change, on the thread that runs the comparison.
typedef struct CompareListener {
    void (*changed)(const Comparison *comparison, void *context);
    void *context;
} CompareListener;

static inline bool compare_row_measured(const CompareRow *row)
{
    return row->outcome >= COMPARE_DONE;
}

// Gives each algorithm at most about `seconds`, with the settings' tuning but not their edits.
// When cancelled, the rows that have finished stay. `listener.changed` may be NULL.
bool compare_run(Comparison *comparison, const Instance *instance, const Settings *settings,
                 double seconds, CompareListener listener, Progress *progress, Error *error);

// Changes the settings so that they reproduce a row.
void compare_row_settings(const CompareRow *row, Settings *settings);
