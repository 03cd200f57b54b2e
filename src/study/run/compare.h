// Every algorithm for an instance, run in turn and measured.
#pragma once

#include "study/instance/instance.h"
#include "study/run/algorithms.h"

enum { COMPARE_ROWS = ALGORITHMS_MOST + 1, COMPARE_SECONDS = 5, COMPARE_METHOD_SECONDS = 60 };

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
    const Algorithm *algorithm;
    CompareStatus outcome;
    char reason[sizeof(Error)];
    AnswerKind kind;
    double score, seconds;
    size_t missed, spurious; // as in a Difference; zero without a truth
} CompareRow;

typedef struct Comparison {
    size_t count;
    CompareRow rows[COMPARE_ROWS];
    bool has_truth;
    double truth_score;
    size_t total;   // planted edges, or vertices with a known group
    double seconds; // the time limit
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

// Gives each algorithm a few seconds or --timeout, with the settings' tuning but not their edits.
// When cancelled, the rows that have finished stay. `listener.changed` may be NULL.
bool compare_run(Comparison *comparison, const Instance *instance, const Settings *settings,
                 CompareListener listener, Progress *progress, Error *error);

// Changes the settings so that they reproduce a row.
void compare_row_settings(const CompareRow *row, Settings *settings);

// "done", "stopped" and so on.
const char *compare_status_name(CompareStatus status);

// How the row ended, without the algorithm's name before it.
const char *compare_row_remark(const CompareRow *row);
