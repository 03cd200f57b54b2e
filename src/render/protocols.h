// Pixels as the bytes that put them on a terminal, at its cursor. Each fails if memory runs out.
#pragma once

#include <stdio.h>

#include "render/raster.h"

// `colours` is at most QUANTISE_MOST.
bool sixel_write(FILE *stream, const Raster *raster, size_t colours);

#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

// The picture is stretched over so many cells, and stays until it is deleted by its `id`.
bool kitty_write(FILE *stream, const Raster *raster, uint32_t id, int columns, int rows);
void kitty_delete(FILE *stream, uint32_t id);
