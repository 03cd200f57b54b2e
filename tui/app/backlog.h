// Keys that only change the picture answer at once. Those that need the run's result wait here,
// in order, so that typing ahead or a demo's lines give the same result at any speed.
#pragma once

#include "tui/app/types.h"

// An action, or a `:` command, to be carried out in its turn.
void backlog_add(App *app, Action action, uint64_t argument);
void backlog_submit(App *app, const char *line);

void backlog_clear(App *app);

// Whether a file is asked for, or one is being written already, and no `quit` waits after it.
bool backlog_will_write(const App *app, bool writing);

// Asks again for an action, or a line if there is one, once this job has ended.
void backlog_retry_after(App *app, const JobKind *kind, Action action, const char *line);
