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

bool probe_is_owed_reply(void);

// Returns whether this whole escape sequence was a reply to one of the questions.
bool probe_take_reply(const char *sequence);

// Before the shell gets the terminal back: takes the pictures away, and asks no more. Returns the
// time until which a reply is worth waiting for.
double probe_leave(void);
