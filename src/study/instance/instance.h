// A problem with all that surrounds it: its source, its truth, and what to tell the user.
// It never changes once loaded, so threads may share it.
#pragma once

#include "ring/fit/fit.h"
#include "ring/model/model.h"
#include "ring/structure/structure.h"
#include "study/instance/kind.h"
#include "study/instance/table.h"
#include "study/options/settings.h"

enum { INSTANCE_NOTES = 12 };

// A plain note says how the file was read. A serious one casts doubt on the whole answer.
typedef enum Severity { NOTE_PLAIN, NOTE_WARNING, NOTE_SERIOUS } Severity;

typedef struct Instance {
    Pool pool;
    atomic_size_t borrowers; // previews, which keep it alive
    struct Instance *lender; // of a preview: the instance whose data it shares
    const InstanceKind *kind;
    Problem problem;
    char title[256]; // "small world  n=60 k=3 eps=0.01 seed=7", or the file's name and size
    bool drawn;

    Names names;
    Names aside;      // a file's vertices with no data: in no problem, but in every answer
    Weights observed; // as read or drawn; n is 0 for votes
    float *diagonal;  // the file's own, for the vertices and then those aside; or NULL
    bool converted;   // from distances: each weight is `far` less the distance
    float far;
    Votes votes;
    Names polls;
    InstanceTable table;
    Groups groups; // from --groups, a table's column or the bins' chromosomes

    RingModel ring;          // stated, or estimated from the file
    Fit fit;                 // a ring from a file
    Structure structure;     // found in a file, or as stated or drawn
    double learning_seconds; // that the fit and the structure took

    // Each has n = 0 when absent.
    Answer truth;
    Answer given; // --answer
    Answer start; // --start

    // Lines for the user: how the file was read, what was estimated, what looks wrong.
    size_t note_count;
    char notes[INSTANCE_NOTES][1024];
    Severity severities[INSTANCE_NOTES];
} Instance;

extern const InstanceKind instance_kinds[PROBLEM_KINDS];

Instance *instance_load(const Settings *settings, Progress *progress, Error *error);
void instance_free(Instance *instance);

// While the score of a large file is being learned, previews hold the best order so far. Each is an
// instance in its own right, which the watcher must free. They are made only when it wants one.
typedef struct PreviewWatcher {
    bool (*wants)(void *context);
    void (*take)(void *context, Instance *preview);
    void *context;
    bool however_small; // the screen has no use for previews of a file that is learned at once
} PreviewWatcher;

Instance *instance_load_watched(const Settings *settings, const PreviewWatcher *watcher,
                                Progress *progress, Error *error);

// The problem as these settings tune it. An instance outlives changes to the tuning.
bool instance_problem(const Instance *instance, const Settings *settings, Problem *problem,
                      Error *error);

// The most serious note, or NULL if all are plain.
const char *instance_warning(const Instance *instance);

// Says so if there is no such vertex.
bool instance_find(const Instance *instance, const char *name, Vertex *vertex, Error *error);

static inline bool instance_hides_order(const Instance *instance)
{
    return instance->kind->hidden == ANSWER_ORDER;
}

static inline const InstanceTable *instance_table(const Instance *instance)
{
    return instance->table.data.rows ? &instance->table : NULL;
}

static inline const Answer *instance_truth(const Instance *instance)
{
    return instance->truth.n ? &instance->truth : NULL;
}
