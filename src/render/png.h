// A raster as a PNG file.
#pragma once

#include <stdio.h>

#include "render/raster.h"

// `comment` goes in a text chunk. The raster's pixels are used up.
bool png_save(FILE *stream, Raster *raster, double dpi, const char *comment, Error *error);
