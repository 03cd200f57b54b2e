// Taking a run where a journey says, on the worker's thread.
#pragma once

#include "tui/worker.h"

typedef struct Traveller {
    Run *run;
    Progress *progress;

    // Called now and then on a long way forward, so that the screen can follow.
    void (*show)(void *context);
    void *context;
} Traveller;

Outcome journey_make(const Traveller *traveller, const Journey *journey);
