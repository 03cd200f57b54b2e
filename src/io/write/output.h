// A file that is written whole or not at all, even if the process is killed.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

typedef enum OutputMode { OUTPUT_REPLACE, OUTPUT_NEVER_REPLACE } OutputMode;

typedef struct Output Output;

// "" and "-" are standard output. Pipes and devices are written directly.
// A name that ends in .gz is compressed. The stream cannot seek.
Output *output_open(const char *path, OutputMode mode, Error *error);
FILE *output_stream(const Output *output);

// Ends the writing, and says whether all of it has reached the disk. The file has no name yet.
bool output_finish(Output *output, Error *error);

// Each frees the output. A failed write, earlier or now, is an error and leaves no file.
bool output_commit(Output *output, Error *error);
void output_abandon(Output *output);

// The same for several, of which some may be NULL. None takes its name unless all are whole.
bool output_commit_all(Output *const *outputs, size_t count, Error *error);

// Whether the file could be opened, so that a slip in its name is found before the work is done.
bool output_check(const char *path, Error *error);

// Whether both paths lead to one file, or would once it is written.
bool output_same_file(const char *first, const char *second);
