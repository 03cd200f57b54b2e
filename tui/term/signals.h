// Signals and other threads reach the main loop through one pipe, so it can sleep in select().
#pragma once

#include <stdbool.h>

#include "base/error.h"

// `restore` runs in the handler of a crash, so it must be safe there.
bool signals_catch(void (*restore)(void), Error *error);
void signals_release(void);

// Readable when there is something to look at.
int signals_descriptor(void);

// Any thread may call it.
void signals_wake(void);

// Empties the pipe, and returns a signal that has arrived, or 0.
int signals_next(void);

// Stops the process as Ctrl-Z would have, and returns when it continues.
void signals_stop_process(void);
