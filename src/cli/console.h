// Standard error: messages, and the progress bar when it is a terminal.
#pragma once

#include "base/progress.h"

// Starts the bar and catches Ctrl-C, SIGTERM and a hang-up, which cancel `progress`. The visualiser
// does neither.
void console_watch(Progress *progress);
void console_unwatch(void);

// A shell ends its loop only if the program dies of the signal that it caught.
void console_die_of_signal(void);

// One line, with any control characters made harmless.
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);

// Wipes the bar. Call it before writing to standard output.
void console_clear(void);
