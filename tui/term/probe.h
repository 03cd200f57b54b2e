// What the terminal can draw. Nothing waits for its replies: they are taken from among the keys.
#pragma once

#include "study/options/settings.h"

typedef struct Graphics {
    GraphicsKind kind;           // never GRAPHICS_AUTO
    int cell_width, cell_height; // in pixels
    int colours;                 // that one sixel picture may have
} Graphics;

// How to draw now. The first call that needs to know sends the questions.
Graphics probe_graphics(GraphicsKind wanted, bool coloured);

// Call it when getch() has given Escape. Returns whether that began a reply, which is now read.
bool probe_take_reply(void);

// Before the shell gets the terminal back: takes the pictures away, and reads any replies that
// are still to come.
void probe_leave(void);
