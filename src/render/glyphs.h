// What has been drawn on one terminal cell, and the character that shows it best.
#pragma once

#include "render/grid.h"

typedef enum Arm { ARM_LEFT = 1, ARM_RIGHT = 2, ARM_UP = 4, ARM_DOWN = 8 } Arm;

// Text and markers hide dots, which hide rules, which hide the halves.
typedef struct Layers {
    Ink halves[2]; // top, bottom
    uint8_t arms;  // of a box-drawing character
    bool dashed;
    Ink arm_ink;
    uint8_t dots; // the bits of a Braille pattern
    char slant;   // stands for the dots in ASCII
    Ink dot_ink;
} Layers;

uint8_t glyph_dot(unsigned across, unsigned down);
uint32_t glyph_marker(MarkerShape shape);
uint32_t glyph_in_ascii(uint32_t code);
Cell glyph_for(const Layers *layers, CellStyle style);

// The colour behind a character that stands on these halves.
Ink glyph_background(const Layers *layers, CellStyle style);
