// A scene on any of cairo's surfaces, with a unit to each of the surface's.
#pragma once

#include <cairo.h>

#include "figure/scene/scene.h"

bool paint_scene(const Scene *scene, ThemeKind theme, cairo_surface_t *surface, Error *error);

// False, with the error set, unless the status is success.
bool paint_ok(cairo_status_t status, Error *error);
