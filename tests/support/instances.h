// Instances and runs from the words of a command line. Any failure fails the test.
#pragma once

#include "study/run/run.h"
#include "support/test.h"

typedef struct Loaded {
    Settings settings;
    Instance *instance;
    Run *run; // NULL until loaded_run()
} Loaded;

// loaded("--model gaussian -n %d", 30)
Loaded *loaded(const char *format, ...) PRINTF_LIKE(1, 2);
Run *loaded_run(Loaded *loaded, RunMode mode);
void loaded_free(Loaded *loaded);

// Planted edges missed, or vertices misplaced, by the run's answer as it stands.
size_t loaded_missed(const Loaded *loaded);

// Loads, solves and frees; returns the share that was missed.
double solved_missed_fraction(const char *format, ...) PRINTF_LIKE(1, 2);
