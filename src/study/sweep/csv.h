// A sweep as CSV: its parameters, its measures, then the algorithm and the rest of the model.
// No field ever needs quoting, and each row stands alone, so files concatenate.
#pragma once

#include "study/sweep/sweep.h"

enum { SWEEP_LINE_BYTES = 1024 };

// A row, which must have trials, or its header. It ends in a newline.
void sweep_line(const SweepTable *table, size_t series, size_t cell, bool header,
                char line[SWEEP_LINE_BYTES]);

// What a series is called: by its algorithm, or by --method-name.
const char *sweep_algorithm_name(const Settings *settings);

// Whether a column beside the varied ones holds this option.
bool sweep_states(const SweepTable *table, const Settings *settings, OptionId id);

// The value in force of such an option.
void sweep_option_text(const Settings *settings, OptionId id, char *text, size_t size);

// Reads any number of sweeps or shards over the same parameters. Headers may repeat, and the first
// may come late. Rows that differ in algorithm or model form separate series. Of two rows for one
// cell, the one with more trials stands. A file needs only the parameter, `trials` and one rate.
// "-" is standard input.
SweepTable *sweep_read(const char *path, Error *error);
