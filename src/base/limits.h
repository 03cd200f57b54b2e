// The stated limits, and the check that refuses a job before it exhausts the memory.
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
    LIMIT_VERTICES = 20000000,
    LIMIT_DENSE_VERTICES = 100000,
    LIMIT_K = 128,
    LIMIT_COMMUNITIES = 1000,
    LIMIT_SAMPLES = 100000,
    LIMIT_TABLE_SIDE = 100000,
    LIMIT_TABLE_CELLS = 50000000,
    LIMIT_NAME_BYTES = 255,
    LIMIT_PICTURE_SIDE = 16384,
    LIMIT_THREADS = 256,
};

// `what` completes "... needs 3.2 GB of memory". Bytes are a double so products cannot overflow.
bool limits_afford(double bytes, const char *what, Error *error);
