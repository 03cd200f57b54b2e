// Pictures in true pixels, laid over the cells that the printer has sent.
#pragma once

#include "tui/term/probe.h"
#include "tui/widgets/canvas.h"

typedef struct App App;

enum { PIXEL_TILES = 96 };

// A rectangle of one picture that nothing covers. The terminal is sent it as an image of its own.
typedef struct Tile {
    Rect rect;
    size_t picture;
    uint32_t checksum; // of its pixels
    uint32_t number;   // in the order of sending, from 1; 0 if it is not on the screen
} Tile;

typedef struct PixelTiles {
    Graphics graphics;
    size_t count;
    Tile at[PIXEL_TILES];
} PixelTiles;

typedef struct Pixels {
    Graphics graphics; // of the frame being composed
    PixelTiles shown;
    uint32_t sent;
} Pixels;

// Refuses a protocol that the program was built without.
bool pixels_check(const Settings *settings, Error *error);

// Decides how this frame's pictures are drawn, and returns the style for its cells.
CellStyle pixels_begin(App *app, int width, int height);

// Keeps these cells for a picture. It shows wherever nothing is drawn over them later.
void pixels_reserve(Canvas *canvas, Rect area);

// Sends the frame: its cells, and those of its pictures that have changed.
void pixels_show(App *app);
