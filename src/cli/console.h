// Standard error: messages, and the progress bar when it is a terminal.
#pragma once

#include "base/progress.h"

// Starts the bar and catches Ctrl-C. The visualiser does neither.
void console_watch(Progress *progress);
void console_unwatch(void);

// One line, with any control characters made harmless.
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);

// Wipes the bar. Call it before writing to standard output.
void console_clear(void);
