// The terminal: its modes, its size, and the events that come from it. There is only one.
#pragma once

#include "render/cells.h"
#include "tui/term/event.h"

// Whether there is a terminal that will do. It writes nothing to it.
bool tty_check(Error *error);

bool tty_open(Error *error);
void tty_close(void);

CellStyle tty_style(void);
void tty_size(int *width, int *height);

// Sleeps until there may be an event, signals_wake() is called, or `seconds` have passed.
void tty_wait(double seconds);

// Never waits for one.
Event tty_next_event(void);
