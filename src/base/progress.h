// How far long work has come, and the request to stop it. Any thread may read or write it.
// Every function accepts NULL, which stands for work that nobody watches.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/error.h"

typedef struct Progress {
    _Atomic(const char *) label; // a string literal, or NULL before any work
    _Atomic float fraction;
    atomic_bool cancelled;
    const struct Progress *parent; // cancelling it cancels this one too; or NULL
} Progress;

// Returns false once the work has been cancelled.
bool progress_report(Progress *progress, const char *label, double done, double total);
bool progress_cancelled(const Progress *progress);

// False, with the error set, once cancelled: for work that has no partial result.
bool progress_ok(const Progress *progress, Error *error);

// Seconds on a clock that never goes back.
double progress_clock(void);
