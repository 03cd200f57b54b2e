// Loads an instance and opens its run, on a thread of its own. With millions of vertices much of
// that cannot stop half way, so once it is cancelled it is left to end by itself.
#pragma once

#include <pthread.h>

#include "tui/worker/moment.h"

typedef struct OpenedRun {
    SharedInstance *source; // held
    Run *run;               // NULL if it did not open
} OpenedRun;

// Is handed each preview, to hold, on the thread that waits for the opening.
typedef struct PreviewScreen {
    void (*show)(void *context, Moment *preview);
    void *context;
} PreviewScreen;

// A zeroed one is ready.
typedef struct Opener {
    pthread_t thread;
    pthread_mutex_t lock; // guards `working` and `awaited`
    pthread_cond_t ended;
    bool started, working, awaited;
    atomic_bool searching;
    Settings settings;
    Progress progress;
    OpenedRun result;
    Moment *preview;     // the latest that has not been shown; guarded by the lock
    double next_preview; // the earliest time for another, or 0 before the first
    Error error;
} Opener;

// `source` is NULL to load one. A search that is cancelled is still waited for, as it gives its
// best answer so far, unless `hurry` is set too. A new opening waits for one that was left.
OpenedRun opener_open(Opener *opener, SharedInstance *source, const Settings *settings,
                      Progress *progress, const atomic_bool *hurry, PreviewScreen screen,
                      Error *error);
void opened_run_free(OpenedRun opened);

// Waits for an opening that was left.
void opener_close(Opener *opener);
