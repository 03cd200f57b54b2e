// Every move of a run, as JSON Lines.
#pragma once

#include "study/run/run.h"

// Takes the run from its start to `last`, or to its end.
bool trace_write(Run *run, uint64_t last, const char *path, Progress *progress, Error *error);
