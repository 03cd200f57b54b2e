// What happens at the terminal, and the meaning of each unit that it sends.
#pragma once

#include "tui/term/sequence.h"

typedef enum EventKind {
    EVENT_NONE,
    EVENT_KEY,
    EVENT_PASTE, // one byte of it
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

// A key, a paste or the mouse. Anything else is EVENT_NONE. The terminal must be set up.
Event event_from(const Sequence *sequence);
