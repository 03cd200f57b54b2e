// What every command shares. Each command is one function in its own file.
#pragma once

#include "cli/json.h"
#include "study/run/run.h"

typedef enum ExitStatus {
    EXIT_DONE = 0,
    EXIT_STOPPED = 1, // by the algorithm's own rule
    EXIT_BAD = 2,     // usage or input; main prints the error
} ExitStatus;

// `progress` drives the bar on standard error. Ctrl-C cancels it, and a second one kills.
// What a command writes through outputs.h is kept only if it succeeds uninterrupted.
typedef ExitStatus CommandFunction(Settings *settings, Progress *progress, Error *error);

CommandFunction command_view, command_demo, command_solve, command_explain, command_export,
    command_generate, command_theory, command_sweep, command_compare;

// Fills in what the settings do not say about the instance that `planted` alone opens.
bool command_use_built_in_instance(Settings *settings, Error *error);

// Loads the instance and prints its notes.
Instance *command_load(const Settings *settings, Progress *progress, Error *error);
Instance *command_load_watched(const Settings *settings, const PreviewWatcher *watcher,
                               Progress *progress, Error *error);

// Opens the run in at least this mode, takes it to --step or its end, and writes --trace.
// An interruption is an error.
Run *command_run(const Instance *instance, const Settings *settings, RunMode mode,
                 Progress *progress, Error *error);

// The same, but an interrupted run is returned with the best answer that it has.
Run *command_run_so_far(const Instance *instance, const Settings *settings, RunMode mode,
                        Progress *progress, Error *error);

// Refuses two outputs to one file. NULL is no output, and "" is standard output.
bool command_check_distinct(const char *const *paths, size_t count, Error *error);

// Writes one JSON object to -o or standard output, and releases it.
bool command_write_json(const Settings *settings, json_t *object, Error *error);
