// The terminal: its modes, its size, and the events that come from it. There is only one.
#pragma once

#include "render/cells.h"

typedef enum EventKind {
    EVENT_NONE,
    EVENT_KEY,
    EVENT_PRESS,
    EVENT_DRAG,
    EVENT_RELEASE,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_REPAINT, // it was resized, or its contents were lost
    EVENT_REPLY,   // it said what it can draw
    EVENT_INTERRUPT,
    EVENT_END, // it hung up, or a signal asks the program to end
} EventKind;

typedef struct Event {
    EventKind kind;
    char key[16]; // as tui/widgets/keys.h names it; a byte of text stands for itself
    int x, y;
    int signal; // EVENT_END
} Event;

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
