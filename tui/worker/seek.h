// Taking a run where a journey says, on the worker's thread.
#pragma once

#include "tui/worker/worker.h"

typedef struct Seeker {
    Run *run;
    Progress *progress;

    // Called now and then on a long way forward, so that the screen can follow.
    void (*show)(void *context);
    void *context;
} Seeker;

WorkerOutcome seek_make(const Seeker *seeker, const Seek *seek);
