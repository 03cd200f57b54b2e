// A shell command run in a session of its own, with a temporary folder beside it.
//
// A second process, the cleaner, waits on a pipe. When the pipe closes it kills the command's
// processes and removes the folder, so nothing stays behind even if this program is killed.
#pragma once

#include <sys/types.h>

#include "base/pool.h"
#include "base/progress.h"

enum { PROCESS_PATH_BYTES = 1024, PROCESS_TAIL_BYTES = 400 };

typedef enum ProcessEnd {
    PROCESS_EXITED, // with `code` as its status
    PROCESS_KILLED, // by the signal `code`
    PROCESS_TIMED_OUT,
    PROCESS_CANCELLED,
    PROCESS_FLOODED,
} ProcessEnd;

typedef struct ProcessLimits {
    double seconds;
    size_t output_bytes;
} ProcessLimits;

typedef struct Process {
    char folder[PROCESS_PATH_BYTES];
    pid_t cleaner, command; // 0 until started
    int to_cleaner;

    ProcessEnd end;
    int code;
    Pool pool;
    char *output; // its standard output, with a zero after it; NULL if there was none
    size_t output_size, output_capacity;
    char tail[PROCESS_TAIL_BYTES + 1]; // the end of its standard error
    size_t error_size;                 // of the whole of that
} Process;

// Makes the folder. Call process_close() whether or not it succeeds.
bool process_open(Process *process, Error *error);

// Runs `script` with `argument` as $1, and with no input and no terminal. False only if it could
// not be started or followed; otherwise `end` says how it went.
bool process_run(Process *process, const char *script, const char *argument, ProcessLimits limits,
                 const Progress *progress, Error *error);

// Returns once the command's processes are killed and the folder is gone.
void process_close(Process *process);
