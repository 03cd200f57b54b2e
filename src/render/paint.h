// A scene on any of cairo's surfaces, with a unit to each of the surface's.
#pragma once

#include <cairo.h>

#include "render/raster.h"

bool paint_scene(const Scene *scene, ThemeKind theme, cairo_surface_t *surface, Error *error);

// Writes out what is left of a PDF or an SVG.
bool paint_finish(cairo_surface_t *surface, Error *error);

// The scene's medium must be pixels. For a terminal, give it the height of a cell as its line.
bool render_raster(const Scene *scene, ThemeKind theme, Pool *pool, Raster *raster, Error *error);

// The same, on pixels that are there already.
bool paint_raster(const Scene *scene, ThemeKind theme, const Raster *raster, Error *error);
