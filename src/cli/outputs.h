// The outputs of one command. Files take their names together when it has succeeded, and otherwise
// none does.
#pragma once

#include <stdio.h>

#include "base/error.h"

// Starts the next output, and ends the one before. Standard output cannot be taken back, so a
// command writes to it last. NULL after a failure.
FILE *outputs_open(const char *path, Error *error);

bool outputs_commit(Error *error);
void outputs_abandon(void);

// Whether `path` is, or would become, an ordinary file.
bool outputs_is_file(const char *path);

// Where an interrupted run keeps what it has: order.csv gives order.interrupted.csv, or if that is
// taken order.interrupted-2.csv. `ending`, unless NULL, replaces the path's own.
void outputs_name_interrupted(const char *path, const char *ending, char *name, size_t size);
